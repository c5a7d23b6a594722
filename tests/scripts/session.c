// The least that a caller can ask of curses, so a static link brings little else of it.

#include <curses.h>

#include "ballsortpuzzle.h"
#include "c4.h"

int main(void) {
    initscr();
    cbreak();
    ball_sort_puzzle();
    char board[1][1] = {{'X'}};
    print_board(1, 1, board);
    getch();
    endwin();
}
