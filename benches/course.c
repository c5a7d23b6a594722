// The course functions against plain C, on positions from random play. The two sides take turns,
// and each keeps its fastest round.

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "zapgames.h"

__typeof__(down_possible) plain_down_possible;
__typeof__(check) plain_check;
__typeof__(initialize_board) plain_initialize_board;
__typeof__(is_valid_move) plain_is_valid_move;
__typeof__(drop_piece) plain_drop_piece;
__typeof__(check_win) plain_check_win;
__typeof__(is_board_full) plain_is_board_full;

enum { POSITIONS = 2048, ROUNDS = 2000 };

typedef struct {
    char field[4][6], board[6][7], piece;
    int from, to;     // a legal move on the field
    int row, column;  // the board's last piece, from 0
    int next;         // any column, from 1
} Position;

static Position originals[POSITIONS], positions[POSITIONS];
static volatile int sink;

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

// Partway along a solution.
static void play_ball_sort(Position *at, zap_ballsort_solver *solver, int seed) {
    zap_ballsort_solution solution;
    zap_ballsort_deal(4, 6, at->field, seed, NULL);
    zap_ballsort_solve(solver, 4, 6, at->field, 0, &solution, NULL);
    const int made = rand() % solution.count;
    for (int i = 0; i < made; i++) {
        down_possible(4, 6, at->field, solution.moves[i].from, solution.moves[i].to);
    }
    at->from = solution.moves[made].from;
    at->to = solution.moves[made].to;
}

static void play_connect_four(Position *at) {
    initialize_board(6, 7, at->board);
    for (int made = 0, length = 1 + rand() % 42; made < length; made++) {
        at->piece = "XO"[made % 2];
        do {
            at->column = rand() % 7;
        } while ((at->row = drop_piece(6, 7, at->board, at->column + 1, at->piece)) < 0);
        if (check_win(6, 7, at->board, at->row, at->column, at->piece)) {
            break;
        }
    }
    at->next = 1 + rand() % 7;
}

#define TIME(fastest, call) \
    do { \
        memcpy(positions, originals, sizeof positions); \
        const double start = now_ns(); \
        for (Position *at = positions; at < positions + POSITIONS; at++) { \
            call; \
        } \
        const double took = (now_ns() - start) / POSITIONS; \
        fastest = took < fastest ? took : fastest; \
    } while (0)

#define COMPARE(keep, function, ...) \
    do { \
        double ours = 1e9, plain = 1e9; \
        for (int round = 0; round < ROUNDS; round++) { \
            TIME(ours, keep function(__VA_ARGS__)); \
            TIME(plain, keep plain_##function(__VA_ARGS__)); \
        } \
        printf("%-18s %8.2f %8.2f %6.2f\n", #function, ours, plain, ours / plain); \
    } while (0)

static void time_generator(int rows, int columns, int deals) {
    char field[rows][columns];
    const double start = now_ns();
    for (int i = 0; i < deals; i++) {
        generator(rows, columns, field);
    }
    printf("generator %4dx%-3d %8.2f us\n", rows, columns, (now_ns() - start) / deals / 1000);
}

int main(void) {
    zap_ballsort_solver *solver = zap_ballsort_solver_new(0, NULL);
    for (int i = 0; i < POSITIONS; i++) {
        play_ball_sort(&originals[i], solver, i);
        play_connect_four(&originals[i]);
    }
    zap_ballsort_solver_free(solver);
    printf("%-18s %8s %8s %6s\n", "ns a call", "library", "plain C", "ratio");
    COMPARE(, down_possible, 4, 6, at->field, at->from, at->to);
    COMPARE(sink =, check, 4, 6, at->field);
    COMPARE(, initialize_board, 6, 7, at->board);
    COMPARE(sink =, is_valid_move, 6, 7, at->board, at->next);
    COMPARE(sink =, drop_piece, 6, 7, at->board, at->next, 'X');
    COMPARE(sink =, check_win, 6, 7, at->board, at->row, at->column, at->piece);
    COMPARE(sink =, is_board_full, 6, 7, at->board);
    time_generator(4, 6, 200000);
    time_generator(4, 96, 1000);
    time_generator(1000, 6, 1000);
    return 0;
}
