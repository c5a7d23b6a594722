// The six functions as a good student would write them: the baseline for course.c. They are in a
// file of their own so that, like the library's, they are called and not inlined.

#include <stdbool.h>
#include <stdio.h>

void plain_down_possible(const int rows, const int columns, char field[rows][columns], int x, int y) {
    if (x < 1 || x > columns || y < 1 || y > columns || x == y) {
        puts(" BAD COLUMN");
        return;
    }
    int from = 0, to = 0;
    while (from < rows && field[from][x - 1] == ' ') {
        from++;
    }
    while (to < rows && field[to][y - 1] == ' ') {
        to++;
    }
    if (from == rows || to == 0 || (to < rows && field[to][y - 1] != field[from][x - 1])) {
        puts(" MUST BE SAME");
        return;
    }
    field[to - 1][y - 1] = field[from][x - 1];
    field[from][x - 1] = ' ';
}

bool plain_check(const int rows, const int columns, char field[rows][columns]) {
    for (int column = 0; column < columns; column++) {
        for (int row = 1; row < rows; row++) {
            if (field[row][column] != field[0][column]) {
                return false;
            }
        }
    }
    return true;
}

void plain_initialize_board(int rows, int cols, char board[rows][cols]) {
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            board[row][col] = '.';
        }
    }
}

int plain_is_valid_move(int rows, int cols, const char board[rows][cols], int col) {
    return col >= 1 && col <= cols && board[0][col - 1] == '.';
}

int plain_drop_piece(int rows, int cols, char board[rows][cols], int col, char piece) {
    if (plain_is_valid_move(rows, cols, board, col)) {
        for (int row = rows - 1; row >= 0; row--) {
            if (board[row][col - 1] == '.') {
                board[row][col - 1] = piece;
                return row;
            }
        }
    }
    return -1;
}

static inline bool line_wins(int rows, int cols, const char board[rows][cols], int row, int col, int down, int right, char piece) {
    while (row - down >= 0 && col - right >= 0 && col - right < cols) {
        row -= down;
        col -= right;
    }
    for (int run = 0; row < rows && col >= 0 && col < cols; row += down, col += right) {
        run = board[row][col] == piece ? run + 1 : 0;
        if (run == 4) {
            return true;
        }
    }
    return false;
}

int plain_check_win(int rows, int cols, const char board[rows][cols], int row, int col, char piece) {
    return row >= 0 && row < rows && col >= 0 && col < cols &&
           (line_wins(rows, cols, board, row, col, 0, 1, piece) || line_wins(rows, cols, board, row, col, 1, 0, piece) ||
            line_wins(rows, cols, board, row, col, 1, 1, piece) || line_wins(rows, cols, board, row, col, 1, -1, piece));
}

int plain_is_board_full(int rows, int cols, const char board[rows][cols]) {
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (board[row][col] == '.') {
                return 0;
            }
        }
    }
    return 1;
}
