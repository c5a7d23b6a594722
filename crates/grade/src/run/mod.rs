//! Running the autograder's cases on a test program, and reading their results.

pub mod sanitizer;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use zapgames_assignment::{Assignment, Reading, Task};

use super::build::names::STUDENT;
use super::build::test_program::TestObject;
use super::build::toolchain::test_command;
use super::build::{BuildFolder, Built, ListedCase, shortened};
use super::outcome::{Finding, Frame, Verdict};
use super::process::stderr;

const MAX_FRAMES: usize = 4;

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
    /// Those whose functions it has.
    pub tasks: Vec<&'static Task>,
}

impl<'a> TestProgram<'a> {
    /// As [`TestObject::link`].
    pub fn link(
        object: &TestObject<'a>,
        tasks: &[&'static Task],
        replaced: Option<&str>,
    ) -> Result<Built<Self>> {
        let path = object.link(tasks, replaced)?;
        Ok(path.map(|path| Self { folder: object.folder, path, tasks: tasks.into() }))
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
        let BuildFolder { scratch, suite, .. } = self.folder;
        let own_folder = tempfile::tempdir_in(scratch.path())?;
        let mut command = test_command(scratch, &self.path, !setup.tolerant);
        command.current_dir(&own_folder).env("DATA", suite.given());
        command.args(["--json", "--hurry", "required", "strict"]);
        command.args(tasks.iter().map(|task| &task.name));
        command.args(skipped.iter().map(|rule| format!("--skip={rule}")));
        command.arg(if setup.verdict_only { "--fail-fast" } else { "advice" });
        command.args(setup.tolerant.then_some("--tolerant"));
        command
            .args((suite.assignment.forbidden.leaks && !setup.verdict_only).then_some("--leaks"));
        command.args(setup.reading.map(|reading| format!("--reading={}", reading.name)));
        command.envs(setup.zero_locals.then_some(("ZERO_LOCALS", "1")));
        command.envs(setup.impatient.then_some(("IMPATIENT", "1")));
        let output = scratch.run(&mut command)?;
        let finished = matches!(output.status.code(), Some(0 | 1));
        ensure!(finished, "the autograder stopped ({})\n{}", output.status, stderr(&output));

        let lines = String::from_utf8_lossy(&output.stdout);
        let cases = serde_json::Deserializer::from_str(&lines).into_iter();
        let mut cases: Vec<Case> =
            cases.collect::<Result<_, _>>().context("cannot read the autograder's results")?;
        let is_reported = |task: &&Task| cases.iter().any(|case| case.function == task.name);
        let are_all_reported = setup.verdict_only || tasks.iter().all(is_reported);
        cases.retain(|case| case.finding.verdict != Verdict::LeftOut);
        ensure!(
            are_all_reported && output.status.success() == cases.iter().all(Case::passed),
            "the autograder's results are incomplete\n{}",
            stderr(&output)
        );
        for case in &mut cases {
            sanitizer::check_machine(&case.log)?;
            sanitizer::explain(&mut case.finding, &case.log);
        }
        Ok(cases)
    }

    /// A failed case, with the student's lines that were running.
    pub fn locate(&self, case: &Case) -> Result<Finding> {
        Ok(Finding { stack: stack(self.folder, &self.path, &case.log)?, ..case.finding.clone() })
    }
}

/// The student's lines that were running at the last report in a sanitizer's `log`.
pub fn stack(folder: &BuildFolder, program: &Path, log: &str) -> Result<Vec<Frame>> {
    frames(folder, program, &sanitizer::addresses(log))
}

/// The student's lines at these addresses of a program or an object.
pub fn frames(folder: &BuildFolder, program: &Path, addresses: &[&str]) -> Result<Vec<Frame>> {
    if addresses.is_empty() {
        return Ok(Vec::new());
    }
    let mut addr2line = folder.scratch.tool("addr2line");
    let names = folder.scratch.output(addr2line.arg("-fse").arg(program).args(addresses))?;
    let lines: Vec<_> = names.lines().collect();
    let mut stack: Vec<_> =
        lines.chunks_exact(2).filter_map(|pair| frame(folder, pair[0], pair[1])).collect();
    stack.dedup();
    stack.truncate(MAX_FRAMES);
    Ok(stack)
}

/// Only the student's code has line numbers.
fn frame(folder: &BuildFolder, function: &str, place: &str) -> Option<Frame> {
    let sources = folder.sources;
    let (file, line) = place.rsplit_once(':')?;
    let line: usize = line.split(' ').next()?.parse().ok()?;
    let beside = |source| sources.text_beside(source, file);
    let text = folder.suite.assignment.sources().find_map(beside)?;
    let code = shortened(text.lines().nth(line.checked_sub(1)?).unwrap_or_default().trim());
    let function = function.trim_start_matches(STUDENT).into();
    Some(Frame { function, file: file.into(), line, code })
}
