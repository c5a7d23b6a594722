//! The C autograder, run on students' own sources.
//!
//! `find` gathers the submissions. For each, `grader` has it built (`build`), tested (`run`) and
//! scored (`scoring`, `diagnosis`), with every program confined (`process`). Then `similarity`
//! compares the class, and `report` writes the results.

mod build;
mod course;
mod diagnosis;
mod find;
mod grader;
mod outcome;
mod policy;
mod process;
pub mod report;
mod run;
mod scoring;
mod screens;
mod similarity;

use std::path::PathBuf;

use anyhow::{Error, anyhow};
use rayon::prelude::*;

use build::suite::Suite;
pub use find::Deadline;
use find::{Finder, Submission, Unavailable};
use grader::Grader;
pub use outcome::{Grade, Status};
pub use policy::{Policy, Selection};
pub use process::Interrupt;
use report::Class;

/// One run of the grader.
pub struct Grading<'a> {
    pub policy: Policy,
    pub deadline: Option<&'a Deadline>,
    /// Whether to record what each student's games draw.
    pub screens: bool,
    pub interrupt: &'a Interrupt,
}

impl Grading<'_> {
    pub fn find(&self, paths: &[PathBuf]) -> Vec<Submission> {
        let selection = &self.policy.selection;
        let finder = Finder { selection, deadline: self.deadline, interrupt: self.interrupt };
        paths.par_iter().flat_map(|path| finder.find(path)).collect()
    }

    /// Calls `warn` if nobody can be graded, and `advance` after each submission.
    pub fn grade(
        self,
        submissions: &[Submission],
        warn: impl Fn(&Error),
        advance: impl Fn() + Sync,
    ) -> Class {
        let Self { policy, screens, interrupt, .. } = self;
        let selection = &policy.selection;
        let suite = Suite::build(interrupt, screens);
        if let (Err(error), Ok(())) = (&suite, interrupt.check()) {
            warn(error);
        }
        let grade = |Submission { path, sources }: &Submission| {
            let graded = match (sources, &suite) {
                (Ok(sources), Ok(suite)) => {
                    Grader { suite, policy: &policy, screens }.grade(path, sources)
                }
                (Err(Unavailable::NotFound(reason)), _) => {
                    Ok(Grade::not_found(path, selection, reason))
                }
                (Err(Unavailable::Error(reason)), _) => Err(anyhow!("{reason}")),
                (Ok(_), Err(error)) => Err(anyhow!("{error:#}")),
            };
            advance();
            graded.unwrap_or_else(|error| Grade::error(path, selection, &error))
        };
        let grades = submissions.par_iter().with_max_len(1).map(grade).collect();
        Class::new(policy, submissions, grades)
    }
}
