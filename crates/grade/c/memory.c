/* Gives unset variables a fixed value, and says where a bad access was.
 *
 * Neither uses an option that only newer compilers have, so all versions of gcc grade alike. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "memory_hooks.h"

enum { FREE_STACK = 8192, REMEMBERED_ARRAYS = 16, NEAR = 256 };

unsigned char zap_unset_bytes[16];

#if defined(__x86_64__) && defined(__ELF__)
/* With -pg -mfentry, each function calls this before it has a frame. It fills the 512 bytes that
 * the frame will start with, and changes only a register that holds no argument. */
__asm__(".pushsection .text\n"
        ".globl __fentry__\n"
        "__fentry__:\n"
        "    movdqu zap_unset_bytes(%rip), %xmm15\n"
        "    .set .Lbelow, 0\n"
        "    .rept 32\n"
        "    .set .Lbelow, .Lbelow - 16\n"
        "    movdqu %xmm15, .Lbelow(%rsp)\n"
        "    .endr\n"
        "    ret\n"
        ".popsection\n");
#endif

/* The last arrays of variable length, of which AddressSanitizer's report says nothing. */
static struct {
    char *start;
    long size;
} arrays[REMEMBERED_ARRAYS];
static unsigned array_count;

/* The last index that -fsanitize=bounds found too large or negative. That is no failure by itself,
 * because field[0][i] is a way to reach every cell. */
static long bad_index;
static bool has_bad_index;

int unset_byte(void) { return zap_unset_bytes[0]; }

void prepare_memory(int byte) {
    memset(zap_unset_bytes, byte, sizeof zap_unset_bytes);
    has_bad_index = false;
    array_count = 0;
    char free_stack[FREE_STACK];
    memset(free_stack, zap_unset_bytes[0], sizeof free_stack);
    __asm__ volatile("" : : "r"(free_stack) : "memory");
}

void __asan_alloca_poison(void *start, size_t size);
extern void *__asan_get_report_address(void) __attribute__((weak));
extern size_t __asan_get_report_access_size(void) __attribute__((weak));

void zap_fake___asan_alloca_poison(char *start, size_t size) {
    __asan_alloca_poison(start, size);
    memset(start, zap_unset_bytes[0], size);
    const unsigned slot = array_count++ % REMEMBERED_ARRAYS;
    arrays[slot].start = start;
    arrays[slot].size = (long)size;
}

void __ubsan_handle_out_of_bounds(void *place, uintptr_t index) {
    (void)place;
    bad_index = (long)index;
    has_bad_index = true;
}

/* How far `offset` is outside an array of `size` bytes. It is negative inside. */
static long distance_outside(long offset, long size) { return offset < 0 ? -offset : offset - size; }

static void describe_given_array(const GivenArray *array, const char *address) {
    const long offset = address - array->start, cols = array->cols;
    const long index = (offset - (offset < 0) * (array->width - 1)) / array->width;
    if (!array->rows || !cols) {
        dprintf(STDERR_FILENO, "argument@%d %ld %ld\n", array->argument, index, cols);
        return;
    }
    const bool bad_column = has_bad_index && (index - bad_index) % cols == 0;
    const long col = bad_column ? bad_index : (index % cols + cols) % cols;
    dprintf(STDERR_FILENO, "given@%ld %ld %ld %ld\n", (index - col) / cols, col, array->rows, cols);
}

static const GivenArray *given_array_at(const char *address) {
    int count;
    const GivenArray *given = given_arrays(&count), *nearest = NULL;
    long least = LONG_MAX;
    for (; count-- > 0; given++) {
        const long size = (given->rows ? given->rows : 1) * given->cols * given->width;
        const long distance = distance_outside(address - given->start, size);
        if (distance < 0 || distance >= given->reach || distance >= least) continue;
        least = distance;
        nearest = given;
    }
    return nearest;
}

static void describe_nearest_array(const char *address) {
    long nearest = NEAR;
    for (unsigned age = 0; age < array_count && age < REMEMBERED_ARRAYS; age++) {
        const unsigned slot = (array_count - 1 - age) % REMEMBERED_ARRAYS;
        const long offset = address - arrays[slot].start;
        const long distance = distance_outside(offset, arrays[slot].size);
        if (distance < 0 || distance >= nearest) continue;
        nearest = distance;
        dprintf(STDERR_FILENO, "local@%ld %ld\n", offset, arrays[slot].size);
    }
}

/* AddressSanitizer calls this just before its report. sanitizer.rs reads the lines. */
void __asan_on_error(void) {
    prepare_last_words();
    const char *address = __asan_get_report_address();
    if (has_bad_index) dprintf(STDERR_FILENO, "index@%ld\n", bad_index);
    const GivenArray *given = address ? given_array_at(address) : NULL;
    if (given)
        describe_given_array(given, address);
    else if (address)
        describe_nearest_array(address);
}
