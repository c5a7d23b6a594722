/* What a student's game stands on when it is played. show.c and stand_ins.c each include this. */
#define _GNU_SOURCE
#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "memory_hooks.h"

void __asan_poison_memory_region(void *start, size_t size);
__attribute__((weak)) int __real_main(int argc, char **argv);

#define UNUSED __attribute__((unused))

enum { LOG = STDERR_FILENO, GUARD_BYTES = 1024, NO_BALL = ' ', NO_PIECE = '.' };

typedef struct {
    int rows, cols;
} Size;

static GivenArray guarded;

/* The sanitizer's reports must not reach the game's screen, but the student's stderr must. */
__attribute__((constructor)) static void open_log(void) {
    stderr = fdopen(dup(STDERR_FILENO), "w");
    setbuf(stderr, NULL);
    dup2(open(getenv("LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600), LOG);
}

/* The sanitizer reserves terabytes of addresses, so the system cannot limit its memory. */
const char *__asan_default_options(void) { return "hard_rss_limit_mb=512"; }

/* The grader's memory.c calls these before each report of the sanitizer. */
void prepare_last_words(void) {}

/* The tests fill each function's unset variables. A game's are what they would be. */
void zap_leave_stack(void) {}

const GivenArray *given_arrays(int *count) {
    *count = guarded.start != NULL;
    return &guarded;
}

/* An array outside which every access is reported, with its row and column. */
static void *guarded_array(Size size) {
    const size_t area = (size_t)(size.rows * size.cols);
    char *array = (char *)malloc(area + 2 * GUARD_BYTES) + GUARD_BYTES;
    __asan_poison_memory_region(array - GUARD_BYTES, GUARD_BYTES);
    __asan_poison_memory_region(array + area, GUARD_BYTES);
    guarded = (GivenArray){array, size.rows, size.cols, 1, 3, GUARD_BYTES};
    return memset(array, '?', area);
}

static bool in_curses(void) { return stdscr && !isendwin(); }

/* The student's machine has the locale that the program names, and this one may not. */
char *__real_setlocale(int category, const char *name);
char *__wrap_setlocale(int category, const char *name) {
    char *set = __real_setlocale(category, name);
    return set ? set : __real_setlocale(category, "");
}

/* A game is one process, which ends when it is told to. */
pid_t fork(void) {
    errno = EAGAIN;
    return -1;
}

/* A confined game may signal only its process group. These take the place of the C library's. */
void abort(void) {
    kill(0, SIGABRT);
    _exit(EXIT_FAILURE);
}

void __assert_fail(void) { abort(); }

static volatile sig_atomic_t is_stopping;

static void start_stopping(UNUSED int signal) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    dup2(STDOUT_FILENO, fileno(stderr));
    is_stopping = true;
}

__attribute__((constructor)) static void await_stopping(void) { signal(SIGUSR1, start_stopping); }

/* gcc calls this in each basic block of the student's code. After SIGUSR1 it watches a game that
 * hangs, and ends it in the loop that is to blame. That is in the outermost call that still makes
 * steps, and there at the last address, where gcc puts a loop's condition. */
void __sanitizer_cov_trace_pc(void) {
    enum { WATCHED_STEPS = 50000 };
    static uintptr_t loop_frame, loop_code;
    static long steps;
    if (!is_stopping) return;
    const uintptr_t frame = *(uintptr_t *)__builtin_frame_address(0);
    const uintptr_t code = (uintptr_t)__builtin_return_address(0);
    const bool is_further = frame > loop_frame || (frame == loop_frame && code >= loop_code);
    if (is_further) loop_frame = frame, loop_code = code;
    if (++steps > WATCHED_STEPS && is_further) abort();
}
