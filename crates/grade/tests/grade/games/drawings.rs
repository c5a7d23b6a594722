//! The two drawing functions, which are tasks 4 and 7.

use super::{FINE, MAIN, check};
use crate::{BALLS, C4};

const BALL_ROWS: &str = "for (int row = 0; row < rows; row++) printf(\"%2d";
const BOARD_ROWS: &str = "for (int row = 0; row < rows; row++) printf(\"|";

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
