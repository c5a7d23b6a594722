//! Finding a submission's sources, and the files that it lacks.

use std::fs;
use std::path::{Path, PathBuf};

use super::course::{FILES, FOLDER, MODULES};
use super::outcome::{Problem, ProblemKind};

const README: &str = "README";

fn problem(message: String) -> Problem {
    Problem::new(ProblemKind::Layout, message)
}

/// The folder of sources that `given` is or holds, and what is wrong with the layout.
pub fn inspect(given: &Path) -> Result<(PathBuf, Vec<Problem>), Problem> {
    let unreadable = |error| problem(format!("the folder cannot be read: {error}"));
    fs::read_dir(given).map_err(unreadable)?;
    let given = given.canonicalize().map_err(unreadable)?;
    let candidates = [
        Some(given.join(FOLDER)),
        lookalike(&given, FOLDER).map(|name| given.join(name)),
        Some(given.clone()),
    ];
    let Some(sources) = candidates.into_iter().flatten().find(|folder| has_sources(folder)) else {
        return Err(no_sources(&given));
    };

    let name = sources.file_name().unwrap_or_default();
    let repository = match sources.parent() {
        Some(parent) if name.eq_ignore_ascii_case(FOLDER) => parent,
        _ => &sources,
    };
    let mut problems = Vec::new();
    if name != FOLDER {
        problems.push(problem(format!("the sources belong in a folder named {FOLDER}")));
    }
    problems.extend(
        FILES.iter().filter_map(|file| missing(&sources, file, &format!("{FOLDER}/{file}"))),
    );
    problems.extend(missing(repository, README, README));
    Ok((sources, problems))
}

fn has_sources(folder: &Path) -> bool {
    MODULES.iter().any(|module| lookalike(folder, module.source).is_some())
}

fn no_sources(given: &Path) -> Problem {
    let [first, second] = MODULES.map(|module| module.source);
    let mut message =
        format!("there is no {first} or {second} here, or in a {FOLDER} folder within");
    let below = entries(given).into_iter().find(|name| {
        let folder = given.join(name);
        has_sources(&folder) || has_sources(&folder.join(FOLDER))
    });
    if let Some(name) = below {
        message += &format!("; there are sources in {name}, so try naming that folder");
    }
    problem(message)
}

fn missing(folder: &Path, file: &str, shown: &str) -> Option<Problem> {
    if folder.join(file).is_file() {
        return None;
    }
    Some(problem(match lookalike(folder, file).filter(|name| name != file) {
        Some(name) => format!("{shown} is missing; there is {name}, but the name must be exact"),
        None => format!("{shown} is missing"),
    }))
}

/// An entry called `name`, perhaps in other capitals or with a further extension.
fn lookalike(folder: &Path, name: &str) -> Option<String> {
    entries(folder).into_iter().find(|entry| {
        entry.eq_ignore_ascii_case(name)
            || entry.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(name))
    })
}

fn entries(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}
