/* Boards of both games as plain values, and the rules that the cases are checked against. */
#ifndef AUTOGRADER_BOARD_H
#define AUTOGRADER_BOARD_H

#include <stdbool.h>
#include <stddef.h>

/* The grader compiles cases unoptimised, which is quicker except where they spend their time. */
#ifdef __clang__
#define OPTIMISE_THIS_FILE
#else
#define OPTIMISE_THIS_FILE _Pragma("GCC optimize \"O1\"")
#endif

enum { MAX_CELLS = 6000, NO_BALL = ' ', NO_PIECE = '.', UNWRITTEN = 0x7f };

/* Row 0 is the top. A board with no rows stands for "no board". */
typedef struct {
    int rows, cols;
    char empty; /* NO_BALL or NO_PIECE, which also tells the game */
    char cells[MAX_CELLS];
} Board;

typedef struct {
    int rows, cols;
} Size;

#define AT(board, row, col) ((board)->cells[(row) * (board)->cols + (col)])

/* board.c. Columns count from 0. */
Board board_empty(Size size, char empty);
Board board_parse(const char *rows_between_slashes, char empty);
size_t board_area(const Board *board);
bool board_equal(const Board *a, const Board *b);
int board_count(const Board *board, char symbol);
int board_top(const Board *board, int col); /* the highest filled row, or `rows` */
int board_push(Board *board, int col, char symbol);
char board_pop(Board *board, int col);
/* The text stays until the next call. */
const char *board_drawing(const Board *board);

/* model.c. Arguments count as those of the course's functions do. */
bool column_finished(const Board *field, int col);
const char *model_refusal(const Board *field, int x, int y); /* NULL for a legal move */
bool model_move(Board *field, int x, int y);
bool model_sorted(const Board *field);
bool model_valid(const Board *board, int col);
int model_drop(Board *board, int col, char piece);
bool model_wins(const Board *board, int row, int col, char piece);

/* solver.c */
enum { MAX_MOVES = 2000 };
typedef enum { SOLVED, UNSOLVABLE, UNDECIDED } Solvability;
typedef struct {
    int length;
    struct {
        int x, y;
    } moves[MAX_MOVES];
} Solution;
Solvability solve(const Board *field, Solution *solution);

#endif
