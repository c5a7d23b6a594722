/* The autograder's command, which runs the cases that it is linked with. */
#include "runner.h"

static const char usage[] =
    "Usage: autograder [OPTION...] [KIND...] [FUNCTION...]\n"
    "Runs every case, or those of the given kinds and functions.\n"
    "  KIND           required (by the assignment), strict, advice or contract\n"
    "  --valgrind     30 times the time, a tenth of the random rounds, arrays of exact size\n"
    "  --json         a JSON object a case, and no summary\n"
    "  --list         a JSON object a case, which is not run\n"
    "  --hurry        skip a function's advice after a failure, and all its cases after a hang;\n"
    "                 run cases in one process for as long as they pass\n"
    "  --fail-fast    with --hurry, leave a function at its first failure\n"
    "  --tolerant     allow reads and writes just outside the array\n"
    "  --leaks        report memory that a function does not free\n"
    "  --skip=NAME    leave out the case of this name\n"
    "  --reading=NAME call the functions as that reading of the assignment does\n";

static const char *const kinds[] = {"required", "strict", "advice", "contract"};

Options options;
Test *running_test;

enum { MAX_CASES = 10000 };

/* Not on the heap: under a sanitizer, each size of block that was ever allocated slows every fork. */
static Case all_cases[MAX_CASES];
static int case_count;

static bool comes_before(const Case *first, const Case *second) {
    const int by_file = strcmp(first->file, second->file);
    return by_file ? by_file < 0 : first->line < second->line;
}

/* It keeps them in order, as constructors run in none. */
void zap_add_case(Case added) {
    if (case_count == MAX_CASES) {
        fprintf(stderr, "autograder: there are more than %d cases\n", MAX_CASES);
        exit(GAVE_UP);
    }
    int place = case_count++;
    for (; place > 0 && comes_before(&added, &all_cases[place - 1]); place--) all_cases[place] = all_cases[place - 1];
    all_cases[place] = added;
}

static bool given(char **arguments, const char *word) {
    for (; *arguments; arguments++)
        if (!strcmp(*arguments, word)) return true;
    return false;
}

static bool is_kind(const char *word) {
    for (int kind = 0; kind < COUNT(kinds); kind++)
        if (!strcmp(kinds[kind], word)) return true;
    return false;
}

static int first_case_of(const char *function) {
    for (int i = 0; i < case_count; i++)
        if (!strcmp(all_cases[i].function, function)) return i;
    return -1;
}

static const char *value_of(const char *option, const char *word) {
    return strncmp(word, option, strlen(option)) ? NULL : word + strlen(option);
}

static bool read_option(const char *word) {
    if (!strcmp(word, "--json")) return options.json = true;
    if (!strcmp(word, "--list")) return options.list = options.json = true;
    if (!strcmp(word, "--valgrind")) return options.valgrind = true;
    if (!strcmp(word, "--hurry")) return options.hurry = true;
    if (!strcmp(word, "--fail-fast")) return options.fail_fast = true;
    if (!strcmp(word, "--tolerant")) return options.tolerant = true;
    if (!strcmp(word, "--leaks")) return options.leaks = true;
    if (!strcmp(word, "--zero-locals")) return options.zero_locals = true;
    if (!strcmp(word, "--impatient")) return options.impatient = true;
    const char *reading = value_of("--reading=", word);
    if (reading) options.reading = reading;
    return reading || value_of("--skip=", word);
}

typedef struct {
    int passed, failed, left_out;
} Tally;

static void report(const Case *test_case, const Outcome *outcome, Tally *tally) {
    (options.json ? report_json : report_text)(test_case, outcome);
    if (outcome->verdict == PASSED)
        tally->passed++;
    else if (outcome->verdict == LEFT_OUT)
        tally->left_out++;
    else
        tally->failed++;
}

static void report_leak(const Case *test_case, const Leak *leak, Tally *tally) {
    /* With an initialiser, all of it would be stored in each test program. */
    static Outcome outcome;
    outcome.verdict = LEAKED;
    outcome.counts = (Counts){.calls = 1, .failed = 1};
    strcpy(outcome.trial.call, leak->call);
    strcpy(outcome.trial.expected, "all memory that it asks for is freed");
    sprintf(outcome.trial.actual, "a leak: a block of %ld byte%s is never freed", leak->bytes, leak->bytes == 1 ? "" : "s");
    sprintf(outcome.log, "frame@%p\n", leak->maker);
    report(test_case, &outcome, tally);
}

static bool is_advice(const Case *test_case) { return !strcmp(test_case->kind, "advice"); }

/* Runs cases of one function, of which the advice comes last. */
static void run_function(const Case *cases, int count, Tally *tally) {
    static Outcome success, outcome; /* the verdict of `success` is PASSED */
    unsigned seen_verdicts = options.fail_fast ? ~0u : 0;
    const bool looks_for_leaks = options.leaks;
    for (int i = 0; i < count;) {
        Counts counts[MAX_SHARING];
        const int passing = run_cases(cases + i, options.hurry ? count - i : 1, seen_verdicts, counts, &outcome);
        for (int each = 0; each < passing; each++) {
            success.counts = counts[each];
            report(&cases[i++], &success, tally);
        }
        if (passing) continue;

        const Case *ran = &cases[i++];
        const bool has_failed = options.hurry && outcome.verdict > LEFT_OUT;
        if (has_failed && !is_advice(ran))
            while (count > i && is_advice(&cases[count - 1])) count--;
        /* Each hang is slow. One of a few in a sample need not hide the other cases. */
        const bool is_rare = outcome.counts.is_sample && !outcome.counts.incomplete;
        const bool is_last = has_failed && (options.fail_fast || (outcome.verdict == HUNG && !is_rare));
        outcome.ended_the_task = is_last && i < count && !is_advice(ran);
        report(ran, &outcome, tally);
        if (outcome.leak.maker) {
            report_leak(ran, &outcome.leak, tally);
            options.leaks = false;
        }
        if (is_last) break;
        if (has_failed) seen_verdicts |= 1u << outcome.verdict;
    }
    options.leaks = looks_for_leaks;
}

static bool is_skipped(const Case *test_case, char **arguments) {
    for (; *arguments; arguments++) {
        const char *name = value_of("--skip=", *arguments);
        if (name && !strcmp(name, test_case->name)) return true;
    }
    return false;
}

static void run_wanted(const char *function, char **arguments, bool all_kinds, Tally *tally) {
    Case chosen[case_count];
    int count = 0;
    for (int advice = 0; advice <= 1; advice++)
        for (const Case *each = all_cases; each < all_cases + case_count; each++) {
            if (strcmp(each->function, function) || is_advice(each) != advice) continue;
            if (!(all_kinds || given(arguments, each->kind)) || is_skipped(each, arguments)) continue;
            if (each->run)
                chosen[count++] = *each;
            else
                tally->left_out++;
        }
    run_function(chosen, count, tally);
}

int run_command(char **arguments) {
    options = (Options){0};
    bool all_kinds = true, all_functions = true;
    for (char **word = arguments; *word; word++) {
        if (read_option(*word)) continue;
        if (is_kind(*word)) all_kinds = false;
        else if (first_case_of(*word) >= 0) all_functions = false;
        else if (!strcmp(*word, "--help")) return fputs(usage, stdout) < 0;
        else {
            fprintf(stderr, "autograder: unknown argument '%s'\n%s", *word, usage);
            return 2;
        }
    }

    Tally tally = {0};
    for (int i = 0; i < case_count; i++) {
        const char *function = all_cases[i].function;
        if (options.list)
            report_json(&all_cases[i], NULL);
        else if (first_case_of(function) == i && (all_functions || given(arguments, function)))
            run_wanted(function, arguments, all_kinds, &tally);
    }
    if (!options.json) {
        printf("%d cases ran, %d left out\n", tally.passed + tally.failed, tally.left_out);
        printf("%d passed, %d failed\n", tally.passed, tally.failed);
    }
    if (fflush(stdout) || ferror(stdout)) give_up("write the results");
    return tally.failed > 0;
}
