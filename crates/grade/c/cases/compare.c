/* EXPECT and CHECK: whether two values are equal, and how a report words their difference. */
#include "round.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

/* Of the expected number, or of 1 if that is smaller. */
#define FLOAT_TOLERANCE 1e-5
#define DOUBLE_TOLERANCE 1e-9

/* A line that is equal for longer is shown from just before its difference. */
enum { FAR = 100, JUST_BEFORE = 40 };

static bool is_text(Value value) { return value.type == ZAP_CHAR && value.dimensions == 1 && value.data; }

static bool is_printed(Value value) { return value.form == PRINTED_TEXT; }

static bool is_float(Value value) { return value.type == ZAP_REAL && value.width == sizeof(float); }

static bool same_number(Value actual, Value expected, double tolerance) {
    const long double got = number(actual), wanted = number(expected);
    if (got == wanted || (isnan(got) && isnan(wanted))) return true;
    if (tolerance < 0 && actual.type != ZAP_REAL && expected.type != ZAP_REAL) return false;
    const bool is_rough = is_float(actual) || is_float(expected);
    const long double usual = (is_rough ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE) * fmaxl(1, fabsl(wanted));
    /* 1.25 - 1.24 is a little more than 0.01. */
    const long double rounding = (is_rough ? FLT_EPSILON : DBL_EPSILON) * (fabsl(wanted) + tolerance);
    return isfinite(wanted) && fabsl(got - wanted) <= (tolerance < 0 ? usual : tolerance ? tolerance + rounding : 0);
}

/* Without white space at the end of each line, and at the end of the whole. */
static Value trimmed(Value text) {
    const long length = text_length(text);
    char *copy = for_round((size_t)length + 1), *end = copy;
    for (long i = 0; i <= length; i++) {
        const char next = i < length ? text.data[i] : '\0';
        const char *spaces = next == '\n' ? " \t\r" : next ? "" : " \t\r\n";
        while (end > copy && strchr(spaces, end[-1])) end--;
        *end++ = next;
    }
    return (Value){ZAP_CHAR, 1, 1, copy, end - copy, end - copy, PRINTED_TEXT};
}

static bool same(Value actual, Value expected, double tolerance);

static bool is_terminator(Value text, long index) {
    return text.type == ZAP_CHAR && !text.data[index] && (text.form < WHOLE || index == text.count - 1);
}

/* What the reference leaves unset may be anything. A single byte may have that value on purpose. */
static bool is_spare(Value expected, long index) {
    const bool is_in_text = expected.type == ZAP_CHAR && expected.dimensions && (expected.form == PLAIN || expected.form == CELLS);
    return (expected.width > 1 || is_in_text) && is_unset_at(expected, index);
}

/* The index of the first element that differs, or -1. A row of characters ends at its terminator. */
static long first_difference(Value actual, Value expected, double tolerance) {
    for (long i = 0; i < expected.count; i++) {
        if (is_spare(expected, i)) continue;
        if (i >= actual.count || !same(element(actual, i), element(expected, i), tolerance)) return i;
        if (!is_terminator(expected, i)) continue;
        if (actual.form == WHOLE && !is_terminator(actual, i)) return i;
        i += expected.cols - 1 - i % expected.cols;
    }
    return -1;
}

static bool same(Value actual, Value expected, double tolerance) {
    if (!expected.dimensions) return is_spare(expected, 0) || same_number(actual, expected, tolerance);
    if (is_unset_pointer(expected)) return true;
    if (!actual.data || !expected.data) return actual.data == expected.data;
    if (actual.type == ZAP_OTHER || expected.type == ZAP_OTHER) return actual.data == expected.data;
    return first_difference(actual, expected, tolerance) < 0;
}

/* Such a character is a piece on a board, or what is left of a longer text. */
static bool has_character_after_zero(Value value) {
    for (long i = 1; i < value.count; i++)
        if (i % value.cols && !value.data[i - 1] && value.data[i] && !is_unset_at(value, i)) return true;
    return false;
}

static bool is_task(const char *name, size_t length) {
    for (const char *const *task = zap_tasks; *task; task++)
        if (strlen(*task) == length && !strncmp(*task, name, length)) return true;
    return false;
}

/* How a sentence on the value starts, as in `returns` or `name is`. */
static const char *verb(Value value, const char *source) {
    if (is_printed(value) || !strncmp(source, "PRINTED", strlen("PRINTED"))) return "prints";
    const char *field = strrchr(source, '.');
    if (field && field > source && field[-1] == ')' && !strcmp(field, ".status")) return "ends with status";
    const size_t name = strspn(source, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    const bool is_call = source[name] == '(' && source[strlen(source) - 1] == ')';
    return is_call && is_task(source, name) ? "returns" : text_of("%s is", source);
}

static bool has_lines(Value text) {
    const long length = text_length(text);
    return length > 1 && memchr(text.data, '\n', (size_t)length - 1);
}

/* The line in which the byte at `index` lies, with its end if white space counts. */
static void put_line(Writer writer, Value text, long index) {
    const long length = text_length(text);
    long start = index < length ? index : length, end = start, line = 1;
    while (start > 0 && text.data[start - 1] != '\n') start--;
    while (end < length && text.data[end] != '\n') end++;
    for (long i = 0; i < start; i++) line += text.data[i] == '\n';
    if (index > length) return put(writer, "nothing after line %ld", line);
    const long from = index - start > FAR ? index - JUST_BEFORE : start;
    put_quoted(writer, text.data + from, end - from + (end < length && !is_printed(text)));
    put(writer, " in line %ld", line);
    if (from > start) put(writer, ", from its byte %ld", from - start + 1);
}

/* One side of a difference at `index`. Where it takes several lines, those go into `block`. */
static void describe(Writer line, Writer block, const char *start, Value value, long index, bool in_lines) {
    line.start[0] = '\0';
    put(line, "%s ", start);
    if (is_printed(value) && !text_length(value)) return put(line, "nothing");
    if (is_text(value) && in_lines) {
        put_line(line, value, index);
    } else if (value.dimensions == 2 && value.data && index >= 0 && index < value.count) {
        put(line, "a grid with ");
        if (is_unset_at(value, index))
            put(line, "nothing written");
        else
            put_value(line, element(value, index));
        put(line, " at [%ld][%ld]", index / value.cols, index % value.cols);
    } else {
        put_value(line, value);
        const bool is_long = !is_text(value) && value.dimensions == 1 && value.count > 8;
        if (is_long && index >= 0 && index < value.count) {
            put(line, ", with ");
            put_value(line, element(value, index));
            put(line, " at index %ld", index);
        }
        return;
    }
    put_block(block, value);
}

static _Noreturn void fail_with(const char *actual) {
    fail(running_test, "%s", actual);
    end_round();
}

/* A case may check something before its first call. */
static void need_trial(void) {
    if (!has_announced()) add_call("");
}

static void compare(Value actual, Value expected, double tolerance, const char *start) {
    if (is_text(actual) && is_text(expected) && (is_printed(actual) || is_printed(expected))) {
        actual = trimmed(actual);
        expected = trimmed(expected);
    }
    if (same(actual, expected, tolerance)) return;
    need_trial();
    Trial *trial = &running_test->current;
    const bool are_arrays = expected.dimensions && actual.data && expected.data && actual.type != ZAP_OTHER;
    long index = are_arrays ? first_difference(actual, expected, tolerance) : -1;
    const bool are_texts = is_text(actual) && is_text(expected);
    const bool in_lines = are_texts && (has_lines(actual) || has_lines(expected) || index > FAR);
    /* Where one output is the other's start, the difference is the line that follows. */
    if (in_lines && is_printed(actual) && strchr("\n", actual.data[index]) && strchr("\n", expected.data[index])) index++;
    /* `true` and 'a' are numbers to C. */
    const char letter = expected.dimensions ? 0 : (char)number(expected);
    if (!actual.dimensions && actual.width == 1 && actual.type <= ZAP_CHAR && letter == number(expected))
        expected = (Value){actual.type, 1, 0, &letter, 1, 1, PLAIN};

    char said[LINE];
    describe(WRITER(trial->expected), WRITER(trial->expected_block), start, expected, index, in_lines);
    if (tolerance >= 0) put(WRITER(trial->expected), ", within %g", tolerance);
    describe(WRITER(said), WRITER(trial->actual_block), start, actual, index, in_lines);
    fail_with(said);
}

static void compare_file(const char *name, const ProgramRun *actual, const ProgramRun *expected) {
    const File *got = file_named(actual->files, name), *wanted = file_named(expected->files, name);
    if (got && wanted) return compare(text_value(got->content), text_value(wanted->content), -1, text_of("%s has", name));
    if (!got && !wanted) return;
    expect(running_test, "leaves %s file named %s", wanted ? "a" : "no", name);
    if (wanted) put_block(WRITER(running_test->current.expected_block), text_value(wanted->content));
    fail_with(text_of("leaves %s file named %s", got ? "a" : "no", name));
}

/* A program may make further files of its own. */
static void compare_runs(const ProgramRun *actual, const ProgramRun *expected) {
    compare(text_value(actual->output), text_value(expected->output), -1, "prints");
    for (const File *file = expected->files; file; file = file->next) compare_file(file->name, actual, expected);
    for (const File *file = first_files(); file; file = file->next) compare_file(file->name, actual, expected);
    if (actual->status == expected->status) return;
    expect(running_test, "ends with status %d", expected->status);
    fail_with(text_of("ends with status %d", actual->status));
}

/* The student's call may change an array that the expected value points into, so it is copied. */
ZapValue zap_kept(ZapValue given, long count, bool is_literal) {
    Value value = first_of(given, count);
    if (value.dimensions && value.count && value.type != ZAP_OTHER) {
        given.bytes = value.count * value.width;
        const void **copy = for_round(sizeof *copy);
        *copy = memcpy(for_round((size_t)given.bytes), value.data, (size_t)given.bytes);
        set_form(*copy, is_literal ? WHOLE : value.form);
        given.variable = copy;
        value = measured(given);
    }
    char line[LINE] = "", unused[1] = "";
    if (value.type != ZAP_RUN && value.dimensions < 2 && !(is_text(value) && has_lines(value)))
        describe(WRITER(line), WRITER(unused), verb(value, given.source), value, -1, false);
    expect_of_next(line);
    return given;
}

static void compare_values(ZapValue actual, Value wanted, double tolerance, long count) {
    Value got = first_of(actual, count);
    const bool is_grid_of_texts = wanted.type == ZAP_CHAR && wanted.dimensions == 2 && wanted.form == PLAIN;
    if (is_grid_of_texts && has_character_after_zero(wanted)) {
        need_trial();
        fail_with("the expected grid has a character after a '\\0': compare texts row by row, and a board with EXPECT_FIRST");
    }
    if (wanted.form == WHOLE && got.form == PLAIN && memchr(wanted.data, 0, (size_t)text_length(wanted)))
        got = first_of(actual, wanted.count);
    /* What lies past the expected elements does not count, so it is not shown. */
    if (got.dimensions && wanted.data && got.count > wanted.count && got.type != ZAP_CHAR) got.count = wanted.count;
    compare(got, wanted, tolerance, verb(got, actual.source));
}

void zap_expect(ZapValue actual, ZapValue expected, double tolerance, long count) {
    if (actual.type == ZAP_RUN)
        compare_runs(actual.variable, expected.variable);
    else if (count)
        compare_values(actual, measured(expected), tolerance, count);
    end_trial();
}

void zap_check(bool holds, const char *words) {
    if (holds) return end_trial();
    need_trial();
    expect(running_test, "%s", words);
    Trial *trial = &running_test->current;
    const char *printed = last_printed();
    put(WRITER(trial->actual_block), "%s", last_grid());
    if (printed) put_block(WRITER(trial->actual_block), text_value(printed));
    if (*last_result()) fail_with(last_result());
    fail_with(!printed ? "that is not so" : *printed ? "prints something else" : "prints nothing");
}
