#include "ballsortpuzzle.h"
#include "c4.h"

int main(void) {
    char field[4][6];
    generator(4, 6, field);
    game_field(4, 6, field);

    char board[6][7];
    initialize_board(6, 7, board);
    print_board(6, 7, board);

    ball_sort_puzzle();
}
