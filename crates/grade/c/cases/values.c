/* Measuring and showing a value of any type that cases.h knows. */
#include "round.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/syscall.h>

enum { MAX_SHOWN = 40, MAX_SHOWN_TEXT = 200, MAX_SHOWN_LINES = 40, MAX_EXTENT = 16 << 20, PAGE = 4096 };

int __asan_address_is_poisoned(const volatile void *address);
/* Unlike the other, it takes any address. */
void *__asan_region_is_poisoned(const void *start, size_t size);

void put(Writer writer, const char *format, ...) {
    const size_t used = strlen(writer.start);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(writer.start + used, writer.room - used, format, arguments);
    va_end(arguments);
}

bool is_freed(const void *block) { return block && __asan_region_is_poisoned(block, 1); }

/* A pointer may be garbage. The kernel reads a signal mask before it refuses an unknown command. */
static bool is_readable(const char *address) {
    const int earlier = errno;
    const uintptr_t page = (uintptr_t)address / PAGE * PAGE;
    const bool is_mapped = syscall(SYS_rt_sigprocmask, -1, page, NULL, sizeof(uint64_t)) && errno == EINVAL;
    errno = earlier;
    return is_mapped && !is_freed(address);
}

/* The sanitizer knows where every array ends. A text that it does not guard ends by itself. */
static long extent(const char *start, long most, bool is_text) {
    for (long bytes = 0; bytes < most; bytes++) {
        const char *next = start + bytes;
        const bool is_new_page = !bytes || (uintptr_t)next % PAGE == 0;
        if (is_new_page ? !is_readable(next) : __asan_address_is_poisoned(next)) return bytes;
        if (is_text && !*next) return bytes + 1;
    }
    return most;
}

Value first_of(ZapValue given, long count) {
    Value value = {given.type, given.width, given.dimensions, given.variable, 1, 1, PLAIN};
    if (!value.dimensions) return value;
    value.data = *(const char *const *)given.variable;
    if (value.type == ZAP_CHAR) value.form = form_of(value.data);
    if (value.type == ZAP_CHAR && value.form == PLAIN && count >= 0) value.form = CELLS;
    const bool is_text = value.type == ZAP_CHAR && value.dimensions == 1 && value.form < WHOLE;
    const bool is_measurable = value.data && value.type != ZAP_OTHER;
    const long most = count < 0 ? MAX_EXTENT : count * value.width;
    const long bytes = given.bytes >= 0 ? given.bytes : is_measurable ? extent(value.data, most, is_text) : 0;
    value.count = (bytes < most ? bytes : most) / value.width;
    value.cols = value.dimensions == 2 ? given.row_bytes / value.width : value.count;
    return value;
}

Value measured(ZapValue given) { return first_of(given, -1); }

Value text_value(const char *text) { return measured((ZapValue){ZAP_CHAR, 1, 1, &text, -1, 0, ""}); }

Value element(Value array, long index) {
    const char *place = array.data + index * array.width;
    if (array.type == ZAP_TEXT) return text_value(*(const char *const *)place);
    return (Value){array.type, array.width, 0, place, 1, 1, PLAIN};
}

long double number(Value value) {
    const void *data = value.data;
    if (value.type == ZAP_REAL) {
        if (value.width == sizeof(float)) return *(const float *)data;
        return value.width == sizeof(double) ? *(const double *)data : *(const long double *)data;
    }
    if (value.type == ZAP_CHAR) return *value.data;
    const bool is_signed = value.type == ZAP_SIGNED;
    switch (value.width) {
    case 1: return is_signed ? (long double)*(const int8_t *)data : *(const uint8_t *)data;
    case 2: return is_signed ? (long double)*(const int16_t *)data : *(const uint16_t *)data;
    case 4: return is_signed ? (long double)*(const int32_t *)data : *(const uint32_t *)data;
    default: return is_signed ? (long double)*(const int64_t *)data : *(const uint64_t *)data;
    }
}

/* `count` if it has no terminator. */
long text_length(Value text) {
    if (text.form >= WHOLE) return text.count - (text.count && !text.data[text.count - 1]);
    long length = 0;
    while (length < text.count && text.data[length]) length++;
    return length;
}

bool is_unset(Value value) {
    const long bytes = value.count * value.width;
    for (long i = 0; i < bytes; i++)
        if ((unsigned char)value.data[i] != UNSET_BYTE) return false;
    return bytes > 0;
}

bool is_unset_at(Value array, long index) {
    array.data += index * array.width;
    array.count = 1;
    return is_unset(array);
}

bool is_unset_pointer(Value value) {
    return is_unset((Value){.width = sizeof value.data, .data = (const char *)&value.data, .count = 1});
}

/* The length of the UTF-8 character past ASCII that starts here, or 0. */
static int wide_length(const char *text, long room) {
    const unsigned char first = (unsigned char)*text;
    const int length = first < 0xc2 || first > 0xf4 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    for (int i = 1; i < length; i++)
        if (i >= room || (text[i] & 0xc0) != 0x80) return 0;
    return length;
}

/* As C would write it between these quotes. */
static void put_escaped(Writer writer, const char *text, long length, char quote) {
    static const char special[] = "\n\t\r\0", letters[] = "ntr0";
    for (long i = 0; i < length && i < MAX_SHOWN_TEXT; i++) {
        const int wide = wide_length(text + i, length - i);
        const char *known = memchr(special, text[i], sizeof letters - 1);
        if (wide) put(writer, "%.*s", wide, text + i), i += wide - 1;
        else if (known) put(writer, "\\%c", letters[known - special]);
        else if (quote && (text[i] == quote || text[i] == '\\')) put(writer, "\\%c", text[i]);
        else if (text[i] >= ' ' && text[i] <= '~') put(writer, "%c", text[i]);
        else put(writer, "\\x%02x", (unsigned char)text[i]);
    }
    if (length > MAX_SHOWN_TEXT) put(writer, "...");
}

void put_quoted(Writer writer, const char *text, long length) {
    put(writer, "\"");
    put_escaped(writer, text, length, '"');
    put(writer, "\"");
}

static void put_text(Writer writer, Value text) {
    long length = text_length(text);
    if (text.form >= WHOLE) return put_quoted(writer, text.data, length);
    const bool is_ended = length < text.count;
    for (long i = length; i-- > 0;)
        if ((unsigned char)text.data[i] == UNSET_BYTE) length = i;
    put_quoted(writer, text.data, length);
    if (!is_ended || length < text_length(text)) put(writer, " with no '\\0' after it");
}

static void put_number(Writer writer, Value value) {
    if (value.type == ZAP_CHAR) {
        put(writer, "'");
        put_escaped(writer, value.data, 1, '\'');
        put(writer, "'");
    } else if (value.type == ZAP_BOOL && number(value) <= 1) {
        put(writer, number(value) ? "true" : "false");
    } else if (value.type == ZAP_REAL) {
        put(writer, "%.*Lg", value.width == sizeof(float) ? 7 : 12, number(value));
    } else {
        put(writer, "%.0Lf", number(value));
    }
}

/* An element that was never set is a question mark. */
static void put_element(Writer writer, Value array, long index) {
    Value each = element(array, index);
    if (each.type == ZAP_BOOL) each.type = ZAP_UNSIGNED;
    if (is_unset_at(array, index) && (array.width > 1 || array.type != ZAP_UNSIGNED))
        put(writer, "?");
    else
        put_value(writer, each);
}

void put_value(Writer writer, Value value) {
    if (!value.dimensions) return put_number(writer, value);
    if (!value.data) return put(writer, "NULL");
    if (value.type == ZAP_OTHER) return put(writer, "a pointer");
    if (is_unset_pointer(value)) return put(writer, "a pointer that was never set");
    if (value.type == ZAP_CHAR && value.dimensions == 1)
        return value.count ? put_text(writer, value) : put(writer, "a pointer to memory that is freed or gone");
    put(writer, "{");
    for (long i = 0; i < value.count && i < MAX_SHOWN; i++) {
        put(writer, i ? ", " : "");
        put_element(writer, value, i);
    }
    put(writer, value.count > MAX_SHOWN ? ", ...}" : "}");
}

static void put_lines(Writer writer, Value text) {
    const char *rest = text.data, *end = rest + text_length(text);
    for (int line = 0; rest < end; line++) {
        if (line == MAX_SHOWN_LINES) return put(writer, "...\n");
        const char *stop = memchr(rest, '\n', (size_t)(end - rest));
        put_escaped(writer, rest, (stop ? stop : end) - rest, '\0');
        put(writer, "\n");
        rest = stop ? stop + 1 : end;
    }
}

void put_block(Writer writer, Value value) {
    if (!value.data) return;
    if (value.dimensions == 1) return put_lines(writer, value);
    char cell[LINE];
    int widest = 0;
    for (int is_drawing = 0; is_drawing <= 1; is_drawing++)
        for (long i = 0; i < value.count && i < MAX_SHOWN_LINES * value.cols; i++) {
            cell[0] = '\0';
            if (value.type == ZAP_CHAR && !is_unset_at(value, i))
                put_escaped(WRITER(cell), value.data + i, 1, '\0');
            else
                put_element(WRITER(cell), value, i);
            if ((int)strlen(cell) > widest) widest = (int)strlen(cell);
            if (is_drawing) put(writer, "%*s%s", widest, cell, (i + 1) % value.cols ? " " : "\n");
        }
}
