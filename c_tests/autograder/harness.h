/* What a case is, and what it can use. Include this before any system header. */
#ifndef AUTOGRADER_HARNESS_H
#define AUTOGRADER_HARNESS_H

#include "platform.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "ballsortpuzzle.h"
#include "board.h"
#include "c4.h"

typedef enum {
    REQUIRED, /* The assignment demands it, at an ordinary size. */
    STRICT,   /* The same, but a lenient teacher lets it pass. */
    ADVICE,   /* The assignment is silent, but a student would want to know. */
    CONTRACT, /* Only this library promises it. */
} Kind;

/* The command line. main.c describes it. */
typedef struct {
    bool json, valgrind, hurry, fail_fast, tolerant;
    int column_shift, row_shift;
} Options;

extern Options options;

/* One call of a function under test. */
typedef struct {
    char call[160], expected[1024], actual[1024];
    Board before, expected_after, actual_after;
    bool failed, wrote_outside, read_stdin;
} Trial;

/* How often a case failed. Calls made while shrinking a board are not counted. */
typedef struct {
    long calls, failed;
    bool are_deals;  /* each call dealt a field, and a lenient teacher allows a few wrong ones */
    bool incomplete; /* the case was given up, after calls that did not return */
} Counts;

typedef struct Test Test;

typedef struct {
    int first, second;
    char piece;
} Arguments;

/* Makes one call on a board, and gives whether it was right. */
typedef bool Probe(Test *test, const Board *board, Arguments arguments);

/* Shared with the runner, which can so name the call that crashed or hung. */
struct Test {
    uint64_t random;
    volatile unsigned long calls;
    Trial current;
    char *array;
    int log;      /* the runner reads this file, wherever stderr has been pointed since */
    Probe *probe; /* what repeats the current call, if it may be repeated with fewer pieces */
    Arguments arguments;
    bool failed, finished, shrinking;
    Trial failure; /* the smallest so far */
    Counts counts;
    bool broke_limit;         /* of time, memory or output, which is slow to repeat */
    long position, resume_at; /* see already_tried */
};

extern Test *running_test;

/* A list of cases ends with one that has no function. */
typedef struct {
    const char *function;
    Kind kind;
    const char *name;
    void (*run)(Test *test);
} Case;

/* Raised between two calls, this signal ends a case, which is judged by the calls so far. */
#define CUT_SHORT SIGUSR1

/* The columns played in the assignment's Connect Four game, on 4 rows by 5 columns. */
#define EXAMPLE_GAME "121223121"

extern const Case generator_cases[], ball_sort_cases[], c4_cases[], check_win_cases[];
extern const Case guard_cases[], output_cases[], dialogue_cases[], process_cases[], terminal_cases[];

/* trial.c */

/* Announces a call and gives the array to pass to it: a copy of `board`, or NULL without one. */
void *begin_call(Test *test, const Board *board, const char *call_format, ...);
/* Says what the announced call should do. `after` may be NULL. */
void expect(Test *test, const Board *after, const char *format, ...);
/* Takes the array back into `current.actual_after`. False if the call wrote outside it. */
bool end_call(Test *test);
/* Ends a call that should have returned `wanted` and left what `expect` named. */
bool end_call_returning(Test *test, int returned, int wanted);
/* Records what the call did instead. Always false. */
bool fail(Test *test, const char *format, ...);
/* The same, for a failure of all the calls so far taken together. */
void fail_all(Test *test, const char *complaint);
/* Whether to skip the next call, because the case is being resumed after a later one crashed. */
bool already_tried(Test *test);
/* A column or a row as it is passed, under --shift-columns or --shift-rows. */
int shifted(int index, int shift);

/* Takes pieces off a board on which `probe` fails, for as long as it fails with the same
 * expectation. */
void shrink(Test *test, Probe *probe, Board board, Arguments arguments);
/* Runs `probe`, and where it fails shrinks the board. */
void try_and_shrink(Test *test, Probe *probe, const Board *board, Arguments arguments);

int random_below(Test *test, int bound);
int rounds(int usual);

/* capture.c */

typedef struct {
    FILE *stream, *file;
    int saved;
} Capture;
Capture capture_begin(FILE *stream);
/* What was printed since `capture_begin`, cut to fit. */
void capture_end(Capture capture, char *text, size_t size);
bool same_text(Test *test, const char *actual, const char *expected);

/* dialogue_cases.c */

#define WHAT "\n Enter what: "
#define WHERE "\n Enter where: "

/* output_cases.c */

/* Prints `array` with game_field or print_board, whichever suits `board`. */
void print_either(const Board *board, void *array);

#endif
