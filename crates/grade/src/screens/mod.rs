//! Recording what a student's program draws, for the tasks that the teacher marks by eye.
//!
//! c/show.c starts each part and deals a field that three moves win. `player` types the moves
//! into a `terminal`. Nothing here changes a grade.

mod player;
mod terminal;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::build::suite::{SHOW, STUDENT};
use super::build::{BuildFolder, Symbols};
use super::course::{self, MAIN, Module, TeacherTask};
use super::outcome::{Recording, Screen, TaskGrade, Verdict};
use super::policy::Selection;
use player::Player;
use terminal::Terminal;

/// show.c takes the place of these, and calls the student's by their longer names.
const REPLACED: [&str; 5] =
    ["generator", "game_field", "ball_sort_puzzle", "initialize_board", "print_board"];
/// A program that calls none of these draws the same from wherever it is started.
const SETUP: [&str; 6] = ["initscr", "newterm", "stdscr", "printw", "mvprintw", "setlocale"];
const UNREACHED: &str = "The grader could not show this as the student's own program does.";

struct Object {
    source: &'static str,
    path: PathBuf,
    symbols: Symbols,
}

pub fn record(folder: &BuildFolder, selection: &Selection, grades: &[TaskGrade]) -> Vec<Recording> {
    let objects: Vec<_> =
        course::sources().filter_map(|source| compile(folder, source).ok()).collect();
    let mut failures = grades
        .iter()
        .filter(|grade| grade.function == "generator")
        .flat_map(|grade| &grade.failures);
    let generator_returns = failures.all(|failure| failure.verdict == Verdict::Wrong);
    let mut recordings = Vec::new();
    for module in selection.modules() {
        let game = Game::link(folder, module, &objects, generator_returns);
        for task in &module.teacher_tasks {
            let mut screens = Vec::new();
            let note = match &game {
                Ok(game) => game.record(task, &mut screens).err().map(|error| error.to_string()),
                Err(error) => Some(error.to_string()),
            };
            let (title, advice) = (task.title.into(), Vec::new());
            recordings.push(Recording { task: task.number, title, screens, note, advice });
        }
    }
    recordings
}

/// Warnings are let through: the teacher may want to see a game that lost its points to one.
fn compile(folder: &BuildFolder, source: &'static str) -> Result<Object> {
    let path = folder.product(source, "show.o");
    let mut gcc = folder.compiler(source);
    // From gcc 14, -w alone no longer lets an implicit declaration through.
    gcc.args(["-std=c11", "-w", "-fpermissive", "-fno-pie", "-ffunction-sections", "-o"])
        .arg(&path);
    folder.scratch.output(&mut gcc)?;
    let symbols = Symbols::read(&folder.scratch, &path, false)?;
    let mut objcopy = folder.scratch.tool("objcopy");
    for name in REPLACED.iter().filter(|name| symbols.has_function(name)) {
        objcopy.arg(format!("--add-symbol={STUDENT}{name}=.text.{name}:0,global,function"));
    }
    folder.scratch.output(objcopy.arg(&path))?;
    Ok(Object { source, path, symbols })
}

/// A student's program, linked to show one of the two games.
struct Game<'a> {
    folder: &'a BuildFolder<'a>,
    program: PathBuf,
    objects: Vec<&'a Object>,
    /// Whether every function that it calls is there.
    is_whole: bool,
    generator_returns: bool,
}

/// Where the program is started.
#[derive(Clone, Copy)]
struct Start {
    function: &'static str,
    open_curses: bool,
}

impl<'a> Game<'a> {
    fn link(
        folder: &'a BuildFolder,
        module: &Module,
        objects: &'a [Object],
        generator_returns: bool,
    ) -> Result<Self> {
        // Where two files define one name, the first wins.
        let mut objects: Vec<_> = objects.iter().collect();
        objects.sort_by_key(|object| (object.source != MAIN, object.source != module.source));
        if !objects.iter().any(|object| object.source == module.source) {
            bail!("{} is missing, or does not compile.", module.source);
        }
        let program = folder.product(module.source, "show");
        let link = |unresolved: &str| {
            let mut gcc = folder.scratch.gcc();
            gcc.arg(folder.suite.file(SHOW)).args(objects.iter().map(|object| &object.path));
            gcc.arg("-Wl,--wrap=main,--wrap=setlocale,--wrap=poll,--wrap=select,-z,muldefs");
            gcc.arg(format!("-Wl,--unresolved-symbols={unresolved}"));
            gcc.args(["-no-pie", "-lcurses", "-lm", "-o"]).arg(&program);
            folder.scratch.output(&mut gcc).is_ok()
        };
        let is_whole = link("report-all");
        ensure!(
            is_whole || link("ignore-in-object-files"),
            "The grader could not link the program."
        );
        Ok(Self { folder, program, objects, is_whole, generator_returns })
    }

    /// Tries one start after another, from the student's own `main` inwards.
    fn record(&self, task: &TeacherTask, screens: &mut Vec<Screen>) -> Result<()> {
        let mut objects = self.objects.iter();
        if !objects.any(|object| object.symbols.has_function(task.function)) {
            bail!("The grader has no function {} to run.", task.function);
        }
        let needs_setup = self.calls(|name| SETUP.contains(&name));
        for start in starts(task, needs_setup) {
            let result = self.play(task, start, screens);
            // Only in the student's whole program is a crash surely theirs.
            let is_their_program = start.function == "main" && self.is_whole;
            match result {
                Err(error)
                    if is_their_program && (task.function == "main" || !screens.is_empty()) =>
                {
                    return Err(error);
                }
                _ if screens.is_empty() => {}
                Err(_) => bail!("The grader could not show the rest."),
                Ok(()) if start.open_curses => {
                    bail!("{UNREACHED} It opened curses itself, so colours may be missing.")
                }
                Ok(()) => return Ok(()),
            }
        }
        bail!(UNREACHED)
    }

    fn play(&self, task: &TeacherTask, start: Start, screens: &mut Vec<Screen>) -> Result<()> {
        match task.function {
            "ball_sort_puzzle" => {
                // Two games, because a warning may wait for a key that the grader cannot guess.
                let refusal = self.player(task, start, screens)?.try_forbidden_move();
                self.player(task, start, screens)?.win_ball_sort().and(refusal)
            }
            "main" => self.player(task, start, screens)?.win_connect_four(),
            drawing => self.player(task, start, screens)?.watch_one_call(drawing == "game_field"),
        }
    }

    fn calls(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.objects.iter().flat_map(|object| object.symbols.needed()).any(is_wanted)
    }

    fn player<'s>(
        &'s self,
        task: &TeacherTask,
        start: Start,
        screens: &'s mut Vec<Screen>,
    ) -> Result<Player<'s>> {
        let marker = self.folder.scratch.file("started");
        fs::remove_file(&marker).ok();
        let reads_lines =
            self.calls(|name| ["scanw", "getstr", "getnstr"].iter().any(|end| name.ends_with(end)));
        let mut command = self.folder.scratch.program(&self.program);
        command.env("SHOW", task.function).env("FROM", start.function);
        command.envs(start.open_curses.then_some(("OPEN_CURSES", "1")));
        command.envs(self.generator_returns.then_some(("OWN_SYMBOLS", "1")));
        let terminal = Terminal::start(&self.folder.scratch, command)?;
        Ok(Player { terminal, marker, reads_lines, screens, last_lines: Vec::new() })
    }
}

fn starts(task: &TeacherTask, needs_setup: bool) -> Vec<Start> {
    let from = |function| Start { function, open_curses: false };
    let itself = from(task.function);
    let with_curses = Start { open_curses: true, ..itself };
    match task.function {
        "main" => vec![itself],
        "ball_sort_puzzle" if !needs_setup => vec![from("main"), itself],
        _ if !needs_setup => vec![itself],
        "game_field" => vec![from("main"), from("ball_sort_puzzle"), itself, with_curses],
        _ => vec![from("main"), itself, with_curses],
    }
}
