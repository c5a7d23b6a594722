//! `zapgames grade --watch`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::Interrupt;
use crate::report::{self, Class};
use anyhow::Result;
use console::{Term, style};
use zapgames_assignment::Assignment;

/// The files are looked at, because WSL is told of no change on a Windows disk.
const SHORTEST_PAUSE: Duration = Duration::from_millis(15);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
/// A pause is this many times as long as a look, so that waiting takes little of the processor.
const IDLENESS: u32 = 50;
const CODE: [&str; 2] = ["c", "h"];

/// When each source was saved, and its length.
type Saved = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

/// Calls `grade` at once, and whenever a source in `paths` is saved, until Ctrl-C.
pub fn watch(
    assignment: &Assignment,
    paths: &[PathBuf],
    grade: impl Fn(&Interrupt) -> Result<ExitCode>,
) -> Result<ExitCode> {
    Interrupt::deferred(|interrupt| {
        repeat(|| saved(assignment, paths), interrupt, || grade(interrupt))
    })?
}

/// The report that leaves a terminal room for the line below it, and for the cursor.
pub fn text(class: &Class) -> String {
    match Term::stdout().size_checked() {
        Some((rows, columns)) => {
            report::fitted(class, usize::from(rows).saturating_sub(2), columns.into())
        }
        None => report::text(class),
    }
}

fn repeat(
    saved: impl Fn() -> Saved,
    interrupt: &Interrupt,
    grade: impl Fn() -> Result<ExitCode>,
) -> Result<ExitCode> {
    let mut graded = None;
    let mut seen = saved();
    loop {
        let start = Instant::now();
        let now = saved();
        let pause = (start.elapsed() * IDLENESS).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        // An editor may save in several steps, so the files must have come to rest.
        if now == seen && graded.as_ref() != Some(&now) {
            if Term::stdout().is_term() {
                Term::stdout().clear_screen()?;
            }
            grade()?;
            let waiting = style("Save a source to grade again. Ctrl-C ends this.").for_stderr();
            Term::stderr().write_line(&waiting.dim().to_string())?;
            graded = Some(now.clone());
        }
        seen = now;
        thread::sleep(pause);
        interrupt.check()?;
    }
}

fn saved(assignment: &Assignment, paths: &[PathBuf]) -> Saved {
    let pictures = assignment.tasks().into_iter().filter_map(|task| task.picture.as_deref());
    let others: Vec<_> = pictures.chain(assignment.group_file.as_deref()).collect();
    let mut saved = Saved::new();
    for path in paths {
        note(path, &others, &mut saved);
        // It stands beside the folder of the sources.
        if let Some(file) = &assignment.group_file {
            note(&path.join("..").join(file), &others, &mut saved);
        }
    }
    saved
}

/// Notes the code in and below `path`, and the files with the names of `others`.
fn note(path: &Path, others: &[&str], saved: &mut Saved) {
    if let Ok(file) = path.metadata()
        && file.is_file()
    {
        saved.insert(path.into(), (file.modified().ok(), file.len()));
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), entry.path());
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        let is_source = CODE.iter().any(|ending| path.extension() == Some(ending.as_ref()));
        // A link is not followed into a folder, which could be one above it.
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if !is_hidden
            && (is_folder
                || (is_source || others.iter().any(|other| name == *other)) && path.is_file())
        {
            note(&path, others, saved);
        }
    }
}
