//! The result of grading a folder. `--json` prints these types as they are.

use serde::{Deserialize, Serialize};

use super::course::{self, Task};

#[derive(Serialize)]
pub struct Grade {
    pub path: String,
    pub points: f64,
    pub max_points: f64,
    pub tasks: Vec<TaskGrade>,
    pub left_to_teacher: [u8; 4],
    pub problems: Vec<Problem>,
    pub sanitizer: bool,
}

impl Grade {
    pub fn new(
        path: String,
        tasks: Vec<TaskGrade>,
        problems: Vec<Problem>,
        sanitizer: bool,
    ) -> Self {
        Self {
            path,
            points: tasks.iter().map(|task| task.points).sum(),
            max_points: tasks.iter().map(|task| task.max_points).sum(),
            tasks,
            left_to_teacher: course::LEFT_TO_THE_TEACHER.map(|(number, _)| number),
            problems,
            sanitizer,
        }
    }

    pub fn passed(&self) -> bool {
        self.tasks.iter().all(|task| task.passed)
    }
}

#[derive(Serialize)]
pub struct TaskGrade {
    pub task: u8,
    pub function: &'static str,
    pub passed: bool,
    pub points: f64,
    pub max_points: f64,
    /// Why it failed, in a line.
    pub reason: Option<String>,
    /// What would mend it, where that could be found out.
    pub hint: Option<String>,
    /// The smallest failure of each kind.
    pub failures: Vec<Finding>,
    pub advice: Vec<Finding>,
}

impl TaskGrade {
    pub fn passed(task: &Task, advice: Vec<Finding>) -> Self {
        Self { passed: true, points: task.points, reason: None, advice, ..Self::failed(task, "") }
    }

    pub fn failed(task: &Task, reason: impl Into<String>) -> Self {
        Self {
            task: task.number,
            function: task.function,
            passed: false,
            points: 0.0,
            max_points: task.points,
            reason: Some(reason.into()),
            hint: None,
            failures: Vec::new(),
            advice: Vec::new(),
        }
    }
}

/// A call that broke a rule. The autograder prints it in this form too.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub verdict: Verdict,
    pub rule: String,
    #[serde(default)]
    pub call: String,
    pub board: Option<String>,
    #[serde(default)]
    pub expected: String,
    pub expected_board: Option<String>,
    #[serde(default)]
    pub actual: String,
    pub actual_board: Option<String>,
    /// The student's lines that were running, the innermost first.
    #[serde(default)]
    pub stack: Vec<Frame>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Passed,
    Wrong,
    Crash,
    ReadOutside,
    WriteOutside,
    Hang,
    Exit,
    Memory,
    Output,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub function: String,
    pub file: String,
    pub line: usize,
    pub code: String,
}

/// Something wrong with the submission as a whole.
#[derive(PartialEq, Serialize)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    /// The compiler's words.
    pub details: Option<String>,
}

impl Problem {
    pub fn new(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), details: None }
    }

    pub fn build(message: impl Into<String>, details: String) -> Self {
        Self { details: Some(details), ..Self::new(ProblemKind::Build, message) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Build,
    Global,
    Layout,
}
