/* What is done around each call: its input, its limit of steps, and its last words. */
#include "surroundings.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <wchar.h>

enum { CALL_STEPS = 50000000, CASE_STEPS = 200000000, ROUND_STACK = 1 << 16 };
#define KEYS "\n1\n \ny\nc\nq\n"

static long calls, steps, earlier_steps, most_steps = CALL_STEPS;
static bool stdin_was_read, uses_read, uses_files;
static int last_descriptor;
static char *input;
/* Whether stdin holds `input`, or the keys if that is NULL. */
static bool is_stdin_ready;

void give_input(const char *text) {
    if (!text && !input) return;
    char *copy = text ? strdup(text) : NULL;
    free(input);
    input = copy;
    is_stdin_ready = false;
}

const char *given_input(void) { return input; }
bool has_used_files(void) { return uses_files; }
void note_use_of_files(void) { uses_files = true; }

/* Keys that start anew for each call end a wait for a key as well as one for EOF. */
static void open_stdin(void) {
    char keys[20 * sizeof KEYS] = "";
    for (int round = 0; round < 20; round++) strcat(keys, KEYS);
    const char *text = input ? input : keys;
    const ssize_t size = (ssize_t)strlen(text);
    const int file = memfd_create("input", 0);
    if (write(file, text, (size_t)size) != size || dup2(file, STDIN_FILENO) < 0) give_up("prepare the input");
    close(file);
    is_stdin_ready = stdin_was_read = true;
}

/* One round may leave many open. */
static void allow_many_files(void) {
    struct rlimit files;
    if (!getrlimit(RLIMIT_NOFILE, &files)) setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

/* A case's own arrays start unset too, so that a report can tell what a call has written. */
__attribute__((noinline)) static void fill_stack(void) {
    char free_stack[ROUND_STACK];
    memset(free_stack, UNSET_BYTE, sizeof free_stack);
    __asm__ volatile("" : : "r"(free_stack) : "memory");
}

void __asan_alloca_poison(void *start, size_t size);

/* The same for its arrays of variable length. */
void zap_guard_case_array(char *start, size_t size) {
    __asan_alloca_poison(start, size);
    memset(start, UNSET_BYTE, size);
}

void before_case(void) {
    calls = steps = earlier_steps = 0;
    most_steps = running_test->is_tentative || options.impatient ? CALL_STEPS / 10 : CALL_STEPS;
    running_test->real_clock = false;
    allow_many_files();
    reset_chance();
}

void before_round(void) {
    reset_folder();
    fill_stack();
}

/* A file left open by each call does no harm in a program that makes few calls. The first stay
 * open, because a static variable may hold one. */
static void close_forgotten_files(void) {
    enum { KEPT_OPEN = 64 };
    if (last_descriptor < KEPT_OPEN) return;
    fflush(NULL);
    for (; last_descriptor >= KEPT_OPEN; last_descriptor--) close(last_descriptor);
}

void after_round(void) {
    close_forgotten_files();
    note_leak();
    clear_round();
}

void before_call(void) {
    if (running_test->failed && (options.fail_fast || running_test->is_tentative)) raise(CUT_SHORT);
    /* Slow is not wrong. */
    if ((earlier_steps += steps) > CASE_STEPS && !running_test->in_reference) {
        running_test->counts.calls--;
        raise(CUT_SHORT);
    }
    if (!is_stdin_ready) open_stdin();
    if (stdin_was_read) {
        /* One call may read the input as bytes, and the next as wide characters. Reopening is slow. */
        if (input && fwide(stdin, 0) && !freopen(NULL, "r", stdin)) give_up("prepare the input");
        __fpurge(stdin);
        clearerr(stdin);
        lseek(STDIN_FILENO, 0, SEEK_SET);
    }
    steps = 0;
    move_clock_on(++calls);
    watch_allocations(!running_test->in_reference);
    prepare_memory(options.zero_locals ? 0 : UNSET_BYTE);
}

void after_call(void) {
    watch_allocations(false);
    /* Asking the kernel after every call would be slow. stdin has no buffer until it is used. */
    stdin_was_read = (uses_read || __fbufsize(stdin) > 0) && lseek(STDIN_FILENO, 0, SEEK_CUR) > 0;
    running_test->current.read_stdin = stdin_was_read && !input && !running_test->in_reference;
}

/* For its summary, the sanitizer would list the program's libraries anew at each crash. */
const char *__asan_default_options(void) { return "print_summary=0"; }

static void end_the_call(void) {
    after_call();
    dup2(running_test->log, STDERR_FILENO);
}

/* One process serves strict and tolerant runs, so the sanitizer itself always goes on. */
static void halt_unless_tolerant(const char *report) {
    (void)report;
    if (options.tolerant) return;
    signal(SIGABRT, SIG_DFL);
    abort();
}

void __asan_set_error_report_callback(void (*callback)(const char *));

__attribute__((constructor)) static void watch_reports(void) { __asan_set_error_report_callback(halt_unless_tolerant); }

void prepare_last_words(void) {
    end_the_call();
    if (running_test->is_silent) halt_unless_tolerant(NULL);
}

/* The commonest errors pass through here, so that one whose report nobody reads takes no time. */
static bool needs_report(void) {
    if (options.tolerant) return false;
    if (running_test->is_silent) prepare_last_words();
    return true;
}

#define BAD_ACCESS(kind)                                          \
    void __asan_report_##kind##_noabort(void *address);           \
    void zap_fake___asan_report_##kind##_noabort(void *address) { \
        if (needs_report()) __asan_report_##kind##_noabort(address); \
    }

BAD_ACCESS(load1)
BAD_ACCESS(load4)
BAD_ACCESS(store1)
BAD_ACCESS(store4)

const GivenArray *given_arrays(int *count) {
    *count = running_test->array_count;
    return running_test->arrays;
}

/* A confined case may signal only its process group. These take the place of the C library's. */
int raise(int signal) { return kill(0, signal); }

void abort(void) {
    raise(SIGABRT);
    signal(SIGABRT, SIG_DFL);
    raise(SIGABRT);
    _exit(EXIT_FAILURE);
}

void zap_fake___assert_fail(void) { abort(); }

extern void __sanitizer_print_stack_trace(void) __attribute__((weak));

void end_as_a_hang(void) {
    end_the_call();
    if (__sanitizer_print_stack_trace) __sanitizer_print_stack_trace();
    raise(SIGXCPU);
}

/* gcc calls this in each basic block of the module. Unlike time, steps are the same in every run. */
void __sanitizer_cov_trace_pc(void) {
    if (++steps >= most_steps) end_as_a_hang();
}

ssize_t zap_fake_read(int file, void *buffer, size_t size) {
    uses_read = true;
    return read(file, buffer, size);
}

/* The C library's would be in /tmp, which is out of reach. The first is for the cases. */
FILE *tmpfile(void) { return temporary_file(); }
FILE *zap_fake_tmpfile(void) { return temporary_file(); }

static int noted_descriptor(int file) {
    if (file > last_descriptor) last_descriptor = file;
    return file;
}

static FILE *noted_stream(FILE *file) {
    if (file) noted_descriptor(fileno(file));
    return file;
}

#define ON_FILES(call)   \
    note_use_of_files(); \
    return call

FILE *zap_fake_fopen(const char *path, const char *mode) { ON_FILES(noted_stream(fopen(path, mode))); }
FILE *zap_fake_freopen(const char *path, const char *mode, FILE *file) { ON_FILES(freopen(path, mode, file)); }
int zap_fake_open(const char *path, int flags, mode_t mode) { ON_FILES(noted_descriptor(open(path, flags, mode))); }
int zap_fake_creat(const char *path, mode_t mode) { ON_FILES(noted_descriptor(creat(path, mode))); }
int zap_fake_rename(const char *old, const char *path) { ON_FILES(rename(old, path)); }
int zap_fake_remove(const char *path) { ON_FILES(remove(path)); }
int zap_fake_unlink(const char *path) { ON_FILES(unlink(path)); }
