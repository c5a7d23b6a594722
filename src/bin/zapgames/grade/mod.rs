//! `zapgames grade`: the C autograder, run on students' own sources.

mod course;
mod diagnosis;
mod layout;
mod marking;
mod outcome;
mod process;
mod report;
mod sanitizer;
mod suite;
mod workshop;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use outcome::Grade;
use process::Interrupt;
use suite::Suite;

/// Grade students' own Ball Sort and Connect Four sources
///
/// Compiles ballsortpuzzle.c and c4.c with the course's flags, tests the eight functions that the
/// course grades automatically, and shows the smallest board on which each one fails. It needs gcc
/// and curses. The exit status is 0 if every folder gets all 6 points.
///
/// The grade is unofficial. This is no security sandbox: the code runs with your rights.
#[derive(clap::Args)]
pub struct Args {
    /// A ps4 folder, or a repository that holds one
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Print JSON: a list with an object a folder
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let grades = match Interrupt::deferred(|interrupt| grade_all(&self.folders, interrupt)) {
            Ok(grades) => grades,
            Err(error) => {
                crate::complain(error);
                return Ok(ExitCode::from(crate::GRADER_FAILED));
            }
        };
        // Neither report is lost when the other cannot be written.
        let saved = self.junit.map(|file| {
            fs::write(&file, report::junit(&grades))
                .with_context(|| format!("cannot write {}", file.display()))
        });
        let text = if self.json { report::json(&grades)? } else { report::text(&grades) };
        let printed = io::stdout().write_all(text.as_bytes());
        saved.transpose()?;
        printed?;
        Ok(if grades.iter().all(Grade::passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn grade_all(folders: &[PathBuf], interrupt: &Interrupt) -> Result<Vec<Grade>> {
    let style = ProgressStyle::with_template("Grading {bar:30} {pos} of {len}, {elapsed}")?;
    let progress = ProgressBar::new(folders.len() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    progress.tick();
    let suite = Suite::build(interrupt)?;
    let grade =
        |folder: &PathBuf| marking::grade(&suite, interrupt, folder).inspect(|_| progress.inc(1));
    folders.par_iter().with_max_len(1).map(grade).collect()
}
