//! The mistakes of a class, and who made each.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::course;
use crate::outcome::{Finding, Status, TaskGrade, Verdict};
use crate::report::{Class, plain};

/// In words that are the same for all who made it, and for nobody else.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Mistake {
    /// None for a file that is missing or does not compile.
    task: Option<u8>,
    text: String,
    rule: Option<String>,
}

#[derive(Serialize)]
pub struct Failure {
    #[serde(flatten)]
    mistake: Mistake,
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
    let failure = |(mistake, students)| Failure { mistake, students };
    let mut failures: Vec<_> = made_by.into_iter().map(failure).collect();
    failures.sort_by_key(|failure| Reverse(failure.students.len()));
    failures
}

fn mistakes(result: &TaskGrade) -> Vec<Mistake> {
    let task = Some(result.task);
    let of_reason = |reason: &String| {
        let is_about_file = course::sources().any(|source| reason.starts_with(source));
        Mistake { task: task.filter(|_| !is_about_file), text: plain(reason), rule: None }
    };
    let of_failure = |failure: &Finding| {
        let rule = (failure.verdict == Verdict::Wrong).then(|| plain(&failure.rule));
        Mistake { task, text: plain(&what_happens(failure)), rule }
    };
    if result.failures.is_empty() {
        return result.reason.iter().map(of_reason).collect();
    }
    result.failures.iter().map(of_failure).collect()
}

fn what_happens(Finding { verdict, actual, .. }: &Finding) -> String {
    match verdict {
        Verdict::ReadOutside => "a read outside an array".into(),
        Verdict::WriteOutside => "a write outside an array".into(),
        Verdict::Wrong if !actual.starts_with("returns") => without_particulars(actual),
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
