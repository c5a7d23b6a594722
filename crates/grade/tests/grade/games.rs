//! What a student is told of the tasks that are marked by eye, after one mistake at a time.

use super::{BALLS, C4, Class, assert_says};

const MAIN: &str = "main.c";
const FINE: &str = "";
const STEP: &str = "        down_possible(4, 6, field, x, y);";
const BALL_ROWS: &str = "for (int row = 0; row < rows; row++) printf(\"%2d";
const BOARD_ROWS: &str = "for (int row = 0; row < rows; row++) printf(\"|";
const REFUSAL: &str = "printf(\"That is not a free column.\\n\");";
const BANNER: &str = "for (int time = 0; time < 20000; time++) printf(\"YOU WON \");";
const PAUSE_BEFORE_DRAWING: &str = "int player = 1;\n#define print_board(...) \
    (thrd_sleep(&(struct timespec){0, 50000000}, NULL), print_board(__VA_ARGS__))\n";

/// In a file, a text and what takes its place.
type Patch<'a> = (&'a str, &'a str, &'a str);

/// Each case patches a correct project. Its report must then have the words under `task`, where
/// `...` stands for any others, or else see no fault in that task.
#[track_caller]
fn check(task: u8, cases: &[(&[Patch], &str)]) {
    let class = Class::new();
    for (index, (patches, _)) in cases.iter().enumerate() {
        let submission = class.submit(&format!("class/{index}"), "plain");
        submission.write(MAIN, include_str!("submissions/main.c"));
        for (file, old, new) in *patches {
            submission.patch(file, old, new);
        }
    }
    let tasks = if task < 6 { "--tasks=3" } else { "--tasks=11" };
    let ran = class.run(&["class", tasks, "--reports", "reports"]);
    assert_eq!(ran.status, Some(0), "advice costs nothing:\n{}", ran.stdout);
    let mut misses = Vec::new();
    for (index, (_, words)) in cases.iter().enumerate() {
        let report = class.read(&format!("reports/{index}.txt"));
        let said = report.split("\n\n").find(|part| part.starts_with(&format!("Task {task},")));
        let said = Vec::from_iter(said.unwrap_or_default().split_whitespace()).join(" ");
        let row = report.lines().find(|line| line.starts_with(&format!("{task:4} "))).unwrap();
        let is_fine = row.ends_with("no fault seen");
        let is_done = report.contains("Nothing is left to mend");
        let says_all = words.split(" ... ").all(|part| said.contains(part));
        if !says_all || is_fine != (*words == FINE) || is_done && !is_fine {
            misses.push(format!("case {index} should say {words:?}:\n{report}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn a_field_is_drawn_whole_and_at_any_size() {
    let rows = |new| (BALLS, BALL_ROWS, new);
    check(
        4,
        &[
            (&[], FINE),
            (
                &[(BALLS, "row + 1, columns,", "row + !!field[row + 1][0], columns,")],
                "A read outside the array, at index [4][0]; its size is [4][6]. at ballsortpuzzle.c:77,",
            ),
            (
                &[(BALLS, "row + 1, columns,", "row + 1, columns - 1,")],
                "not show the column at index 5.",
            ),
            (
                &[
                    rows("for (int row = 0; row < 4; row++) printf(\"%2d"),
                    (BALLS, "1, columns,", "1, 6,"),
                ],
                "size [5][7], it does not show the row at index 4, or the column at index 6. It should work",
            ),
            (
                &[rows("for (int row = 0; row < rows;) printf(\"%2d")],
                "prints without end ... .c:77, in game_field",
            ),
            (&[rows("for (int row = rows - 1; row >= 0; row--) printf(\"%2d")], "upside down"),
            (
                &[(BALLS, "field[row]);", "field[row]);\nputs(\" 1 2 3 4 5 6\");")],
                "the columns from 1 to 6.",
            ),
            (
                &[(BALLS, "field[row]);", "field[row]);\nfield[0][1] = BLANK;")],
                "It changes the array",
            ),
            (
                &[(BALLS, "field[row]);", "field[row]);\ngetchar();")],
                "checked in full It waits for a key",
            ),
        ],
    );
}

#[test]
fn a_board_is_drawn_whole_and_at_any_size() {
    let rows = |new| (C4, BOARD_ROWS, new);
    let as_x =
        "for (int at = 0; at < rows * cols; at++) putchar(board[0][at] == '.' ? '.' : 'X');\n//";
    let stdlib = (C4, "<stdio.h>", "<stdio.h>\n#include <stdlib.h>");
    check(
        7,
        &[
            (
                &[rows("for (int row = 1; row < rows; row++) printf(\"|")],
                "not show the row at index 0.",
            ),
            (&[(C4, "\\n\", cols, board", "\\n\", 5, board")], "the column at index 5 or 6 or 7."),
            (
                &[rows("for (int row = 0; row < rows; row += 0) {}\n//")],
                "It hangs ... c4.c:11, in print_board",
            ),
            (&[rows(as_x)], "It draws 'X' and 'O' alike."),
            (
                &[stdlib, (C4, "board[row]);", "board[row]);\nif (!malloc(9)) return;")],
                "not freed ... c4.c:13,",
            ),
            (&[stdlib, (C4, "board[row]);", "board[row]);\nfree(malloc(9));")], FINE),
        ],
    );
}

#[test]
fn ball_sort_takes_every_column_keeps_the_rule_and_ends_on_a_win() {
    let step = |new| (BALLS, STEP, new);
    let rule = "onto < rows && field[onto][target] != field[from][source]";
    check(
        5,
        &[
            (&[], FINE),
            (
                &[step("if (x < 5 && y < 5) down_possible(4, 6, field, x, y);")],
                "not make the move from column 5 to column 2",
            ),
            (
                &[step("while (x > 6) getchar();\ndown_possible(4, 6, field, x, y);")],
                "checked in full After a wrong move, the game took no further move.",
            ),
            (&[step("if (x > 6) scanf(\"%d\", &x); else down_possible(4, 6, field, x, y);")], FINE),
            (&[(BALLS, rule, "false")], "The game lets a ball land on another symbol."),
            (
                &[step("down_possible(4, 6, field, x, y); if (x == 3) return;")],
                "ends after move 2, before every column",
            ),
            (
                &[(BALLS, "while (!check(4, 6, field))", "while (true)")],
                "goes on when every column is sorted.",
            ),
            (
                &[step("down_possible(4, 6, field, x - 1, y - 1);")],
                "was given 0 and 2 ... do not subtract 1",
            ),
            (
                &[step("down_possible(4, 6, field, x, y); generator(4, 6, field);")],
                "calls generator again",
            ),
            // Columns that the player counts from 0 are no mistake.
            (
                &[step("down_possible(4, 6, field, x + 1, y + 1);")],
                "checked in full The grader typed 1 and 3 ... given 2 and 4",
            ),
        ],
    );
}

#[test]
fn ball_sort_is_started_seeded_and_redrawn_and_does_not_hang() {
    let (draw, deal) = ("        game_field(4, 6, field);", "    generator(4, 6, field);");
    let seed = "srand(time(NULL));";
    let five =
        "puzzle(int rows, int columns, char field[4][6], int from, int to) {\nif (to != 7) return;";
    check(
        5,
        &[
            (
                &[(
                    BALLS,
                    deal,
                    "generator(4, 6, field);\nwhile (field[0][0]) top(4, 6, field, 0);",
                )],
                "It hangs ... at ballsortpuzzle.c:83, in ball_sort_puzzle",
            ),
            (
                &[(BALLS, deal, "for (;;) {}")],
                "It hangs ... The keys were: 1. ... in ball_sort_puzzle",
            ),
            (&[(BALLS, "puts(\" YOU WON\");", BANNER)], FINE),
            (
                &[(BALLS, "!= 2) return;", "!= 2) continue;")],
                "without end ... keys were: 1 x. A scanf",
            ),
            (
                &[
                    (BALLS, draw, ""),
                    (BALLS, deal, "generator(4, 6, field); game_field(4, 6, field);"),
                ],
                "does not show what the moves have done",
            ),
            (
                &[
                    (BALLS, draw, ""),
                    (BALLS, STEP, "game_field(4, 6, field); down_possible(4, 6, field, x, y);"),
                ],
                "asks for move 1 before game_field",
            ),
            (&[(MAIN, seed, "")], "deals the same field"),
            (&[(MAIN, seed, "srand(42);")], "deals the same field"),
            (
                &[
                    (MAIN, seed, ""),
                    (BALLS, deal, "generator(4, 6, field); srand(getpid());"),
                    (BALLS, "<stdio.h>", "<stdio.h>\n#include <unistd.h>"),
                ],
                "deals the same field",
            ),
            (&[(MAIN, "ball_sort_puzzle();", "")], "main never starts this game"),
            (
                &[
                    ("ballsortpuzzle.h", "puzzle();", "puzzle(int, int, char[4][6], int, int);"),
                    (BALLS, "puzzle() {\n    char field[4][6];", five),
                    (
                        MAIN,
                        "ball_sort_puzzle();",
                        "char field[4][6]; ball_sort_puzzle(4, 6, field, 0, 7);",
                    ),
                ],
                "ball_sort_puzzle has parameters",
            ),
        ],
    );
}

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
    let whole = include_str!("submissions/main.c");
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
fn curses_is_opened_and_gets_all_the_text_and_only_ascii() {
    let include = (C4, "<stdio.h>", "<stdio.h>\n#include <curses.h>");
    let printw = (C4, "printf(\"|%.*s|", "printw(\"|%.*s|");
    let start = "#include <curses.h>\nint main(void) { scrollok(initscr(), TRUE);";
    let initscr = (MAIN, "int main(void) {", start);
    let in_curses = (
        MAIN,
        "#include \"c4.h\"",
        "#include \"c4.h\"\n#include <curses.h>\n#define printf printw\n#define scanf scanw",
    );
    let boxes = (C4, "printf(\"|%.*s|", "printw(\"│%.*s│");
    let words = (MAIN, "\"%9s%*[^ \\t\\r\\n]\"", "\"%9s\"");
    check(
        7,
        &[
            (&[include, printw], "before initscr was called ... c4.c:12, in print_board"),
            (&[include, boxes, initscr, in_curses, words], "not ASCII ... c4.c:12, in print_board"),
            (
                &[include, initscr, in_curses, words],
                "prints past curses ... c4.c:12, in print_board",
            ),
            (&[include, printw, initscr, in_curses, words], FINE),
        ],
    );
    check(
        12,
        &[
            (&[include, printw, initscr], "prints past curses ... in main"),
            (
                &[include, printw, initscr, in_curses, words, (MAIN, "(4, 5);", "(4, 5); break;")],
                "without endwin",
            ),
            (&[include, printw, initscr, in_curses, words], FINE),
        ],
    );
}

#[test]
fn a_game_whose_parts_are_not_written_is_not_called_faultless() {
    let class = Class::new();
    let submission = class.submit("jan", "plain");
    let source = submission.read(C4);
    let (start, _) = source.split_once("int is_board_full").unwrap();
    let stub = "int is_board_full(int rows, int cols, const char board[rows][cols]) { return 0; }";
    submission.write(C4, format!("{start}{stub}"));
    submission.write(MAIN, include_str!("submissions/main.c"));
    let report = class.run(&["jan", "--tasks=11"]).stdout;
    assert_says(&report, "Connect Four game by eye        could not be checked in full");
    assert_says(&report, "It was not judged, because is_board_full is not written.");
}

#[test]
fn pieces_that_differ_only_in_colour_are_not_called_alike_without_the_colours() {
    let by_colour =
        "for (int at = 0; at < rows * cols; at++) addch('#' | COLOR_PAIR(board[0][at]));\n//";
    let unreachable =
        "#include <curses.h>\nint main(void) { initscr(); while (getch() != KEY_UP) {}";
    let patches = [
        (C4, "<stdio.h>", "<stdio.h>\n#include <curses.h>"),
        (C4, BOARD_ROWS, by_colour),
        (MAIN, "int main(void) {", unreachable),
    ];
    check(7, &[(&patches, "checked in full ... lack of the colours")]);
}

#[test]
fn a_drawing_keeps_the_rows_and_the_columns_in_their_places() {
    let row = "printf(\"|%.*s|\\n\", cols, board[row]);";
    let cells = |columns: &str, cell: &str| {
        format!("{{ for (int col = {columns}) printf({cell}); puts(\"\"); }}")
    };
    let mirrored = cells("cols - 1; col >= 0; col--", "\"%c\", board[row][col]");
    let numbers = cells("0; col < cols; col++", "\"%d \", board[row][col]");
    let turned = cells("0; col < rows; col++", "\"%c\", board[col][row]");
    let columns = "for (int row = 0; row < cols; row++) {";
    check(
        7,
        &[
            (&[(C4, row, &mirrored)], "from right to left"),
            (&[(C4, row, &numbers)], "Print a cell with %c."),
            (&[(C4, BOARD_ROWS, &format!("{columns}{turned}}}\n//"))], "each column as a row"),
        ],
    );
    check(4, &[(&[(BALLS, "%.*s|\\n", "%.*s|")], "all rows on one line")]);
}

#[test]
fn ball_sort_reads_its_moves_as_they_are_typed() {
    let read = "if (scanf(\"%d %d\", &x, &y) != 2) return;";
    let line = "char line[30]; if (!fgets(line, 30, stdin)) return;\n\
        if (sscanf(line, \"%d %d\", &x, &y) != 2) continue;";
    check(
        5,
        &[
            (&[(BALLS, read, line)], FINE),
            (&[(BALLS, "%d %d", "%d %d\\n")], "only when one more number is typed"),
            (
                &[(BALLS, "%d %d", " %c %c"), (BALLS, "int x, y;", "char x, y;")],
                "given 49 and 51 ... with %d",
            ),
            (&[(BALLS, "field, x, y);", "field, y, x);")], "given 3 and 1 ... comes first"),
            (&[(BALLS, STEP, &STEP.repeat(2))], "calls down_possible twice"),
            (
                &[(BALLS, "field, x, y);", "field, x, y); puts(\"You won\");")],
                "says \"You won\" after move 1",
            ),
            (
                &[(BALLS, "game_field(4, 6, field);", "game_field(6, 4, (void *)field);")],
                "two sizes, [4][6] and [6][4]",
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

#[test]
fn ball_sort_announces_the_win_and_stops_there() {
    let end = |new| (BALLS, "puts(\" YOU WON\");", new);
    let asks = "puts(\"You win! 1 plays again\"); int key;\n\
        if (scanf(\"%d\", &key) == 1 && key == 1) ball_sort_puzzle();";
    let start = |new| (MAIN, "ball_sort_puzzle();", new);
    check(
        5,
        &[
            (&[end("")], "says nothing when every column is sorted"),
            (&[end("game_field(4, 6, field);")], "says nothing when every column is sorted"),
            (&[end("puts(\"\\\\o/\");")], "checked in full ... word for a win"),
            (&[end("puts(\"You won\"); ball_sort_puzzle();")], "a new game starts at once"),
            (&[start("while (!feof(stdin)) ball_sort_puzzle();")], "a new game starts at once"),
            (&[end(asks)], FINE),
            (&[start("ball_sort_puzzle(); connect_four(4, 5);")], "the other game starts"),
        ],
    );
}

#[test]
fn a_drawing_that_is_turned_is_never_called_faultless() {
    let sideways = |rows: &str, labels: &str| {
        format!(
            "for (int col = 0; col < columns; col++) {{\n\
             for (int row = {rows}) putchar(field[row][col]);\nputs(\"\"); }}\n{labels}\n//"
        )
    };
    let labels = "for (int col = 1; col <= columns; col++) printf(\"%d\", col);";
    let (down, up) = ("0; row < rows; row++", "rows - 1; row >= 0; row--");
    check(
        4,
        &[
            (&[(BALLS, BALL_ROWS, &sideways(down, labels))], "each column as a row. The first"),
            (&[(BALLS, BALL_ROWS, &sideways(up, labels))], "each column as a row. The first"),
            (&[(BALLS, BALL_ROWS, &sideways(down, ""))], "checked in full ... column as a row"),
        ],
    );
    let pictures = |rows: &str| {
        format!(
            "for (int row = {rows}) {{ for (int col = 0; col < cols; col++)\n\
             printf(board[row][col] == '.' ? \"( )\" : board[row][col] == 'X' ? \"(r)\" : \"(y)\");\n\
             puts(\"\"); }}\n//"
        )
    };
    check(
        7,
        &[
            (&[(C4, BOARD_ROWS, &pictures(down))], FINE),
            (&[(C4, BOARD_ROWS, &pictures(up))], "checked in full ... row 0 is at the top"),
        ],
    );
}

#[test]
fn a_game_shows_the_numbers_that_it_takes_and_no_result_that_is_untrue() {
    let from_zero = (BALLS, "printf(\" Enter what", "printf(\" 0 1 2 3 4 5\\n Enter what");
    check(
        5,
        &[
            (&[from_zero], "numbers its columns from 0"),
            (&[(BALLS, "!= 2) return;", "!= 2) break;")], "After a letter ... \"YOU WON\""),
        ],
    );
    let main = |old, new| (MAIN, old, new);
    check(
        12,
        &[
            (&[main("\\nPlayer %d, enter", "0 1 2 3 4\\nPlayer %d, enter")], "its columns from 0"),
            (&[main("wins!\\n\", player", "wins!\\n\", piece")], "says \"Player 88 wins!\""),
            (
                &[main("*number = 0;", "puts(\"A draw\"); exit(0);")],
                "After a letter ... \"A draw\"",
            ),
        ],
    );
}

#[test]
fn srand_is_not_missed_in_a_main_that_does_not_compile() {
    let class = Class::new();
    let submission = class.submit("jan", "plain");
    submission.write(MAIN, include_str!("submissions/main.c"));
    submission.patch(MAIN, "int choice;", "int choice");
    let report = class.run(&["jan", "--tasks=3"]).stdout;
    assert_says(&report, "main.c does not compile");
    assert!(!report.contains("deals the same field"), "{report}");
}

#[test]
fn a_helper_may_have_the_name_of_a_function_that_the_grader_watches() {
    for name in ["poll", "select", "clock"] {
        let helper = format!("int {name}(int first, int second) {{ return first + second + 1; }}");
        let helper = format!("{helper}\nvoid initialize_board(");
        let call = format!("int {name}(int, int);\nwhile ({name}(0, 0) != 1) {{}}");
        let patches = [
            (C4, "void initialize_board(", &*helper),
            (MAIN, "#include <stdlib.h>\n#include <time.h>", ""),
            (MAIN, "srand(time(NULL));", &*call),
        ];
        check(12, &[(&patches, FINE)]);
    }
}
