#include "board_trial.h"

#include <stdarg.h>

enum { MARGIN = 256, MARGIN_BYTE = 0x1d, GUARD_BYTES = 1024 };

_Static_assert(sizeof(BoardNotes) <= NOTES, "the notes must fit");

BoardNotes *notes(Test *test) { return (BoardNotes *)(void *)test->notes; }

/* Marked bytes around an array catch stray writes. A memory checker sees more without them. */
static size_t margin(void) {
#ifdef __SANITIZE_ADDRESS__
    return options.tolerant ? MARGIN : 0;
#else
    return options.valgrind ? 0 : MARGIN;
#endif
}

#ifdef __SANITIZE_ADDRESS__
void __asan_poison_memory_region(void *start, size_t size);

/* The sanitizer's malloc is slow, so a block serves for as long as the size stays. */
static char *allocate(size_t size) {
    static char *block;
    static size_t last_size;
    if (!block || size != last_size) {
        free(block);
        block = malloc(size + 2 * GUARD_BYTES);
        if (!block) return NULL;
        last_size = size;
        __asan_poison_memory_region(block, GUARD_BYTES);
        __asan_poison_memory_region(block + GUARD_BYTES + size, GUARD_BYTES);
    }
    return block + GUARD_BYTES;
}

static void release(char *block) { (void)block; }
#else
static char *allocate(size_t size) { return malloc(size); }
static void release(char *block) { free(block); }
#endif

static void copy_board(Board *to, const Board *from) {
    if (from)
        memcpy(to, from, offsetof(Board, cells) + board_area(from));
    else
        to->rows = 0;
}

static void draw_if(bool is_shown, char block[BLOCK], const Board *board) {
    block[0] = '\0';
    if (is_shown && board->rows) strncat(block, board_drawing(board), BLOCK - 1);
}

/* An array that the call is to fill has nothing to show, and neither has one that stays as it is. */
static void draw_boards(Test *test) {
    const BoardNotes *boards = notes(test);
    Trial *trial = &test->current;
    draw_if(boards->before.cells[0] != UNWRITTEN, trial->given_block, &boards->before);
    draw_if(!board_equal(&boards->expected_after, &boards->before), trial->expected_block, &boards->expected_after);
    draw_if(!board_equal(&boards->actual_after, &boards->before), trial->actual_block, &boards->actual_after);
}

/* Fewer cells come first, and then fewer of them filled. */
static long size_of(const Board *board) {
    const long area = (long)board_area(board);
    return area * MAX_CELLS + area - board_count(board, board->empty);
}

void *begin_call(Test *test, const Board *board, const char *call_format, ...) {
    va_list arguments;
    va_start(arguments, call_format);
    announce_list(test, call_format, arguments);
    va_end(arguments);
    test->illustrate = draw_boards;

    BoardNotes *boards = notes(test);
    boards->expected_after.rows = boards->actual_after.rows = 0;
    copy_board(&boards->before, board);
    if (!board) return boards->array = NULL;

    const size_t area = board_area(board);
    char *block = allocate(area + 2 * margin());
    if (!block) give_up("allocate an array");
    boards->array = block + margin();
    memset(block, MARGIN_BYTE, margin());
    memset(boards->array + area, MARGIN_BYTE, margin());
    /* Valgrind reports a read of an uninitialised cell only if it really is one. */
    if (!options.valgrind || board->cells[0] != UNWRITTEN) memcpy(boards->array, board->cells, area);
    test->arrays[test->array_count++] = (GivenArray){boards->array, board->rows, board->cols, 1, 3, GUARD_BYTES};
    /* A failure that is found while shrinking counts only once it is known to be alike. */
    test->current.size = test->shrinking ? LONG_MAX : size_of(board);
    return boards->array;
}

void expect_board(Test *test, const Board *after) { copy_board(&notes(test)->expected_after, after); }

bool end_call(Test *test) {
    after_call();
    BoardNotes *boards = notes(test);
    const size_t area = board_area(&boards->before);
    char *block = boards->array - margin();
    copy_board(&boards->actual_after, &boards->before);
    memcpy(boards->actual_after.cells, boards->array, area);
    bool intact = true;
    for (size_t i = 0; i < margin() && !options.tolerant; i++)
        intact &= block[i] == MARGIN_BYTE && boards->array[area + i] == MARGIN_BYTE;
    release(block);
    test->current.wrote_outside = !intact;
    return intact || fail(test, "a write outside the array");
}

bool end_call_returning(Test *test, int returned, int wanted) {
    if (!end_call(test)) return false;
    const BoardNotes *boards = notes(test);
    const Board *after = boards->expected_after.rows ? &boards->expected_after : &boards->before;
    if (!board_equal(&boards->actual_after, after)) return fail(test, "returns %d and leaves a wrong board", returned);
    return returned == wanted || fail(test, "returns %d", returned);
}

static void probe_smaller(Test *test) {
    const BoardNotes *boards = notes(test);
    boards->probe(test, &boards->smaller, boards->arguments);
}

/* A board on which something else is expected would illustrate another rule. */
static bool is_wrong_alike(Test *test, const char *expected) {
    test->current.failed = false;
    probe_smaller(test);
    if (!test->current.failed || strcmp(test->current.expected, expected)) return false;
    draw_boards(test);
    copy_trial(&test->failure, &test->current);
    test->failure.size = size_of(&notes(test)->smaller);
    return true;
}

static bool crashes_alike(Test *test, const char *expected) { return crashes(test, probe_smaller, expected); }

static void shrink(Test *test, bool (*fails_alike)(Test *, const char *expected)) {
    char expected[LINE];
    strcpy(expected, test->current.expected);
    Board board = notes(test)->before, *smaller = &notes(test)->smaller;
    test->shrinking = true;
    for (int col = 0; col < board.cols; col++) {
        if (board_top(&board, col) == board.rows) continue;
        *smaller = board;
        board_pop(smaller, col);
        const bool shows_nothing = board_count(smaller, NO_BALL) == (int)board_area(smaller);
        if (shows_nothing || !fails_alike(test, expected)) continue;
        board = *smaller;
        col = -1;
    }
    test->shrinking = false;
}

static void shrink_crash(Test *test) { shrink(test, crashes_alike); }

void try_and_shrink(Test *test, Probe *probe, const Board *board, Arguments arguments) {
    if (already_tried(test)) return;
    const bool worth_shrinking = !test->failed || size_of(board) < test->failure.size;
    notes(test)->probe = probe;
    notes(test)->arguments = arguments;
    test->shrink_crash = shrink_crash;
    if (!probe(test, board, arguments) && worth_shrinking) shrink(test, is_wrong_alike);
    test->shrink_crash = NULL;
}

int row_shift(void) { return is_reading("rows and columns are counted from 1"); }

int column_shift(void) {
    return row_shift() + is_reading("columns are counted from 1") - is_reading("columns are counted from 0");
}

int shifted(int index, int shift) { return (int)((unsigned)index + (unsigned)shift); }
