/* Noting each call of a round with its arguments, and what the round owns. */
#include "round.h"

#include <stdarg.h>

/* The least that the sanitizer leaves between two arrays. */
enum { RED_ZONE = 32 };

typedef struct Block {
    void *memory;
    Form form;
    struct Block *next;
} Block;

static Block *blocks;
static bool has_trial, has_call;
static const char *printed;
static bool is_students_printing;
static char call[LINE], shown[LINE], given[BLOCK], result[LINE], grid[BLOCK], expected_next[LINE];
static GivenArray arrays[MAX_ARRAYS];
/* Each of `arrays` before the call, with its name in the case. */
static struct {
    Value value;
    const char *name, *content;
} before[MAX_ARRAYS];
static int argument_count, array_count;
static Capture printing;

void *for_round(size_t size) {
    Block *block = malloc(sizeof *block);
    if (!block || !(block->memory = malloc(size))) give_up("allocate a value");
    block->form = PLAIN;
    block->next = blocks;
    blocks = block;
    return block->memory;
}

void clear_round(void) {
    for (Block *next; blocks; blocks = next) {
        next = blocks->next;
        free(blocks->memory);
        free(blocks);
    }
    shown[0] = '\0';
    give_input(NULL);
    end_trial();
    has_call = false;
    printed = NULL;
}

void set_form(const char *text, Form form) {
    for (Block *block = blocks; block; block = block->next)
        if (block->memory == text) block->form = form;
}

Form form_of(const char *text) {
    for (const Block *block = blocks; block; block = block->next)
        if (block->memory == text) return block->form;
    return PLAIN;
}

char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *made;
    if (vasprintf(&made, format, arguments) < 0) give_up("make a text");
    va_end(arguments);
    char *text = strcpy(for_round(strlen(made) + 1), made);
    free(made);
    return text;
}

/* It closes the file. The text has a terminator after its `size` bytes. */
char *read_all(FILE *file, long *size) {
    fseek(file, 0, SEEK_END);
    *size = ftell(file) < 0 ? 0 : ftell(file);
    rewind(file);
    char *text = for_round((size_t)*size + 1);
    *size = (long)fread(text, 1, (size_t)*size, file);
    text[*size] = '\0';
    set_form(text, WHOLE);
    fclose(file);
    return text;
}

void zap_begin_printing(void) {
    printing = capture_begin(stdout);
    is_students_printing = false;
}

const char *zap_end_printing(void) {
    long size;
    char *text = read_all(capture_file(printing), &size);
    /* A terminal shows nothing for a '\0', and it must not hide the rest. */
    char *end = text;
    for (long i = 0; i <= size; i++)
        if (text[i] || i == size) *end++ = text[i];
    set_form(text, PRINTED_TEXT);
    if (is_students_printing) printed = text;
    return text;
}

void end_trial(void) {
    has_trial = false;
    expected_next[0] = '\0';
}

void expect_of_next(const char *text) { snprintf(expected_next, sizeof expected_next, "%s", text); }
bool has_announced(void) { return has_call; }
const char *last_result(void) { return result; }
const char *last_grid(void) { return grid; }
const char *last_printed(void) { return printed; }
void set_result(const char *text) { snprintf(result, sizeof result, "%s", text); }

void add_call(const char *text) {
    Test *test = running_test;
    Trial *trial = &test->current;
    if (!has_trial) {
        announce(test, "%s", text);
        if (given_input()) {
            put(WRITER(trial->given_block), "stdin:\n");
            put_block(WRITER(trial->given_block), text_value(given_input()));
        }
        put(WRITER(trial->given_block), "%s", shown);
        put_given_files(WRITER(trial->given_block));
    } else if (strlen(trial->call) + strlen(text) < sizeof trial->call / 2) {
        put(WRITER(trial->call), ", then %s", text);
    } else {
        snprintf(trial->call, sizeof trial->call, "..., then %s", text);
    }
    has_trial = has_call = is_students_printing = true;
    printed = NULL;
    result[0] = grid[0] = '\0';
    test->calls++;
    expect(test, "%s", *expected_next ? expected_next : "the call comes to its end");
}

void zap_show(const char *line) { put(WRITER(shown), "%s\n", line); }

void need_function(const void *function) {
    if (function) return;
    running_test->left_out = true;
    end_round();
}

void zap_begin_call(const char *function) {
    snprintf(call, sizeof call, "%s(", function);
    given[0] = '\0';
    argument_count = array_count = 0;
}

void zap_argument(ZapValue argument) {
    Value value = measured(argument);
    /* Macros have been expanded in it, so only a plain name is fit to show. */
    const char *name = strchr(argument.source, '(') && *argument.source != '\'' ? "..." : argument.source;
    put(WRITER(call), argument_count++ ? ", " : "");
    const bool is_named = value.type == ZAP_OTHER && (!value.dimensions || value.data);
    /* An array that the call is to fill has nothing to show, and 'a' is a number to C. */
    if (is_named || (value.dimensions && value.data && is_unset(value)) || (!value.dimensions && *name == '\'')) {
        put(WRITER(call), "%s", name);
    } else if (*name == '&' && value.dimensions == 1 && value.count == 1) {
        put(WRITER(call), "%s", name);
        put(WRITER(given), "%s is ", ++name);
        put_value(WRITER(given), element(value, 0));
        put(WRITER(given), "\n");
    } else if (value.dimensions == 2 && value.data) {
        put(WRITER(call), "%s", name);
        put(WRITER(given), "%s:\n", name);
        put_block(WRITER(given), value);
    } else {
        put_value(WRITER(call), value);
    }
    if (value.dimensions && value.data && value.type != ZAP_OTHER && array_count < MAX_ARRAYS) {
        const long rows = value.dimensions == 2 && value.cols ? value.count / value.cols : 0;
        const size_t bytes = (size_t)(value.count * value.width);
        before[array_count].value = value;
        before[array_count].name = name;
        before[array_count].content = memcpy(for_round(bytes), value.data, bytes);
        arrays[array_count++] = (GivenArray){value.data, rows, value.cols, value.width, argument_count, RED_ZONE};
    }
}

void zap_enter(const void *function) {
    need_function(function);
    put(WRITER(call), ")");
    add_call(call);
    put(WRITER(running_test->current.given_block), "%s", given);
    memcpy(running_test->arrays, arrays, sizeof arrays);
    running_test->array_count = array_count;
    prepare_folder(false);
    before_call();
}

static void put_changes(void) {
    for (int i = 0; i < array_count; i++) {
        const Value value = before[i].value;
        if (is_freed(value.data) || !memcmp(value.data, before[i].content, (size_t)(value.count * value.width))) continue;
        put(WRITER(result), "%s%s %s", *result ? ", and " : "", before[i].name, value.dimensions == 2 ? "changes" : "becomes ");
        if (value.dimensions == 2)
            put_block(WRITER(grid), value);
        else
            put_value(WRITER(result), value);
    }
}

void zap_leave(ZapValue returned, bool is_void) {
    after_call();
    running_test->array_count = 0;
    const Value value = measured(returned);
    if (value.dimensions) keep_block(value.data);
    if (!is_void && (value.type != ZAP_OTHER || (value.dimensions && !value.data))) {
        put(WRITER(result), "returns ");
        put_value(WRITER(result), value);
    }
    put_changes();
}

void *zap_enter_reference(void *function) {
    need_function(function);
    running_test->in_reference = true;
    running_test->calls++;
    prepare_folder(true);
    before_call();
    return function;
}

void zap_leave_reference(void) {
    after_call();
    running_test->in_reference = false;
}
