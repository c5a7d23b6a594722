//! What a function is called in a test program, where the student's and the reference's meet.

use zapgames_assignment::{Assignment, Kind, Task};

pub const STUDENT: &str = "zap_student_";
pub const REFERENCE: &str = "zap_reference_";
/// Of what the tests define to take the place of a faulty function.
pub const STAND_IN: &str = "stand_in_";
/// Of what takes the place of a library's function.
pub const FAKE: &str = "zap_fake_";

/// Without its prefix. Each file may have a `main` of its own.
pub fn symbol(assignment: &Assignment, task: &Task) -> String {
    match task.kind {
        Kind::Program => main_of(assignment, &task.source),
        _ => task.name.clone(),
    }
}

fn main_of(assignment: &Assignment, source: &str) -> String {
    let place = assignment.sources().position(|each| each == source).unwrap_or_default();
    format!("main_{place}")
}

/// For objcopy: gives a prefix to the tasks' functions in the object of `source`, and points its
/// calls at the `fakes`. A function that is `missing` keeps its name.
pub fn renames(
    assignment: &Assignment,
    source: &str,
    prefix: &str,
    fakes: &[String],
    missing: &[String],
) -> Vec<String> {
    let functions = assignment.tasks().into_iter().filter_map(|task| task.function.as_deref());
    let mut functions: Vec<_> = functions.filter(|&name| name != "main").collect();
    functions.retain(|&name| missing.iter().all(|other| other != name));
    functions.sort();
    functions.dedup();
    let rename = |old: &str, new: String| format!("--redefine-sym={old}={new}");
    let mut options = vec![rename("main", format!("{prefix}{}", main_of(assignment, source)))];
    options.extend(functions.iter().map(|name| rename(name, format!("{prefix}{name}"))));
    let fakes = fakes.iter().filter(|name| !functions.contains(&name.as_str()));
    options.extend(fakes.map(|name| rename(name, format!("{FAKE}{name}"))));
    options
}
