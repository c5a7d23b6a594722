//! The report for people. The details come first, so that the points are what stays on the screen.

use console::{Alignment, StyledObject, measure_text_width, pad_str, style};

use super::super::course::{self, LEFT_TO_THE_TEACHER};
use super::super::outcome::{Finding, Grade, ProblemKind, TaskGrade};
use super::{NOTICE, plain};

const WIDTH: usize = 80;
const INDENT: &str = "  ";
const GAP: usize = 4;

pub fn text(grades: &[Grade]) -> String {
    let mut paragraphs = Vec::new();
    for grade in grades {
        paragraphs.push(vec![style(format!("== {} ==", plain(&grade.path))).bold().to_string()]);
        // What costs points stands nearest to the points.
        let (passed, failed): (Vec<_>, Vec<_>) = grade.tasks.iter().partition(|task| task.passed);
        if grades.len() == 1 {
            paragraphs.extend(passed.into_iter().map(task_lines));
        } else {
            paragraphs.push(brief_advice_lines(&passed));
        }
        paragraphs.extend(failed.into_iter().map(task_lines));
        paragraphs.extend([problem_lines(grade), points_lines(grade)]);
    }
    if grades.len() > 1 {
        paragraphs.push(table_lines(grades));
    }
    paragraphs.push(footer_lines(grades));
    paragraphs.retain(|lines| !lines.is_empty());
    paragraphs.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn coloured<T>(text: T, passed: bool) -> StyledObject<T> {
    if passed { style(text).green() } else { style(text).red() }
}

/// Nothing for a task that its line of points says enough about.
pub fn task_lines(task: &TaskGrade) -> Vec<String> {
    if task.failures.is_empty() && task.advice.is_empty() && task.hint.is_none() {
        return Vec::new();
    }
    let title = format!("Task {}, {}", task.task, task.function);
    let heading = match &task.reason {
        Some(reason) => style(format!("{title}: {}", plain(reason))).red(),
        None => style(format!("{title}: advice, which costs nothing")).yellow(),
    };
    let mut lines = vec![heading.bold().to_string()];
    lines.extend(
        task.hint.iter().flat_map(|hint| wrapped(hint)).map(|line| format!("{INDENT}{line}")),
    );
    for finding in task.failures.iter().chain(&task.advice) {
        lines.push(String::new());
        lines.extend(
            finding_lines(finding).iter().map(|line| format!("{INDENT}{line}").trim_end().into()),
        );
    }
    lines
}

fn brief_advice_lines(passed: &[&TaskGrade]) -> Vec<String> {
    let mut lines = Vec::new();
    for task in passed {
        let notes = task
            .advice
            .iter()
            .map(|advice| format!("{}: fails \"{}\"", task.function, advice.rule));
        lines
            .extend(notes.chain(task.hint.clone()).map(|note| format!("{INDENT}{}", plain(&note))));
    }
    if !lines.is_empty() {
        let heading = "Advice, which costs nothing (grade this folder alone to see the boards)";
        lines.insert(0, style(heading).yellow().bold().to_string());
    }
    lines
}

fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if INDENT.len() + line.len() + word.len() < WIDTH => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn finding_lines(finding: &Finding) -> Vec<String> {
    let row =
        |label: &str, text: &str| format!("{} {}", style(format!("{label:9}")).dim(), plain(text));
    let mut lines = vec![
        row("rule", &finding.rule),
        row("call", &finding.call),
        row("expected", &finding.expected),
        row("actual", &finding.actual),
    ];
    for (depth, frame) in finding.stack.iter().enumerate() {
        let place = format!("{}:{}, in {}", frame.file, frame.line, frame.function);
        lines.push(row(if depth == 0 { "at" } else { "called at" }, &place));
        lines.push(row("", &format!("{INDENT}{}", frame.code)));
    }
    let boards = [
        ("given", &finding.board),
        ("expected", &finding.expected_board),
        ("actual", &finding.actual_board),
    ];
    let boards: Vec<Vec<_>> = boards
        .into_iter()
        .filter_map(|(title, board)| {
            Some(board.as_ref()?.lines().map(plain).collect::<Vec<_>>()).zip(Some(title))
        })
        .map(|(drawing, title)| [vec![style(title).dim().to_string()], drawing].concat())
        .collect();
    lines.extend(side_by_side(&boards));
    lines
}

/// Drawings of one size, as many to a band as fit, with a blank line above each band.
fn side_by_side(drawings: &[Vec<String>]) -> Vec<String> {
    let width =
        GAP + drawings.iter().flatten().map(|line| measure_text_width(line)).max().unwrap_or(0);
    let mut lines = Vec::new();
    for band in drawings.chunks(((WIDTH - INDENT.len() + GAP) / width).max(1)) {
        lines.push(String::new());
        for row in 0..band[0].len() {
            let parts = band.iter().filter_map(|drawing| drawing.get(row));
            lines.push(parts.map(|part| pad_str(part, width, Alignment::Left, None)).collect());
        }
    }
    lines
}

pub fn problem_lines(grade: &Grade) -> Vec<String> {
    let mut lines = Vec::new();
    for problems in grade.problems.chunk_by(|first, second| first.kind == second.kind) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let heading = match problems[0].kind {
            ProblemKind::Build => style("Build").red(),
            ProblemKind::Global => style("Global variables").yellow(),
            ProblemKind::Layout => style("Files").yellow(),
        };
        lines.push(heading.bold().to_string());
        for problem in problems {
            lines.push(format!("{INDENT}{}", plain(&problem.message)));
            let details = problem.details.iter().flat_map(|words| words.lines());
            lines.extend(details.map(|line| format!("{INDENT}{INDENT}{}", plain(line))));
        }
    }
    lines
}

fn points_lines(grade: &Grade) -> Vec<String> {
    let mut lines = vec![style("Task  Function          Points").bold().to_string()];
    for task in &grade.tasks {
        let remark = match &task.reason {
            Some(reason) => plain(reason),
            None if task_lines(task).is_empty() => "ok".into(),
            None => "ok, with advice".into(),
        };
        let (points, remark) =
            (format!("{} of {}", task.points, task.max_points), coloured(remark, task.passed));
        lines.push(format!("{:4}  {:17} {points:13} {remark}", task.task, task.function));
    }
    let total = format!("{:6}{:17} {} of {}", "", "Total", grade.points, grade.max_points);
    lines.push(coloured(total, grade.passed()).bold().to_string());
    lines
}

fn table_lines(grades: &[Grade]) -> Vec<String> {
    let numbers: String = course::tasks().map(|task| format!("{:>5}", task.number)).collect();
    let mut lines = vec![style(format!("Task{numbers}  Total  Folder")).bold().to_string()];
    for grade in grades {
        let cell =
            |task: &TaskGrade| coloured(format!("{:>5}", task.points), task.passed).to_string();
        let cells: String = grade.tasks.iter().map(cell).collect();
        let total = coloured(format!("{:>7}", grade.points), grade.passed()).bold();
        let mut notes: Vec<_> = grade.problems.iter().map(|problem| problem.kind).collect();
        notes.dedup();
        let notes = notes.into_iter().map(|kind| match kind {
            ProblemKind::Build => " [build]",
            ProblemKind::Global => " [globals]",
            ProblemKind::Layout => " [files]",
        });
        let notes = style(notes.collect::<String>()).yellow();
        lines.push(format!("    {cells}{total}  {}{notes}", plain(&grade.path)));
    }
    let full = grades.iter().filter(|grade| grade.passed()).count();
    let mean = grades.iter().map(|grade| grade.points).sum::<f64>() / grades.len() as f64;
    lines.push(format!("{} folders, {full} with full marks; the mean is {mean:.2}.", grades.len()));
    lines
}

fn footer_lines(grades: &[Grade]) -> Vec<String> {
    let tasks = LEFT_TO_THE_TEACHER.map(|(number, name)| format!("{number} ({name})"));
    let mut lines = wrapped(&format!("Left to the teacher: tasks {}.", tasks.join(", ")));
    if grades.iter().any(|grade| !grade.sanitizer) {
        lines.extend(wrapped(
            "AddressSanitizer does not work here, so some memory errors go unseen, and crashes have no source line.",
        ));
    }
    lines.extend(NOTICE.split_inclusive(". ").map(|sentence| sentence.trim_end().into()));
    lines.into_iter().map(|line| style(line).dim().to_string()).collect()
}
