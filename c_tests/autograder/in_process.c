/* Runs a case where there is no fork. A crash or a hang then stops the whole autograder. */
#include "runner.h"

#if !HAS_POSIX

static void silence_stdout(void) {
    if (!freopen("NUL", "w", stdout)) give_up("open NUL");
}

void run_case(const Case *test_case, unsigned seen_verdicts, Outcome *outcome) {
    (void)seen_verdicts;
    Test *test = running_test = calloc(1, sizeof *test);
    fflush(stdout);
    const int report = dup(fileno(stdout));
    if (!test || report < 0) give_up("prepare a case");

    silence_stdout();
    test_case->run(test);
    silence_stdout(); /* the case may have reopened it */
    dup2(report, fileno(stdout));
    close(report);

    outcome->log[0] = '\0';
    judge_finished(test, outcome);
    outcome->counts = test->counts;
    free(test);
}

int count_passing(const Case *cases, int count) {
    (void)cases;
    (void)count;
    return 0; /* run_case is no slower here */
}

#endif
