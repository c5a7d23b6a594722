//! Finding out why a function fails, by changing one thing and testing it again.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::course::Module;
use super::marking::GRADED;
use super::outcome::TaskGrade;
use super::suite::ZERO_LOCALS;
use super::workshop::{Built, Case, Workshop};

/// Another way to number the board: the variables with which adapter.c follows it, and the message.
struct Base {
    functions: &'static [&'static str],
    shifts: &'static [(&'static str, &'static str)],
    reason: &'static str,
    hint: &'static str,
}

const BASES: [Base; 3] = [
    Base {
        functions: &["down_possible", "is_valid_move", "drop_piece"],
        shifts: &[("COLUMN_SHIFT", "-1")],
        reason: "columns are counted from 0",
        hint: "The course passes this function columns counted from 1: column 1 is index 0.",
    },
    Base {
        functions: &["check_win"],
        shifts: &[("COLUMN_SHIFT", "1")],
        reason: "columns are counted from 1",
        hint: "Unlike the other functions, check_win is given a column counted from 0.",
    },
    Base {
        functions: &["check_win"],
        shifts: &[("COLUMN_SHIFT", "1"), ("ROW_SHIFT", "1")],
        reason: "rows and columns are counted from 1",
        hint: "Unlike the other functions, check_win is given a row and a column counted from 0.",
    },
];

/// The reason and the hint for a function that counts from elsewhere. It may have other faults
/// too, so it is enough that following its count mends the first and simplest case.
pub fn other_base(
    workshop: &Workshop,
    program: &Path,
    function: &str,
    cases: &[Case],
) -> Result<Option<(&'static str, &'static str)>> {
    let starts_well = |cases: &[Case]| cases.first().is_some_and(Case::passed);
    for base in BASES.iter().filter(|base| base.functions.contains(&function)) {
        let shifted = workshop.cases(program, "required", function, base.shifts)?;
        if all_pass(&shifted) || starts_well(&shifted) && !starts_well(cases) {
            return Ok(Some((base.reason, base.hint)));
        }
    }
    Ok(None)
}

/// Gives back the points of a function that fails only through another, and hints to the rest.
pub fn review(workshop: &Workshop, module: &Module, grades: &mut [TaskGrade]) -> Result<()> {
    let faulty: Vec<_> = grades
        .iter()
        .filter(|grade| !grade.failures.is_empty())
        .map(|grade| grade.function)
        .collect();
    for (grade, task) in grades.iter_mut().zip(module.tasks) {
        if grade.failures.is_empty() {
            continue;
        }
        let function = task.function;
        if let Some(culprit) = culprit(workshop, module, grade, &faulty)? {
            let hint = format!(
                "{function} is right, but calls {culprit}, which is not. \
                 Until that is mended, the course's grader may fail both."
            );
            *grade = TaskGrade { hint: Some(hint), ..TaskGrade::passed(task, Vec::new()) };
        } else if grade.hint.is_some() {
            continue;
        } else if workshop.contradicts(module.header, function)? {
            grade.hint = Some(format!(
                "Its parameters or its result differ from the course's {}.",
                module.header
            ));
        } else if workshop.suite.poisons_locals()
            && passes(workshop, workshop.build("zeroed", &[ZERO_LOCALS], &[function])?, function)?
        {
            grade.hint = Some(
                "A variable is used before it has a value: all passes if variables start at 0."
                    .into(),
            );
        }
    }
    Ok(())
}

/// Another function, with a correct version of which this one passes.
fn culprit(
    workshop: &Workshop,
    module: &Module,
    grade: &TaskGrade,
    faulty: &[&'static str],
) -> Result<Option<&'static str>> {
    let mut frames = grade.failures.iter().flat_map(|failure| &failure.stack);
    let drawing = frames.any(|frame| frame.function == module.drawing).then_some(module.drawing);
    for suspect in faulty.iter().copied().chain(drawing) {
        if suspect != grade.function
            && workshop.suite.has_correct(suspect)
            && passes(
                workshop,
                workshop.link(GRADED, &[grade.function], Some(suspect))?,
                grade.function,
            )?
        {
            return Ok(Some(suspect));
        }
    }
    Ok(None)
}

fn passes(workshop: &Workshop, program: Built<PathBuf>, function: &str) -> Result<bool> {
    let Ok(program) = program else { return Ok(false) };
    Ok(all_pass(&workshop.cases(&program, "required", function, &[])?))
}

fn all_pass(cases: &[Case]) -> bool {
    !cases.is_empty() && cases.iter().all(Case::passed)
}
