/* Task 1: generator. */
#include "harness.h"

enum { MAX_SIZES = 9 }; /* in one case */

static const Size usual = {4, 6};

/* The deal, or NULL after a write outside the array. The next call replaces it. */
static const Board *deal(Test *test, Size size, const char *expected) {
    Board unwritten = board_empty(size, UNWRITTEN);
    unwritten.empty = NO_BALL;
    void *field = begin_call(test, &unwritten, "generator(%d, %d, field)", size.rows, size.cols);
    expect(test, NULL, "%s", expected);
    generator(size.rows, size.cols, field);
    return end_call(test) ? &test->current.actual_after : NULL;
}

static bool keeps_the_rules(Test *test, const Board *field) {
    if (board_count(field, UNWRITTEN) == field->rows * field->cols) return fail(test, "no cell is written");
    if (board_count(field, UNWRITTEN)) return fail(test, "cells left unwritten, drawn as '?'");
    if (board_count(field, '\0')) return fail(test, "a ball is '\\0', the end of a string, drawn as '?'");
    int blank = 0, counts[UCHAR_MAX + 1] = {0};
    for (int col = 0; col < field->cols; col++) blank += board_top(field, col) == field->rows;
    if (blank != 2) return fail(test, "%d blank column%s", blank, blank == 1 ? "" : "s");
    if (board_count(field, NO_BALL) != 2 * field->rows)
        return fail(test, "a column that is only partly filled");
    for (size_t i = 0; i < board_area(field); i++) counts[(unsigned char)field->cells[i]]++;
    for (size_t i = 0; i < board_area(field); i++) {
        const int symbol = (unsigned char)field->cells[i];
        const int count = counts[symbol];
        if (symbol == NO_BALL || count == field->rows) continue;
        return fail(test, symbol > ' ' && symbol <= '~' ? "'%c' occurs %d time%s" : "byte %d occurs %d time%s",
                    symbol, count, count == 1 ? "" : "s");
    }
    const bool can_be_mixed = field->rows > 1 && field->cols > 3;
    for (int col = 0; can_be_mixed && col < field->cols; col++)
        if (column_finished(field, col)) return fail(test, "column %d is already finished", col + 1);
    return true;
}

/* The sizes take turns, so that a case that is given up early has seen them all. */
static void deal_by_the_rules(Test *test, const Size *sizes, int count, int deals) {
    int wrong[MAX_SIZES] = {0}, most_wrong = 0;
    static Trial commonest;
    test->counts.are_deals = true;
    for (int round = 0; round < rounds(deals); round++)
        for (int i = 0; i < count; i++) {
            if (already_tried(test)) continue;
            const Board *field = deal(test, sizes[i], "2 blank columns, a column's worth of each symbol, none finished");
            if ((field && keeps_the_rules(test, field)) || ++wrong[i] <= most_wrong) continue;
            most_wrong = wrong[i];
            commonest = test->current;
        }
    /* A rare fault would be forgiven, so show one at the size that goes wrong most often. */
    if (options.tolerant && most_wrong) test->failure = commonest;
}

/* A plain shuffle finishes a column once in 110 deals of this size. */
static void usual_size(Test *test) { deal_by_the_rules(test, &usual, 1, 3000); }

static void ordinary_sizes(Test *test) {
    static const Size sizes[] = {{3, 5}, {4, 4}, {4, 5}, {3, 6}, {4, 7}, {6, 5}, {5, 6}, {5, 7}, {6, 8}};
    deal_by_the_rules(test, sizes, COUNT(sizes), 200);
}

static void unusual_sizes(Test *test) {
    static const Size sizes[] = {{2, 4}, {2, 6}, {4, 12}, {4, 20}, {12, 10}};
    deal_by_the_rules(test, sizes, COUNT(sizes), 20);
}

static void extreme_sizes(Test *test) {
    static const Size sizes[] = {{1, 3}, {4, 3}, {1, 6}, {1, 96}, {2, 96}, {4, 96}, {30, 26}, {1000, 6}};
    deal_by_the_rules(test, sizes, COUNT(sizes), 5);
}

/* Whether the balls lie alike in both fields, wherever the blank columns are. */
static bool same_arrangement(const Board *a, const Board *b) {
    const size_t area = board_area(a);
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < area && a->cells[i] == NO_BALL) i++;
        while (j < area && b->cells[j] == NO_BALL) j++;
        if (i == area || j == area) return i == j;
        if (a->cells[i] != b->cells[j]) return false;
    }
}

static void is_random(Test *test) {
    const Board *field = deal(test, usual, "a field");
    if (!field) return;
    const Board first = *field;
    bool all_equal = true;
    for (int i = 1; i < 100; i++) {
        field = deal(test, usual, "the balls in another order than before");
        if (!field || !same_arrangement(field, &first)) return;
        all_equal &= board_equal(field, &first);
    }
    fail_all(test, all_equal ? "the same field 100 times" : "the same order 100 times; only the blank columns move");
}

static void differs_at_once(Test *test) {
    const Board *field = deal(test, usual, "a field");
    if (!field) return;
    const Board first = *field;
    field = deal(test, usual, "a field other than the one before");
    if (field && board_equal(field, &first)) fail_all(test, "the same field again; call srand() once, in main");
}

static void blanks_move(Test *test) {
    bool was_blank[6] = {false};
    for (int round = 0; round < 200; round++) {
        const Board *field = deal(test, usual, "every column blank in some of 200 deals");
        if (!field) return;
        for (int col = 0; col < field->cols; col++) was_blank[col] |= AT(field, 0, col) == NO_BALL;
    }
    for (int col = 0; col < usual.cols; col++) {
        char complaint[40];
        snprintf(complaint, sizeof complaint, "column %d is never blank", col + 1);
        if (!was_blank[col]) fail_all(test, complaint);
    }
}

/* Shuffles are nearly always solvable up to 12 colours. With 18, one in six is not. */
static void solvable(Test *test) {
    static const Size sizes[] = {{2, 4}, {4, 6}, {6, 8}, {4, 20}};
    for (int i = 0; i < COUNT(sizes); i++)
        for (int round = 0; round < rounds(24); round++) {
            const Board *field = deal(test, sizes[i], "a field that can be sorted");
            if (!field || !keeps_the_rules(test, field)) return;
            Solution solution;
            const Solvability result = solve(field, &solution);
            if (result == SOLVED) continue;
            fail(test, result == UNSOLVABLE ? "no sequence of moves sorts it" : "no solution was found");
            return;
        }
}

static void well_mixed(Test *test) {
    static const Size sizes[] = {{4, 6}, {8, 14}, {4, 26}, {4, 96}, {100, 6}};
    for (int i = 0; i < COUNT(sizes); i++) {
        const Size size = sizes[i];
        const double shuffled = 100.0 * (size.rows - 1) / (size.rows * (size.cols - 2) - 1);
        int pairs = 0, matching = 0;
        while (pairs < 4000) {
            const Board *field = deal(test, size, "about as many equal neighbours as a shuffle has");
            if (!field || !keeps_the_rules(test, field)) return;
            for (int cell = size.cols; cell < size.rows * size.cols; cell++) {
                if (field->cells[cell] == NO_BALL) continue;
                pairs++;
                matching += field->cells[cell] == field->cells[cell - size.cols];
            }
        }
        const double share = 100.0 * matching / pairs;
        if (share > shuffled + 5)
            fail(test, "%.1f%% of the balls lie on their like, against %.1f%%", share, shuffled);
    }
}

static void known_symbols(Test *test) {
    static const int widths[] = {3, 4, 5, 6, 7, 96};
    for (int i = 0; i < COUNT(widths); i++) {
        const Board *field = deal(test, (Size){4, widths[i]}, "* @ + ^ first, then printable ASCII");
        if (!field) return;
        for (int symbol = 0; symbol < 4 && symbol < widths[i] - 2; symbol++)
            if (!board_count(field, "*@+^"[symbol])) fail(test, "no '%c'", "*@+^"[symbol]);
        for (size_t cell = 0; cell < board_area(field); cell++)
            if (field->cells[cell] < ' ' || field->cells[cell] > '~') fail(test, "an unprintable symbol");
    }
}

static void blank_when_impossible(Test *test) {
    static const Size sizes[] = {{1, 1}, {4, 1}, {4, 2}, {4, 97}, {2, 1000}};
    for (int i = 0; i < COUNT(sizes); i++) {
        const bool too_wide = sizes[i].cols > 96;
        char complaint[200];
        const Capture capture = capture_begin(stderr);
        const Board *field = deal(test, sizes[i], "a blank field, and past 96 columns a line on stderr");
        capture_end(capture, complaint, sizeof complaint);
        if (!field) return;
        if (board_count(field, NO_BALL) != (int)board_area(field)) fail(test, "a field that is not blank");
        if (too_wide != (strchr(complaint, '\n') != NULL)) fail(test, "on stderr: \"%s\"", complaint);
    }
}

static void leaves_rand_alone(Test *test) {
    static const Size size = {6, 10};
    srand(7);
    const int next = rand();
    srand(7);
    const Board *field = deal(test, size, "rand() goes on as if nothing had been dealt");
    if (!field) return;
    const Board first = *field;
    if (rand() != next) fail(test, "rand() gives another number");
    srand(7);
    field = deal(test, size, "another field, though srand() had the same seed");
    if (field && board_equal(field, &first)) fail(test, "the same field");
}

const Case generator_cases[] = {
    {"generator", REQUIRED, "a 4x6 field is dealt by the rules", usual_size},
    {"generator", REQUIRED, "other sizes are dealt by the rules", ordinary_sizes},
    {"generator", REQUIRED, "fields are random", is_random},
    {"generator", ADVICE, "two fields dealt within a second differ", differs_at_once},
    {"generator", ADVICE, "the blank columns are at random places", blanks_move},
    {"generator", ADVICE, "very small and very large fields keep the rules", unusual_sizes},
    {"generator", ADVICE, "every field can be solved", solvable},
    {"generator", CONTRACT, "any height and up to 96 columns", extreme_sizes},
    {"generator", CONTRACT, "as well mixed as a shuffle", well_mixed},
    {"generator", CONTRACT, "the symbols are the documented ones", known_symbols},
    {"generator", CONTRACT, "under 3 or over 96 columns give a blank field", blank_when_impossible},
    {"generator", CONTRACT, "rand() is neither read nor disturbed", leaves_rand_alone},
    {0},
};
