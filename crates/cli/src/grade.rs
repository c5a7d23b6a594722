//! `zapgames grade`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use zapgames_grade::output::{self, Format, Output};
use zapgames_grade::report::{self, Class};
use zapgames_grade::{Deadline, Grade, Grading, Interrupt, Policy, Selection, Status};

use crate::{GRADER_FAILED, complain};

const BAD_USAGE: u8 = 2;

/// Grade students' own Ball Sort and Connect Four sources
///
/// Compiles ballsortpuzzle.c and c4.c with the course's flags, tests the eight functions that the
/// course grades automatically, and shows a small board on which each one fails. It needs gcc and
/// curses. The grade is unofficial.
///
/// The exit status is 0 if every submission gets all its points, 1 if not, and 3 if the grader
/// itself could not do its work.
#[derive(clap::Args)]
pub struct Args {
    /// A submission, an archive of one, or a folder with a whole class of either
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Grade only these tasks: numbers such as 1,2,3, or ballsort, or c4
    #[arg(long, value_name = "LIST")]
    tasks: Option<Selection>,
    /// Forgive memory errors with right results, columns off the board, a missing warning, and
    /// wrong deals up to 5%
    #[arg(long)]
    lenient: bool,
    /// Grade each git repository's newest commit up to this date, such as 2023-11-30
    #[arg(long, value_name = "DATE")]
    at: Option<Deadline>,
    /// Grade although this system cannot keep the code from your files. For your own code
    #[arg(long)]
    trust: bool,
    /// Print JSON: a list with an object for each submission
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write a spreadsheet, with a row for each submission
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also write a text report for each student into this folder
    #[arg(long, value_name = "DIR")]
    reports: Option<PathBuf>,
    /// Also write one web page for the class, with what each student's games draw
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        if let Err(error) = output::check(&self.outputs(), &self.paths) {
            complain(&error);
            return Ok(ExitCode::from(BAD_USAGE));
        }
        let class = Interrupt::deferred(|interrupt| self.grade_class(interrupt))?;
        // No report is lost when another cannot be written.
        let failures: Vec<_> = self.write(&class).into_iter().filter_map(Result::err).collect();
        failures.iter().for_each(complain);
        Ok(if !failures.is_empty() || class.count(Status::Error) > 0 {
            ExitCode::from(GRADER_FAILED)
        } else if class.grades.iter().all(Grade::passed) {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }

    fn grade_class(&self, interrupt: &Interrupt) -> Class {
        let policy =
            Policy { selection: self.tasks.clone().unwrap_or_default(), lenient: self.lenient };
        let grading = Grading {
            policy,
            deadline: self.at.as_ref(),
            screens: self.html.is_some(),
            trust: self.trust,
            interrupt,
        };
        let outputs: Vec<_> = self.outputs().into_iter().map(|output| output.path).collect();
        let submissions = grading.find(&self.paths, &outputs);
        let progress = progress_bar(submissions.len());
        let warn = |error: &anyhow::Error| progress.suspend(|| complain(error));
        grading.grade(&submissions, warn, || progress.inc(1))
    }

    fn outputs(&self) -> Vec<Output> {
        let named = [
            (Format::Junit, &self.junit),
            (Format::Csv, &self.csv),
            (Format::Html, &self.html),
            (Format::Reports, &self.reports),
        ];
        named
            .into_iter()
            .filter_map(|(format, path)| Some(Output { format, path: path.clone()? }))
            .collect()
    }

    fn write(&self, class: &Class) -> Vec<Result<()>> {
        let mut results = Vec::new();
        for Output { format, path } in self.outputs() {
            if class.count(Status::Graded) == 0 && path.exists() {
                complain(format!("nothing was graded, so {} stays as it was", path.display()));
                continue;
            }
            match format {
                Format::Junit => results.push(output::save(&path, report::junit(class))),
                Format::Csv => {
                    results.push(report::csv(class).and_then(|csv| output::save(&path, csv)))
                }
                Format::Html => results.push(output::save(&path, report::html(class))),
                Format::Reports => {
                    results.extend(output::save_reports(&path, report::for_each_student(class)))
                }
            }
        }
        let text = if self.json { report::json(&class.grades) } else { Ok(report::text(class)) };
        results.push(text.and_then(|text| print(&text)));
        results
    }
}

/// A closed pipe is no error, and must not hide a failing grade either.
fn print(text: &str) -> Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        printed => printed.context("cannot print the report"),
    }
}

fn progress_bar(submissions: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("Grading {bar:30} {pos} of {len}, {elapsed}");
    let progress = ProgressBar::new(submissions as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    progress.tick();
    progress
}
