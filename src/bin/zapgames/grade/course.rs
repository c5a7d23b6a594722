//! What the assignment asks for, and what each part is worth.

pub const FLAGS: [&str; 4] = ["-std=c11", "-Werror", "-Wall", "-Wno-vla-parameter"];

pub const FOLDER: &str = "ps4";
pub const MAIN: &str = "main.c";
pub const FILES: [&str; 8] = [
    "ballsortpuzzle.c",
    "ballsortpuzzle.h",
    "c4.c",
    "c4.h",
    MAIN,
    "task_4.png",
    "task_5.png",
    "task_12.png",
];

pub struct Module {
    pub source: &'static str,
    pub header: &'static str,
    /// The function that draws the game, which the others may call.
    pub drawing: &'static str,
    pub tasks: &'static [Task],
}

pub struct Task {
    pub number: u8,
    pub function: &'static str,
    pub points: f64,
}

const fn task(number: u8, function: &'static str, points: f64) -> Task {
    Task { number, function, points }
}

pub const MODULES: [Module; 2] = [
    Module {
        source: "ballsortpuzzle.c",
        header: "ballsortpuzzle.h",
        drawing: "game_field",
        tasks: &[task(1, "generator", 1.0), task(2, "down_possible", 1.0), task(3, "check", 1.0)],
    },
    Module {
        source: "c4.c",
        header: "c4.h",
        drawing: "print_board",
        tasks: &[
            task(6, "initialize_board", 0.5),
            task(8, "is_valid_move", 0.75),
            task(9, "drop_piece", 0.75),
            task(10, "check_win", 0.5),
            task(11, "is_board_full", 0.5),
        ],
    },
];

pub const LEFT_TO_THE_TEACHER: [(u8, &str); 4] =
    [(4, "game_field"), (5, "ball_sort_puzzle"), (7, "print_board"), (12, "the Connect Four game")];

pub fn tasks() -> impl Iterator<Item = &'static Task> {
    MODULES.iter().flat_map(|module| module.tasks)
}
