//! One student's report, which opens over the page.

use maud::{Markup, html};
use vt100::Color;

use super::Page;
use crate::outcome::{Finding, Grade, Recording, Span, Style, TaskGrade};
use crate::report::{boards, facts, plain};

const MAX_SIMILAR: usize = 5;

pub fn report(page: &Page, index: usize) -> Markup {
    let grade = &page.class.grades[index];
    html! {
        article.student id={ "student-" (index) } tabindex="-1" {
            nav {
                h2 { (page.names[index]) }
                b { @match grade.earned() {
                    Some(points) => { (points) " of " (grade.max_points) }
                    None => (grade.status.label()),
                } }
                button data-step="-1" title="Left arrow" { "Previous" }
                button data-step="1" title="Right arrow" { "Next" }
                a.close href="#closed" title="Escape" { "Close" }
            }
            p.muted {
                (plain(&grade.path))
                @if let Some(group) = &grade.group { ", group " (plain(group)) }
                @if let Some(commit) = &grade.commit { ", commit " code { (commit) } }
            }
            (problems(grade))
            @if grade.earned().is_some() {
                h3 { "Tested" }
                @for passed in [false, true] {
                    @for result in grade.tasks.iter().filter(|result| result.passed == passed) { (task(result)) }
                }
            }
            @for recording in &grade.screens { (screens(recording)) }
        }
    }
}

fn problems(grade: &Grade) -> Markup {
    html! {
        @if !grade.problems.is_empty() || !grade.similar.is_empty() {
            ul.problems {
                @for problem in &grade.problems {
                    li {
                        span.tag { (problem.kind.tag()) } " " (plain(&problem.message))
                        @if let Some(details) = &problem.details { pre { @for line in details.lines() { (plain(line)) "\n" } } }
                    }
                }
                @for similar in grade.similar.iter().take(MAX_SIMILAR) {
                    li {
                        span.tag.warn { "alike" } " " (similar.module) " is like that of " (plain(&similar.path))
                        (format!(" ({:.2})", similar.score))
                    }
                }
                @if grade.similar.len() > MAX_SIMILAR { li.muted { "and " (grade.similar.len() - MAX_SIMILAR) " more" } }
            }
        }
    }
}

fn task(task: &TaskGrade) -> Markup {
    let heading = html! {
        span.points.lost[!task.passed] { (task.points) }
        span {
            (task.task) ". " code { (task.function) }
            @if let Some(reason) = &task.reason { ": " (plain(reason)) }
            @else if task.has_details() { span.muted { ": advice, which costs nothing" } }
        }
    };
    html! {
        @if task.has_details() {
            details.task open[!task.passed] {
                summary { (heading) }
                @if let Some(hint) = &task.hint { p.hint { (hint) } }
                @for each in task.failures.iter().chain(&task.advice) { (finding(each)) }
            }
        } @else {
            div.task { (heading) }
        }
    }
}

fn finding(finding: &Finding) -> Markup {
    // With no expected board, the call should have left the board as it was.
    let right = finding.expected_board.as_ref().or(finding.board.as_ref());
    html! {
        div.finding {
            dl {
                @for (label, text) in facts(finding) { dt { (label) } dd { @if label == "call" { code { (text) } } @else { (text) } } }
                @for (depth, frame) in finding.stack.iter().enumerate() {
                    dt { @if depth == 0 { "at" } @else { "called at" } }
                    dd { (plain(&frame.file)) ":" (frame.line) ", in " (plain(&frame.function)) pre { (plain(&frame.code)) } }
                }
            }
            div.figures-row {
                @for (title, board) in boards(finding) {
                    @let before = if title == "actual" { right } else { finding.board.as_ref() };
                    figure { figcaption { (title) } pre { (marked(board, before.map_or(board, String::as_str))) } }
                }
            }
        }
    }
}

/// A board, with the cells marked in which it differs from `other`.
fn marked(board: &str, other: &str) -> Markup {
    html! {
        @for (cell, other) in board.chars().zip(other.chars()) {
            @if cell == other { (cell) } @else { mark { (cell) } }
        }
    }
}

fn screens(recording: &Recording) -> Markup {
    html! {
        h3 { "Task " (recording.task) ", by eye: " (recording.title) }
        @if let Some(note) = &recording.note { p.hint { (plain(note)) } }
        div.figures-row {
            @for screen in &recording.screens {
                figure {
                    figcaption { (screen.caption) }
                    pre.screen { @for line in &screen.lines { @for each in line { (span(each)) } "\n" } }
                }
            }
        }
    }
}

fn span(Span { text, style }: &Span) -> Markup {
    let mut colours = [css_colour(style.foreground, "#ddd"), css_colour(style.background, "#000")];
    if style.inverse {
        colours.reverse();
    }
    let [foreground, background] = colours;
    html! {
        @if *style == Style::default() {
            (plain(text))
        } @else {
            span.bold[style.bold] style={ "color:" (foreground) ";background:" (background) } { (plain(text)) }
        }
    }
}

/// xterm's palette: 16 named colours, a cube of 6 levels a side, and 24 greys.
fn css_colour(colour: Color, default: &str) -> String {
    const NAMED: [&str; 16] = [
        "#000", "#e44", "#3b5", "#db3", "#47e", "#c5c", "#3bc", "#ddd", "#777", "#f77", "#6e8",
        "#fe6", "#7af", "#f8f", "#6ef", "#fff",
    ];
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Default => return default.into(),
        Color::Idx(index @ ..16) => return NAMED[usize::from(index)].into(),
        Color::Idx(index @ ..232) => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
        Color::Idx(index) => [8 + 10 * (index - 232); 3],
        Color::Rgb(red, green, blue) => [red, green, blue],
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
