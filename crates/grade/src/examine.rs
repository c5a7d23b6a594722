//! Testing a module: linking it, running its cases, and looking into those that fail.

use anyhow::Result;
use zapgames_assignment::{Module, Reading, Task};

use super::blame::{Blame, excusing_words, unclear_words};
use super::build::course_build::CourseBuild;
use super::build::test_program::{MAX_STATIC_ARRAY, TestObject};
use super::build::{BuildFolder, Built, ListedCase};
use super::diagnosis::Suspect;
use super::forbidden::Inspection;
use super::outcome::{Breach, Cause, TaskGrade, Verdict};
use super::policy::Selection;
use super::run::{Case, Kind, Setup, TestProgram};
use super::scoring::{self, Broken, Results, demanded, is_flawless};
use super::unwritten::is_stub;

/// One task under test.
pub struct Tested<'a> {
    pub task: &'static Task,
    pub program: TestProgram<'a>,
    pub setup: Setup,
    pub results: Results,
}

/// Grades the module's tested tasks, if one of them is selected.
pub fn grade_module(
    folder: &BuildFolder,
    module: &'static Module,
    build: &CourseBuild,
    selection: &Selection,
) -> Result<Vec<TaskGrade>> {
    let mut grades = Vec::new();
    let mut testable = Vec::new();
    for task in module.tested_tasks() {
        match obstacle(folder, build, task) {
            Some(cause) => grades.push(TaskGrade::untested(task, cause)),
            None => testable.push(task),
        }
    }
    if !testable.iter().any(|task| selection.includes(task.number)) {
        return Ok(grades);
    }

    // What one module's code does must not reach the tests of another, whose results may be kept.
    let folder = folder.apart()?;
    let object = TestObject::new(&folder, module, &testable, build);
    let options = format!("{:?}", selection.numbers);
    grades.extend(folder.step(&module.source, &object.sources(), &options, || {
        let grades = grade_tasks(&object, &testable, build, selection)?;
        if !grades.iter().all(TaskGrade::is_flawless) {
            folder.scratch.check_space()?;
        }
        Ok(grades)
    })?);
    Ok(grades)
}

fn grade_tasks(
    object: &TestObject,
    tasks: &[&'static Task],
    build: &CourseBuild,
    selection: &Selection,
) -> Result<Vec<TaskGrade>> {
    let folder = object.folder;
    object.compile()?;
    let (mut grades, mut tested) = (Vec::new(), Vec::new());
    for (tasks, program) in link(object, tasks)? {
        match program {
            Ok(program) => tested.extend(test(&program, &tasks, Setup::default())?),
            Err(reason) => {
                let cause = Cause::DoesNotLink { reason };
                grades.extend(tasks.iter().map(|task| TaskGrade::untested(task, cause.clone())));
            }
        }
    }
    let has_no_case = |tested: &mut Tested| demanded(&tested.results.strict).next().is_none();
    let untested = tested.extract_if(.., has_no_case);
    grades.extend(untested.map(|tested| TaskGrade::untested(tested.task, Cause::NoCases)));
    let readings = folder.suite.assignment.readings.iter();
    for reading in readings.filter(|reading| reading.allowed.is_some()) {
        follow_if_it_fits(reading, &mut tested)?;
    }

    let faulty = tested.iter().filter(|tested| !is_flawless(&tested.results.strict));
    let faulty: Vec<_> = faulty.map(|tested| tested.task).collect();
    let inspection = Inspection::new(object, build)?;
    for tested in tested.into_iter().filter(|tested| selection.includes(tested.task.number)) {
        let task = tested.task;
        // The failures of a function that does nothing would only hide those that matter.
        if !is_flawless(&tested.results.strict) && is_stub(folder, &task.source, task.entry()) {
            grades.push(TaskGrade::untested(task, Cause::Unwritten));
            continue;
        }
        let mut grade = grade_task(object, tested, &faulty)?;
        if let Some(inspection) = &inspection {
            grade.breaches.extend(inspection.breaches(task)?);
        }
        grades.push(grade);
    }
    Ok(grades)
}

/// Why a task cannot be tested.
fn obstacle(folder: &BuildFolder, build: &CourseBuild, task: &Task) -> Option<Cause> {
    let file = task.source.clone();
    let symbols = match build.symbols(&file) {
        Ok(symbols) => symbols,
        Err(cause) => return Some(cause),
    };
    if let Some(huge) = symbols.huge_array(MAX_STATIC_ARRAY) {
        let sentence = format!("{huge}, and the tests allow {} MiB", MAX_STATIC_ARRAY >> 20);
        return Some(Cause::TooLarge { file, sentence });
    }
    if !symbols.has_function(task.entry()) {
        return Some(Cause::NotDefined { file });
    }
    let has_case = folder.suite.autograder.cases.iter().any(|case| case.function == task.name);
    (!has_case).then_some(Cause::NoCases)
}

type Linked<'a> = (Vec<&'static Task>, Built<TestProgram<'a>>);

/// One program for all tasks. Failing that, one for each: a call of something that does not exist
/// costs only the functions that make it.
fn link<'a>(object: &TestObject<'a>, tasks: &[&'static Task]) -> Result<Vec<Linked<'a>>> {
    let program = TestProgram::link(object, tasks, &[])?;
    if program.is_ok() {
        return Ok(vec![(tasks.into(), program)]);
    }
    tasks.iter().map(|&task| Ok((vec![task], link_alone(object, task)?))).collect()
}

/// If it must, it does without the student's other functions that only cases call.
fn link_alone<'a>(object: &TestObject<'a>, task: &'static Task) -> Result<Built<TestProgram<'a>>> {
    let program = TestProgram::link(object, &[task], &[])?;
    if program.is_ok() {
        return Ok(program);
    }
    let callees = object.callees(task)?;
    let mut others = object.folder.suite.assignment.tasks();
    others.retain(|other| other.is_tested() && other.name != task.name);
    others.retain(|other| callees.iter().all(|callee| callee.name != other.name));
    TestProgram::link(object, &[task], &others)
}

pub fn test<'a>(
    program: &TestProgram<'a>,
    tasks: &[&'static Task],
    setup: Setup,
) -> Result<Vec<Tested<'a>>> {
    let mut all = program.run(tasks, setup, &[])?;
    let tested = tasks.iter().map(|&task| {
        let results = Results::new(all.extract_if(.., |case| case.function == task.name));
        Tested { task, program: program.clone(), setup, results }
    });
    Ok(tested.collect())
}

/// A module whose functions all follow a reading that the assignment allows is tested that way.
fn follow_if_it_fits(reading: &'static Reading, tested: &mut [Tested]) -> Result<()> {
    let mut concerned: Vec<_> =
        tested.iter_mut().filter(|tested| reading.functions.contains(&tested.task.name)).collect();
    if concerned.iter().any(|tested| tested.simplest().passed()) {
        return Ok(());
    }
    let setup = Setup { reading: Some(reading), ..Setup::default() };
    let mut retested = Vec::new();
    for tested in &concerned {
        retested.extend(test(&tested.program, &[tested.task], setup)?);
    }
    // A function that does worse this way follows the usual reading, and has another fault.
    let wrong_share = |tested: &Tested| tested.simplest().wrong_share();
    let mut pairs = concerned.iter().zip(&retested);
    let suits_all = pairs.all(|(usual, other)| wrong_share(other) <= wrong_share(usual));
    if suits_all && retested.iter().any(|tested| tested.simplest().passed()) {
        for (tested, retested) in concerned.iter_mut().zip(retested) {
            **tested = retested;
        }
    }
    Ok(())
}

impl Tested<'_> {
    pub fn simplest(&self) -> &Case {
        &self.results.strict[0]
    }

    /// Runs those cases again past their memory errors, for which that could show anything.
    pub fn look_closer(&mut self) -> Result<()> {
        let assignment = self.program.assignment();
        let strict = &self.results.strict;
        if !demanded(strict).any(|case| scoring::needs_tolerance(assignment, case)) {
            return Ok(());
        }
        let settled = || strict.iter().filter(|case| !scoring::needs_tolerance(assignment, case));
        // A failure that stands leaves out what it did the first time.
        let is_skipped = |listed: &&ListedCase| {
            let is_reached = strict.iter().any(|case| case.finding.rule == listed.rule);
            settled().any(|case| {
                case.finding.rule == listed.rule
                    || !case.passed() && listed.kind == Kind::Advice
                    || case.ended_the_task && !is_reached
            })
        };
        let skipped = self.program.cases_of(self.task).filter(is_skipped);
        let skipped: Vec<_> = skipped.map(|listed| &*listed.rule).collect();
        let setup = Setup { tolerant: true, ..self.setup };
        let again = self.program.run(&[self.task], setup, &skipped)?;
        self.results.take_tolerant(again);
        Ok(())
    }

    fn breaches(&self) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for Broken { rule, charging, within, cases } in
            self.results.broken(self.program.assignment())
        {
            let mut findings: Vec<_> = cases.iter().map(|case| case.finding.clone()).collect();
            // A leak breaks its own rule, and not that of the case in which it was found.
            for leak in findings.iter_mut().filter(|finding| finding.verdict == Verdict::Leak) {
                leak.rule.clone_from(&rule);
            }
            breaches.push(Breach { rule, charging, within, findings });
        }
        breaches
    }
}

fn grade_task<'a>(
    object: &TestObject<'a>,
    mut tested: Tested<'a>,
    faulty: &[&'static Task],
) -> Result<TaskGrade> {
    let task = tested.task;
    let allowed = tested.setup.reading.and_then(|reading| reading.allowed.clone());
    if is_flawless(&tested.results.strict) {
        return Ok(TaskGrade::tested(task, tested.breaches(), allowed));
    }
    tested.look_closer()?;
    let breaches = tested.breaches();
    let suspect = Suspect { object, tested: &tested };
    let (breaches, hint) = match suspect.blame(&breaches, faulty)? {
        Blame::Own => (breaches, suspect.hint()?.or(allowed)),
        Blame::Unclear(others) => (breaches, suspect.hint()?.or(Some(unclear_words(&others)))),
        Blame::Others(others, alone) => (alone.breaches(), Some(excusing_words(&others, &alone))),
    };
    Ok(TaskGrade::tested(task, breaches, hint))
}
