//! Recording what a student's program draws, for the tasks that the teacher marks by eye.
//!
//! c/show.c starts each part and deals a field that three moves win. `player` types the moves
//! into a `terminal`. Nothing here changes a grade.

mod player;
mod terminal;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, anyhow, bail};

use super::build::suite::{SHOW, STUDENT};
use super::build::{BuildFolder, Symbols};
use super::course::{self, MAIN, Module, TeacherTask};
use super::outcome::{Recording, Screen, TaskGrade, Verdict};
use super::policy::Selection;
use player::Player;
use terminal::Terminal;

/// show.c takes the place of these, and calls the student's by their longer names.
const REPLACED: [&str; 3] = ["generator", "ball_sort_puzzle", "initialize_board"];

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
            recordings.push(Recording { task: task.number, title: task.title, screens, note });
        }
    }
    recordings
}

/// Warnings are let through: the teacher may want to see a game that lost its points to one.
fn compile(folder: &BuildFolder, source: &'static str) -> Result<Object> {
    let path = folder.product(source, "show.o");
    let mut gcc = folder.compiler(source);
    gcc.args(["-std=c11", "-w", "-fno-pie", "-ffunction-sections", "-o"]).arg(&path);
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
    generator_returns: bool,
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
        let mut gcc = folder.scratch.gcc();
        gcc.arg(folder.suite.file(SHOW)).args(objects.iter().map(|object| &object.path));
        gcc.args([
            "-no-pie",
            "-Wl,--wrap=main,-z,muldefs,--unresolved-symbols=ignore-in-object-files",
        ]);
        gcc.args(["-lcurses", "-lm", "-o"]).arg(&program);
        folder.scratch.output(&mut gcc).map_err(|_| anyhow!("The program could not be linked."))?;
        Ok(Self { folder, program, objects, generator_returns })
    }

    fn record(&self, task: &TeacherTask, screens: &mut Vec<Screen>) -> Result<()> {
        if !self.objects.iter().any(|object| object.symbols.has_function(task.function)) {
            bail!("There is no function {}.", task.function);
        }
        match task.function {
            "ball_sort_puzzle" => {
                // Two games, because a warning may wait for a key that the grader cannot guess.
                let refusal = self.player(task, screens)?.try_forbidden_move();
                self.player(task, screens)?.win_ball_sort().and(refusal)
            }
            "main" => self.player(task, screens)?.win_connect_four(),
            _ => self.draw_once(task, screens),
        }
    }

    /// A function that draws with curses shows nothing until its caller has opened the screen.
    fn draw_once(&self, task: &TeacherTask, screens: &mut Vec<Screen>) -> Result<()> {
        for open_curses in [false, true] {
            let mut command = self.command(task);
            command.envs(open_curses.then_some(("OPEN_CURSES", "1")));
            let mut terminal = Terminal::start(&self.folder.scratch, command)?;
            let lines = terminal.lines();
            if !lines.is_empty() && (open_curses || terminal.check_crash().is_ok()) {
                screens.push(Screen { caption: "One call", lines });
                return terminal.check_crash();
            }
            if open_curses {
                terminal.check_crash()?;
            }
        }
        bail!("It drew nothing.")
    }

    fn player<'s>(
        &'s self,
        task: &TeacherTask,
        screens: &'s mut Vec<Screen>,
    ) -> Result<Player<'s>> {
        let marker = self.folder.scratch.file("started");
        fs::remove_file(&marker).ok();
        let mut needed = self.objects.iter().flat_map(|object| object.symbols.needed());
        let reads_lines =
            needed.any(|name| ["scanw", "getstr", "getnstr"].iter().any(|end| name.ends_with(end)));
        let terminal = Terminal::start(&self.folder.scratch, self.command(task))?;
        Ok(Player { terminal, marker, reads_lines, screens, last_lines: Vec::new() })
    }

    fn command(&self, task: &TeacherTask) -> Command {
        let mut command = self.folder.scratch.program(&self.program);
        command.env("SHOW", task.function);
        command.envs(self.generator_returns.then_some(("OWN_SYMBOLS", "1")));
        command
    }
}
