/* Stands between the autograder and a student's module, whose NAME becomes zap_student_NAME. */
#include "harness.h"
#include "surroundings.h"

/* Weak, because a test program holds one module, and that may lack a function. */
#define STUDENT(name) extern __typeof__(name) zap_student_##name __attribute__((weak))
#define CALL(name, ...) (prepare_surroundings(), prepare_memory(), zap_student_##name(__VA_ARGS__))

STUDENT(generator);
STUDENT(down_possible);
STUDENT(check);
STUDENT(initialize_board);
STUDENT(is_valid_move);
STUDENT(drop_piece);
STUDENT(check_win);
STUDENT(is_board_full);

static int returning(int result) {
    note_input();
    return result;
}

void generator(int rows, int cols, char field[rows][cols]) {
    CALL(generator, rows, cols, field);
    note_input();
}

void down_possible(int rows, int cols, char field[rows][cols], int x, int y) {
    CALL(down_possible, rows, cols, field, x, y);
    note_input();
}

bool check(int rows, int cols, char field[rows][cols]) { return returning(CALL(check, rows, cols, field)); }

void initialize_board(int rows, int cols, char board[rows][cols]) {
    CALL(initialize_board, rows, cols, board);
    note_input();
}

int is_valid_move(int rows, int cols, const char board[rows][cols], int col) {
    return returning(CALL(is_valid_move, rows, cols, board, col));
}

int drop_piece(int rows, int cols, char board[rows][cols], int col, char piece) {
    return returning(CALL(drop_piece, rows, cols, board, col, piece));
}

int check_win(int rows, int cols, const char board[rows][cols], int row, int col, char piece) {
    return returning(CALL(check_win, rows, cols, board, row, col, piece));
}

int is_board_full(int rows, int cols, const char board[rows][cols]) {
    return returning(CALL(is_board_full, rows, cols, board));
}

/* Correct versions of the functions that others call, so that a fault in one costs only its task. */

static Board copy_of(int rows, int cols, const char *cells) {
    Board board = board_empty((Size){rows, cols}, NO_PIECE);
    memcpy(board.cells, cells, board_area(&board));
    return board;
}

bool zap_correct_check(int rows, int cols, const char *cells) {
    Board field = copy_of(rows, cols, cells);
    field.empty = NO_BALL;
    return model_sorted(&field);
}

int zap_correct_is_valid_move(int rows, int cols, const char *cells, int col) {
    const Board board = copy_of(rows, cols, cells);
    return model_valid(&board, shifted(col, -options.column_shift));
}

int zap_correct_is_board_full(int rows, int cols, const char *cells) {
    const Board board = copy_of(rows, cols, cells);
    return !board_count(&board, NO_PIECE);
}

void zap_correct_game_field(void) {}
void zap_correct_print_board(void) {}
