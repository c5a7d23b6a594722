#include "runner.h"

const char *const kind_names[] = {"required", "advice", "contract"};

static const char *const verdict_names[] = {"passed", "wrong", "write_outside", "crash",
                                            "exit",   "hang",  "memory",        "output"};

/* An array that the call is to fill has nothing to show. */
static const Board *input_of(const Trial *trial) {
    return trial->before.rows && trial->before.cells[0] != UNWRITTEN ? &trial->before : NULL;
}

static const Board *if_changed(const Trial *trial, const Board *after) {
    return after->rows && !board_equal(after, &trial->before) ? after : NULL;
}

static void print_part(const char *label, const char *text, const Board *board) {
    if (!*text && !board) return;
    printf("      %-9s ", label);
    for (; *text; text++) {
        if (*text == '\n')
            fputs("\n                ", stdout);
        else
            putchar(*text >= ' ' && *text <= '~' ? *text : '?');
    }
    putchar('\n');
    if (board) board_draw(board, "                ", stdout);
}

void report_text(const Case *test_case, const Outcome *outcome) {
    printf("%-5s %-8s  %s: %s\n", outcome->verdict == PASSED ? "ok" : "FAIL",
           kind_names[test_case->kind], test_case->function, test_case->name);
    if (outcome->verdict == PASSED) return;
    const Trial *trial = &outcome->trial;
    print_part("call:", trial->call, input_of(trial));
    print_part("expected:", trial->expected, if_changed(trial, &trial->expected_after));
    print_part("actual:", trial->actual, if_changed(trial, &trial->actual_after));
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
    char *text = NULL;
    size_t size;
    FILE *drawing = board ? open_memstream(&text, &size) : NULL;
    if (!drawing) return;
    board_draw(board, "", drawing);
    fclose(drawing);
    json_text(key, text);
    free(text);
}

void report_json(const Case *test_case, const Outcome *outcome) {
    printf("{\"verdict\":\"%s\"", verdict_names[outcome->verdict]);
    json_text("function", test_case->function);
    json_text("kind", kind_names[test_case->kind]);
    json_text("rule", test_case->name);
    if (outcome->verdict != PASSED) {
        const Trial *trial = &outcome->trial;
        const int cells = (int)board_area(&trial->before);
        printf(",\"size\":[%d,%d]", cells, cells - board_count(&trial->before, trial->before.empty));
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
