//! JUnit XML: a suite for each submission, and a test case for each task.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::text::{problem_lines, task_lines};
use super::{Class, plain, without_colour};
use crate::course::Task;
use crate::outcome::Grade;

pub fn junit(class: &Class) -> Result<String> {
    let mut report = Report::new("zapgames grade");
    for grade in &class.grades {
        let mut suite = TestSuite::new(plain(&grade.path));
        suite.add_properties(grade.points.map(|points| ("points".into(), points.to_string())));
        suite.add_test_cases(class.policy.selection.tasks().map(|task| case(grade, task)));
        let notices = class.notices().into_iter().map(String::from);
        suite.set_system_out(without_colour(
            &problem_lines(grade).into_iter().chain(notices).collect::<Vec<_>>(),
        ));
        report.add_test_suite(suite);
    }
    // The crate counts skipped tests on the root, where Jenkins's schema has no such attribute.
    Ok(report.to_string()?.replacen(r#" skipped="0""#, "", 1))
}

fn case(grade: &Grade, task: &Task) -> TestCase {
    let result = grade.tasks.iter().find(|result| result.task == task.number);
    let details = result.map(task_lines).filter(|lines| !lines.is_empty());
    let (kind, message) = match result {
        Some(result) => (NonSuccessKind::Failure, result.reason.as_ref()),
        None => (NonSuccessKind::Error, grade.problems.first().map(|problem| &problem.message)),
    };
    let mut case = TestCase::new(
        format!("task {}: {}", task.number, task.function),
        TestCaseStatus::success(),
    );
    case.set_classname(plain(&grade.path));
    if let Some(message) = message {
        case.status = TestCaseStatus::non_success(kind);
        case.status.set_message(plain(message));
        case.status
            .set_description(without_colour(&details.unwrap_or_else(|| problem_lines(grade))));
    } else if let Some(advice) = details {
        case.set_system_out(without_colour(&advice));
    }
    case
}
