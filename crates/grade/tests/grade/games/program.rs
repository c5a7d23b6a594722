//! What concerns the whole program: curses, its names, its missing parts, and both games alike.

use super::{FINE, MAIN, SAMPLE_MAIN, check};
use crate::{BALLS, C4, Class, assert_says};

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
    submission.write(MAIN, SAMPLE_MAIN);
    let report = class.run(&["jan", "--tasks=11"]).stdout;
    assert_says(&report, "Connect Four game by eye        could not be checked in full");
    assert_says(&report, "It was not judged, because is_board_full is not written.");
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
    submission.write(MAIN, SAMPLE_MAIN);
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
