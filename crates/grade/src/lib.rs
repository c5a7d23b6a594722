//! The C autograder, run on students' own sources.
//!
//! `find` gathers the submissions. For each, `grader` has it built (`build`), tested (`examine`,
//! `run`, `diagnosis`) and scored (`scoring`), with every program confined (`process`). Then
//! `similarity` compares the class, `report` words the results, and `output` saves them. `cache`
//! keeps what need not be done twice.
//! A student's games are built on a `stage`, where `screens` plays them, or a person by `trying`.

mod build;
mod cache;
mod course;
mod diagnosis;
mod examine;
mod find;
mod gradebook;
mod grader;
mod identity;
mod marking;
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
mod stage;
pub mod trying;
mod unwritten;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Error;
use rayon::prelude::*;

pub use find::Deadline;
use find::{Finder, Submission};
pub use gradebook::Gradebook;
use grader::Grader;
pub use identity::{Identity, Participant};
pub use marking::{Marking, Server};
pub use outcome::{Grade, Status};
pub use policy::{Policy, Selection};
pub use process::Interrupt;
use process::Sandbox;
use report::Class;
use similarity::Originality;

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
    /// Whether to keep results in the user's cache folder, and use those that are there.
    pub cache: bool,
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

    /// Submissions that are only compared. No deadline applies to them.
    pub fn find_earlier(&self, paths: &[PathBuf], outputs: &[PathBuf]) -> Vec<Submission> {
        let (policy, own_deadlines) = (self.policy.clone(), &BTreeMap::new());
        Grading { policy, deadline: None, own_deadlines, ..*self }.find(paths, outputs)
    }

    /// Calls `warn` if nobody can be graded, and `advance` after each submission of either list.
    pub fn grade(
        self,
        submissions: &[Submission],
        earlier: &[Submission],
        warn: impl Fn(&Error),
        advance: impl Fn() + Sync,
    ) -> Class {
        let grader = Grader::new(&self);
        let all: Vec<_> = submissions.iter().chain(earlier).collect();
        let work = |(place, submission): (usize, &&Submission)| {
            let grade = (place < submissions.len()).then(|| grader.grade(submission));
            let flows = if all.len() > 1 { grader.flows(submission) } else { Vec::new() };
            advance();
            (grade, flows)
        };
        let (grades, flows): (Vec<_>, _) =
            all.par_iter().enumerate().with_max_len(1).map(work).unzip();
        if let (Some(error), Ok(())) = (grader.failure(), self.interrupt.check()) {
            warn(error);
        }
        let originality = Originality::new(submissions, earlier, flows, &self.policy.selection);
        Class::new(self.policy, grades.into_iter().flatten().collect(), originality)
    }
}
