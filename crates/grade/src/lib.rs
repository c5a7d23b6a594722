//! The C autograder, run on students' own sources.
//!
//! `find` gathers the submissions. For each, `grader` has it built (`build`), tested (`examine`,
//! `run`, `diagnosis`) and scored (`scoring`), with every program confined (`process`). Then
//! `similarity` compares the class, `report` words the results, and `output` saves them.

mod build;
mod course;
mod diagnosis;
mod examine;
mod find;
mod gradebook;
mod grader;
mod identity;
pub mod marks;
mod outcome;
pub mod output;
mod policy;
mod process;
pub mod report;
mod run;
mod scoring;
mod screens;
mod similarity;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Error, anyhow};
use rayon::prelude::*;

use build::suite::Suite;
pub use find::Deadline;
use find::{Finder, Submission, Unavailable};
pub use gradebook::Gradebook;
use grader::Grader;
pub use identity::{Identity, Participant};
pub use outcome::{Grade, Status};
pub use policy::{Policy, Selection};
pub use process::Interrupt;
use process::Sandbox;
use report::Class;

/// One run of the grader.
pub struct Grading<'a> {
    pub policy: Policy,
    pub deadline: Option<&'a Deadline>,
    /// Those that single students have in place of it.
    pub own_deadlines: &'a BTreeMap<String, Deadline>,
    /// Whether to record what each student's games draw.
    pub screens: bool,
    /// Whether to grade even where the kernel cannot confine the code.
    pub trust: bool,
    pub interrupt: &'a Interrupt,
}

impl Grading<'_> {
    /// The submissions in `paths`. The run's own `outputs` are none, wherever they lie.
    pub fn find(&self, paths: &[PathBuf], outputs: &[PathBuf]) -> Vec<Submission> {
        let Self { deadline, own_deadlines, interrupt, .. } = *self;
        let selection = &self.policy.selection;
        let sandbox = &Sandbox::system(self.trust);
        Finder { selection, deadline, own_deadlines, outputs, sandbox, interrupt }.find(paths)
    }

    /// Calls `warn` if nobody can be graded, and `advance` after each submission.
    pub fn grade(
        self,
        submissions: &[Submission],
        warn: impl Fn(&Error),
        advance: impl Fn() + Sync,
    ) -> Class {
        let Self { policy, screens, trust, interrupt, .. } = self;
        let selection = &policy.selection;
        let suite = Suite::build(Sandbox::system(trust), interrupt, screens);
        if let (Err(error), Ok(())) = (&suite, interrupt.check()) {
            warn(error);
        }
        let grade = |Submission { who, sources }: &Submission| {
            let graded = match (sources, &suite) {
                (Ok(sources), Ok(suite)) => {
                    Grader { suite, policy: &policy, screens }.grade(who, sources)
                }
                (Err(Unavailable::NotFound(reason)), _) => {
                    Ok(Grade::not_found(who, selection, reason))
                }
                (Err(Unavailable::Error(reason)), _) => Err(anyhow!("{reason}")),
                (Ok(_), Err(error)) => Err(anyhow!("{error:#}")),
            };
            advance();
            graded.unwrap_or_else(|error| Grade::error(who, selection, &error))
        };
        let grades = submissions.par_iter().with_max_len(1).map(grade).collect();
        Class::new(policy, submissions, grades)
    }
}
