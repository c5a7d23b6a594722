/* Running a case, and reporting on it. */
#ifndef AUTOGRADER_RUNNER_H
#define AUTOGRADER_RUNNER_H

#include "trial.h"

typedef struct ZapCase Case;

typedef enum {
    PASSED,
    LEFT_OUT,
    LEAKED,
    WRONG,
    WROTE_OUTSIDE,
    CRASHED,
    EXITED,
    HUNG,
    OUT_OF_MEMORY,
    FLOODED,
} Verdict;

typedef struct {
    Verdict verdict;
    Trial trial;
    Counts counts;
    Leak leak;
    bool ended_the_task;
    char log[65536]; /* the end of what the case printed, where a sanitizer's report is */
} Outcome;

enum { MAX_SHARING = 32 };

/* command.c: gives the exit status. */
int run_command(char **arguments);

/* isolate.c, or in_process.c without POSIX.
 *
 * Runs up to MAX_SHARING cases in one process, which is quicker, for as long as they pass. Gives how
 * many did, with their `counts`. If that is none, `first` has the outcome of the first case.
 * `seen_verdicts` has a bit for each verdict that needs no closer look, because an earlier case has
 * shown it. */
int run_cases(const Case *cases, int count, unsigned seen_verdicts, Counts *counts, Outcome *first);

/* rounds.c: runs `test->body` once, or many times if it draws numbers. */
void run_rounds(Test *test);

/* trial.c: the current trial as a report shows it. */
const Trial *illustrated(Test *test);

/* report.c */
/* The verdict on a case in which every call returned. */
void judge_finished(const Test *test, Outcome *outcome);
void report_text(const Case *test_case, const Outcome *outcome);
/* With no `outcome`, it only names the case. */
void report_json(const Case *test_case, const Outcome *outcome);

#endif
