//! The game of Connect Four, which is task 12.

use super::{FINE, MAIN, SAMPLE_MAIN, check};

const REFUSAL: &str = "printf(\"That is not a free column.\\n\");";
const PAUSE_BEFORE_DRAWING: &str = "int player = 1;\n#define print_board(...) \
    (thrd_sleep(&(struct timespec){0, 50000000}, NULL), print_board(__VA_ARGS__))\n";

#[test]
fn connect_four_ends_on_either_win_and_on_a_draw() {
    let main = |old, new| (MAIN, old, new);
    check(
        12,
        &[
            (&[], FINE),
            (&[main("connect_four(4, 5)", "connect_four(6, 7)")], FINE),
            (&[main("\"c4.h\"", "\"c4.c\"")], FINE),
            (
                &[main("<time.h>", "<threads.h>"), main("int player = 1;", PAUSE_BEFORE_DRAWING)],
                FINE,
            ),
            (&[main("if (!is_valid", "if (column == cols || !is_valid")], "a move into column 5"),
            (
                &[main("row, column - 1, piece", "row, 3, piece")],
                "goes on when the first player has four",
            ),
            (
                &[main("column - 1, piece", "column - 1, 'X'")],
                "goes on when the second player has four",
            ),
            (
                &[main("is_board_full(rows, cols, board)", "false")],
                "another move when the board is full",
            ),
            (
                &[main("wins!\\n\", player", "wins!\\n\", 3 - player")],
                "first player has four in a line, the game says \"Player 2 wins!\"",
            ),
            (&[main("player = 3 - player;", "")], "drop the same piece"),
            (
                &[main("    initialize_board(rows, cols, board);", "")],
                "not given to initialize_board",
            ),
            (
                &[main("board, column, piece", "board, column - 1, piece")],
                "drop_piece was given 0 ... do not subtract",
            ),
            (
                &[main("printf(\"\\n\");\n        print_board(rows, cols, board);", "")],
                "does not show what the moves",
            ),
        ],
    );
}

#[test]
fn connect_four_is_started_and_survives_a_wrong_move() {
    let main = |old, new| (MAIN, old, new);
    let whole = SAMPLE_MAIN;
    check(
        12,
        &[
            (&[main(whole, "int main(void) { return 0; }")], "main never starts this game"),
            (
                &[main("choice == 2", "choice == 77")],
                "checked in full The grader found no way ... The keys were: 2",
            ),
            (
                &[main("if (!is_valid", "while (!is_valid")],
                "prints without end ... keys were: 2 1 9. ... in connect_four",
            ),
            (&[main(REFUSAL, "player = 3 - player;")], "loses their turn"),
            (&[main(REFUSAL, "return;")], "takes no further move"),
            (
                &[main(
                    "!is_valid_move(rows, cols, board, column)",
                    "column > cols || board[0][column - 1] != '.'",
                )],
                "A read outside ... in connect_four",
            ),
        ],
    );
}

#[test]
fn connect_four_says_what_is_so() {
    let main = |old, new| (MAIN, old, new);
    let late = "print_board(rows, cols, board); player = 3 - player;";
    check(
        12,
        &[
            (&[main("if (check_win", "if (!check_win")], "says \"Player 1 wins!\" after move 1"),
            (&[main("It's a draw!", "Player 2 wins")], "nobody has won, it says \"Player 2 wins\""),
            (&[main("It's a draw!", "Nobody wins")], FINE),
            (
                &[main("wins!\\n\", player);", "wins!\\n\", player); puts(\"A draw\");")],
                "the game says \"A draw\"",
            ),
            (&[main("\", player, cols", "\", 1, cols")], "both players as \"player 1\""),
            (&[main("'O'", "'0'")], "The pieces are 'X' and '0'."),
            (
                &[main(
                    "        char piece =",
                    "initialize_board(rows, cols, board); char piece =",
                )],
                "calls initialize_board again",
            ),
            (
                &[main("!is_valid_move(rows, cols, board, column)", "column < 1 || column > cols")],
                "is full, loses their turn",
            ),
            (
                &[
                    main("print_board(rows, cols, board);\n\n        //", "//"),
                    main("player = 3 - player;", late),
                ],
                "for the winning move",
            ),
        ],
    );
}

#[test]
fn connect_four_announces_each_result_and_counts_only_real_moves() {
    let main = |old, new| (MAIN, old, new);
    let (win, draw) = ("printf(\"\\nPlayer %d wins!\\n\", player);", "It's a draw!");
    let full_first = "if (!is_board_full(rows, cols, board) && check_win";
    let counted = "for (int turn = 1; turn <= rows * cols; turn++) {\n        printf(\"\\nPlayer";
    let wiped = "wins!\\n\", player); fflush(stdout); if (system(\"clear\")) return;";
    let again = "wins!\\n\", player); connect_four(rows, cols);";
    check(
        12,
        &[
            (&[main(win, "")], "says nothing when the first player has four"),
            (&[main(win, "if (player == 1) puts(\"X wins\");")], "nothing when the second player"),
            (&[main(draw, "")], "says nothing when the board is full"),
            (&[main("wins!", "nyert!")], "checked in full ... no English or Slovak word for a win"),
            (&[main("wins!", "nyert!"), main(REFUSAL, "return;")], "takes no further move"),
            (&[main("wins!\\n\", player);", wiped)], FINE),
            (
                &[main("if (check_win", full_first)],
                "the last free cell makes four in a line, the game says \"It's a draw!\"",
            ),
            (
                &[main("while (true) {\n        printf(\"\\nPlayer", counted)],
                "A refused move must not count",
            ),
            (&[main("wins!\\n\", player);", again)], "a new game starts at once"),
            (
                &[main("connect_four(4, 5);", "connect_four(4, 5); ball_sort_puzzle();")],
                "the other game starts",
            ),
        ],
    );
}
