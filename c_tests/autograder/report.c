#include "runner.h"

const char *const kind_names[] = {"required", "strict", "advice", "contract"};

static const char *const verdict_names[] = {"passed", "wrong", "write_outside", "crash",
                                            "exit",   "hang",  "memory",        "output"};

void judge_finished(const Test *test, Outcome *outcome) {
    outcome->verdict = !test->failed ? PASSED : test->failure.wrote_outside ? WROTE_OUTSIDE : WRONG;
    if (test->failed) outcome->trial = test->failure;
}

/* An array that the call is to fill has nothing to show. */
static const Board *input_of(const Trial *trial) {
    return trial->before.rows && trial->before.cells[0] != UNWRITTEN ? &trial->before : NULL;
}

static const Board *if_changed(const Trial *trial, const Board *after) {
    return after->rows && !board_equal(after, &trial->before) ? after : NULL;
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

static void print_part(const char *label, const char *text, const Board *board) {
    if (!*text && !board) return;
    printf("      %-9s ", label);
    print_indented(text);
    if (!board) return;
    printf("%16s", "");
    print_indented(board_drawing(board));
}

void report_text(const Case *test_case, const Outcome *outcome) {
    printf("%-5s %-8s  %s: %s\n", outcome->verdict == PASSED ? "ok" : "FAIL",
           kind_names[test_case->kind], test_case->function, test_case->name);
    if (outcome->verdict == PASSED) return;
    const Trial *trial = &outcome->trial;
    print_part("call:", trial->call, input_of(trial));
    print_part("expected:", trial->expected, if_changed(trial, &trial->expected_after));
    print_part("actual:", trial->actual, if_changed(trial, &trial->actual_after));
    printf("      %-9s %ld of %ld calls\n", "failed:", outcome->counts.failed, outcome->counts.calls);
    print_part("output:", outcome->log, NULL);
}

static void json_text(const char *key, const char *text) {
    printf(",\"%s\":\"", key);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') putchar('\\');
        if (*text == '\n')
            fputs("\\n", stdout);
        else
            putchar(*text >= ' ' && *text <= '~' ? *text : '?');
    }
    putchar('"');
}

static void json_board(const char *key, const Board *board) {
    if (board) json_text(key, board_drawing(board));
}

static const char *json_bool(bool value) { return value ? "true" : "false"; }

void report_json(const Case *test_case, const Outcome *outcome) {
    printf("{\"verdict\":\"%s\"", verdict_names[outcome->verdict]);
    json_text("function", test_case->function);
    json_text("kind", kind_names[test_case->kind]);
    json_text("rule", test_case->name);
    const Counts *counts = &outcome->counts;
    printf(",\"calls\":%ld,\"failed_calls\":%ld", counts->calls, counts->failed);
    printf(",\"are_deals\":%s,\"incomplete\":%s", json_bool(counts->are_deals), json_bool(counts->incomplete));
    if (outcome->verdict != PASSED) {
        const Trial *trial = &outcome->trial;
        printf(",\"read_stdin\":%s", json_bool(trial->read_stdin));
        json_text("call", trial->call);
        json_board("board", input_of(trial));
        json_text("expected", trial->expected);
        json_board("expected_board", if_changed(trial, &trial->expected_after));
        json_text("actual", trial->actual);
        json_board("actual_board", if_changed(trial, &trial->actual_after));
        json_text("log", outcome->log);
    }
    puts("}");
}
