#include "board.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

OPTIMISE_THIS_FILE

Board board_empty(Size size, char empty) {
    assert(size.rows * size.cols <= MAX_CELLS);
    Board board = {.rows = size.rows, .cols = size.cols, .empty = empty};
    memset(board.cells, empty, board_area(&board));
    return board;
}

Board board_parse(const char *text, char empty) {
    const int cols = (int)strcspn(text, "/"), length = (int)strlen(text) + 1;
    assert(length % (cols + 1) == 0);
    Board board = board_empty((Size){length / (cols + 1), cols}, empty);
    for (int row = 0; row < board.rows; row++)
        memcpy(&AT(&board, row, 0), text + row * (cols + 1), (size_t)cols);
    return board;
}

size_t board_area(const Board *board) { return (size_t)(board->rows * board->cols); }

bool board_equal(const Board *a, const Board *b) {
    return a->rows == b->rows && a->cols == b->cols && !memcmp(a->cells, b->cells, board_area(a));
}

int board_count(const Board *board, char symbol) {
    int count = 0;
    for (size_t i = board_area(board); i-- > 0;) count += board->cells[i] == symbol;
    return count;
}

int board_top(const Board *board, int col) {
    int row = 0;
    while (row < board->rows && AT(board, row, col) == board->empty) row++;
    return row;
}

int board_push(Board *board, int col, char symbol) {
    const int row = board_top(board, col) - 1;
    assert(row >= 0);
    AT(board, row, col) = symbol;
    return row;
}

char board_pop(Board *board, int col) {
    const int row = board_top(board, col);
    assert(row < board->rows);
    const char symbol = AT(board, row, col);
    AT(board, row, col) = board->empty;
    return symbol;
}

/* In the assignment's form for either game. An unprintable byte is drawn as '?'. */
const char *board_drawing(const Board *board) {
    static char text[16 * MAX_CELLS];
    char *end = text;
    const bool balls = board->empty == NO_BALL;
    const int label = board->rows > 99 ? 4 : 2;
    const int margin = balls ? label + 1 : 0;
    for (int row = 0; row < board->rows; row++) {
        if (balls) end += sprintf(end, "%*d ", label, row + 1);
        for (int col = 0; col < board->cols; col++) {
            const char cell = AT(board, row, col);
            const char drawn[] = {'|', ' ', cell >= ' ' && cell <= '~' ? cell : '?', ' '};
            memcpy(end, drawn, sizeof drawn);
            end += sizeof drawn;
        }
        end += sprintf(end, "|\n");
    }
    end += sprintf(end, "%*s", margin, "");
    for (int col = 0; col < board->cols; col++) end += sprintf(end, balls ? " ---" : "----");
    end += sprintf(end, "%s\n%*s", balls ? "" : "-", margin, "");
    for (int col = 0; col < board->cols; col++) end += sprintf(end, "%*d", col ? 4 : 3, col + 1);
    sprintf(end, "\n");
    return text;
}
