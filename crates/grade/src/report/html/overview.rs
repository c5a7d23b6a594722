//! The class at a glance: its figures, its commonest failures and its table.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::Page;
use crate::outcome::{Grade, Status, TaskGrade, Verdict};
use crate::report::{Class, plain};

const COMMONEST: usize = 8;

pub fn summary(page: &Page) -> Markup {
    let class = page.class;
    let graded = class.count(Status::Graded);
    let max_points = class.grades[0].max_points;
    html! {
        header {
            h1 { "Problem Set 4" }
            p.muted { "Ball Sort Puzzle and Connect Four. " (class.notices().join(" ")) }
        }
        ul.figures {
            li { b { (graded) } "graded" }
            @if let Some(mean) = class.mean() { li { b { (format!("{mean:.2}")) } "mean, of " (max_points) } }
            li { b { (class.full_marks()) } "with full marks" }
            @for status in [Status::NotFound, Status::Error] {
                @if class.count(status) > 0 { li.warn { b { (class.count(status)) } (status.label()) ", not in the mean" } }
            }
        }
        @if graded > 0 {
            div.columns {
                section.card { h2 { "Passed, by task" } (passed_by_task(class, graded)) }
                section.card { h2 { "Commonest failures" } (commonest_failures(page)) }
            }
        }
    }
}

fn passed_by_task(class: &Class, graded: usize) -> Markup {
    html! {
        @for task in class.policy.selection.tasks() {
            @let results = class.grades.iter().flat_map(|grade| &grade.tasks);
            @let passed = results.filter(|result| result.task == task.number && result.passed).count();
            div.rate {
                span.muted { (task.number) }
                code { (task.function) }
                span.bar { span style={ "width:" (100 * passed / graded) "%" } {} }
                span { (passed) " of " (graded) }
            }
        }
    }
}

/// A failure in words that are the same for all who made it.
fn failure_name(task: &TaskGrade) -> Option<(&str, String)> {
    let reason = task.reason.as_ref()?;
    let Some(failure) = task.failures.first() else { return Some(("", plain(reason))) };
    let name = match failure.verdict {
        Verdict::ReadOutside => "a read outside an array",
        Verdict::WriteOutside => "a write outside an array",
        _ => reason,
    };
    Some((&task.function, plain(name)))
}

fn commonest_failures(page: &Page) -> Markup {
    let mut students = BTreeMap::<_, Vec<_>>::new();
    for (index, grade) in
        page.class.grades.iter().enumerate().filter(|(_, grade)| grade.status == Status::Graded)
    {
        for name in grade.tasks.iter().filter_map(failure_name) {
            let list = students.entry(name).or_default();
            list.push(index);
            list.dedup();
        }
    }
    let mut failures: Vec<_> = students.into_iter().collect();
    failures.sort_by_key(|(_, students)| Reverse(students.len()));
    html! {
        @if failures.is_empty() { p.muted { "Nobody fails a test." } }
        @for ((function, reason), students) in failures.iter().take(COMMONEST) {
            details.failure {
                summary { b { (students.len()) } span { @if !function.is_empty() { code { (function) } ": " } (reason) } }
                p.names { @for &student in students { (page.link(student)) " " } }
            }
        }
    }
}

pub fn table(page: &Page) -> Markup {
    let class = page.class;
    html! {
        section.card {
            div.heading {
                h2 { "Students" }
                input #filter type="search" placeholder="Find a name, group or note" aria-label="Find";
            }
            div.wide { table #class {
                thead { tr {
                    th.text { button { "Submission" } }
                    th.text { button { "Group" } }
                    th { button { "Points" } }
                    @for task in class.policy.selection.tasks() { th title=(task.function) { button { (task.number) } } }
                    th.text { button { "Notes" } }
                } }
                tbody { @for (index, grade) in class.grades.iter().enumerate() { (row(page, index, grade)) } }
            } }
        }
    }
}

fn row(page: &Page, index: usize, grade: &Grade) -> Markup {
    let mut tags: Vec<_> = grade.problems.iter().map(|problem| problem.kind.tag()).collect();
    tags.dedup();
    html! {
        tr {
            td.text.name { (page.link(index)) }
            td.text { (plain(grade.group.as_deref().unwrap_or_default())) }
            @if let Some(points) = grade.earned() {
                td { b { (points) } }
                @for task in &grade.tasks {
                    td title=[task.reason.as_deref().map(plain)] { span.points.lost[!task.passed] { (task.points) } }
                }
                td.text {
                    @for tag in tags { span.tag { (tag) } " " }
                    @if !grade.similar.is_empty() { span.tag.warn { "alike" } }
                }
            } @else {
                td {}
                @for _ in page.class.policy.selection.tasks() { td {} }
                td.text { span.tag.warn { (grade.status.label()) } }
            }
        }
    }
}
