/* What a teacher's cases are written with. The grader puts this before each file in `tests`. */
#ifndef ZAP_CASES_H
#define ZAP_CASES_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "case.h"

/* Random values. After a failure they are shrunk: numbers towards 0, letters towards the first. */
long long any_long(long long least, long long most);
int any_int(int least, int most);
bool any_bool(void);
/* A multiple of 0.001. */
double any_double(double least, double most);
char any_char(const char *letters);
char *any_text(const char *letters, int shortest, int longest);

/* Sets each element of an array of one dimension to `value`, which is computed anew for each. */
#define FILL(array, value) \
    for (size_t zap_index = 0; zap_index < sizeof(array) / sizeof *(array); zap_index++) (array)[zap_index] = (value)

/* Makes a text as printf would. It lasts until the round ends. */
char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* What each later call of the round finds on stdin, and in its folder. */
void give_input(const char *text);
void give_file(const char *name, const char *text);
/* What the last call left in a file, or NULL if there is none. */
const char *file_text(const char *name);

/* Whether the functions are tested under the assignment's [[reading]] of this name. */
bool is_reading(const char *name);

/* Adds a line to the report of the next call, as printf would write it: for a struct's fields. */
#define SHOW(...) zap_show(text_of(__VA_ARGS__))

/* Whether a block from malloc has been given to free. */
bool is_freed(const void *block);

/* What `call` prints on stdout. */
#define PRINTED(call) (zap_begin_printing(), (call), zap_end_printing())

/* What a program did. */
typedef struct {
    int status;
    const char *output, *errors;
    const struct ZapFile *files;
} ProgramRun;

/* The round fails unless the two are equal: numbers, texts, arrays, or runs of a program. */
#define EXPECT(actual, expected) ZAP_EXPECT(actual, #actual, expected, -1, -1)
#define EXPECT_NEAR(actual, expected, tolerance) ZAP_EXPECT(actual, #actual, expected, tolerance, -1)
/* Compares only the first `count` elements, and does not stop at a '\0'. */
#define EXPECT_FIRST(count, actual, expected) ZAP_EXPECT(actual, #actual, expected, -1, count)
/* The round fails unless `property` holds, which `words` describe. */
#define CHECK(property, words) zap_check(property, words)

/* The rest is how these are made. */

enum { ZAP_OTHER, ZAP_BOOL, ZAP_CHAR, ZAP_SIGNED, ZAP_UNSIGNED, ZAP_REAL, ZAP_TEXT, ZAP_RUN };

/* A number, an array or a grid, with what the compiler knows of it. */
typedef struct {
    int type, width, dimensions;
    const void *variable; /* holds the number, or the address of the first element */
    long bytes;           /* of an array, or -1 if only a pointer to it is known */
    long row_bytes;
    const char *source;
} ZapValue;

#define ZAP_CODE(type, width, dimensions) ((type) | (width) << 4 | (dimensions) << 12)
#define ZAP_FORMS(T, type)                                                            \
    T: ZAP_CODE(type, sizeof(T), 0), T *: ZAP_CODE(type, sizeof(T), 1),               \
    const T *: ZAP_CODE(type, sizeof(T), 1), T(*)[]: ZAP_CODE(type, sizeof(T), 2),    \
    const T(*)[]: ZAP_CODE(type, sizeof(T), 2)
#define ZAP_INTEGERS(T) ZAP_FORMS(signed T, ZAP_SIGNED), ZAP_FORMS(unsigned T, ZAP_UNSIGNED)
#define ZAP_TEXTS ZAP_CODE(ZAP_TEXT, sizeof(char *), 1)
#define ZAP_CODE_OF(variable)                                                                            \
    _Generic(variable, ZAP_FORMS(bool, ZAP_BOOL), ZAP_FORMS(char, ZAP_CHAR), ZAP_INTEGERS(char),         \
        ZAP_INTEGERS(short), ZAP_INTEGERS(int), ZAP_INTEGERS(long), ZAP_INTEGERS(long long),             \
        ZAP_FORMS(float, ZAP_REAL), ZAP_FORMS(double, ZAP_REAL), ZAP_FORMS(long double, ZAP_REAL),       \
        char **: ZAP_TEXTS, const char **: ZAP_TEXTS, char *const *: ZAP_TEXTS, const char *const *: ZAP_TEXTS, \
        ProgramRun: ZAP_RUN, default: ZAP_CODE(ZAP_OTHER, 1, ZAP_IS_POINTER(variable)))
#define ZAP_IS_POINTER(variable) (__builtin_classify_type(variable) == __builtin_classify_type(""))

/* `variable` has been set to `expression`, which tells an array from a pointer. */
#define ZAP_VALUE(variable, expression, source)                                                           \
    ({                                                                                                    \
        enum { zap_code = ZAP_CODE_OF(variable) };                                                        \
        (ZapValue){zap_code & 15, zap_code >> 4 & 255, zap_code >> 12, &variable,                         \
                   __builtin_types_compatible_p(__typeof__(expression), __typeof__(variable)) ? -1 : (long)sizeof(expression), \
                   sizeof *__builtin_choose_expr(zap_code >> 12 == 2, variable, ""), source};             \
    })

/* The expected value comes first, so that a report of a crash can show it. */
#define ZAP_EXPECT(actual, source, expected, tolerance, count)                                           \
    do {                                                                                                 \
        __auto_type zap_wanted = (expected);                                                             \
        _Static_assert(ZAP_CODE_OF(zap_wanted) != ZAP_CODE(ZAP_OTHER, 1, 0), "compare a struct field by field"); \
        const long zap_count = (count);                                                                  \
        const ZapValue zap_expected =                                                                    \
            zap_kept(ZAP_VALUE(zap_wanted, expected, source), zap_count, __builtin_constant_p(expected)); \
        __auto_type zap_got = (actual);                                                                  \
        _Static_assert((ZAP_CODE_OF(zap_got) >> 12 == 0) == (ZAP_CODE_OF(zap_wanted) >> 12 == 0),        \
                       "a number cannot be compared with a text or an array");                           \
        zap_expect(ZAP_VALUE(zap_got, actual, source), zap_expected, tolerance, zap_count);              \
    } while (0)

/* `action(number, argument)` for each of up to 12 arguments. */
#define ZAP_EACH(action, ...) __VA_OPT__(ZAP_EACH_1(action, __VA_ARGS__))
#define ZAP_EACH_1(action, first, ...) action(1, first) __VA_OPT__(ZAP_EACH_2(action, __VA_ARGS__))
#define ZAP_EACH_2(action, first, ...) action(2, first) __VA_OPT__(ZAP_EACH_3(action, __VA_ARGS__))
#define ZAP_EACH_3(action, first, ...) action(3, first) __VA_OPT__(ZAP_EACH_4(action, __VA_ARGS__))
#define ZAP_EACH_4(action, first, ...) action(4, first) __VA_OPT__(ZAP_EACH_5(action, __VA_ARGS__))
#define ZAP_EACH_5(action, first, ...) action(5, first) __VA_OPT__(ZAP_EACH_6(action, __VA_ARGS__))
#define ZAP_EACH_6(action, first, ...) action(6, first) __VA_OPT__(ZAP_EACH_7(action, __VA_ARGS__))
#define ZAP_EACH_7(action, first, ...) action(7, first) __VA_OPT__(ZAP_EACH_8(action, __VA_ARGS__))
#define ZAP_EACH_8(action, first, ...) action(8, first) __VA_OPT__(ZAP_EACH_9(action, __VA_ARGS__))
#define ZAP_EACH_9(action, first, ...) action(9, first) __VA_OPT__(ZAP_EACH_10(action, __VA_ARGS__))
#define ZAP_EACH_10(action, first, ...) action(10, first) __VA_OPT__(ZAP_EACH_11(action, __VA_ARGS__))
#define ZAP_EACH_11(action, first, ...) action(11, first) __VA_OPT__(ZAP_EACH_12(action, __VA_ARGS__))
#define ZAP_EACH_12(action, last) action(12, last)

#define ZAP_EVALUATE(number, argument) __auto_type zap_##number = (argument);
#define ZAP_DESCRIBE(number, argument) zap_argument(ZAP_VALUE(zap_##number, argument, #argument));
#define ZAP_NAME(number, argument) , zap_##number
#define ZAP_APPLY(function, ...) ZAP_AFTER_FIRST(function, __VA_ARGS__)
#define ZAP_AFTER_FIRST(function, nothing, ...) (function)(__VA_ARGS__)
#define ZAP_IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)
#define ZAP_OR_ZERO(call) __builtin_choose_expr(ZAP_IS_VOID(call), ((call), 0), call)

/* A call of the student's function, which is noted with its arguments and its result. */
#define ZAP_CALL(function, ...)                                                                         \
    ({                                                                                                  \
        ZAP_EACH(ZAP_EVALUATE, __VA_ARGS__)                                                             \
        zap_begin_call(#function);                                                                      \
        ZAP_EACH(ZAP_DESCRIBE, __VA_ARGS__)                                                             \
        zap_enter(function);                                                                            \
        __auto_type zap_result = ZAP_OR_ZERO(ZAP_APPLY(function, ZAP_EACH(ZAP_NAME, __VA_ARGS__)));     \
        zap_leave(ZAP_VALUE(zap_result, zap_result, "the result"),                                      \
                  ZAP_IS_VOID(ZAP_APPLY(function, ZAP_EACH(ZAP_NAME, __VA_ARGS__))));                   \
        zap_result;                                                                                     \
    })

/* `symbol` is null in a student's copy of the assignment. */
#define ZAP_REFERENCE(function, symbol, ...)                                                            \
    ({                                                                                                  \
        ZAP_EACH(ZAP_EVALUATE, __VA_ARGS__)                                                             \
        __typeof__(function) *zap_function = zap_enter_reference(symbol);                               \
        __auto_type zap_result = ZAP_OR_ZERO(ZAP_APPLY(zap_function, ZAP_EACH(ZAP_NAME, __VA_ARGS__))); \
        zap_leave_reference();                                                                          \
        zap_result;                                                                                     \
    })

/* A run of a whole program, with texts for its arguments. */
#define ZAP_PROGRAM(name, symbol, is_reference, ...) \
    zap_run_program(symbol, is_reference, (const char *[]){name, __VA_OPT__(__VA_ARGS__, ) NULL})

typedef int ZapMain(int, char **);

/* A file that a case writes by itself is given too. */
#define fopen zap_open_for_case
FILE *zap_open_for_case(const char *name, const char *mode);

ZapValue zap_kept(ZapValue expected, long count, bool is_literal);
void zap_expect(ZapValue actual, ZapValue expected, double tolerance, long count);
void zap_check(bool holds, const char *words);
void zap_begin_call(const char *function);
void zap_argument(ZapValue argument);
void zap_show(const char *line);
void zap_enter(const void *function);
void zap_leave(ZapValue result, bool is_void);
void *zap_enter_reference(void *function);
void zap_leave_reference(void);
void zap_begin_printing(void);
const char *zap_end_printing(void);
ProgramRun zap_run_program(ZapMain *program, bool is_reference, const char **arguments);

#endif
