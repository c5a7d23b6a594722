//! From the results of a module's cases to its points.

use std::collections::HashSet;

use anyhow::Result;

use super::build::course::CourseBuild;
use super::build::test_program::TestObject;
use super::build::{BuildFolder, Built, Symbols};
use super::course::{MODULES, Module, Task};
use super::diagnosis;
use super::outcome::{Finding, TaskGrade, Verdict};
use super::run::{Case, Kind, Setup, TestProgram};

/// Under `--lenient`, one deal in this many may be wrong.
const DEALS_PER_MISTAKE: u64 = 20;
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
    if shifted.iter().any(|tested| tested.cases[0].passed()) {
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
            ..TaskGrade::passed(task, advice(program, cases)?)
        });
    }

    let lenient_cases = if lenient {
        program.run(&[task.function], Setup { tolerant: true, ..*setup })?
    } else {
        Vec::new()
    };
    if lenient && is_good_enough(&lenient_cases) {
        let mut forgiven = failures(program, demanded(cases))?;
        forgiven.extend(advice(program, &lenient_cases)?);
        return Ok(TaskGrade { hint: from_zero, ..TaskGrade::passed(task, forgiven) });
    }

    // Under --lenient, show only what costs the points.
    let costly: Vec<_> = match lenient {
        true => lenient_cases.iter().filter(|case| case.kind == Kind::Required).collect(),
        false => demanded(cases).collect(),
    };
    let failures = failures(program, costly.iter().copied())?;
    let retest = Setup { tolerant: lenient, verdict_only: true, ..*setup };
    let accepts: fn(&[Case]) -> bool = if lenient { is_good_enough } else { is_flawless };
    let suspect =
        diagnosis::Suspect { object, program, function: task.function, setup: retest, accepts };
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

fn demanded(cases: &[Case]) -> impl Iterator<Item = &Case> {
    cases.iter().filter(|case| case.kind != Kind::Advice)
}

fn is_flawless(cases: &[Case]) -> bool {
    demanded(cases).all(Case::passed)
}

/// The rule of `--lenient`, for the cases of a tolerant run.
fn is_good_enough(cases: &[Case]) -> bool {
    let required = cases.iter().filter(|case| case.kind == Kind::Required);
    let (deals, others): (Vec<_>, Vec<_>) = required.partition(|case| case.are_deals);
    let dealt: u64 = deals.iter().map(|case| case.finding.calls).sum();
    let wrong: u64 = deals.iter().map(|case| case.finding.failed_calls).sum();
    // A generator's crashes are judged by their share of the deals.
    let is_counted = |case: &Case| !deals.is_empty() && case.finding.verdict != Verdict::Wrong;
    others.iter().all(|case| case.passed() || is_counted(case))
        && deals.iter().all(|case| !case.incomplete)
        && wrong * DEALS_PER_MISTAKE <= dealt
}

/// For each verdict the first case, whose rule is the most specific. The gravest comes first.
fn failures<'a>(
    program: &TestProgram,
    cases: impl Iterator<Item = &'a Case>,
) -> Result<Vec<Finding>> {
    let mut seen = HashSet::from([Verdict::Passed]);
    let mut failed: Vec<_> = cases.filter(|case| seen.insert(case.finding.verdict)).collect();
    failed.sort_by_key(|case| case.finding.verdict == Verdict::Wrong);
    failed.into_iter().map(|case| program.locate(case)).collect()
}

fn advice(program: &TestProgram, cases: &[Case]) -> Result<Vec<Finding>> {
    let failed = cases.iter().filter(|case| case.kind == Kind::Advice && !case.passed());
    // Of two rules that one call breaks in one way, the second says nothing new.
    let mut seen = HashSet::new();
    let new = failed.filter(|case| seen.insert((&case.finding.call, &case.finding.actual)));
    new.map(|case| program.locate(case)).collect()
}

fn headline(failure: &Finding) -> String {
    match failure.verdict {
        Verdict::Wrong => format!("fails \"{}\"", failure.rule),
        _ => failure.actual.clone(),
    }
}
