// The checks of the C API tests. Each test is one program: it calls EXPECT, then returns summary().

#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <string.h>

static int passed, failed;

#define EXPECT(condition) \
    ((condition) ? (void)passed++ \
                 : (void)(failed++, printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #condition)))

// The call, which is given &error, must fail with this status and mention these words.
#define EXPECT_ERROR(call, expected, words) \
    do { \
        zap_error error; \
        EXPECT((call) == (expected) && error.status == (expected) && strstr(error.message, words)); \
    } while (0)

// Literal nulls and negative sizes for an array parameter do not compile under the course's flags.
static inline int hidden_int(volatile int number) {
    return number;
}

static inline void *hidden_null(void) {
    void *volatile null = NULL;
    return null;
}

static inline int summary(void) {
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}

#endif
