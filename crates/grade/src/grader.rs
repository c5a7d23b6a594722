//! From one submission to its grade.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::build::BuildFolder;
use super::build::course_build::CourseBuild;
use super::build::suite::Suite;
use super::course::Module;
use super::find::Sources;
use super::identity::Identity;
use super::outcome::{Grade, Status, TaskGrade};
use super::policy::Policy;
use super::{examine, screens};

/// AddressSanitizer needs the addresses from 2 GiB up, so a larger array leaves a program no room.
const MAX_STATIC_ARRAY: u64 = 1536 << 20;

pub struct Grader<'a> {
    pub suite: &'a Suite,
    pub policy: &'a Policy,
    /// Whether to play the student's games, and record what they show.
    pub screens: bool,
}

impl Grader<'_> {
    /// Fails only where the grader could not do its work.
    pub fn grade(&self, who: &Identity, sources: &Sources) -> Result<Grade> {
        // One submission must not cost the class its grades.
        let graded = panic::catch_unwind(AssertUnwindSafe(|| self.build_and_test(who, sources)));
        graded.unwrap_or_else(|_| Err(anyhow!("a fault in the grader")))
    }

    fn build_and_test(&self, who: &Identity, sources: &Sources) -> Result<Grade> {
        let selection = &self.policy.selection;
        let folder = BuildFolder::new(self.suite, sources)?;
        let build = CourseBuild::compile(&folder)?;
        let modules: Vec<_> = selection.modules().collect();
        let tasks = modules.par_iter().map(|module| self.grade_module(&folder, &build, module));
        let tasks = tasks.collect::<Result<Vec<_>>>()?.into_iter().flatten();

        let mut grade = Grade::new(who, Status::Graded, selection);
        grade.set_tasks(tasks.filter(|task| selection.includes(task.task)).collect());
        if !grade.passed() {
            folder.scratch.check_space()?;
        }
        for problem in build.problems(&folder, selection)?.iter().chain(&sources.problems) {
            // A variable in a header turns up in each file that includes it.
            if !grade.problems.contains(problem) {
                grade.problems.push(problem.clone());
            }
        }
        grade.problems.sort_by_key(|problem| problem.kind);
        grade.group = sources.group.clone();
        grade.commit = sources.commit.clone();
        grade.sanitizer = true;
        grade.confinement = self.suite.confinement;
        if self.screens {
            grade.screens = screens::record(&folder, selection, &grade.tasks);
        }
        Ok(grade)
    }

    fn grade_module(
        &self,
        folder: &BuildFolder,
        build: &CourseBuild,
        module: &'static Module,
    ) -> Result<Vec<TaskGrade>> {
        let fail_all = |reason: String| {
            module.tasks.iter().map(|task| TaskGrade::failed(task, &reason)).collect()
        };
        let symbols = match build.symbols(module.source) {
            Ok(symbols) => symbols,
            Err(reason) => return Ok(fail_all(reason)),
        };
        if let Some(huge) = symbols.huge_array(MAX_STATIC_ARRAY) {
            return Ok(fail_all(format!(
                "{huge}, and the tests allow {} MiB",
                MAX_STATIC_ARRAY >> 20
            )));
        }
        examine::grade_module(folder, module, symbols, build, self.policy.lenient)
    }
}
