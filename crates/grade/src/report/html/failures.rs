//! The mistakes of a class, and who made each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::outcome::{Finding, Status, TaskGrade, Verdict};
use crate::report::{Class, plain};

#[derive(Serialize)]
pub struct Failure {
    /// None for what costs several tasks, such as a missing file.
    task: Option<u8>,
    text: String,
    students: BTreeSet<usize>,
}

pub fn commonest(class: &Class) -> Vec<Failure> {
    let mut made_by = BTreeMap::<_, BTreeSet<usize>>::new();
    let grades = class.grades.iter().enumerate();
    for (student, grade) in grades.filter(|(_, grade)| grade.status == Status::Graded) {
        for mistake in grade.tasks.iter().flat_map(mistakes) {
            made_by.entry(mistake).or_default().insert(student);
        }
    }
    let failure = |((task, text), students)| Failure { task, text, students };
    let mut failures: Vec<_> = made_by.into_iter().map(failure).collect();
    failures.sort_by_key(|failure| Reverse(failure.students.len()));
    failures
}

fn mistakes(task: &TaskGrade) -> Vec<(Option<u8>, String)> {
    if task.failures.is_empty() {
        return task.reason.iter().map(|reason| (None, plain(reason))).collect();
    }
    task.failures.iter().map(|failure| (Some(task.task), plain(&name(failure)))).collect()
}

/// In words that are the same for all who made this mistake, and for nobody else.
fn name(failure: &Finding) -> String {
    let Finding { verdict, rule, actual, .. } = failure;
    match verdict {
        Verdict::ReadOutside => "a read outside an array".into(),
        Verdict::WriteOutside => "a write outside an array".into(),
        Verdict::Wrong if actual.starts_with("returns") => format!("{actual}, against \"{rule}\""),
        Verdict::Wrong => format!("{}, against \"{rule}\"", without_particulars(actual)),
        _ => actual.clone(),
    }
}

/// Which column or symbol shows a mistake is chance.
fn without_particulars(text: &str) -> String {
    let general = |(index, word)| match word {
        _ if index == 0 && str::starts_with(word, '\'') => "a symbol",
        _ if str::parse::<u32>(word).is_ok() => "N",
        _ => word,
    };
    text.split(' ').enumerate().map(general).collect::<Vec<_>>().join(" ")
}
