//! What the assignment asks for, and what each part is worth.

use serde::Serialize;

pub const FLAGS: [&str; 4] = ["-std=c11", "-Werror", "-Wall", "-Wno-vla-parameter"];

pub const FOLDER: &str = "ps4";
pub const README: &str = "README";
pub const MAIN: &str = "main.c";
pub const SCREENSHOTS: [(u8, &str); 3] =
    [(4, "task_4.png"), (5, "task_5.png"), (12, "task_12.png")];

pub struct Module {
    /// As `--tasks` calls it.
    pub name: &'static str,
    pub source: &'static str,
    pub header: &'static str,
    /// The function that draws the game, which the others may call.
    pub drawing: &'static str,
    pub tasks: &'static [Task],
    pub teacher_tasks: [TeacherTask; 2],
}

/// A task that the teacher marks by eye.
pub struct TeacherTask {
    pub number: u8,
    pub function: &'static str,
    pub title: &'static str,
    pub points: f64,
}

pub struct Task {
    pub number: u8,
    pub function: &'static str,
    pub points: f64,
    result: &'static str,
    /// Those after the size and the array.
    parameters: &'static str,
}

impl Task {
    /// As in the course's header, but with no `const`.
    pub fn prototype(&self) -> String {
        let Self { result, function, parameters, .. } = self;
        format!("{result} {function}(int, int, char (*)[]{parameters});\n")
    }
}

const fn task(number: u8, points: f64, [result, function, parameters]: [&'static str; 3]) -> Task {
    Task { number, function, points, result, parameters }
}

const fn by_eye(number: u8, points: f64, [function, title]: [&'static str; 2]) -> TeacherTask {
    TeacherTask { number, function, title, points }
}

pub static MODULES: [Module; 2] = [
    Module {
        name: "ballsort",
        source: "ballsortpuzzle.c",
        header: "ballsortpuzzle.h",
        drawing: "game_field",
        tasks: &[
            task(1, 1.0, ["void", "generator", ""]),
            task(2, 1.0, ["void", "down_possible", ", int, int"]),
            task(3, 1.0, ["_Bool", "check", ""]),
        ],
        teacher_tasks: [
            by_eye(4, 1.0, ["game_field", "game_field"]),
            by_eye(5, 1.0, ["ball_sort_puzzle", "ball_sort_puzzle"]),
        ],
    },
    Module {
        name: "c4",
        source: "c4.c",
        header: "c4.h",
        drawing: "print_board",
        tasks: &[
            task(6, 0.5, ["void", "initialize_board", ""]),
            task(8, 0.75, ["int", "is_valid_move", ", int"]),
            task(9, 0.75, ["int", "drop_piece", ", int, char"]),
            task(10, 0.5, ["int", "check_win", ", int, int, char"]),
            task(11, 0.5, ["int", "is_board_full", ""]),
        ],
        teacher_tasks: [
            by_eye(7, 0.0, ["print_board", "print_board"]),
            by_eye(12, 2.0, ["main", "the Connect Four game"]),
        ],
    },
];

impl Module {
    /// Every function that the module must define.
    pub fn functions(&self) -> impl Iterator<Item = &'static str> {
        let by_eye = self.teacher_tasks.iter().map(|task| task.function);
        self.tasks.iter().map(|task| task.function).chain(by_eye).filter(|&name| name != "main")
    }
}

/// A task of either kind, as the marks and the gradebook see it.
#[derive(Serialize)]
pub struct AnyTask {
    pub number: u8,
    pub function: &'static str,
    pub title: &'static str,
    pub max_points: f64,
    pub is_tested: bool,
    #[serde(skip)]
    pub module: &'static Module,
}

/// All twelve, in order.
pub fn all_tasks() -> Vec<AnyTask> {
    let mut all = Vec::new();
    for module in &MODULES {
        for &Task { number, function, points: max_points, .. } in module.tasks {
            let title = function;
            all.push(AnyTask { number, function, title, max_points, is_tested: true, module });
        }
        for &TeacherTask { number, function, title, points: max_points } in &module.teacher_tasks {
            all.push(AnyTask { number, function, title, max_points, is_tested: false, module });
        }
    }
    all.sort_by_key(|task| task.number);
    all
}

pub fn max_points(number: u8) -> Option<f64> {
    all_tasks().iter().find(|task| task.number == number).map(|task| task.max_points)
}

/// The three C files of a submission.
pub fn sources() -> impl Iterator<Item = &'static str> {
    MODULES.iter().map(|module| module.source).chain([MAIN])
}
