/* The autograder: tests any implementation of ballsortpuzzle.h and c4.h that it is linked with. */
#include "runner.h"

static const char usage[] =
    "Usage: autograder [--valgrind] [--json] [--hurry] [KIND...] [FUNCTION...]\n"
    "Runs every case, or those of the given kinds and functions.\n"
    "  KIND        required (by the assignment), advice or contract\n"
    "  --valgrind  30 times the time, a tenth of the random rounds, arrays of exact size\n"
    "  --json      a JSON object a case, and no summary\n"
    "  --hurry     after a hang, skip the function's other cases\n";

/* -DGRADED_ONLY leaves out the files that hold nothing but the contract's cases. */
static const Case *const lists[] = {
    generator_cases, ball_sort_cases, c4_cases, check_win_cases,
#ifndef GRADED_ONLY
    guard_cases,     output_cases,    dialogue_cases, terminal_cases,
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

int main(int argc, char **argv) {
    char **arguments = argv + (argc > 0);
    bool json = false, valgrind = false, hurry = false, all_kinds = true, all_functions = true;
    for (char **word = arguments; *word; word++) {
        if (!strcmp(*word, "--json")) json = true;
        else if (!strcmp(*word, "--valgrind")) valgrind = true;
        else if (!strcmp(*word, "--hurry")) hurry = true;
        else if (is_kind(*word)) all_kinds = false;
        else if (is_function(*word)) all_functions = false;
        else if (!strcmp(*word, "--help")) return fputs(usage, stdout) < 0;
        else {
            fprintf(stderr, "autograder: unknown argument '%s'\n%s", *word, usage);
            return 2;
        }
    }

    int passed = 0, failed = 0;
    const char *hanging = "";
    for (int list = 0; list < COUNT(lists); list++)
        for (const Case *each = lists[list]; each->function; each++) {
            if (!all_kinds && !given(arguments, kind_names[each->kind])) continue;
            if (!all_functions && !given(arguments, each->function)) continue;
            if (hurry && !strcmp(each->function, hanging)) continue;
            Outcome outcome;
            run_case(each, valgrind, &outcome);
            (json ? report_json : report_text)(each, &outcome);
            outcome.verdict == PASSED ? passed++ : failed++;
            if (outcome.verdict == HUNG) hanging = each->function;
        }
    if (!json) printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
