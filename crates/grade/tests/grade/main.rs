//! `zapgames grade`, run on submissions as students and teachers would.

mod assignments;
mod beginners;
mod cache;
mod cases;
mod common;
mod confinement;
mod course;
mod disguises;
mod folders;
mod games;
mod gradebook;
mod history;
mod machine;
mod marks;
mod originality;
mod outputs;
mod owners;
mod page;
mod policy;
mod recordings;
mod reports;
mod roster;
mod saves;
mod server;
mod starter;
mod students;
mod terminal;
mod trying;
mod variants;
mod workbook;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Grades little, for tests that ask only what is found.
const QUICK: &str = "--tasks=11";
const BALLS: &str = "ballsortpuzzle.c";
const C4: &str = "c4.c";

/// Students' repositories, in a folder that goes when the test ends.
struct Class(TempDir);

/// The `ps4` folder of one of them.
struct Submission(PathBuf);

impl Class {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// A repository with every required file, and the correct sources of `style`.
    fn submit(&self, name: &str, style: &str) -> Submission {
        let submission = Submission(self.path().join(name).join("ps4"));
        fs::create_dir_all(&submission.0).unwrap();
        for part in ["headers", style] {
            for file in
                fs::read_dir(common::root().join("crates/grade/tests/grade/submissions").join(part))
                    .unwrap()
                    .flatten()
            {
                fs::copy(file.path(), submission.0.join(file.file_name())).unwrap();
            }
        }
        submission.write("../README", "GROUP : C1\n");
        submission.write("main.c", "int main(void) { return 0; }\n");
        for screenshot in ["task_4.png", "task_5.png", "task_12.png"] {
            submission.write(screenshot, b"\x89PNG\r\n\x1a\n");
        }
        submission
    }

    /// For tests that need only one module, at half the cost.
    fn submit_c4(&self, name: &str) -> Submission {
        let submission = self.submit(name, "plain");
        submission.remove(BALLS);
        submission
    }

    fn write(&self, file: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path().join(file)).unwrap()
    }

    fn grader(&self, arguments: &[&str]) -> Command {
        let mut command = common::program("grade");
        command.args(arguments).current_dir(self.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> common::Ran {
        common::run(&mut self.grader(arguments), "")
    }

    fn grades(&self, arguments: &[&str]) -> Vec<Value> {
        parsed(&common::run(self.grader(arguments).arg("--json"), ""))
    }
}

impl Submission {
    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.join(file)).unwrap()
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.join(file), content).unwrap();
    }

    fn remove(&self, file: &str) {
        fs::remove_file(self.0.join(file)).unwrap();
    }

    fn patch(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert_eq!(text.matches(old).count(), 1, "{old:?} in {file}");
        self.write(file, text.replace(old, new));
    }
}

/// The value of `field` in each grade, as text.
fn column(grades: &[Value], field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    grades.iter().map(|grade| text(&grade[field])).collect()
}

fn parsed(ran: &common::Ran) -> Vec<Value> {
    assert_eq!(ran.stderr, "");
    serde_json::from_str(&ran.stdout).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn task<'a>(grade: &'a Value, function: &str) -> &'a Value {
    list(&grade["tasks"]).iter().find(|task| task["function"] == function).unwrap()
}

fn problems(grade: &Value) -> Vec<&str> {
    list(&grade["problems"]).iter().map(|problem| problem["message"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn correct_submissions_of_any_style_lose_nothing_and_get_the_same_report_each_time() {
    let class = Class::new();
    let styles = ["plain", "novice", "pointers"];
    for style in styles {
        class.submit(style, style);
    }
    let ran = class.run(&[&styles[..], &styles, &["--json"]].concat());
    let grades = parsed(&ran);
    assert_eq!(grades[..3], grades[3..]);
    for (grade, style) in grades.iter().zip(styles) {
        assert_eq!((&grade["path"], &grade["points"]), (&style.into(), &6.0.into()), "{grade:#}");
    }
    assert_eq!(problems(&grades[0]), [""; 0]);
    assert_eq!(ran.status, Some(0));
}
