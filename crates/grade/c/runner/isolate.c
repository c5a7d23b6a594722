/* Runs a case in a child process, under limits, and leaves nothing of it running. */
#include "runner.h"

#if HAS_POSIX

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

/* A hang is judged by processor time, so that a busy machine changes no verdict. */
enum {
    CALL_CPU_SECONDS = 2,
    CALL_WALL_SECONDS = 15,
    CASE_CPU_SECONDS = 30,
    LAST_WORDS_SECONDS = 5,
    VALGRIND_STRETCH = 30,
    MEMORY_MIB = 512,
    OUTPUT_MIB = 16, /* printed by one call, or written to one file */
};

/* A case is resumed after a call that does not return, to learn how often that happens. */
enum { DEATHS_TO_COUNT = 5, MAX_DEATHS_IN_SAMPLE = 250 };

#define POLL_SECONDS 0.01

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

typedef struct {
    double cpu, wall;
    size_t output;
} Usage;

static double seconds(clockid_t clock) {
    struct timespec now;
    return clock_gettime(clock, &now) ? 0 : (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double cpu_seconds(pid_t child) {
    clockid_t clock;
    return clock_getcpuclockid(child, &clock) ? 0 : seconds(clock);
}

/* Watched rather than capped: a sanitizer reserves terabytes of address space. */
static long resident_mib(pid_t child) {
    char path[40];
    snprintf(path, sizeof path, "/proc/%ld/statm", (long)child);
    /* Not fopen, whose buffer would slow every later fork. */
    char sizes[100] = "";
    const int file = open(path, O_RDONLY);
    if (file < 0) return 0;
    long pages = 0;
    if (read(file, sizes, sizeof sizes - 1) > 0) sscanf(sizes, "%*s %ld", &pages);
    close(file);
    return pages * sysconf(_SC_PAGESIZE) >> 20;
}

static void limit(int resource, rlim_t most) { setrlimit(resource, &(struct rlimit){most, most}); }

static void be_the_case(Run *run, Test *test, int output, int stretch) {
    setpgid(0, 0);
    const int nothing = open("/dev/null", O_RDONLY);
    dup2(nothing, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    close(nothing);
    test->log = output;
    limit(RLIMIT_CORE, 1); /* unlike 0, this also stops a dump into a pipe */
    limit(RLIMIT_FSIZE, (rlim_t)OUTPUT_MIB << 20);
    limit(RLIMIT_CPU, (rlim_t)(2 * CASE_CPU_SECONDS * stretch)); /* should the runner be killed */
    run(test);
    test->finished = true;
    if (options.hurry) _exit(0);
    exit(0); /* lets a leak checker run */
}

/* Appends to the log what the child has printed, dropping the older half when it is full. */
static size_t drain(int output, Outcome *outcome) {
    char *log = outcome->log;
    const size_t half = sizeof outcome->log / 2;
    size_t length = strlen(log);
    if (length > half) {
        memmove(log, log + length - half, half + 1);
        length = half;
    }
    const ssize_t got = read(output, log + length, half - 1);
    if (got <= 0) return 0;
    for (ssize_t i = 0; i < got; i++, length++)
        if (!log[length]) log[length] = '?';
    log[length] = '\0';
    return (size_t)got;
}

static bool told_to_stop(pid_t first_parent) {
    sigset_t pending;
    sigpending(&pending);
    for (int i = 0; i < COUNT(stop_signals); i++)
        if (sigismember(&pending, stop_signals[i])) return true;
    return getppid() != first_parent;
}

/* Leaves the child unreaped, so that its id still names its process group. */
static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) || info.si_pid;
}

/* A confined program may signal only its own process group, so a helper joins the case's. */
static void signal_case(pid_t child, int signal) {
    if (!kill(-child, signal) || errno != EPERM) return;
    const pid_t helper = vfork();
    if (helper == 0) {
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_SETMASK, &all, NULL);
        _exit(setpgid(0, child) || kill(0, signal));
    }
    if (helper < 0) give_up("stop a case");
    waitpid(helper, NULL, 0);
}

/* Waits for the child to end, and gives the limit that it broke, or PASSED. */
static Verdict watch(pid_t child, pid_t parent, const Test *test, int output, int stretch,
                     Outcome *outcome) {
    Usage now = {0, seconds(CLOCK_MONOTONIC), 0}, at_call = now;
    unsigned long calls = 0;
    double aborted_at = 0;
    while (!has_ended(child) && !told_to_stop(parent)) {
        const bool ready = poll(&(struct pollfd){output, POLLIN, 0}, 1, (int)(1000 * POLL_SECONDS)) > 0;
        const size_t got = drain(output, outcome);
        /* The pipe closes a moment before the child has ended. */
        if (ready && !got && !has_ended(child)) nanosleep(&(struct timespec){0, 20000}, NULL);
        now.output += got;
        if (seconds(CLOCK_MONOTONIC) - now.wall < POLL_SECONDS) continue;
        const pid_t program = test->program;
        now = (Usage){cpu_seconds(child), seconds(CLOCK_MONOTONIC), now.output};
        if (calls != test->calls) {
            calls = test->calls;
            at_call = now;
        }

        if (resident_mib(program ? program : child) > MEMORY_MIB) return OUT_OF_MEMORY;
        if (now.output - at_call.output > (size_t)OUTPUT_MIB << 20) return FLOODED;
        if (aborted_at > 0) {
            if (now.wall - aborted_at > LAST_WORDS_SECONDS) break;
        } else if ((program ? cpu_seconds(program) : now.cpu - at_call.cpu) > CALL_CPU_SECONDS * stretch ||
                   now.wall - at_call.wall > CALL_WALL_SECONDS * stretch ||
                   now.cpu > CASE_CPU_SECONDS * stretch) {
            signal_case(child, SIGABRT); /* lets a sanitizer say where it was */
            aborted_at = now.wall;
        }
    }
    return aborted_at > 0 ? HUNG : PASSED;
}

static void judge(Test *test, Verdict broken_limit, int status, Outcome *outcome) {
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    const bool clean_end = (test->finished && status == 0) || signal == CUT_SHORT;
    /* Shrinking may come upon arguments that the reference was not written for. */
    if ((clean_end && broken_limit == PASSED) || (test->shrinking && test->in_reference)) {
        judge_finished(test, outcome);
        outcome->log[0] = '\0';
        return;
    }
    const bool gave_up = WIFEXITED(status) && WEXITSTATUS(status) == GAVE_UP && strstr(outcome->log, "autograder: cannot");
    if (gave_up || (signal == SIGKILL && broken_limit == PASSED)) {
        fprintf(stderr, "%s", gave_up ? outcome->log : "autograder: the system killed a case\n");
        exit(GAVE_UP);
    }
    copy_trial(&outcome->trial, illustrated(test));
    char *actual = outcome->trial.actual;
    const size_t size = sizeof outcome->trial.actual;
    outcome->verdict = broken_limit;
    if (broken_limit == HUNG || signal == SIGXCPU) {
        outcome->verdict = HUNG;
        snprintf(actual, size, "a hang, or far too slow: the call does not return in time");
    } else if (broken_limit == OUT_OF_MEMORY) {
        snprintf(actual, size, "uses more than %d MiB of memory", MEMORY_MIB);
    } else if (broken_limit == FLOODED || signal == SIGXFSZ) {
        outcome->verdict = FLOODED;
        outcome->log[0] = '\0';
        snprintf(actual, size, "writes more than %d MiB of output", OUTPUT_MIB);
    } else if (signal) {
        outcome->verdict = CRASHED;
        snprintf(actual, size, "a crash: %s", strsignal(signal));
    } else {
        outcome->verdict = EXITED;
        snprintf(actual, size,
                 test->finished ? "a memory checker found an error (status %d)"
                                : "ends the program with status %d instead of returning",
                 WEXITSTATUS(status));
    }
}

static void run_in_child(Run *run, Test *test, Outcome *outcome) {
    int output[2];
    if (pipe(output)) give_up("prepare a case");
    const int stretch = options.valgrind ? VALGRIND_STRETCH : 1;

    /* Ctrl-C takes effect only once the child is gone. */
    sigset_t stops, usual;
    sigemptyset(&stops);
    for (int i = 0; i < COUNT(stop_signals); i++) {
        struct sigaction action;
        sigaction(stop_signals[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&stops, stop_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &stops, &usual);

    fflush(NULL);
    test->program = 0;
    test->finished = test->in_reference = false;
    const pid_t parent = getppid(), child = fork();
    if (child < 0) give_up("start a case");
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &usual, NULL);
        close(output[0]);
        be_the_case(run, test, output[1], stretch);
    }
    setpgid(child, child); /* whichever of the two runs first */
    close(output[1]);
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    outcome->log[0] = '\0';
    const Verdict broken_limit = watch(child, parent, test, output[0], stretch, outcome);

    int status = 0;
    signal_case(child, SIGKILL);
    waitpid(child, &status, 0);
    for (int i = 0; i < 16 && drain(output[0], outcome); i++) continue;
    close(output[0]);
    sigprocmask(SIG_SETMASK, &usual, NULL);
    if (getppid() != parent) exit(GAVE_UP);
    test->broke_limit = broken_limit != PASSED;
    judge(test, broken_limit, status, outcome);
}

typedef struct {
    Test test; /* first, so that a pointer to it is one to the whole */
    const Case *cases;
    int count, passing;
    Counts counts[MAX_SHARING];
} Shared;

/* Code that uses chance gets a new process for each case, which stands for a new run of its program. */
static void run_while_passing(Test *test) {
    Shared *shared = (Shared *)test;
    while (shared->passing < shared->count && !test->used_chance) {
        test->body = shared->cases[shared->passing].run;
        test->counts = (Counts){0};
        test->is_tentative = shared->passing > 0;
        test->is_silent = test->is_tentative || options.fail_fast;
        test->position = test->drawn.count = 0;
        run_rounds(test);
        if (test->failed || test->left_out || test->leak.maker || shared->count == 1) return;
        shared->counts[shared->passing++] = test->counts;
    }
}

/* The last crash that a shrinking has accepted, and the test that it left. */
static struct {
    Run *run;
    Test test;
} smallest;

bool crashes(Test *test, Run *run, const char *expected) {
    static Outcome outcome;
    run_in_child(run, test, &outcome);
    const bool is_alike = outcome.verdict == CRASHED && (!expected || !strcmp(outcome.trial.expected, expected));
    if (is_alike) smallest.run = run, smallest.test = *test;
    return is_alike;
}

/* Only the smallest crash gets a report, for which it is run once more. */
static void shrink_death(Test *test, Outcome *outcome) {
    static Outcome again;
    smallest.run = NULL;
    test->is_silent = true;
    test->shrink_crash(test);
    if (!smallest.run) return;
    *test = smallest.test;
    test->is_silent = false;
    run_in_child(smallest.run, test, &again);
    if (again.verdict == CRASHED) *outcome = again;
}

static bool died(Verdict verdict) { return verdict >= CRASHED; }

static bool worth_resuming(const Test *test, Verdict verdict, int deaths) {
    if (test->position <= test->resume_at || test->finished || test->broke_limit) return false;
    if (options.tolerant && may_be_rare(&test->counts)) return deaths < MAX_DEATHS_IN_SAMPLE;
    return verdict != HUNG && deaths < DEATHS_TO_COUNT; /* each hang takes a second or so */
}

/* Runs the rest of a case whose process has died, only to count its calls. */
static void count_the_rest(Test *test, Verdict verdict, bool resume) {
    static Outcome rest;
    for (int deaths = 1; died(verdict); deaths++) {
        test->counts.failed += !test->shrinking && test->counts.failed < test->counts.calls;
        test->counts.incomplete = !resume || !worth_resuming(test, verdict, deaths);
        if (test->counts.incomplete) return;
        test->resume_at = test->position;
        test->position = 0;
        test->shrinking = false;
        test->is_silent = true;
        run_in_child(run_rounds, test, &rest);
        verdict = rest.verdict;
    }
}

/* A student will try the call that a report shows in a program of its own. */
static void try_as_first_call(Test *test, Outcome *outcome) {
    static Outcome alone;
    test->failed = false;
    test->is_silent = true;
    run_in_child(test->repeat_failure, test, &alone);
    if (alone.verdict != PASSED) return;
    char *actual = outcome->trial.actual;
    const size_t used = strlen(actual);
    snprintf(actual + used, sizeof outcome->trial.actual - used,
             ", but only after earlier calls: a static or global variable carries something over");
}

/* Counts and shrinks the failure of a case. */
static void look_closer(Test *test, unsigned seen_verdicts, Outcome *outcome) {
    static Test at_death;
    const bool is_new = !(seen_verdicts & 1u << outcome->verdict);
    const bool is_shrunk = outcome->verdict == CRASHED && is_new && test->shrink_crash;
    if (is_shrunk) at_death = *test;
    count_the_rest(test, outcome->verdict, is_new || (options.tolerant && test->counts.is_sample));
    const Counts counts = test->counts;
    const Leak leak = test->leak;
    if (is_shrunk) {
        *test = at_death;
        shrink_death(test, outcome);
    }
    if (outcome->verdict == WRONG && test->repeat_failure && !test->used_chance) try_as_first_call(test, outcome);
    outcome->counts = counts;
    outcome->leak = leak;
}

int run_cases(const Case *cases, int count, unsigned seen_verdicts, Counts *counts, Outcome *first) {
    Shared *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) give_up("prepare a case");
    running_test = &shared->test;
    shared->cases = cases;
    shared->count = count < MAX_SHARING ? count : MAX_SHARING;
    run_in_child(run_while_passing, running_test, first);

    const int passing = shared->passing;
    memcpy(counts, shared->counts, sizeof shared->counts);
    if (!passing) look_closer(running_test, seen_verdicts, first);
    munmap(shared, sizeof *shared);
    return passing;
}

#endif
