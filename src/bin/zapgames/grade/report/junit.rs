//! JUnit XML: a suite a folder, a test case a task.

use super::super::outcome::{Grade, TaskGrade};
use super::text::{problem_lines, task_lines};
use super::{NOTICE, plain};

pub fn junit(grades: &[Grade]) -> String {
    let suites: String = grades.iter().map(suite).collect();
    let counts = counts(grades.iter().flat_map(|grade| &grade.tasks));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- {NOTICE} -->\n\
         <testsuites name=\"zapgames grade\" {counts}>\n{suites}</testsuites>\n"
    )
}

fn counts<'a>(tasks: impl Iterator<Item = &'a TaskGrade> + Clone) -> String {
    format!(
        r#"tests="{}" failures="{}""#,
        tasks.clone().count(),
        tasks.filter(|task| !task.passed).count()
    )
}

fn suite(grade: &Grade) -> String {
    let (name, counts, points) =
        (escaped(&plain(&grade.path)), counts(grade.tasks.iter()), grade.points);
    let problems = body(&problem_lines(grade));
    let cases: String = grade.tasks.iter().map(|task| case(&name, task, &problems)).collect();
    format!(
        "  <testsuite name=\"{name}\" {counts}>\n    \
         <properties><property name=\"points\" value=\"{points}\"/></properties>\n\
         {cases}    <system-out>{problems}</system-out>\n  </testsuite>\n"
    )
}

fn case(suite: &str, task: &TaskGrade, problems: &str) -> String {
    let never_ran = !task.passed && task.failures.is_empty();
    let details = if never_ran { problems.into() } else { body(&task_lines(task)) };
    let inside = match &task.reason {
        Some(reason) => {
            format!("<failure message=\"{}\">{details}</failure>", escaped(&plain(reason)))
        }
        None if details.is_empty() => String::new(),
        None => format!("<system-out>{details}</system-out>"),
    };
    format!(
        "    <testcase classname=\"{suite}\" name=\"task {}: {}\">{inside}</testcase>\n",
        task.task, task.function
    )
}

/// The lines are those of the text report, which has colours when stdout is a terminal.
fn body(lines: &[String]) -> String {
    escaped(&console::strip_ansi_codes(&lines.join("\n")))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
