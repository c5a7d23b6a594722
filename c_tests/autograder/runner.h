/* Running a case in a process of its own, and reporting on it. */
#ifndef AUTOGRADER_RUNNER_H
#define AUTOGRADER_RUNNER_H

#include "harness.h"

typedef enum { PASSED, WRONG, WROTE_OUTSIDE, CRASHED, EXITED, HUNG, OUT_OF_MEMORY, FLOODED } Verdict;

typedef struct {
    Verdict verdict;
    Trial trial;
    char log[16384]; /* the end of what the case printed, where a sanitizer's report is */
} Outcome;

/* isolate.c */
void run_case(const Case *test_case, bool under_valgrind, Outcome *outcome);

/* report.c */
extern const char *const kind_names[3];
void report_text(const Case *test_case, const Outcome *outcome);
void report_json(const Case *test_case, const Outcome *outcome);

#endif
