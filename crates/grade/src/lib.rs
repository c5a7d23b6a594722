//! The C autograder, run on students' own sources.
//!
//! `find` gathers the submissions. For each, `grader` has it built (`build`), tested (`examine`,
//! `run`, `diagnosis`) and scored (`scoring`), with every program confined (`process`). Then
//! `similarity` compares the class, `report` words the results, and `output` saves them. `cache`
//! keeps what need not be done twice.

mod blame;
mod build;
mod cache;
mod code;
pub mod commands;
mod diagnosis;
mod examine;
mod find;
mod forbidden;
mod gradebook;
mod grader;
mod identity;
mod marks;
mod mistakes;
mod outcome;
mod output;
mod policy;
mod process;
mod ps4;
mod report;
mod roster;
mod run;
mod scoring;
mod server;
mod similarity;
mod unwritten;
mod words;
mod written;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Error;
use rayon::prelude::*;

use find::Deadline;
use find::{Finder, Found, Submission};
use gradebook::Gradebook;
use grader::{Grader, Keep};
use outcome::{Grade, Recording, Status, TaskGrade};
pub use policy::{Policy, Selection};
pub use process::Interrupt;
use process::Sandbox;
use report::Class;
use roster::Roster;
use similarity::Originality;

/// Builds a submission's programs, which can be done while it is tested.
pub type Recorder = for<'a> fn(&'a build::BuildFolder, &'a Selection) -> Record<'a>;
/// Plays them, and tells what they showed for the tasks that are marked by eye.
pub type Record<'a> = Box<dyn FnOnce(&[TaskGrade]) -> Vec<Recording> + Send + 'a>;

/// One run of the grader.
pub struct Grading<'a> {
    pub policy: Policy,
    pub deadline: Option<&'a Deadline>,
    /// Those that single students have in place of it.
    pub own_deadlines: &'a BTreeMap<String, Deadline>,
    /// None where nothing is to be recorded.
    pub recorder: Option<Recorder>,
    /// Whether to grade even where the kernel cannot confine the code.
    pub trust: bool,
    /// Whether to keep each submission's results in the user's cache folder.
    pub cache: bool,
    pub interrupt: &'a Interrupt,
}

impl Grading<'_> {
    /// The submissions in `paths`. The run's own `outputs` are none, wherever they lie.
    fn find(&self, paths: &[PathBuf], outputs: &[PathBuf], roster: Option<&Roster>) -> Found {
        let Self { deadline, own_deadlines, interrupt, .. } = *self;
        let selection = &self.policy.selection;
        let sandbox = &Sandbox::system(self.trust);
        Finder { selection, deadline, own_deadlines, outputs, sandbox, interrupt }
            .find_class(paths, roster)
    }

    /// Submissions that are only compared. No deadline applies to them.
    pub fn find_earlier(&self, paths: &[PathBuf], outputs: &[PathBuf]) -> Vec<Submission> {
        let (policy, own_deadlines) = (self.policy.clone(), &BTreeMap::new());
        Grading { policy, deadline: None, own_deadlines, ..*self }
            .find(paths, outputs, None)
            .submissions
    }

    /// Calls `warn` if nobody can be graded, and `advance` after each of `submissions`.
    pub fn grade(
        self,
        submissions: &[Submission],
        earlier: &[Submission],
        warn: impl Fn(&Error),
        advance: impl Fn() + Sync,
    ) -> Class {
        let owner = match submissions {
            [Submission { who, sources: Ok(sources) }] => sources.home_in(who.path.as_ref()),
            _ => None,
        };
        let keep = Keep { results: self.cache, steps: owner.is_some() };
        let grader = Grader::new(&self, owner.as_deref()).with_assignment_checked();
        let work = |submission| {
            let grade = grader.grade(submission, keep);
            advance();
            grade
        };
        let grade_all = || largest_first(submissions, work);
        let compare = || Originality::new(submissions, earlier, &self.policy.selection);
        let (grades, originality) = rayon::join(grade_all, compare);
        if let (Some(error), Ok(())) = (grader.failure(), self.interrupt.check()) {
            warn(error);
        }
        drop(grader);
        Class::new(self.policy, grades, originality)
    }
}

/// With the small ones last, no core waits long for another at the end. The grades keep their order.
fn largest_first<'a>(
    submissions: &'a [Submission],
    grade: impl Fn(&'a Submission) -> Grade + Sync,
) -> Vec<Grade> {
    let mut queue = Vec::from_iter(submissions.iter().enumerate());
    queue.sort_by_key(|(_, submission)| Reverse(submission.size()));
    let graded = queue.into_iter().par_bridge().map(|(place, each)| (place, grade(each)));
    graded.collect::<BTreeMap<_, _>>().into_values().collect()
}
