//! From one submission to its grade.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Error, Result, anyhow};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use zapgames_assignment::Module;

use super::build::BuildFolder;
use super::build::course_build::CourseBuild;
use super::build::suite::Suite;
use super::cache::Entry;
use super::find::{Sources, Submission, Unavailable};
use super::outcome::{Confinement, Grade, Problem, Recording, Status, TaskGrade};
use super::process::Sandbox;
use super::{Grading, Selection, examine, mistakes};

pub struct Grader<'a> {
    grading: &'a Grading<'a>,
    /// The folder of the only submission, whose steps are kept for its next save.
    owner: Option<&'a Path>,
    /// Built when there is something to grade.
    suite: OnceLock<Result<Suite>>,
}

/// What of a submission's grading is kept in the cache.
#[derive(Clone, Copy, Default)]
pub struct Keep {
    /// For any submission with the same sources.
    pub results: bool,
    /// The objects and each module's results, for the owner.
    pub steps: bool,
}

/// The part of a grade that takes long, and depends only on the sources and the options.
#[derive(Serialize, Deserialize)]
struct Results {
    tasks: Vec<TaskGrade>,
    problems: Vec<Problem>,
    recordings: Vec<Recording>,
    confinement: Confinement,
}

impl<'a> Grader<'a> {
    pub fn new(grading: &'a Grading, owner: Option<&'a Path>) -> Self {
        Self { grading, owner, suite: OnceLock::new() }
    }

    /// After a mistake in the assignment's folder, every grade is an error that names it.
    pub fn with_assignment_checked(mut self) -> Self {
        let selection = &self.grading.policy.selection;
        if selection.assignment.files.path.is_some()
            && let Err(mistake) = mistakes::refuse_any(&self, selection)
        {
            self.suite = Err(mistake).into();
        }
        self
    }

    /// Why nobody could be graded.
    pub fn failure(&self) -> Option<&Error> {
        self.suite.get()?.as_ref().err()
    }

    pub fn grade(&self, Submission { who, sources }: &Submission, keep: Keep) -> Grade {
        let policy = &self.grading.policy;
        let selection = &policy.selection;
        let sources = match sources {
            Ok(sources) => sources,
            Err(Unavailable::NotFound(reason)) => return Grade::not_found(who, selection, reason),
            Err(Unavailable::Error(reason)) => {
                return Grade::error(who, selection, &anyhow!("{reason}"));
            }
        };
        let results = match self.results(sources, keep) {
            Ok(results) => results,
            Err(error) => return Grade::error(who, selection, &error),
        };

        let mut grade = Grade::new(who, Status::Graded, selection);
        grade.set_tasks(results.tasks);
        grade.charge(&policy.costs);
        for problem in results.problems.iter().chain(&sources.problems) {
            // A variable in a header turns up in each file that includes it.
            if !grade.problems.contains(problem) {
                grade.problems.push(problem.clone());
            }
        }
        grade.problems.sort_by_key(|problem| problem.kind);
        grade.notes = sources.notes.clone();
        grade.group = sources.group.clone();
        grade.commit = sources.commit.clone();
        grade.sanitizer = true;
        grade.confinement = results.confinement;
        grade.recordings = results.recordings;
        grade
    }

    /// Fails only where the grader could not do its work.
    fn results(&self, sources: &Sources, keep: Keep) -> Result<Results> {
        let Grading { policy, recorder, .. } = self.grading;
        let suite = self.suite()?;
        let options = format!("{:?}, {}", policy.selection.numbers, recorder.is_some());
        let all = sources.files.keys().map(PathBuf::as_path);
        let entry = keep.results.then(|| suite.shared("results", &sources.inputs(all, &options)));
        let entry = entry.flatten();
        if let Some(kept) = entry.as_ref().and_then(Entry::read) {
            return Ok(kept);
        }
        let folder = BuildFolder::new(suite, sources, keep.steps)?;
        // One submission must not cost the class its grades.
        let results = panic::catch_unwind(AssertUnwindSafe(|| self.build_and_test(&folder)));
        let results = results.map_err(|_| anyhow!("a fault in the grader"))??;
        // Ctrl-C, the time limit and a full disk cut recordings short without an error.
        if let Some(entry) = entry
            && folder.scratch.spend_time(&mut Instant::now()).is_ok()
            && folder.scratch.check_space().is_ok()
        {
            entry.write(&results);
        }
        Ok(results)
    }

    pub fn suite(&self) -> Result<&Suite> {
        let Grading { trust, interrupt, .. } = *self.grading;
        let assignment = self.grading.policy.selection.assignment;
        let build = || Suite::build(assignment, Sandbox::system(trust), interrupt, self.owner);
        let suite = self.suite.get_or_init(build);
        suite.as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn build_and_test(&self, folder: &BuildFolder) -> Result<Results> {
        let selection = &self.grading.policy.selection;
        let build_games = || self.grading.recorder.map(|build| build(folder, selection));
        let (tested, games) = rayon::join(|| test(folder, selection), build_games);
        let (tasks, problems) = tested?;
        if !tasks.iter().all(TaskGrade::is_flawless) {
            folder.scratch.check_space()?;
        }
        let recordings = games.map(|record| record(&tasks)).unwrap_or_default();
        Ok(Results { tasks, problems, recordings, confinement: folder.suite.confinement })
    }
}

fn test(folder: &BuildFolder, selection: &Selection) -> Result<(Vec<TaskGrade>, Vec<Problem>)> {
    let build = CourseBuild::compile(folder)?;
    let modules: Vec<_> = selection.modules().collect();
    let grade = |module: &&'static Module| examine::grade_module(folder, module, &build, selection);
    let grade_all = || modules.par_iter().map(grade).collect::<Result<Vec<_>>>();
    let (tasks, problems) = rayon::join(grade_all, || build.problems(folder, selection));
    let tasks = tasks?.into_iter().flatten();
    let mut tasks: Vec<_> = tasks.filter(|task| selection.includes(task.task)).collect();
    tasks.sort_by_key(|task| task.task);
    Ok((tasks, problems?))
}
