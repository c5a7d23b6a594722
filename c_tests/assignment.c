// Plays the moves on standard input with the course's functions alone, and prints each position.
// With four rows of six as arguments the game is Ball Sort. With none it is Connect Four.

#include <stdio.h>
#include <string.h>

#include "ballsortpuzzle.h"
#include "c4.h"

static void ball_sort(char **rows) {
    char field[4][6];
    for (int row = 0; row < 4; row++) {
        memcpy(field[row], rows[row], 6);
    }
    while (true) {
        game_field(4, 6, field);
        printf("check: %d\n", check(4, 6, field));
        int from, to;
        if (scanf("%d %d", &from, &to) != 2) {
            return;
        }
        down_possible(4, 6, field, from, to);
    }
}

static void connect_four(void) {
    char board[4][5];
    initialize_board(4, 5, board);
    print_board(4, 5, board);
    int column;
    for (int player = 1; scanf("%d", &column) == 1 && is_valid_move(4, 5, board, column); player = 3 - player) {
        const char piece = player == 1 ? 'X' : 'O';
        const int row = drop_piece(4, 5, board, column, piece);
        print_board(4, 5, board);
        if (check_win(4, 5, board, row, column - 1, piece)) {
            printf("Player %d wins!\n", player);
        } else if (is_board_full(4, 5, board)) {
            printf("It's a draw!\n");
        }
    }
}

int main(int argc, char **argv) {
    if (argc == 5) {
        ball_sort(argv + 1);
    } else {
        connect_four();
    }
}
