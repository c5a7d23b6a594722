#include "harness.h"

#include <stdarg.h>

#ifdef __SANITIZE_ADDRESS__
#define SANITIZED
#endif

enum { MARGIN = 256, MARGIN_BYTE = 0x1d };

#define FORMAT_INTO(buffer, format)                    \
    do {                                               \
        va_list list;                                  \
        va_start(list, format);                        \
        vsnprintf(buffer, sizeof buffer, format, list); \
        va_end(list);                                  \
    } while (0)

/* Marked bytes around an array catch stray writes. A memory checker sees more without them. */
static size_t margin(void) {
#ifdef SANITIZED
    return options.tolerant ? MARGIN : 0;
#else
    return options.valgrind ? 0 : MARGIN;
#endif
}

#ifdef SANITIZED
void __asan_poison_memory_region(void *start, size_t size);

static char *allocate(size_t size) {
    char *block = malloc(size + 2 * GUARD_BYTES);
    if (!block) return NULL;
    __asan_poison_memory_region(block, GUARD_BYTES);
    __asan_poison_memory_region(block + GUARD_BYTES + size, GUARD_BYTES);
    return block + GUARD_BYTES;
}

static void release(char *block) { free(block - GUARD_BYTES); }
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

void *begin_call(Test *test, const Board *board, const char *call_format, ...) {
    Trial *trial = &test->current;
    FORMAT_INTO(trial->call, call_format);
    trial->expected[0] = trial->actual[0] = '\0';
    trial->expected_after.rows = trial->actual_after.rows = 0;
    trial->failed = trial->wrote_outside = trial->read_stdin = false;
    copy_board(&trial->before, board);
    test->calls++;
    test->counts.calls += !test->shrinking;
    if (!board) return test->array = NULL;

    const size_t area = board_area(board);
    char *block = allocate(area + 2 * margin());
    if (!block) give_up("allocate an array");
    test->array = block + margin();
    memset(block, MARGIN_BYTE, margin());
    memset(test->array + area, MARGIN_BYTE, margin());
    /* Valgrind reports a read of an uninitialised cell only if it really is one. */
    if (!options.valgrind || board->cells[0] != UNWRITTEN) memcpy(test->array, board->cells, area);
    return test->array;
}

void expect(Test *test, const Board *after, const char *format, ...) {
    FORMAT_INTO(test->current.expected, format);
    copy_board(&test->current.expected_after, after);
}

bool end_call(Test *test) {
    Trial *trial = &test->current;
    const size_t area = board_area(&trial->before);
    char *block = test->array - margin();
    copy_board(&trial->actual_after, &trial->before);
    memcpy(trial->actual_after.cells, test->array, area);
    bool intact = true;
    for (size_t i = 0; i < margin() && !options.tolerant; i++)
        intact &= block[i] == MARGIN_BYTE && test->array[area + i] == MARGIN_BYTE;
    release(block);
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

/* After a failure, only a smaller board improves the report. */
static bool improves_report(const Test *test, const Board *board) {
    return !test->failed || board_smaller(board, &test->failure.before);
}

bool fail(Test *test, const char *format, ...) {
    Trial *trial = &test->current;
    FORMAT_INTO(trial->actual, format);
    test->counts.failed += !test->shrinking && !trial->failed;
    trial->failed = true;
    /* A board on which something else is expected would illustrate another rule. */
    const bool strayed = test->shrinking && strcmp(trial->expected, test->failure.expected);
    if (!strayed && improves_report(test, &trial->before)) test->failure = *trial;
    test->failed = true;
    return false;
}

void fail_all(Test *test, const char *complaint) {
    fail(test, "%s", complaint);
    test->counts.failed = test->counts.calls;
}

bool already_tried(Test *test) { return test->position++ < test->resume_at; }

int shifted(int index, int shift) { return (int)((unsigned)index + (unsigned)shift); }

void shrink(Test *test, Probe *probe, Board board, Arguments arguments) {
    test->shrinking = true;
    for (int col = 0; col < board.cols; col++) {
        if (board_top(&board, col) == board.rows) continue;
        Board less = board;
        board_pop(&less, col);
        if (board_count(&less, NO_BALL) == (int)board_area(&less)) continue; /* would show nothing */
        if (probe(test, &less, arguments) || strcmp(test->current.expected, test->failure.expected)) continue;
        board = less;
        col = -1;
    }
    test->shrinking = false;
}

void try_and_shrink(Test *test, Probe *probe, const Board *board, Arguments arguments) {
    if (already_tried(test)) return;
    const bool worth_shrinking = improves_report(test, board);
    test->probe = probe;
    test->arguments = arguments;
    if (!probe(test, board, arguments) && worth_shrinking) shrink(test, probe, *board, arguments);
    test->probe = NULL;
}

/* Not rand(), which belongs to the code under test. */
int random_below(Test *test, int bound) {
    test->random = test->random * 6364136223846793005u + 1442695040888963407u;
    return (int)((test->random >> 33) % (uint64_t)bound);
}

int rounds(int usual) { return options.valgrind ? usual / 10 + 1 : usual; }
