#include "runner.h"

static const char *const verdict_names[] = {"passed", "left_out", "leak", "wrong",  "write_outside",
                                            "crash",  "exit",     "hang", "memory", "output"};

void judge_finished(const Test *test, Outcome *outcome) {
    if (test->failed) {
        outcome->verdict = test->failure.wrote_outside ? WROTE_OUTSIDE : WRONG;
        copy_trial(&outcome->trial, &test->failure);
    } else {
        outcome->verdict = test->left_out ? LEFT_OUT : PASSED;
    }
}

static void print_indented(const char *text) {
    for (; *text; text++) {
        if (*text != '\n')
            putchar(*text >= ' ' && *text <= '~' ? *text : '?');
        else if (text[1])
            fputs("\n                ", stdout);
    }
    putchar('\n');
}

static void print_part(const char *label, const char *text, const char *block) {
    if (!*text && !*block) return;
    printf("      %-9s ", label);
    print_indented(text);
    if (!*block) return;
    printf("%16s", "");
    print_indented(block);
}

void report_text(const Case *test_case, const Outcome *outcome) {
    const bool has_failed = outcome->verdict > LEFT_OUT;
    printf("%-5s %-8s  %s: %s\n", has_failed ? "FAIL" : "ok", test_case->kind, test_case->function, test_case->name);
    if (!has_failed) return;
    const Trial *trial = &outcome->trial;
    print_part("call:", trial->call, trial->given_block);
    print_part("expected:", trial->expected, trial->expected_block);
    print_part("actual:", trial->actual, trial->actual_block);
    printf("      %-9s %ld of %ld calls\n", "failed:", outcome->counts.failed, outcome->counts.calls);
    print_part("output:", outcome->log, "");
}

/* An empty text is left out. */
static void json_text(const char *key, const char *text) {
    if (!*text) return;
    printf(",\"%s\":\"", key);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') putchar('\\');
        if (*text == '\n')
            fputs("\\n", stdout);
        else
            putchar((unsigned char)*text >= ' ' ? *text : '?');
    }
    putchar('"');
}

static void json_bool(const char *key, bool value) { printf(",\"%s\":%s", key, value ? "true" : "false"); }

void report_json(const Case *test_case, const Outcome *outcome) {
    char place[FILENAME_MAX];
    snprintf(place, sizeof place, "%s:%d", test_case->file, test_case->line);
    printf("{\"function\":\"%s\"", test_case->function);
    json_text("kind", test_case->kind);
    json_text("rule", *test_case->name ? test_case->name : place);
    json_text("case", place);
    if (!outcome) {
        puts("}");
        return;
    }
    json_text("verdict", verdict_names[outcome->verdict]);
    const Counts *counts = &outcome->counts;
    printf(",\"calls\":%ld,\"failed_calls\":%ld", counts->calls, counts->failed);
    json_bool("may_be_rare", may_be_rare(counts));
    json_bool("incomplete", counts->incomplete);
    if (outcome->verdict > LEFT_OUT) {
        const Trial *trial = &outcome->trial;
        json_bool("read_stdin", trial->read_stdin);
        json_bool("ended_the_task", outcome->ended_the_task);
        json_text("call", trial->call);
        json_text("board", trial->given_block);
        json_text("expected", trial->expected);
        json_text("expected_board", trial->expected_block);
        json_text("actual", trial->actual);
        json_text("actual_board", trial->actual_block);
        json_text("hint", trial->hint);
        json_text("log", outcome->log);
    }
    puts("}");
}
