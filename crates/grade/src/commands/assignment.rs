//! `zapgames assignment`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use zapgames_assignment::{Assignment, Folder, MANIFEST, REFERENCE, STARTER};

use super::{GRADER_FAILED, bad_usage, complain};
use crate::build::suite::Suite;
use crate::grader::{Grader, Keep};
use crate::mistakes::{self, is_unbuilt, solution};
use crate::outcome::Grade;
use crate::process::Sandbox;
use crate::report::plain;
use crate::{Grading, Interrupt, Policy, Selection};

/// Write an assignment's folder, or check one
#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a small, whole assignment to start from
    New {
        /// The folder for it, which must not hold an assignment yet
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Write this built-in assignment
        #[arg(long, value_name = "NAME", default_value = "example")]
        from: String,
    },
    /// Show that the reference gets everything, the starter nothing, and each wrong solution less
    ///
    /// The exit status is 1 if the folder has a mistake.
    Check {
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
        /// Check although this system cannot keep the code from your files
        #[arg(long)]
        trust: bool,
    },
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::New { folder, from } => write(&folder, &from),
            Self::Check { folder, trust } => {
                let assignment = Assignment::read(&folder)?;
                Interrupt::deferred(|interrupt| check(assignment, trust, interrupt))?
            }
        }
    }
}

fn write(folder: &Path, name: &str) -> Result<ExitCode> {
    let names = Folder::embedded_names().join(" or ");
    let unknown = || bad_usage(format!("--from: found {name:?}, expected {names}"));
    let files = Folder::embedded(name).ok_or_else(unknown)?;
    ensure!(!folder.join(MANIFEST).exists(), "{} has an assignment already", folder.display());
    let report = files.write_missing(folder)?;
    writeln!(
        io::stdout(),
        "{report}\nEdit {MANIFEST}, and try it with `zapgames assignment check`."
    )?;
    Ok(ExitCode::SUCCESS)
}

fn check(assignment: &'static Assignment, trust: bool, interrupt: &Interrupt) -> Result<ExitCode> {
    if let Err(error) = Suite::uncompiled(assignment, Sandbox::system(trust), interrupt, None) {
        complain(error);
        return Ok(GRADER_FAILED.into());
    }
    let policy = Policy::new(Selection::all(assignment), None, false)?;
    let grading = Grading {
        policy,
        deadline: None,
        own_deadlines: &Default::default(),
        recorder: None,
        trust,
        cache: false,
        interrupt,
    };
    let grader = Grader::new(&grading, None);
    let selection = &grading.policy.selection;
    let mut mistakes = mistakes::in_cases(grader.suite()?);
    if selection.tasks().next().is_some() && !mistakes::has_reference(assignment) {
        mistakes.push(mistakes::at(
            assignment,
            REFERENCE,
            "there is no solution to try the cases on",
        ));
    }

    if let Some(folder) = &assignment.folder
        && assignment.sources_folder(STARTER) == Path::new(STARTER)
    {
        let sentence = format!("students hand in a folder {folder}, so put the sources in one");
        mistakes.push(mistakes::at(assignment, STARTER, &sentence));
    }

    if mistakes.is_empty() {
        let reference = Path::new(REFERENCE);
        let mut solutions =
            vec![solution(selection, &[reference]), solution(selection, &[STARTER.as_ref()])];
        let wrong = mistakes::wrong_solutions(assignment);
        solutions.extend(wrong.iter().map(|folder| solution(selection, &[reference, folder])));
        let grades: Vec<_> =
            solutions.par_iter().map(|each| grader.grade(each, Keep::default())).collect();
        interrupt.check()?;
        write!(io::stdout(), "{}", table(&grades))?;
        mistakes = mistakes::in_reference(assignment, &grades[0]);
        mistakes.extend(in_starter(assignment, &grades[1]));
        mistakes.extend(grades[2..].iter().flat_map(|grade| in_wrong(assignment, grade)));
    }
    ensure!(mistakes.is_empty(), "the assignment has a mistake\n{}", mistakes.join("\n"));
    writeln!(io::stdout(), "The assignment is in order.")?;
    Ok(ExitCode::SUCCESS)
}

fn table(grades: &[Grade]) -> String {
    let width = grades.iter().map(|grade| grade.path.chars().count()).max().unwrap_or(0);
    let line = |grade: &Grade| {
        let points = format!("{} of {}", grade.points.unwrap_or(0.0), grade.max_points);
        let failed = grade.tasks.iter().find(|task| !task.failures.is_empty());
        let why = failed.map(|task| {
            format!("{}: {}", task.function, task.reason.as_deref().unwrap_or_default())
        });
        let line = format!("{:width$}  {points:11} {}", grade.path, why.unwrap_or_default());
        plain(line.trim_end()) + "\n"
    };
    grades.iter().map(line).collect()
}

fn in_starter(assignment: &Assignment, starter: &Grade) -> Vec<String> {
    if is_unbuilt(starter) {
        return mistakes::problems(starter);
    }
    let earning = starter.tasks.iter().filter(|task| task.points > 0.0);
    let mistake = |number| {
        let task = assignment.task(number)?;
        let sentence =
            format!("the starter gets points for {}; add a case that it fails", task.name);
        Some(mistakes::at_line(assignment, task.line, &sentence))
    };
    earning.filter_map(|task| mistake(task.task)).collect()
}

/// One that does not compile loses its points, but shows nothing of the cases.
fn in_wrong(assignment: &Assignment, wrong: &Grade) -> Vec<String> {
    if is_unbuilt(wrong) {
        return mistakes::problems(wrong);
    }
    let sentence = "it gets all the points; add a case that it fails";
    Vec::from_iter(wrong.passed().then(|| mistakes::at(assignment, &wrong.path, sentence)))
}
