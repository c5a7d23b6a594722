/* A depth-first search for any solution of a Ball Sort field. */
#include "board.h"

#include <stdint.h>
#include <stdlib.h>

enum { FIRST_SLOTS = 256, MAX_POSITIONS = 1 << 18, MAX_COLS = 96 };

typedef struct {
    Board field;
    int top[MAX_COLS];
    char top_ball[MAX_COLS];
    uint64_t column_hash[MAX_COLS];
    uint64_t hash; /* a sum over the columns, because their order does not matter */
    Solution *solution;
    bool gave_up;
    size_t positions, slots;
    uint64_t *seen;
} Search;

/* Brings what is known of a column up to date, after its balls have changed. */
static void study_column(Search *search, int col) {
    const Board *field = &search->field;
    const int top = search->top[col];
    uint64_t hash = 1;
    for (int row = top; row < field->rows; row++) {
        hash = (hash ^ (unsigned char)AT(field, row, col)) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    search->hash += hash - search->column_hash[col];
    search->column_hash[col] = hash;
    search->top_ball[col] = top < field->rows ? AT(field, top, col) : NO_BALL;
}

/* The slot that holds `key`, or the free one where it belongs. */
static uint64_t *slot_for(const Search *search, uint64_t key) {
    size_t slot = (size_t)(key >> 1) & (search->slots - 1);
    while (search->seen[slot] && search->seen[slot] != key) slot = (slot + 1) & (search->slots - 1);
    return &search->seen[slot];
}

/* Most searches are short, so the table starts small. */
static void grow_table(Search *search) {
    uint64_t *old = search->seen;
    const size_t old_slots = search->slots;
    search->slots = old ? 4 * old_slots : FIRST_SLOTS;
    search->seen = calloc(search->slots, sizeof *search->seen);
    if (!search->seen) abort();
    for (size_t slot = 0; slot < old_slots; slot++)
        if (old[slot]) *slot_for(search, old[slot]) = old[slot];
    free(old);
}

static bool first_visit(Search *search) {
    if (2 * search->positions >= search->slots) grow_table(search);
    const uint64_t key = search->hash | 1;
    uint64_t *slot = slot_for(search, key);
    if (*slot) return false;
    *slot = key;
    search->positions++;
    return true;
}

static void shift(Search *search, int from, int to) {
    Board *field = &search->field;
    AT(field, --search->top[to], to) = AT(field, search->top[from], from);
    AT(field, search->top[from]++, from) = NO_BALL;
    study_column(search, from);
    study_column(search, to);
}

static bool one_symbol(const Search *search, int col) {
    const Board *field = &search->field;
    for (int row = search->top[col] + 1; row < field->rows; row++)
        if (AT(field, row, col) != AT(field, row - 1, col)) return false;
    return true;
}

/* Moves all the equal balls that fit, one by one, and gives their count. A field that can be
 * sorted at all can be sorted by such moves, and they reach far fewer positions. */
static int pour(Search *search, int from, int to) {
    Solution *solution = search->solution;
    const char ball = search->top_ball[from];
    int count = 0;
    for (; search->top_ball[from] == ball && search->top[to] > 0; count++) {
        solution->moves[solution->length].x = from + 1;
        solution->moves[solution->length++].y = to + 1;
        shift(search, from, to);
    }
    return count;
}

static bool explore(Search *search) {
    const Board *field = &search->field;
    Solution *solution = search->solution;
    if (solution->length + field->rows > MAX_MOVES || search->positions == MAX_POSITIONS) {
        search->gave_up = true;
        return false;
    }
    if (!first_visit(search)) return false;
    if (model_sorted(field)) return true;
    /* An empty column is precious: try it last. */
    for (int into_empty = 0; into_empty <= 1; into_empty++)
        for (int to = 0; to < field->cols; to++) {
            const int onto = search->top[to];
            if (onto == 0 || (onto == field->rows) != into_empty) continue;
            for (int from = 0; from < field->cols; from++) {
                if (into_empty ? one_symbol(search, from) : search->top_ball[from] != search->top_ball[to]) continue;
                if (from == to) continue;
                const int poured = pour(search, from, to);
                if (explore(search)) return true;
                for (int ball = 0; ball < poured; ball++) shift(search, to, from);
                solution->length -= poured;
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
    for (int col = 0; col < field->cols; col++) {
        search->top[col] = board_top(field, col);
        study_column(search, col);
    }
    const Solvability result = explore(search) ? SOLVED : search->gave_up ? UNDECIDED : UNSOLVABLE;
    free(search->seen);
    free(search);
    return result;
}
