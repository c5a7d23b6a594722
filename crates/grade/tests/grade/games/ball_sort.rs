//! The game of Ball Sort, which is task 5.

use super::{FINE, MAIN, check};
use crate::BALLS;

const STEP: &str = "        down_possible(4, 6, field, x, y);";
const BANNER: &str = "for (int time = 0; time < 20000; time++) printf(\"YOU WON \");";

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
