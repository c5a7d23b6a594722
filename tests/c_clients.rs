//! The headers and the archive, as a C or C++ programmer meets them.

#![cfg(all(feature = "capi", feature = "cli"))]

mod common;

use std::process::Command;

use common::{COURSE_FLAGS, archive, link, root, run};

fn build_and_run(compiler: &str, flags: &[&str], source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let client = folder.path().join("client");
    let mut build = Command::new(compiler);
    build.current_dir(root()).args(flags).args(["-Iinclude", "-", "-xnone"]).arg(archive());
    let built = run(build.args(["-lcurses", "-o"]).arg(&client), source);
    assert_eq!(built.status, Some(0), "{}", built.stderr);
    run(&mut Command::new(client), "").stdout
}

const USES_BOTH: &str = r#"
    int printf(const char *, ...);
    int main(void) {
        char board[4][5], field[1][2] = {{BLANK, '*'}};
        initialize_board(4, 5, board);
        printf("%d %d", drop_piece(4, 5, board, 5, 'X'), check(1, 2, field));
    }"#;

#[test]
fn the_course_headers_work_twice_and_in_either_order() {
    let flags = [&COURSE_FLAGS[..], &["-xc"]].concat();
    for order in [["c4", "ballsortpuzzle"], ["ballsortpuzzle", "c4"]] {
        let includes = order.map(|name| format!("#include \"{name}.h\"\n")).concat().repeat(2);
        assert_eq!(build_and_run("gcc", &flags, &(includes + USES_BOTH)), "3 1");
    }
}

#[test]
fn every_header_stands_alone_in_c_and_in_cpp() {
    for header in root().join("include").read_dir().unwrap() {
        let source = format!("#include {:?}\n", header.unwrap().path());
        for (compiler, language) in [("gcc", ["-xc", "-std=c11"]), ("g++", ["-xc++", "-std=c++11"])]
        {
            let ran = run(
                Command::new(compiler).args(language).args([
                    "-Werror",
                    "-Wall",
                    "-Wextra",
                    "-fsyntax-only",
                    "-",
                ]),
                &source,
            );
            assert_eq!(ran.status, Some(0), "{}", ran.stderr);
        }
    }
}

#[test]
fn cpp_links_with_the_course_functions() {
    let source = format!("#include \"zapgames.h\"\nextern \"C\" {USES_BOTH}");
    assert_eq!(build_and_run("g++", &["-Werror", "-Wall", "-xc++"], &source), "3 1");
}

#[test]
fn the_prototypes_are_the_courses_own() {
    // The compiler refuses a second declaration that differs, and without ours these link alone.
    let course = "#include <stdbool.h>\n#define BLANK ' '
        void generator(const int rows, const int columns, char field[rows][columns]);
        void down_possible(const int rows, const int columns, char field[rows][columns], int x, int y);
        bool check(const int rows, const int columns, char field[rows][columns]);
        void game_field(const int rows, const int columns, char field[rows][columns]);
        void ball_sort_puzzle(void);
        void initialize_board(int rows, int cols, char board[rows][cols]);
        void print_board(int rows, int cols, const char board[rows][cols]);
        int is_valid_move(int rows, int cols, const char board[rows][cols], int col);
        int drop_piece(int rows, int cols, char board[rows][cols], int col, char player_piece);
        int check_win(int rows, int cols, const char board[rows][cols], int row, int col, char player_piece);
        int is_board_full(int rows, int cols, const char board[rows][cols]);
        int connect_four, play, shuffle, run_c4, print_field;\n";
    for ours in ["", "#include \"zapgames.h\"\n"] {
        assert_eq!(
            build_and_run(
                "gcc",
                &["-std=c11", "-Werror", "-Wall", "-xc"],
                &format!("{ours}{course}{USES_BOTH}")
            ),
            "3 1"
        );
    }
}

#[test]
fn the_example_replays_the_assignments_connect_four_game() {
    let example = link("example", &["examples/main.c"], "-lcurses");
    let shown = run(&mut Command::new(example), "2\n1 2 1 2 2 3 1 2 1\nq\n").stdout;
    let boards: Vec<_> = shown
        .split("\n---------------------\n  1   2   3   4   5\n")
        .map(|part| &part[part.len().saturating_sub(87)..])
        .collect();
    let picture = |rows: [&str; 4]| {
        rows.map(|row| row.chars().map(|cell| format!("| {cell} ")).collect::<String>() + "|")
            .join("\n")
    };
    assert_eq!(boards.len(), 11);
    assert_eq!(boards[0], picture(["....."; 4]));
    assert_eq!(boards[6], picture([".....", ".X...", "XO...", "XOO.."]));
    assert_eq!(boards[9], picture(["XO...", "XX...", "XO...", "XOO.."]));
    assert!(
        shown.contains("Player 2, enter your move (1-5): ") && shown.contains("\nPlayer 1 wins!\n")
    );
}
