/* The autograder: tests any implementation of ballsortpuzzle.h and c4.h that it is linked with. */
#include "runner.h"

static const char usage[] =
    "Usage: autograder [OPTION...] [KIND...] [FUNCTION...]\n"
    "Runs every case, or those of the given kinds and functions.\n"
    "  KIND              required (by the assignment), strict, advice or contract\n"
    "  --valgrind        30 times the time, a tenth of the random rounds, arrays of exact size\n"
    "  --json            a JSON object a case, and no summary\n"
    "  --hurry           skip a function's advice after a failure, and all its cases after a hang\n"
    "  --tolerant        allow reads and writes just outside the array\n"
    "  --shift-columns=N add N to each column that is passed\n"
    "  --shift-rows=N    add N to each row that is passed\n";

Options options;
Test *running_test;

/* -DGRADED_ONLY leaves out the files that hold nothing but the contract's cases. */
static const Case *const lists[] = {
    generator_cases, ball_sort_cases, c4_cases,       check_win_cases,
#ifndef GRADED_ONLY
    guard_cases,     output_cases,    dialogue_cases, process_cases,   terminal_cases,
#endif
};

static bool given(char **arguments, const char *word) {
    for (; *arguments; arguments++)
        if (!strcmp(*arguments, word)) return true;
    return false;
}

static bool is_kind(const char *word) {
    for (int kind = 0; kind < COUNT(kind_names); kind++)
        if (!strcmp(kind_names[kind], word)) return true;
    return false;
}

static bool is_function(const char *word) {
    for (int list = 0; list < COUNT(lists); list++)
        for (const Case *each = lists[list]; each->function; each++)
            if (!strcmp(each->function, word)) return true;
    return false;
}

static bool read_option(const char *word) {
    if (!strcmp(word, "--json")) return options.json = true;
    if (!strcmp(word, "--valgrind")) return options.valgrind = true;
    if (!strcmp(word, "--hurry")) return options.hurry = true;
    if (!strcmp(word, "--tolerant")) return options.tolerant = true;
    return sscanf(word, "--shift-columns=%d", &options.column_shift) == 1 ||
           sscanf(word, "--shift-rows=%d", &options.row_shift) == 1;
}

/* What --hurry knows of the function whose cases are running. */
typedef struct {
    const char *function;
    unsigned verdicts; /* a bit for each way in which it has failed */
    bool lost_points, hangs;
} History;

static bool can_skip(const History *history, const Case *next) {
    return history->hangs || (history->lost_points && next->kind == ADVICE);
}

static void remember(History *history, const Case *done, const Outcome *outcome) {
    const Verdict verdict = outcome->verdict;
    if (!options.hurry || verdict == PASSED) return;
    history->verdicts |= 1u << verdict;
    history->hangs |= verdict == HUNG && (outcome->counts.incomplete || !options.tolerant);
    history->lost_points |= done->kind == REQUIRED || (done->kind == STRICT && !options.tolerant);
}

int main(int argc, char **argv) {
    char **arguments = argv + (argc > 0);
    bool all_kinds = true, all_functions = true;
    for (char **word = arguments; *word; word++) {
        if (read_option(*word)) continue;
        if (is_kind(*word)) all_kinds = false;
        else if (is_function(*word)) all_functions = false;
        else if (!strcmp(*word, "--help")) return fputs(usage, stdout) < 0;
        else {
            fprintf(stderr, "autograder: unknown argument '%s'\n%s", *word, usage);
            return 2;
        }
    }

    int passed = 0, failed = 0, left_out = 0;
    History history = {.function = ""};
    for (int list = 0; list < COUNT(lists); list++)
        for (const Case *each = lists[list]; each->function; each++) {
            if (!all_kinds && !given(arguments, kind_names[each->kind])) continue;
            if (!all_functions && !given(arguments, each->function)) continue;
            if (strcmp(each->function, history.function)) history = (History){.function = each->function};
            if (can_skip(&history, each)) continue;
            if (!each->run) {
                left_out++;
                continue;
            }
            Outcome outcome;
            run_case(each, history.verdicts, &outcome);
            (options.json ? report_json : report_text)(each, &outcome);
            outcome.verdict == PASSED ? passed++ : failed++;
            remember(&history, each, &outcome);
        }
    if (!options.json) {
        printf("%d cases ran, %d left out\n", passed + failed, left_out);
        printf("%d passed, %d failed\n", passed, failed);
    }
    if (fflush(stdout) || ferror(stdout)) give_up("write the results");
    return failed > 0;
}
