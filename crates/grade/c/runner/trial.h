/* Making calls and judging them. cases/ builds EXPECT on this, and a case may use it directly. */
#ifndef AUTOGRADER_TRIAL_H
#define AUTOGRADER_TRIAL_H

#include "platform.h"

#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "array.h"
#include "case.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* The command line. command.c describes it. */
typedef struct {
    bool json, list, valgrind, hurry, fail_fast, tolerant, leaks;
    bool zero_locals, impatient; /* only in the grader's surroundings */
    const char *reading;
} Options;

extern Options options;

enum { LINE = 1024, BLOCK = 16384, MAX_ARRAYS = 12, MAX_CHOICES = 8192, NOTES = 32768 };

/* One call of a function under test, as a report shows it. */
typedef struct {
    char call[LINE], expected[LINE], actual[LINE], hint[LINE];
    long size; /* of two failures, the smaller is shown */
    bool failed, wrote_outside, read_stdin;
    /* Texts of several lines, which stand side by side. They come last, for copy_trial. */
    char given_block[BLOCK], expected_block[BLOCK], actual_block[BLOCK];
} Trial;

/* How often a case failed. Calls made while shrinking are not counted. */
typedef struct {
    long calls, failed;
    bool is_sample;  /* the share of its calls that fail may matter, so it is counted past crashes */
    bool incomplete; /* the case was given up, after calls that did not return */
} Counts;

/* The numbers that a round has drawn. */
typedef struct {
    int count;
    uint64_t numbers[MAX_CHOICES];
} Choices;

typedef struct {
    char call[LINE];
    long bytes;
    const void *maker; /* an address in the code that asked for them */
} Leak;

typedef struct Test Test;
typedef void Run(Test *test);

/* Shared with the runner, which can so name the call that crashed or hung. */
struct Test {
    uint64_t random;
    volatile unsigned long calls;
    Trial current, failure;
    Counts counts;
    Leak leak;
    GivenArray arrays[MAX_ARRAYS];
    int array_count;
    /* Fills the blocks of `current`. It is called only for a failure, because drawing is slow. */
    Run *illustrate;
    /* Looks for a smaller call that crashes as the current one did. See `crashes`. */
    Run *shrink_crash;
    /* Plays the round of `failure` again, if that was shrunk. */
    Run *repeat_failure;
    /* What the first two need, for a case that brings its own. */
    _Alignas(16) char notes[NOTES];

    Run *body;
    Choices drawn, replayed;
    int rounds;
    long position, resume_at; /* see already_tried */
    int log;                  /* the runner reads this file, wherever stderr has been pointed since */
    volatile int program;     /* the process in which the call runs, if it has its own */
    bool failed, finished, shrinking, left_out, in_reference;
    bool used_chance; /* the code asked for random numbers or the time */
    bool real_clock;  /* the clock does not hurry for code that seeds rand from it */
    bool is_tentative; /* if the case fails, it is run again in a process of its own */
    bool is_silent;    /* nobody will read the sanitizer's report, which is slow to write */
    bool broke_limit; /* of time, memory or output, which is slow to repeat */
};

extern Test *running_test;

/* Raised between two calls, this signal ends a case, which is judged by the calls so far. */
#define CUT_SHORT SIGUSR1

/* trial.c */

/* Starts a new trial, with the text of its call. */
void announce(Test *test, const char *call_format, ...);
void announce_list(Test *test, const char *call_format, va_list list);
/* Says what the announced call should do. */
void expect(Test *test, const char *format, ...);
/* Suggests a cause, should the announced call fail. */
void hint(Test *test, const char *format, ...);
/* Records what the call did instead. Always false. */
bool fail(Test *test, const char *format, ...);
/* The same, for a failure of all the calls so far taken together. */
void fail_all(Test *test, const char *complaint);
/* Leaves out the unused end of each block, whose pages a new process is slow to touch. */
void copy_trial(Trial *to, const Trial *from);
/* Whether to skip the next call, because the case is being resumed after a later one crashed. */
bool already_tried(Test *test);
/* Whether a tolerant run should count every failure, because their share is not plainly high. */
bool may_be_rare(const Counts *counts);
/* Whether the functions are tested under the assignment's [[reading]] of this name. */
bool is_reading(const char *name);

/* Makes the announced call. */
#define CALL(function, ...) (before_call(), (function)(__VA_ARGS__))

/* rounds.c */

/* A number up to `most`, which is shrunk after a failure. A case that draws has many rounds. */
uint64_t draw(Test *test, uint64_t most);
/* Leaves the body of the case. */
_Noreturn void end_round(void);
/* A number that is never shrunk. Not rand(), which belongs to the code under test. */
int random_below(Test *test, int bound);
int rounds(int usual);

/* isolate.c */

/* Runs `run` in a new process. If that crashes, on a call of which `expected` was expected unless
 * that is NULL, the report shows this crash. */
bool crashes(Test *test, Run *run, const char *expected);

/* capture.c */

typedef struct {
    FILE *stream, *file;
    int saved;
} Capture;
Capture capture_begin(FILE *stream);
/* Gives what was printed since `capture_begin`, as a file to read and close. */
FILE *capture_file(Capture capture);
/* The same as text, cut to fit. */
void capture_end(Capture capture, char *text, size_t size);

/* The surroundings of the code under test. Whoever links the runner defines these. */

void before_case(void);
void before_round(void);
void after_round(void);
void before_call(void);
void after_call(void);

#endif
