#include "expect.h"
#include "zapgames.h"

static zap_c4_solver *solver;

// Sets up the board after a move string, and returns the piece to move.
static char replay(int rows, int cols, char board[rows][cols], const char *moves, char piece) {
    initialize_board(rows, cols, board);
    for (; *moves; moves++, piece ^= 'X' ^ 'O') drop_piece(rows, cols, board, *moves - '0', piece);
    return piece;
}

static int score_of(const char *moves, char first) {
    char board[6][7];
    int score = 99;
    char piece = replay(6, 7, board, moves, first);
    EXPECT(zap_c4_score(solver, 6, 7, board, piece, 0, &score, NULL) == ZAP_OK);
    return score;
}

static void scores(void) {
    EXPECT(score_of("", 'X') == 1);
    EXPECT(score_of("226744515337", 'X') == 7 && score_of("226744515337", 'O') == 7);
    EXPECT(score_of("4343434", 'X') == -18);

    // X wins in column 4; after any other move but a block, O wins in column 3.
    char board[6][7];
    int columns[7];
    replay(6, 7, board, "111111434343", 'X');
    EXPECT(zap_c4_column_scores(solver, 6, 7, board, 'X', 0, columns, NULL) == ZAP_OK);
    EXPECT(columns[0] == ZAP_C4_UNPLAYABLE && columns[3] == 15 && columns[6] == -15);
    zap_c4_move best;
    EXPECT(zap_c4_best_move(solver, 6, 7, board, 'X', 0, &best, NULL) == ZAP_OK);
    EXPECT(best.col == 4 && best.proven && best.score == 15);
}

static void out_of_reach(void) {
    char slow[8][9], large[20][20];
    int score, columns[9];
    zap_c4_move best;
    initialize_board(8, 9, slow);
    EXPECT(zap_c4_score(solver, 8, 9, slow, 'X', 5, &score, NULL) == ZAP_OK &&
           score == ZAP_C4_UNKNOWN);
    EXPECT(zap_c4_column_scores(solver, 8, 9, slow, 'X', 5, columns, NULL) == ZAP_OK);
    EXPECT(columns[0] == ZAP_C4_UNKNOWN && columns[8] == ZAP_C4_UNKNOWN);
    EXPECT(zap_c4_best_move(solver, 8, 9, slow, 'X', 5, &best, NULL) == ZAP_OK);
    EXPECT(!best.proven && best.score == ZAP_C4_UNKNOWN && is_valid_move(8, 9, slow, best.col));

    replay(20, 20, large, "29292", 'X');
    EXPECT(zap_c4_best_move(solver, 20, 20, large, 'O', 50, &best, NULL) == ZAP_OK);
    EXPECT(!best.proven && best.col == 2);
}

// The second player wins on 4 rows of 6.
static void a_whole_game(void) {
    char board[4][6], piece = replay(4, 6, board, "", 'X');
    for (int col; !is_board_full(4, 6, board); piece ^= 'X' ^ 'O') {
        int strength = piece == 'O' ? ZAP_C4_PERFECT : ZAP_C4_MEDIUM;
        if (zap_c4_opponent_move(solver, 4, 6, board, piece, 0, strength, 7, &col, NULL)) break;
        if (check_win(4, 6, board, drop_piece(4, 6, board, col, piece), col - 1, piece)) break;
    }
    int score;
    zap_c4_move best;
    EXPECT(piece == 'O' && zap_c4_score(solver, 4, 6, board, 'X', 0, &score, NULL) == ZAP_OK &&
           score < 0);
    EXPECT_ERROR(zap_c4_best_move(solver, 4, 6, board, 'X', 0, &best, &error),
                 ZAP_BAD_INPUT, "over");
}

static void refusals(void) {
    char board[6][7];
    int out = 99;
    replay(6, 7, board, "4", 'X');
    EXPECT_ERROR(zap_c4_score(NULL, 6, 7, board, 'O', 0, &out, &error), ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_c4_score(solver, 6, 7, hidden_null(), 'O', 0, &out, &error),
                 ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_c4_score(solver, hidden_int(-6), 7, board, 'O', 0, &out, &error),
                 ZAP_BAD_ARGUMENT, "size");
    EXPECT_ERROR(zap_c4_score(solver, 3, 7, board, 'O', 0, &out, &error), ZAP_BAD_ARGUMENT, "3x7");
    EXPECT_ERROR(zap_c4_play(3, 7, ZAP_C4_HUMAN, &error), ZAP_BAD_ARGUMENT, "3x7");
    EXPECT_ERROR(zap_c4_score(solver, 6, 7, board, 'o', 0, &out, &error), ZAP_BAD_ARGUMENT, "'O'");
    EXPECT_ERROR(zap_c4_score(solver, 6, 7, board, 'X', 0, &out, &error), ZAP_BAD_INPUT, "to move");
    EXPECT_ERROR(zap_c4_score(solver, 6, 7, board, 'O', 0, NULL, &error), ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_c4_column_scores(solver, 6, 7, board, 'O', 0, NULL, &error),
                 ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_c4_best_move(solver, 6, 7, board, 'O', 0, NULL, &error),
                 ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_c4_opponent_move(solver, 6, 7, board, 'O', 0, 4, 0, &out, &error),
                 ZAP_BAD_ARGUMENT, "strength");
    board[0][2] = 'O';
    EXPECT_ERROR(zap_c4_score(solver, 6, 7, board, 'X', 0, &out, &error),
                 ZAP_BAD_INPUT, "board[0][2]");

    zap_error why;
    EXPECT(!zap_c4_solver_new(1000, 1, true, &why) && strstr(why.message, "1 MiB"));
    EXPECT(!zap_c4_solver_new(0, 257, true, &why) && why.status == ZAP_BAD_ARGUMENT);
    zap_c4_solver *other = zap_c4_solver_new(SIZE_MAX, 0, false, NULL);
    initialize_board(6, 7, board);
    EXPECT_ERROR(zap_c4_score(other, 6, 7, board, 'X', 0, &out, &error), ZAP_NO_MEMORY, "MiB");
    EXPECT(out == 99);
    zap_c4_solver_free(other);
    zap_c4_solver_free(NULL);
}

int main(void) {
    solver = zap_c4_solver_new(0, 2, true, NULL);
    scores();
    out_of_reach();
    a_whole_game();
    refusals();
    zap_c4_solver_free(solver);
    return summary();
}
