//! Mistakes in an assignment's folder, which no student may be blamed for.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use encoding_rs::UTF_8;
use zapgames_assignment::{Assignment, MANIFEST, REFERENCE, Reading, TESTS, WRONG};

use crate::build::suite::Suite;
use crate::code::without_comments;
use crate::find::{Sources, Submission};
use crate::grader::{Grader, Keep};
use crate::identity::Identity;
use crate::outcome::{Cause, Charging, Grade, Status, TaskGrade};
use crate::policy::Selection;
use crate::report::plain;
use crate::run::Kind;

/// Fails if the cases do not fit the manifest, or the reference does not pass them.
pub fn refuse_any(grader: &Grader, selection: &Selection) -> Result<()> {
    let assignment = selection.assignment;
    let mut mistakes = in_cases(grader.suite()?);
    if mistakes.is_empty() && has_reference(assignment) {
        let keep = Keep { results: true, steps: false };
        let reference = grader.grade(&solution(selection, &[REFERENCE.as_ref()]), keep);
        mistakes = in_reference(assignment, &reference);
    }
    if !mistakes.is_empty() {
        bail!("the assignment has a mistake\n{}", mistakes.join("\n"));
    }
    Ok(())
}

pub fn has_reference(assignment: &Assignment) -> bool {
    !assignment.files.below(REFERENCE.as_ref()).is_empty()
}

/// The files of these parts of the folder as one submission. A later part's replace an earlier's.
pub fn solution(selection: &Selection, parts: &[&Path]) -> Submission {
    let files = parts.iter().flat_map(|part| selection.assignment.beside_sources(part));
    let files: BTreeMap<_, _> = files.collect();
    let name = parts.last().map(|part| part.display().to_string()).unwrap_or_default();
    let who = Identity { path: name.clone(), student: name, ..Identity::default() };
    Submission { who, sources: Ok(Sources::from_files(files, selection)) }
}

pub fn wrong_solutions(assignment: &Assignment) -> BTreeSet<PathBuf> {
    let files = assignment.files.below(WRONG.as_ref()).into_iter();
    let in_folders = files.filter(|(path, _)| path.iter().count() > 1);
    in_folders.filter_map(|(path, _)| Some(Path::new(WRONG).join(path.iter().next()?))).collect()
}

/// A sentence after a place, such as `tests/words.c:12`.
pub fn at(assignment: &Assignment, place: &str, sentence: &str) -> String {
    plain(&format!("{}: {sentence}", assignment.files.shown(place.as_ref()).display()))
}

pub fn at_line(assignment: &Assignment, line: usize, sentence: &str) -> String {
    at(assignment, &format!("{MANIFEST}:{line}"), sentence)
}

pub fn in_cases(suite: &Suite) -> Vec<String> {
    let Suite { assignment, autograder, .. } = suite;
    let mut mistakes = Vec::new();
    let mut seen = HashSet::new();
    for case in autograder.cases.iter().filter(|case| !seen.insert((&case.function, &case.rule))) {
        let sentence = format!("{} has two cases named {:?}", case.function, case.rule);
        mistakes.push(at(assignment, &case.case, &sentence));
    }
    if assignment.is_students_copy {
        return mistakes;
    }
    let demanded = || autograder.cases.iter().filter(|case| case.kind != Kind::Advice);
    for task in assignment.tasks().into_iter().filter(|task| task.is_tested()) {
        if demanded().all(|case| case.function != task.name) {
            let sentence = format!("no file in tests has a CASE for {}", task.name);
            mistakes.push(at_line(assignment, task.line, &sentence));
        } else if autograder.lacks_reference(assignment, task) {
            let sentence = format!("a case calls reference_{}, which {REFERENCE} lacks", task.name);
            mistakes.push(at_line(assignment, task.line, &sentence));
        }
    }
    for rule in &assignment.rules {
        for name in rule.cases.iter().filter(|name| demanded().all(|case| case.rule != **name)) {
            mistakes.push(at_line(assignment, rule.line, &format!("no CASE is named {name:?}")));
        }
    }
    mistakes.extend(in_readings(assignment));
    mistakes
}

/// A misspelt name would fail the students who follow that reading, and never the reference.
fn in_readings(assignment: &Assignment) -> Vec<String> {
    let mut mistakes = Vec::new();
    let mut unasked = Vec::from_iter(&assignment.readings);
    let literal = |reading: &Reading| format!("\"{}\"", reading.name.replace('"', "\\\""));
    let mut files = assignment.files.below(TESTS.as_ref());
    files.retain(|(path, _)| path.extension().is_some_and(|it| it == "c" || it == "h"));
    for (path, content) in files {
        for (index, line) in UTF_8.decode(content).0.lines().enumerate() {
            let line = without_comments(line);
            unasked.retain(|reading| !line.contains(&literal(reading)));
            for asked in line.split("is_reading(").skip(1).filter(|rest| rest.starts_with('"')) {
                if assignment.readings.iter().all(|it| !asked.starts_with(&literal(it))) {
                    let name = asked.split('"').nth(1).unwrap_or_default();
                    let place = format!("{TESTS}/{}:{}", path.display(), index + 1);
                    let sentence = format!("no [[reading]] is named {name:?}");
                    mistakes.push(at(assignment, &place, &sentence));
                }
            }
        }
    }
    for reading in unasked {
        let sentence = format!("no case asks is_reading({})", literal(reading));
        mistakes.push(at_line(assignment, reading.line, &sentence));
    }
    mistakes
}

pub fn in_reference(assignment: &Assignment, reference: &Grade) -> Vec<String> {
    if is_unbuilt(reference) {
        return problems(reference);
    }
    let mut mistakes = Vec::new();
    for TaskGrade { task, function, cause, breaches, .. } in &reference.tasks {
        let line = assignment.task(*task).map_or(0, |task| task.line);
        if let Some(cause) = cause {
            let sentence = format!("the reference's {function} is not tested: {}", cause.words());
            mistakes.push(at_line(assignment, line, &sentence));
        }
        let Some(breach) = breaches.iter().find(|each| each.charging != Charging::Never) else {
            continue;
        };
        let finding = breach.findings.first();
        let rule = finding.map_or(&breach.rule, |finding| &finding.rule);
        let sentence = format!("the reference's {function} fails \"{rule}\"");
        mistakes.push(match finding.and_then(|finding| finding.case.as_ref()) {
            Some(case) => at(assignment, case, &sentence),
            None => at_line(assignment, line, &sentence),
        });
        if let Some(finding) = finding {
            let facts = [
                ("call", &finding.call),
                ("expected", &finding.expected),
                ("actual", &finding.actual),
            ];
            mistakes.extend(facts.map(|(label, text)| format!("  {label:9} {}", plain(text))));
            let given = finding.board.iter().flat_map(|block| block.lines());
            mistakes.extend(given.map(|line| format!("  {:9} {}", "given", plain(line))));
            let place = finding.stack.first().map(|frame| format!("{}:{}", frame.file, frame.line));
            mistakes.extend(place.map(|place| format!("  {:9} {}", "at", plain(&place))));
        }
    }
    mistakes
}

pub fn is_unbuilt(grade: &Grade) -> bool {
    let is_refused = |task: &TaskGrade| matches!(task.cause, Some(Cause::DoesNotCompile { .. }));
    grade.status != Status::Graded || grade.tasks.iter().any(is_refused)
}

/// What keeps a solution from being graded, with the compiler's messages.
pub fn problems(grade: &Grade) -> Vec<String> {
    let mut lines = Vec::new();
    for problem in &grade.problems {
        lines.push(plain(&format!("{}: {}", grade.path, problem.message)));
        lines.extend(problem.details.iter().flat_map(|details| details.lines()).map(plain));
    }
    lines
}
