//! Testing a module: linking it, running its cases, and looking into those that fail.

use anyhow::Result;

use super::build::course_build::CourseBuild;
use super::build::test_program::TestObject;
use super::build::{BuildFolder, Built, Symbols};
use super::course::{MODULES, Module, Task};
use super::diagnosis;
use super::outcome::{Finding, TaskGrade, Verdict};
use super::run::{Case, Setup, TestProgram};
use super::scoring::{self, demanded, is_flawless, is_good_enough};

/// The Connect Four functions that are given a player's column.
const MOVE_FUNCTIONS: [&str; 2] = ["is_valid_move", "drop_piece"];
const FROM_ZERO: &str = "Your columns are counted from 0, which the assignment's text allows. \
    Its example game counts them from 1, so the course's own tests may do that too.";

/// One function under test.
struct Tested<'a> {
    task: &'static Task,
    program: TestProgram<'a>,
    setup: Setup,
    cases: Vec<Case>,
}

/// Grades every task of a module that compiles.
pub fn grade_module(
    folder: &BuildFolder,
    module: &'static Module,
    symbols: &Symbols,
    build: &CourseBuild,
    lenient: bool,
) -> Result<Vec<TaskGrade>> {
    let (defined, missing): (Vec<_>, Vec<_>) =
        module.tasks.iter().partition(|task| symbols.has_function(task.function));
    let reason = format!("not defined in {}", module.source);
    let mut grades: Vec<_> = missing.iter().map(|task| TaskGrade::failed(task, &reason)).collect();
    if defined.is_empty() {
        return Ok(grades);
    }

    let mut object = TestObject::compile(folder, module)?;
    for other in MODULES.iter().filter(|other| other.source != module.source) {
        let offered = build.symbols(other.source).into_iter().flat_map(Symbols::public);
        let helpers: Vec<_> =
            offered.filter(|name| symbols.needed().any(|needed| needed == *name)).collect();
        if !helpers.is_empty() {
            object.borrow_from(other, &helpers)?;
        }
    }
    let mut tested = Vec::new();
    for (tasks, program) in link(&object, &defined)? {
        match program {
            Ok(program) => tested.extend(test(&program, &tasks, Setup::default())?),
            Err(names) => {
                let reason = format!("does not link: no module defines {names}");
                grades.extend(tasks.iter().map(|task| TaskGrade::failed(task, &reason)));
            }
        }
    }
    follow_columns_from_zero(&mut tested)?;

    let faulty = tested.iter().filter(|tested| !is_flawless(&tested.cases));
    let faulty: Vec<_> = faulty.map(|tested| tested.task.function).collect();
    for tested in &tested {
        grades.push(grade_task(&object, tested, &faulty, lenient)?);
    }
    grades.sort_by_key(|grade| grade.task);
    Ok(grades)
}

type Linked<'a> = (Vec<&'static Task>, Built<TestProgram<'a>>);

/// One program for all tasks. Failing that, one for each: a call of something that does not exist
/// costs only the functions that make it.
fn link<'a>(object: &TestObject<'a>, tasks: &[&'static Task]) -> Result<Vec<Linked<'a>>> {
    let program = TestProgram::link(object, &functions(tasks), None)?;
    if program.is_ok() {
        return Ok(vec![(tasks.into(), program)]);
    }
    let alone = |&task: &&'static Task| {
        Ok((vec![task], TestProgram::link(object, &[task.function], None)?))
    };
    tasks.iter().map(alone).collect()
}

fn functions(tasks: &[&Task]) -> Vec<&'static str> {
    tasks.iter().map(|task| task.function).collect()
}

fn test<'a>(
    program: &TestProgram<'a>,
    tasks: &[&'static Task],
    setup: Setup,
) -> Result<Vec<Tested<'a>>> {
    let mut all = program.run(&functions(tasks), setup)?;
    let tested = tasks.iter().map(|&task| {
        let cases = all.extract_if(.., |case| case.function == task.function).collect();
        Tested { task, program: program.clone(), setup, cases }
    });
    Ok(tested.collect())
}

/// The assignment's text does not say where Connect Four's columns start. A module that counts
/// them from 0 in both functions is tested that way.
fn follow_columns_from_zero(tested: &mut [Tested]) -> Result<()> {
    let mut moves: Vec<_> =
        tested.iter_mut().filter(|tested| MOVE_FUNCTIONS.contains(&tested.task.function)).collect();
    if moves.iter().any(|tested| tested.cases[0].passed()) {
        return Ok(());
    }
    let setup = Setup { column_shift: -1, ..Setup::default() };
    let mut shifted = Vec::new();
    for tested in &moves {
        shifted.extend(test(&tested.program, &[tested.task], setup)?);
    }
    // A function that does worse this way counts from 1, and has another fault.
    let wrong_share = |tested: &Tested| tested.cases[0].wrong_share();
    let suits_all = moves
        .iter()
        .zip(&shifted)
        .all(|(usual, shifted)| wrong_share(shifted) <= wrong_share(usual));
    if suits_all && shifted.iter().any(|tested| tested.cases[0].passed()) {
        for (tested, shifted) in moves.iter_mut().zip(shifted) {
            **tested = shifted;
        }
    }
    Ok(())
}

fn grade_task(
    object: &TestObject,
    tested: &Tested,
    faulty: &[&'static str],
    lenient: bool,
) -> Result<TaskGrade> {
    let Tested { task, program, setup, cases } = tested;
    let from_zero = (setup.column_shift != 0).then(|| FROM_ZERO.to_string());
    if is_flawless(cases) {
        return Ok(TaskGrade {
            hint: from_zero,
            ..TaskGrade::passed(task, located(program, scoring::advice(cases))?)
        });
    }

    let lenient_cases = if lenient {
        program.run(&[task.function], Setup { tolerant: true, ..*setup })?
    } else {
        Vec::new()
    };
    if lenient && is_good_enough(&lenient_cases) {
        let mut forgiven = located(program, scoring::failures(demanded(cases)))?;
        forgiven.extend(located(program, scoring::advice(&lenient_cases))?);
        return Ok(TaskGrade { hint: from_zero, ..TaskGrade::passed(task, forgiven) });
    }

    // Under --lenient, show only what costs the points.
    let costly: Vec<_> = match lenient {
        true => scoring::unforgiven(&lenient_cases),
        false => demanded(cases).collect(),
    };
    let failures = located(program, scoring::failures(costly.iter().copied()))?;
    let retest = Setup { tolerant: lenient, verdict_only: true, ..*setup };
    let accepts: fn(&[Case]) -> bool = if lenient { is_good_enough } else { is_flawless };
    let suspect = diagnosis::Suspect { object, program, task, setup: retest, accepts };
    if let Some(culprit) = suspect.culprit(&failures, faulty)? {
        let hint = format!(
            "{} is right, but calls {culprit}, which is not. \
             Until that is mended, the course's grader may fail both.",
            task.function
        );
        return Ok(TaskGrade { hint: Some(hint), ..TaskGrade::passed(task, Vec::new()) });
    }
    let hint = suspect.hint(&costly)?.or(from_zero);
    let reason = headline(&failures[0]);
    Ok(TaskGrade { failures, hint, ..TaskGrade::failed(task, reason) })
}

fn located(program: &TestProgram, cases: Vec<&Case>) -> Result<Vec<Finding>> {
    cases.into_iter().map(|case| program.locate(case)).collect()
}

fn headline(failure: &Finding) -> String {
    match failure.verdict {
        Verdict::Wrong => format!("fails \"{}\"", failure.rule),
        _ => failure.actual.clone(),
    }
}
