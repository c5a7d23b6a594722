/* A depth-first search for any solution of a Ball Sort field. */
#include "board.h"

#include <stdint.h>
#include <stdlib.h>

enum { SLOTS = 1 << 19, MAX_POSITIONS = SLOTS / 2, MAX_COLS = 96 };

typedef struct {
    Board field;
    int top[MAX_COLS];
    Solution *solution;
    bool gave_up;
    int positions;
    uint64_t seen[SLOTS];
} Search;

/* A sum over the columns, because their order does not matter. */
static uint64_t fingerprint(const Search *search) {
    const Board *field = &search->field;
    uint64_t sum = 0;
    for (int col = 0; col < field->cols; col++) {
        uint64_t hash = 1;
        for (int row = search->top[col]; row < field->rows; row++) {
            hash = (hash ^ (unsigned char)AT(field, row, col)) * 0x9e3779b97f4a7c15u;
            hash ^= hash >> 29;
        }
        sum += hash;
    }
    return sum | 1;
}

static bool first_visit(Search *search) {
    const uint64_t key = fingerprint(search);
    size_t slot = (key >> 1) % SLOTS;
    for (; search->seen[slot]; slot = (slot + 1) % SLOTS)
        if (search->seen[slot] == key) return false;
    search->seen[slot] = key;
    search->positions++;
    return true;
}

static void shift(Search *search, int from, int to) {
    Board *field = &search->field;
    AT(field, --search->top[to], to) = AT(field, search->top[from], from);
    AT(field, search->top[from]++, from) = NO_BALL;
}

static bool one_symbol(const Search *search, int col) {
    const Board *field = &search->field;
    for (int row = search->top[col] + 1; row < field->rows; row++)
        if (AT(field, row, col) != AT(field, row - 1, col)) return false;
    return true;
}

static bool explore(Search *search) {
    const Board *field = &search->field;
    Solution *solution = search->solution;
    if (model_sorted(field)) return true;
    if (solution->length == MAX_MOVES || search->positions == MAX_POSITIONS) {
        search->gave_up = true;
        return false;
    }
    if (!first_visit(search)) return false;
    /* An empty column is precious: try it last. */
    for (int into_empty = 0; into_empty <= 1; into_empty++)
        for (int to = 0; to < field->cols; to++) {
            const int onto = search->top[to];
            if (onto == 0 || (onto == field->rows) != into_empty) continue;
            for (int from = 0; from < field->cols; from++) {
                if (from == to || search->top[from] == field->rows) continue;
                if (into_empty ? one_symbol(search, from)
                               : AT(field, search->top[from], from) != AT(field, onto, to))
                    continue;
                solution->moves[solution->length].x = from + 1;
                solution->moves[solution->length++].y = to + 1;
                shift(search, from, to);
                if (explore(search)) return true;
                shift(search, to, from);
                solution->length--;
            }
            if (into_empty) break; /* one is as good as another */
        }
    return false;
}

Solvability solve(const Board *field, Solution *solution) {
    Search *search = calloc(1, sizeof *search);
    if (!search || field->cols > MAX_COLS) abort();
    search->field = *field;
    search->solution = solution;
    solution->length = 0;
    for (int col = 0; col < field->cols; col++) search->top[col] = board_top(field, col);
    const Solvability result = explore(search) ? SOLVED : search->gave_up ? UNDECIDED : UNSOLVABLE;
    free(search);
    return result;
}
