//! Playing a student's games, for the tasks that the teacher marks by eye.
//!
//! c/show.c starts each part, and writes a `log` of what it does. A `player` types into a
//! `terminal`, and `drawing` and `referee` judge what comes of it, the latter by `moving` and
//! `screen`. One `take` gathers the runs of a task. That gives stills and advice, and never changes a grade.
//!
//! A recording with neither advice nor a note was run to its end, and seen to work.

mod drawing;
mod log;
mod moving;
mod player;
mod referee;
mod screen;
mod script;
mod slips;
mod take;
mod terminal;

use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use zapgames_assignment::{Module, Task};

use super::{BALL_SORT, MAIN, PUZZLE};
use crate::Record;
use crate::build::BuildFolder;
use crate::build::suite::Suite;
use crate::outcome::{Advice, Recording, TaskGrade};
use crate::policy::Selection;
use crate::ps4::stage::{CURSES, OPENS_CURSES, Stage, ours};
use crate::unwritten::{has_parameters, is_stub};
use take::{Start, Take, is_same_fault};

/// show.c takes the place of these, and calls the student's by their longer names.
const REPLACED: [&str; 10] = [
    "generator",
    "down_possible",
    "check",
    "game_field",
    PUZZLE,
    "initialize_board",
    "print_board",
    "is_valid_move",
    "drop_piece",
    "check_win",
];
/// The linker sends the student's calls of these to waiting.c.
const WRAPPED: &str = "time clock poll select wgetch getchar read ioctl";
const DRAWINGS: [&str; 2] = ["game_field", "print_board"];
const UNREACHED: &str = "The grader could not show this as the student's own program does.";

pub fn prepare<'a>(folder: &'a BuildFolder, selection: &'a Selection) -> Record<'a> {
    let program = Program::build(folder);
    Box::new(move |grades| record(program.map(|program| Program { grades, ..program }), selection))
}

fn record(program: Result<Program>, selection: &Selection) -> Vec<Recording> {
    let take = |module, task| match &program {
        Ok(program) => program.record(module, task).map_err(|error| error.to_string()),
        Err(error) => Err(error.to_string()),
    };
    let tasks_of = |module: &'static Module| module.teacher_tasks().map(move |task| (module, task));
    let tasks = Vec::from_iter(selection.modules().flat_map(tasks_of));
    let play = |(module, task)| (module, task, take(module, task));
    let takes: Vec<_> = tasks.into_par_iter().map(play).collect();

    let mut recordings: Vec<Recording> = Vec::new();
    for (module, task, take) in takes {
        let Take { stills, mut advice, mut note, .. } = take.unwrap_or_else(Take::unchecked);
        // A game repeats the faults of the function that draws it.
        for earlier in &recordings {
            let is_old =
                |new: &mut Advice| earlier.advice.iter().any(|old| is_same_fault(old, new));
            if advice.extract_if(.., is_old).count() > 0 {
                note = Some(take::runs_into(earlier.task, &earlier.title));
            }
        }
        let is_written = !program.as_ref().is_ok_and(|it| it.is_unwritten(module, task));
        let (task, title) = (task.number, task.title.clone());
        recordings.push(Recording { task, title, is_written, stills, note, advice });
    }
    recordings
}

/// The object of c/show.c, which is the same for every student.
fn show(suite: &Suite) -> Result<Vec<u8>> {
    static OBJECT: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    let mut object = OBJECT.lock().unwrap_or_else(PoisonError::into_inner);
    if object.is_empty() {
        *object = ours::compile(suite, "show.c", &[])?;
    }
    Ok(object.clone())
}

/// A student's program, linked to show its games.
struct Program<'a> {
    stage: Stage<'a>,
    /// Empty until it is played.
    grades: &'a [TaskGrade],
    /// Whether every function that it calls is there.
    is_whole: bool,
}

impl<'a> Program<'a> {
    fn build(folder: &'a BuildFolder) -> Result<Self> {
        let (stage, show) = rayon::join(|| Stage::compile(folder), || show(folder.suite));
        let (stage, show) = (stage?, show?);
        stage.make_way(&REPLACED)?;
        let wrapped = WRAPPED.split(' ').chain(slips::WRAPPED.split(' '));
        let is_own = |name| stage.objects.iter().any(|object| object.symbols.is_public(name));
        let wrapped = wrapped.filter(|&name| !is_own(name));
        let wraps: String = wrapped.map(|name| format!(",--wrap={name}")).collect();
        let link = |unresolved| {
            stage.link(&show, &[&format!("-Wl,--unresolved-symbols={unresolved}{wraps}")])
        };
        let is_whole = link("report-all")?.is_ok();
        ensure!(is_whole || link("ignore-all")?.is_ok(), "The grader could not link the program.");
        Ok(Self { stage, grades: &[], is_whole })
    }

    fn is_unwritten(&self, module: &Module, task: &Task) -> bool {
        if task.name != "main" {
            return self.lacks(&module.source, &task.name);
        }
        let is_starter = is_stub(self.stage.folder, MAIN, "connect_four");
        let has_module = self.stage.folder.sources.has(&module.source);
        !has_module || self.misses(MAIN, "main") || is_starter && self.main_ignores(module)
    }

    /// Of a file that does not compile, nobody knows.
    fn misses(&self, source: &str, function: &str) -> bool {
        let is_refused = self.stage.refused.iter().any(|(refused, _)| *refused == source);
        !self.stage.defines(function) && !is_refused
    }

    fn lacks(&self, source: &str, function: &str) -> bool {
        self.misses(source, function) || is_stub(self.stage.folder, source, function)
    }

    /// A game cannot be right before its parts are written.
    fn missing_part<'m>(&self, module: &'m Module, task: &Task) -> Option<&'m str> {
        let mut parts = module.functions().filter(|_| !DRAWINGS.contains(&&*task.name));
        parts.find(|part| self.lacks(&module.source, part))
    }

    /// Whether no other file calls anything in the module, or has included it.
    fn main_ignores(&self, module: &Module) -> bool {
        let (Some(own), Some(main)) = (self.stage.object(&module.source), self.stage.object(MAIN))
        else {
            return false;
        };
        let offered: Vec<_> = own.symbols.public().collect();
        let has_included = module.functions().any(|function| main.symbols.has_function(function));
        main.symbols.has_function("main") && !has_included && !self.calls(&offered)
    }

    fn calls(&self, names: &[&str]) -> bool {
        self.stage.objects.iter().any(|object| object.needs_any(names))
    }

    /// Whether a part may count on something that `main` does first.
    fn needs_setup(&self) -> bool {
        self.calls(&[&CURSES[..], &OPENS_CURSES, &["setlocale"]].concat())
    }

    fn puzzle_has_parameters(&self) -> bool {
        has_parameters(self.stage.folder.sources, BALL_SORT, PUZZLE)
    }

    /// Tries one start after another, from the student's own `main` inwards.
    fn record(&self, module: &Module, task: &'static Task) -> Result<Take> {
        let source = &*module.source;
        ensure!(self.stage.folder.sources.has(source), "{source} is missing.");
        ensure!(self.stage.object(source).is_some(), "{source} does not compile.");
        ensure!(!self.is_unwritten(module, task), "It is missing, or still as the starter has it.");
        ensure!(self.stage.defines(&task.name), "{MAIN} does not compile.");
        let mut take = Take::unchecked(UNREACHED.into());
        for start in self.starts(module, task) {
            take = Take::run(self, module, task, start)?;
            if take.is_reached {
                break;
            }
        }
        let before = self.seen_in_source(module, task);
        if !take.is_reached && !before.is_empty() {
            take.note = None;
        }
        take.advice.splice(..0, before.into_iter().map(Advice::new));
        Ok(take)
    }

    /// What is wrong with a game before it is played.
    fn seen_in_source(&self, module: &Module, task: &Task) -> Vec<String> {
        let mut mistakes = Vec::new();
        if !DRAWINGS.contains(&&*task.name) && self.main_ignores(module) {
            let source = &module.source;
            mistakes.push(format!("main never starts this game: it calls nothing in {source}."));
        }
        if task.name == PUZZLE && self.puzzle_has_parameters() {
            mistakes.push(format!(
                "{PUZZLE} has parameters, and the assignment gives it none, so only your own main \
                 can start it. Make its field inside the function."
            ));
        }
        mistakes
    }

    fn starts(&self, module: &Module, task: &'static Task) -> Vec<Start> {
        let from = |function| Start { function, opens_curses: false };
        let itself = from(&task.name);
        let with_curses = Start { opens_curses: true, ..itself };
        let mut starts = match &*task.name {
            "main" => vec![itself],
            PUZZLE if !self.needs_setup() => vec![from("main"), itself],
            _ if !self.needs_setup() => vec![itself],
            "game_field" => vec![from("main"), from(PUZZLE), itself, with_curses],
            _ => vec![from("main"), itself, with_curses],
        };
        starts.retain(|start| match start.function {
            "main" => !self.main_ignores(module),
            PUZZLE => !self.puzzle_has_parameters(),
            _ => true,
        });
        starts
    }
}
