#include "runner.h"

/* The same function of glibc, but a sanitizer does not check its arguments, which is slow. */
#ifdef __GLIBC__
int __vsnprintf(char *buffer, size_t size, const char *format, va_list list);
#define vsnprintf __vsnprintf
#endif

#define FORMAT_INTO(buffer, format)                    \
    do {                                               \
        va_list list;                                  \
        va_start(list, format);                        \
        vsnprintf(buffer, sizeof buffer, format, list); \
        va_end(list);                                  \
    } while (0)

void announce(Test *test, const char *call_format, ...) {
    va_list list;
    va_start(list, call_format);
    announce_list(test, call_format, list);
    va_end(list);
}

void announce_list(Test *test, const char *call_format, va_list list) {
    Trial *trial = &test->current;
    vsnprintf(trial->call, sizeof trial->call, call_format, list);
    trial->expected[0] = trial->actual[0] = trial->hint[0] = '\0';
    trial->given_block[0] = trial->expected_block[0] = trial->actual_block[0] = '\0';
    trial->failed = trial->wrote_outside = trial->read_stdin = false;
    trial->size = 0;
    test->array_count = 0;
    test->illustrate = NULL;
    test->calls++;
    test->counts.calls += !test->shrinking;
}

void expect(Test *test, const char *format, ...) { FORMAT_INTO(test->current.expected, format); }
void hint(Test *test, const char *format, ...) { FORMAT_INTO(test->current.hint, format); }

static void copy_block(char to[BLOCK], const char from[BLOCK]) {
    to[0] = '\0';
    strncat(to, from, BLOCK - 1);
}

void copy_trial(Trial *to, const Trial *from) {
    memcpy(to, from, offsetof(Trial, given_block));
    copy_block(to->given_block, from->given_block);
    copy_block(to->expected_block, from->expected_block);
    copy_block(to->actual_block, from->actual_block);
}

const Trial *illustrated(Test *test) {
    if (test->illustrate) test->illustrate(test);
    return &test->current;
}

bool fail(Test *test, const char *format, ...) {
    Trial *trial = &test->current;
    FORMAT_INTO(trial->actual, format);
    test->counts.failed += !test->shrinking && !trial->failed;
    trial->failed = true;
    if (!test->failed || trial->size < test->failure.size) copy_trial(&test->failure, illustrated(test));
    test->failed = true;
    return false;
}

void fail_all(Test *test, const char *complaint) {
    fail(test, "%s", complaint);
    test->counts.failed = test->counts.calls;
}

bool already_tried(Test *test) { return test->position++ < test->resume_at; }

bool is_reading(const char *name) { return options.reading && !strcmp(options.reading, name); }

bool may_be_rare(const Counts *counts) { return counts->is_sample && 6 * counts->failed < counts->calls; }
