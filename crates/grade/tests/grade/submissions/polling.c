// A Connect Four that never waits for a key. The test writes in the two words in capitals.
#define _DEFAULT_SOURCE
#include <curses.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <unistd.h>

#include "c4.h"

static void draw(char board[4][5]) {
    erase();
    print_board(4, 5, board);
}

// Gives -1 if there is no key.
static int look(char board[4][5]) { LOOK }

// A game that is left to spin crashes, so that the test needs no clock.
static int read_column(char board[4][5]) {
    for (int looks = 0; looks < 5000; looks++) {
        const int key = look(board);
        if (key >= 0) return key - '0';
    }
    abort();
}

static void play(void) {
    char board[4][5], piece = 'X';
    initialize_board(4, 5, board);
    while (!is_board_full(4, 5, board)) {
        draw(board);
        printw("Player %c, your move: ", piece);
        refresh();
        const int column = read_column(board);
        if (!is_valid_move(4, 5, board, column)) continue;
        const int row = drop_piece(4, 5, board, column, piece);
        AFTER_MOVE
        draw(board);
        if (check_win(4, 5, board, row, column - 1, piece)) {
            printw("Player %c wins!\n", piece);
            return;
        }
        piece = piece == 'X' ? 'O' : 'X';
    }
    printw("It is a draw.\n");
}

int main(void) {
    initscr();
    cbreak();
    noecho();
    play();
    refresh();
    endwin();
}
