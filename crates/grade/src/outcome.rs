//! The result of grading a submission. `--json` prints these types as they are.

use serde::{Deserialize, Serialize};

use super::course::Task;
use super::identity::Identity;
use super::marks::StudentMarks;
use super::policy::Selection;

#[derive(Serialize)]
pub struct Grade {
    pub path: String,
    pub student: String,
    pub status: Status,
    pub group: Option<String>,
    pub commit: Option<String>,
    /// None after the grader's own failure.
    pub points: Option<f64>,
    pub max_points: f64,
    /// With the teacher's marks. None until every task has its points.
    pub total: Option<f64>,
    pub max_total: f64,
    pub marks: StudentMarks,
    /// The tasks that were marked before the work last changed.
    pub changed: Vec<u8>,
    pub tasks: Vec<TaskGrade>,
    pub left_to_teacher: Vec<u8>,
    pub problems: Vec<Problem>,
    pub similar: Vec<Similar>,
    pub sanitizer: bool,
    pub confinement: Confinement,
    #[serde(skip)]
    pub screens: Vec<Recording>,
}

impl Grade {
    /// A grade with no results yet.
    pub fn new(who: &Identity, status: Status, selection: &Selection) -> Self {
        Self {
            path: who.path.clone(),
            student: who.student.clone(),
            status,
            group: None,
            commit: None,
            points: None,
            max_points: selection.tasks().map(|task| task.points).sum(),
            total: None,
            max_total: selection.shown_tasks().iter().map(|task| task.max_points).sum(),
            marks: StudentMarks::default(),
            changed: Vec::new(),
            tasks: Vec::new(),
            left_to_teacher: selection.teacher_tasks().map(|task| task.number).collect(),
            problems: Vec::new(),
            similar: Vec::new(),
            sanitizer: false,
            confinement: Confinement::None,
            screens: Vec::new(),
        }
    }

    pub fn not_found(who: &Identity, selection: &Selection, reason: &str) -> Self {
        let mut grade = Self::new(who, Status::NotFound, selection);
        grade.set_tasks(
            selection.tasks().map(|task| TaskGrade::failed(task, "no sources")).collect(),
        );
        grade.problems.push(Problem::new(ProblemKind::Layout, reason));
        grade
    }

    pub fn error(who: &Identity, selection: &Selection, error: &anyhow::Error) -> Self {
        let text = format!("{error:#}");
        let mut lines = text.splitn(2, '\n');
        let mut problem = Problem::new(ProblemKind::Grader, lines.next().unwrap_or_default());
        problem.details = lines.next().map(String::from);
        Self { problems: vec![problem], ..Self::new(who, Status::Error, selection) }
    }

    pub fn set_tasks(&mut self, tasks: Vec<TaskGrade>) {
        self.points = Some(tasks.iter().map(|task| task.points).sum());
        self.tasks = tasks;
    }

    /// The points that go into a gradebook and into the mean.
    pub fn earned(&self) -> Option<f64> {
        self.points.filter(|_| self.status == Status::Graded)
    }

    /// A word for each kind of problem that it has.
    pub fn problem_tags(&self) -> Vec<&'static str> {
        let mut tags: Vec<_> = self.problems.iter().map(|problem| problem.kind.tag()).collect();
        tags.dedup();
        tags
    }

    pub fn passed(&self) -> bool {
        self.status == Status::Graded && self.tasks.iter().all(|task| task.passed)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Graded,
    NotFound,
    Error,
}

impl Status {
    pub fn label(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::NotFound => "not found",
            Self::Error => "error",
        }
    }
}

/// Whether the kernel enforced the sandbox. It may not have under `--trust`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Confinement {
    None,
    Full,
}

#[derive(Serialize, Deserialize)]
pub struct TaskGrade {
    pub task: u8,
    pub function: String,
    pub passed: bool,
    pub points: f64,
    pub max_points: f64,
    /// Why it failed, in a line.
    pub reason: Option<String>,
    /// What would mend it, where that could be found out.
    pub hint: Option<String>,
    /// A failure of each kind. The first is the one that `reason` names.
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
            function: task.function.into(),
            passed: false,
            points: 0.0,
            max_points: task.points,
            reason: Some(reason.into()),
            hint: None,
            failures: Vec::new(),
            advice: Vec::new(),
        }
    }

    pub fn has_details(&self) -> bool {
        !self.failures.is_empty() || !self.advice.is_empty() || self.hint.is_some()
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
    /// How many calls tested the rule, and how many of them broke it.
    pub calls: u64,
    pub failed_calls: u64,
    /// The rule's other calls were not made, because these did not return.
    pub incomplete: bool,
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
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    /// The compiler's messages.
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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Grader,
    Build,
    Global,
    Layout,
    History,
}

impl ProblemKind {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Grader => "The grader could not do its work",
            Self::Build => "Build",
            Self::Global => "Global variables",
            Self::Layout => "Files",
            Self::History => "Commits",
        }
    }

    /// One word for a table.
    pub fn tag(self) -> &'static str {
        match self {
            Self::Grader => "grader",
            Self::Build => "build",
            Self::Global => "globals",
            Self::Layout => "files",
            Self::History => "commits",
        }
    }
}

/// Another submission with a module that is much like this one's.
#[derive(Serialize)]
pub struct Similar {
    pub path: String,
    pub module: &'static str,
    pub score: f64,
}

/// What the student's program showed for a task that is marked by eye.
#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub task: u8,
    pub title: String,
    /// False if it is missing, or still as the starter has it.
    pub is_written: bool,
    pub screens: Vec<Screen>,
    /// Why screens are missing, or how the program failed.
    pub note: Option<String>,
    /// What a program can tell is wrong. It costs no points.
    pub advice: Vec<Advice>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// Whole sentences.
    pub message: String,
    /// The student's lines that were running, the innermost first.
    pub stack: Vec<Frame>,
}

impl Advice {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), stack: Vec::new() }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Screen {
    pub caption: String,
    pub lines: Vec<Vec<Span>>,
}

/// Characters that stand together and look alike.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Style {
    #[serde(with = "Colour")]
    pub foreground: vt100::Color,
    #[serde(with = "Colour")]
    pub background: vt100::Color,
    pub bold: bool,
    pub inverse: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "vt100::Color")]
enum Colour {
    Default,
    Idx(u8),
    Rgb(u8, u8, u8),
}
