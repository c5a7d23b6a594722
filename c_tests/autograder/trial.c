#include "harness.h"

#include <stdarg.h>

/* Marked bytes around an array catch stray writes. A memory checker sees more without them. */
#ifndef ARRAY_MARGIN
#ifdef __SANITIZE_ADDRESS__
#define ARRAY_MARGIN 0
#else
#define ARRAY_MARGIN 256
#endif
#endif

enum { MARGIN_BYTE = 0x1d };

#define FORMAT_INTO(buffer, format)                    \
    do {                                               \
        va_list list;                                  \
        va_start(list, format);                        \
        vsnprintf(buffer, sizeof buffer, format, list); \
        va_end(list);                                  \
    } while (0)

static size_t margin(const Test *test) { return test->under_valgrind ? 0 : ARRAY_MARGIN; }

static void copy_board(Board *to, const Board *from) {
    if (from)
        memcpy(to, from, offsetof(Board, cells) + board_area(from));
    else
        to->rows = 0;
}

void *begin_call(Test *test, const Board *board, const char *call_format, ...) {
    Trial *trial = &test->current;
    FORMAT_INTO(trial->call, call_format);
    trial->expected[0] = trial->actual[0] = '\0';
    trial->expected_after.rows = trial->actual_after.rows = 0;
    trial->wrote_outside = false;
    copy_board(&trial->before, board);
    test->calls++;
    if (!board) return test->array = NULL;

    const size_t area = board_area(board);
    char *block = malloc(area + 2 * margin(test));
    if (!block) abort();
    test->array = block + margin(test);
    memset(block, MARGIN_BYTE, margin(test));
    memset(test->array + area, MARGIN_BYTE, margin(test));
    /* Valgrind reports a read of an uninitialised cell only if it really is one. */
    if (!test->under_valgrind || board->cells[0] != UNWRITTEN) memcpy(test->array, board->cells, area);
    return test->array;
}

void expect(Test *test, const Board *after, const char *format, ...) {
    FORMAT_INTO(test->current.expected, format);
    copy_board(&test->current.expected_after, after);
}

bool end_call(Test *test) {
    Trial *trial = &test->current;
    const size_t area = board_area(&trial->before);
    char *block = test->array - margin(test);
    copy_board(&trial->actual_after, &trial->before);
    memcpy(trial->actual_after.cells, test->array, area);
    bool intact = true;
    for (size_t i = 0; i < margin(test); i++)
        intact &= block[i] == MARGIN_BYTE && test->array[area + i] == MARGIN_BYTE;
    free(block);
    trial->wrote_outside = !intact;
    return intact || fail(test, "a write outside the array");
}

bool end_call_returning(Test *test, int returned, int wanted) {
    if (!end_call(test)) return false;
    const Trial *trial = &test->current;
    const Board *after = trial->expected_after.rows ? &trial->expected_after : &trial->before;
    if (!board_equal(&trial->actual_after, after))
        return fail(test, "returns %d and leaves a wrong board", returned);
    return returned == wanted || fail(test, "returns %d", returned);
}

bool worth_trying(const Test *test, const Board *board) {
    return !test->failed || board_smaller(board, &test->failure.before);
}

bool fail(Test *test, const char *format, ...) {
    FORMAT_INTO(test->current.actual, format);
    if (worth_trying(test, &test->current.before)) test->failure = test->current;
    test->failed = true;
    return false;
}

void shrink(Test *test, Probe *probe, Board board, Arguments arguments) {
    for (int col = 0; col < board.cols; col++) {
        if (board_top(&board, col) == board.rows) continue;
        Board less = board;
        board_pop(&less, col);
        if (probe(test, &less, arguments)) continue;
        board = less;
        col = -1;
    }
}

void try_and_shrink(Test *test, Probe *probe, const Board *board, Arguments arguments) {
    if (!worth_trying(test, board)) return;
    test->probe = probe;
    test->arguments = arguments;
    if (!probe(test, board, arguments)) shrink(test, probe, *board, arguments);
    test->probe = NULL;
}

/* Not rand(), which belongs to the code under test. */
int random_below(Test *test, int bound) {
    test->random = test->random * 6364136223846793005u + 1442695040888963407u;
    return (int)((test->random >> 33) % (uint64_t)bound);
}

int rounds(const Test *test, int usual) { return test->under_valgrind ? usual / 10 + 1 : usual; }
