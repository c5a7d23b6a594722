//! What a student is told of the tasks that are marked by eye, after one mistake at a time.

mod ball_sort;
mod connect_four;
mod drawings;
mod polling;
mod program;

use super::Class;

const MAIN: &str = "main.c";
const SAMPLE_MAIN: &str = include_str!("../submissions/main.c");
const FINE: &str = "";

/// In a file, a text and what takes its place.
type Patch<'a> = (&'a str, &'a str, &'a str);

/// Each case patches a correct project. Its report must then have the words under `task`, where
/// `...` stands for any others, or else see no fault in that task.
#[track_caller]
fn check(task: u8, cases: &[(&[Patch], &str)]) {
    let class = Class::new();
    for (index, (patches, _)) in cases.iter().enumerate() {
        let submission = class.submit(&format!("class/{index}"), "plain");
        submission.write(MAIN, SAMPLE_MAIN);
        for (file, old, new) in *patches {
            submission.patch(file, old, new);
        }
    }
    let tasks = if task < 6 { "--tasks=3" } else { "--tasks=11" };
    let ran = class.run(&["class", tasks, "--reports", "reports"]);
    assert_eq!(ran.status, Some(0), "advice costs nothing:\n{}", ran.stdout);
    let mut misses = Vec::new();
    for (index, (_, words)) in cases.iter().enumerate() {
        let report = class.read(&format!("reports/{index}.txt"));
        let said = report.split("\n\n").find(|part| part.starts_with(&format!("Task {task},")));
        let said = Vec::from_iter(said.unwrap_or_default().split_whitespace()).join(" ");
        let row = report.lines().find(|line| line.starts_with(&format!("{task:4} "))).unwrap();
        let is_fine = row.ends_with("no fault seen");
        let is_done = report.contains("Nothing is left to mend");
        let says_all = words.split(" ... ").all(|part| said.contains(part));
        if !says_all || is_fine != (*words == FINE) || is_done && !is_fine {
            misses.push(format!("case {index} should say {words:?}:\n{report}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
