/* The part of show.c that stands in for the clock, and lets a game wait for nothing but keys. */
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <time.h>

/* Each RUN starts at another time, however soon it follows the last. */
static long run_number(void) { return atol(getenv("RUN")); }

/* It starts alike on any day, so that the same game gets the same deals. */
time_t __wrap_time(time_t *out) {
    enum { EPOCH = 1700000000 };
    static struct timespec start;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    if (!start.tv_sec) start = clock;
    const time_t passed = clock.tv_sec - start.tv_sec - (clock.tv_nsec < start.tv_nsec);
    const time_t now = EPOCH + 1009 * run_number() + passed;
    return out ? *out = now : now;
}

/* It is fast, so that a loop that waits for it is no hang. */
clock_t __real_clock(void);
clock_t __wrap_clock(void) { return 100 * __real_clock() + run_number(); }

static bool has_paused;

/* With no pauses, a program that sleeps is waiting for a key. */
static int skip_pause(void) {
    has_paused = true;
    return 0;
}

unsigned sleep(UNUSED unsigned seconds) { return skip_pause(); }
int usleep(UNUSED useconds_t microseconds) { return skip_pause(); }
int nanosleep(UNUSED const struct timespec *time, UNUSED struct timespec *left) { return skip_pause(); }
int clock_nanosleep(UNUSED clockid_t clock, UNUSED int flags, UNUSED const struct timespec *time, UNUSED struct timespec *left) {
    return skip_pause();
}
int thrd_sleep(UNUSED const struct timespec *time, UNUSED struct timespec *left) { return skip_pause(); }
int napms(UNUSED int milliseconds) { return skip_pause(); }

/* What a game has done since its last move or rest. A look that finds no key counts 1. */
static int idling;
enum { IDLING_OF_DRAWING = 20, MAX_IDLING = 1000 };

static void wake(UNUSED int signal) {}

/* Only a rest is ended by SIGUSR2, which recording/terminal.rs sends while the screen moves. */
__attribute__((constructor)) static void await_waking(void) {
    sigset_t waking;
    sigemptyset(&waking);
    sigaddset(&waking, SIGUSR2);
    sigprocmask(SIG_BLOCK, &waking, NULL);
    signal(SIGUSR2, wake);
}

/* A game that keeps looking for a key rests until there is one. It does so after a pause, if it
 * makes any: that is when a person's key comes, and a later look may only throw keys away. */
static void before_look(void) {
    if (idling >= (has_paused ? MAX_IDLING : 2 * MAX_IDLING)) {
        sigset_t none;
        sigemptyset(&none);
        ppoll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, NULL, &none);
        idling = 0;
    }
    has_paused = false;
}

#define LOOK(call, is_vain)   \
    before_look();            \
    const long result = call; \
    if (is_vain) idling++;    \
    return result

int __real_wgetch(WINDOW *window);
int __wrap_wgetch(WINDOW *window) { LOOK(__real_wgetch(window), result == ERR && in_curses()); }

int __real_getchar(void);
int __wrap_getchar(void) { LOOK(__real_getchar(), result == EOF); }

ssize_t __real_read(int file, void *buffer, size_t size);
ssize_t __wrap_read(int file, void *buffer, size_t size) {
    if (file != STDIN_FILENO) return __real_read(file, buffer, size);
    LOOK(__real_read(file, buffer, size), result <= 0);
}

int __real_ioctl(int file, unsigned long request, int *answer);
int __wrap_ioctl(int file, unsigned long request, int *answer) {
    if (request != FIONREAD) return __real_ioctl(file, request, answer);
    LOOK(__real_ioctl(file, request, answer), !result && !*answer);
}

int __real_poll(struct pollfd *files, nfds_t count, int time);
int __wrap_poll(struct pollfd *files, nfds_t count, int time) {
    if (!count) return skip_pause();
    LOOK(__real_poll(files, count, time), !result);
}

int __real_select(int count, fd_set *in, fd_set *out, fd_set *bad, struct timeval *time);
int __wrap_select(int count, fd_set *in, fd_set *out, fd_set *bad, struct timeval *time) {
    if (!count) return skip_pause();
    LOOK(__real_select(count, in, out, bad, time), !result);
}
