/* Running a case, and reporting on it. */
#ifndef AUTOGRADER_RUNNER_H
#define AUTOGRADER_RUNNER_H

#include "harness.h"

typedef enum { PASSED, WRONG, WROTE_OUTSIDE, CRASHED, EXITED, HUNG, OUT_OF_MEMORY, FLOODED } Verdict;

typedef struct {
    Verdict verdict;
    Trial trial;
    Counts counts;
    char log[65536]; /* the end of what the case printed, where a sanitizer's report is */
} Outcome;

/* isolate.c, or in_process.c without POSIX. `seen_verdicts` has a bit for each verdict that needs
 * no closer look, because an earlier case has shown it. */
void run_case(const Case *test_case, unsigned seen_verdicts, Outcome *outcome);
/* Runs cases in one process, which is quicker, and gives how many pass before the first that does not. */
int count_passing(const Case *cases, int count);

/* report.c */
extern const char *const kind_names[4];
/* The verdict on a case in which every call returned. */
void judge_finished(const Test *test, Outcome *outcome);
void report_text(const Case *test_case, const Outcome *outcome);
void report_json(const Case *test_case, const Outcome *outcome);

#endif
