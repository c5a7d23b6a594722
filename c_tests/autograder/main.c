/* The autograder: tests any implementation of ballsortpuzzle.h and c4.h that it is linked with. */
#include "runner.h"

static const char usage[] =
    "Usage: autograder [OPTION...] [KIND...] [FUNCTION...]\n"
    "Runs every case, or those of the given kinds and functions.\n"
    "  KIND              required (by the assignment), strict, advice or contract\n"
    "  --valgrind        30 times the time, a tenth of the random rounds, arrays of exact size\n"
    "  --json            a JSON object a case, and no summary\n"
    "  --hurry           skip a function's advice after a failure, and all its cases after a hang;\n"
    "                    run cases in one process for as long as they pass\n"
    "  --fail-fast       with --hurry, leave a function at its first failure\n"
    "  --tolerant        allow reads and writes just outside the array\n"
    "  --shift-columns=N add N to each column that is passed\n"
    "  --shift-rows=N    add N to each row that is passed\n";

enum { MAX_CASES = 32 }; /* of one function at a time */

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
    if (!strcmp(word, "--fail-fast")) return options.fail_fast = true;
    if (!strcmp(word, "--tolerant")) return options.tolerant = true;
    return sscanf(word, "--shift-columns=%d", &options.column_shift) == 1 ||
           sscanf(word, "--shift-rows=%d", &options.row_shift) == 1;
}

typedef struct {
    int passed, failed, left_out;
} Tally;

static void report(const Case *test_case, const Outcome *outcome, Tally *tally) {
    (options.json ? report_json : report_text)(test_case, outcome);
    outcome->verdict == PASSED ? tally->passed++ : tally->failed++;
}

/* Runs cases of one function. */
static void run_function(const Case *cases, int count, Tally *tally) {
    static Outcome success; /* its verdict is PASSED */
    unsigned seen_verdicts = options.fail_fast ? ~0u : 0;
    bool lost_points = false;
    /* A generator's cases each need a new process, which stands for a new run of the program. */
    const bool may_share = options.hurry && strcmp(cases->function, "generator");
    for (int i = 0; i < count; i++) {
        if (may_share && !lost_points) {
            for (int passing = count_passing(cases + i, count - i); passing > 0; passing--)
                report(&cases[i++], &success, tally);
            if (i == count) return;
        }
        const Kind kind = cases[i].kind;
        if (lost_points && kind == ADVICE) continue;
        Outcome outcome;
        run_case(&cases[i], seen_verdicts, &outcome);
        report(&cases[i], &outcome, tally);
        if (!options.hurry || outcome.verdict == PASSED) continue;

        /* Under --tolerant, a few wrong deals may yet be forgiven. */
        const bool forgivable = options.tolerant && outcome.counts.are_deals && !outcome.counts.incomplete;
        if (!forgivable && (outcome.verdict == HUNG || options.fail_fast)) return;
        seen_verdicts |= 1u << outcome.verdict;
        lost_points |= !forgivable && (kind == REQUIRED || (kind == STRICT && !options.tolerant));
    }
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

    Tally tally = {0};
    for (int list = 0; list < COUNT(lists); list++) {
        Case chosen[MAX_CASES];
        int count = 0;
        for (const Case *each = lists[list]; each->function; each++) {
            const bool wanted = (all_kinds || given(arguments, kind_names[each->kind])) &&
                                (all_functions || given(arguments, each->function));
            tally.left_out += wanted && !each->run;
            if (wanted && each->run) chosen[count++] = *each;
            const bool is_last = !each[1].function || strcmp(each[1].function, each->function);
            if (count == MAX_CASES || (is_last && count > 0)) {
                run_function(chosen, count, &tally);
                count = 0;
            }
        }
    }
    if (!options.json) {
        printf("%d cases ran, %d left out\n", tally.passed + tally.failed, tally.left_out);
        printf("%d passed, %d failed\n", tally.passed, tally.failed);
    }
    if (fflush(stdout) || ferror(stdout)) give_up("write the results");
    return tally.failed > 0;
}
