//! Running the autograder's cases on a test program, and reading their results.

mod lines;
mod runner;
pub mod sanitizer;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use zapgames_assignment::{Assignment, Reading, Task};

use super::build::test_program::TestObject;
use super::build::{BuildFolder, Built, ListedCase};
use super::outcome::{Finding, Verdict};
pub use lines::{frames, stack};
use lines::{innermost, places};
pub use runner::Runner;

/// A line of `autograder --json`.
#[derive(Clone, Deserialize)]
pub struct Case {
    #[serde(flatten)]
    pub finding: Finding,
    pub function: String,
    pub kind: Kind,
    /// What the case itself takes for the cause.
    pub hint: Option<String>,
    /// It hung, so the cases after it were not run.
    #[serde(default)]
    pub ended_the_task: bool,
    /// So few of its calls failed that it is worth counting them all.
    pub may_be_rare: bool,
    #[serde(default)]
    pub read_stdin: bool,
    #[serde(default)]
    log: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Required,
    /// The same. The autograder by itself can leave these out.
    Strict,
    Advice,
    /// Not run by the grader.
    Contract,
}

impl Case {
    pub fn passed(&self) -> bool {
        self.finding.verdict == Verdict::Passed
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.finding.rule == other.finding.rule
    }

    pub fn wrong_share(&self) -> f64 {
        self.finding.failed_calls as f64 / self.finding.calls.max(1) as f64
    }
}

/// How the cases are run. The default is how the course calls the functions.
#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub reading: Option<&'static Reading>,
    /// A memory error is no failure by itself.
    pub tolerant: bool,
    /// Variables start at 0, and not with garbage.
    pub zero_locals: bool,
    /// Only whether the function passes is wanted, so no advice and no second failure.
    pub verdict_only: bool,
    /// A call is taken for a hang after a tenth of the usual steps.
    pub impatient: bool,
}

#[derive(Clone)]
pub struct TestProgram<'a> {
    folder: &'a BuildFolder<'a>,
    path: PathBuf,
    runner: Rc<RefCell<Runner<'a>>>,
    /// Those whose functions it has.
    pub tasks: Vec<&'static Task>,
    pub replaced: Vec<&'static Task>,
}

impl<'a> TestProgram<'a> {
    /// As [`TestObject::link`].
    pub fn link(
        object: &TestObject<'a>,
        tasks: &[&'static Task],
        replaced: &[&'static Task],
    ) -> Result<Built<Self>> {
        let path = match object.link(tasks, replaced)? {
            Ok(path) => path,
            Err(reason) => return Ok(Err(reason)),
        };
        let folder = object.folder;
        let runner = Runner::start(&folder.scratch, &path, &folder.suite.given())?;
        let runner = Rc::new(runner.into());
        Ok(Ok(Self { folder, path, runner, tasks: tasks.into(), replaced: replaced.into() }))
    }

    pub fn assignment(&self) -> &'static Assignment {
        self.folder.suite.assignment
    }

    /// All that the assignment has for a task.
    pub fn cases_of(&self, task: &Task) -> impl Iterator<Item = &'a ListedCase> {
        self.folder.suite.autograder.cases.iter().filter(|case| case.function == task.name)
    }

    /// Runs the cases of `tasks`, but for those whose rules are `skipped`. Anything short of a whole
    /// report is the grader's failure.
    pub fn run(&self, tasks: &[&Task], setup: Setup, skipped: &[&str]) -> Result<Vec<Case>> {
        let looks_for_leaks = self.assignment().forbidden.leaks && !setup.verdict_only;
        let mut words = vec!["--json", "--hurry", "required", "strict"];
        words.extend(tasks.iter().map(|task| &*task.name));
        words.push(if setup.verdict_only { "--fail-fast" } else { "advice" });
        words.extend(setup.tolerant.then_some("--tolerant"));
        words.extend(looks_for_leaks.then_some("--leaks"));
        words.extend(setup.zero_locals.then_some("--zero-locals"));
        words.extend(setup.impatient.then_some("--impatient"));
        let mut words: Vec<_> = words.into_iter().map(String::from).collect();
        words.extend(skipped.iter().map(|rule| format!("--skip={rule}")));
        words.extend(setup.reading.map(|reading| format!("--reading={}", reading.name)));
        let (mut cases, has_passed) = self.runner.borrow_mut().run::<Case>(&words)?;

        let is_reported = |task: &&Task| cases.iter().any(|case| case.function == task.name);
        let are_all_reported = setup.verdict_only || tasks.iter().all(is_reported);
        cases.retain(|case| case.finding.verdict != Verdict::LeftOut);
        ensure!(
            are_all_reported && has_passed == cases.iter().all(Case::passed),
            "the autograder's results are incomplete"
        );
        // One call for all, because addr2line takes longer to start than to answer.
        let traces = Vec::from_iter(cases.iter().map(|case| sanitizer::addresses(&case.log)));
        let depths = Vec::from_iter(traces.iter().map(Vec::len));
        let wanted = if setup.verdict_only { Vec::new() } else { traces.concat() };
        let mut places = places(self.folder, &self.path, &wanted)?.into_iter();
        for (case, depth) in cases.iter_mut().zip(depths) {
            sanitizer::check_machine(&case.log)?;
            sanitizer::explain(&mut case.finding, &case.log);
            case.finding.stack = innermost(places.by_ref().take(depth));
        }
        Ok(cases)
    }
}
