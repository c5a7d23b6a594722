/* The world as a student's code sees it: the same in every run, and never worth waiting for.
 *
 * The grader points the module's calls of NAME at zap_fake_NAME, for each one defined here. */
#include "harness.h"
#include "surroundings.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio_ext.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/time.h>
#include <time.h>
#include <wchar.h>

enum {
    SECOND = 1000000, /* the clock counts microseconds */
    EPOCH = 1700000000,
    QUICK_READS = 16,
    CALL_STEPS = 50000000,
    CASE_STEPS = 200000000,
    UNUSED_PID = 5000000, /* above any real one, so that no signal reaches a stranger */
};

static long long now;
static long calls, clock_reads, steps, earlier_steps;
static bool keys_were_read, uses_read;

/* The numbers of glibc's rand, without its lock, on which a generator spends most of its time. */
enum { LONG_LAG = 31, SHORT_LAG = 3, RING = 32, DISCARDED = 310 };
static uint32_t numbers[RING];
static unsigned drawn;

static int draw(void) {
    const unsigned next = drawn++;
    numbers[next % RING] = numbers[(next - LONG_LAG) % RING] + numbers[(next - SHORT_LAG) % RING];
    return (int)(numbers[next % RING] >> 1);
}

static void seed_numbers(uint64_t seed) {
    for (drawn = 0; drawn < LONG_LAG; drawn++) {
        numbers[drawn] = (uint32_t)seed;
        seed = seed * 16807 % INT32_MAX;
    }
    for (; drawn < LONG_LAG + SHORT_LAG; drawn++) numbers[drawn % RING] = numbers[(drawn - LONG_LAG) % RING];
    for (int i = 0; i < DISCARDED; i++) draw();
}

/* Weak, because a student's helper may have either name. */
__attribute__((weak)) int rand(void) { return draw(); }
__attribute__((weak)) long random(void) { return draw(); }

/* A file of keys that starts anew for each call ends a wait for a key as well as one for EOF. */
static void open_keys(void) {
    FILE *keys = temporary_file();
    for (int round = 0; round < 20; round++) fputs("\n1\n \ny\nc\nq\n", keys);
    if (fflush(keys) || dup2(fileno(keys), STDIN_FILENO) < 0) give_up("prepare the keys");
    keys_were_read = true;
}

/* A file left open by each call does no harm in a game, which makes few calls. */
static void allow_many_files(void) {
    struct rlimit files;
    if (!getrlimit(RLIMIT_NOFILE, &files)) setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
}

void note_input(void) {
    /* Asking the kernel after every call would be slow. stdin has no buffer until it is used. */
    keys_were_read = (uses_read || __fbufsize(stdin) > 0) && lseek(STDIN_FILENO, 0, SEEK_CUR) > 0;
    running_test->current.read_stdin = keys_were_read;
}

void prepare_last_words(void) {
    if (!running_test) return;
    note_input();
    dup2(running_test->log, STDERR_FILENO);
}

const char *given_array(Size *size) {
    *size = (Size){running_test->current.before.rows, running_test->current.before.cols};
    return running_test->array;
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

void prepare_surroundings(void) {
    if (++calls == 1) {
        open_keys();
        allow_many_files();
        /* A case that is resumed after a crash must not repeat the same random numbers. */
        now = running_test->resume_at * SECOND;
        seed_numbers(1 + (unsigned)running_test->resume_at);
    }
    /* Slow is not wrong. */
    if ((earlier_steps += steps) > CASE_STEPS) {
        running_test->counts.calls--;
        raise(CUT_SHORT);
    }
    if (keys_were_read) {
        __fpurge(stdin);
        clearerr(stdin);
        lseek(STDIN_FILENO, 0, SEEK_SET);
    }
    /* Two calls within a second show a repeated deal. Each later one stands for a new run. */
    if (calls > 2) now += SECOND;
    clock_reads = steps = 0;
}

extern void __sanitizer_print_stack_trace(void) __attribute__((weak));

/* gcc calls this in each basic block of the module. Unlike time, steps are the same in every run. */
void __sanitizer_cov_trace_pc(void) {
    if (++steps < CALL_STEPS) return;
    prepare_last_words();
    if (__sanitizer_print_stack_trace) __sanitizer_print_stack_trace();
    raise(SIGXCPU);
}

/* Code that keeps asking is waiting for the time to change. */
static long long read_clock(void) { return now += ++clock_reads < QUICK_READS ? 1009 : SECOND; }

time_t zap_fake_time(time_t *out) {
    const time_t seconds = EPOCH + read_clock() / SECOND;
    return out ? (*out = seconds) : seconds;
}

int zap_fake_gettimeofday(struct timeval *out) {
    out->tv_sec = zap_fake_time(NULL);
    out->tv_usec = now % SECOND;
    return 0;
}

int zap_fake_timespec_get(struct timespec *out, int base) {
    out->tv_sec = zap_fake_time(NULL);
    out->tv_nsec = now % SECOND * 1000;
    return base;
}

int zap_fake_clock_gettime(clockid_t which, struct timespec *out) {
    (void)which;
    return zap_fake_timespec_get(out, 0);
}

clock_t zap_fake_clock(void) { return (clock_t)read_clock(); }
pid_t zap_fake_getpid(void) { return UNUSED_PID + (pid_t)(now / SECOND % SECOND); }

/* Wherever a seed comes from, an address or /dev/urandom too, all that counts is whether it is new. */
void zap_fake_srand(unsigned seed) {
    static unsigned last, distinct;
    distinct += !distinct || seed != last;
    last = seed;
    seed_numbers(distinct + (unsigned)running_test->resume_at);
}

void zap_fake_srandom(unsigned seed) { zap_fake_srand(seed); }

ssize_t zap_fake_read(int file, void *buffer, size_t size) {
    uses_read = true;
    return read(file, buffer, size);
}

/* Without initscr, which only the game itself calls, curses has no key to give. */
int zap_fake_wgetch(void) { return getchar(); }
int zap_fake_getch(void) { return getchar(); }

/* Text for a curses window goes to stdout, where a warning is looked for. */
#define PRINT_ARGUMENTS(format)      \
    va_list arguments;               \
    va_start(arguments, format);     \
    vprintf(format, arguments);      \
    va_end(arguments);               \
    return 0

int zap_fake_printw(const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_wprintw(void *window, const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_mvprintw(int y, int x, const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_mvwprintw(void *window, int y, int x, const char *format, ...) { PRINT_ARGUMENTS(format); }
int zap_fake_vw_printw(void *window, const char *format, va_list arguments) { return vprintf(format, arguments) < 0; }
int zap_fake_waddnstr(void *window, const char *text, int length) { return printf("%.*s", length, text) < 0; }
int zap_fake_waddch(void *window, unsigned character) { return putchar((int)(character & 0xff)) < 0; }

/* A stream that has printed bytes, as ours have, refuses wide characters. */
int zap_fake_putwchar(wchar_t character) { return putchar(character < 127 ? character : '?'); }

int zap_fake_fputws(const wchar_t *text, FILE *stream) {
    for (; *text; text++) fputc(*text < 127 ? *text : '?', stream);
    return 0;
}

#define PRINT_WIDE(stream, format)                 \
    wchar_t text[1024] = {0};                      \
    va_list arguments;                             \
    va_start(arguments, format);                   \
    vswprintf(text, COUNT(text) - 1, format, arguments); \
    va_end(arguments);                             \
    return zap_fake_fputws(text, stream)

int zap_fake_wprintf(const wchar_t *format, ...) { PRINT_WIDE(stdout, format); }
int zap_fake_fwprintf(FILE *stream, const wchar_t *format, ...) { PRINT_WIDE(stream, format); }

/* These say what is ready now, and wait for nothing. */
int zap_fake_poll(struct pollfd *files, nfds_t count) { return poll(files, count, 0); }
int zap_fake_ppoll(struct pollfd *files, nfds_t count) { return zap_fake_poll(files, count); }
int zap_fake_select(int count, fd_set *in, fd_set *out, fd_set *bad) { return select(count, in, out, bad, &(struct timeval){0}); }
int zap_fake_pselect(int count, fd_set *in, fd_set *out, fd_set *bad) { return zap_fake_select(count, in, out, bad); }

#define SKIP(name) \
    int zap_fake_##name(void) { return 0; }

SKIP(sleep)
SKIP(usleep)
SKIP(nanosleep)
SKIP(clock_nanosleep)
SKIP(thrd_sleep)
SKIP(napms)
SKIP(delay_output)
SKIP(flash)
SKIP(wmove) /* mvaddstr prints only if this succeeds */
SKIP(system)

#define REFUSE(name) \
    int zap_fake_##name(void) { return errno = EAGAIN, -1; }

REFUSE(fork)
REFUSE(vfork)
REFUSE(daemon)
