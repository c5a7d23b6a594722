//! Reading `assignment.toml`. A mistake in it is named with its line.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, anyhow};
use serde::Deserialize;
use toml::Spanned;

use crate::rules::WHOLE;
use crate::{
    Assignment, Folder, Forbidden, Kind, MANIFEST, Module, REFERENCE, Reading, Rule, STARTER, Task,
};

const VERSION: u32 = 1;

/// Read first, because a newer manifest may have keys that this one refuses.
#[derive(Deserialize)]
struct Versioned {
    version: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "version")]
    _version: u32,
    name: Name,
    title: String,
    folder: Option<Name>,
    #[serde(default)]
    other_folders: Vec<Name>,
    main: Option<Spanned<Name>>,
    group_file: Option<Name>,
    flags: Vec<String>,
    #[serde(default)]
    libraries: Vec<Name>,
    games: Option<String>,
    #[serde(default)]
    students_copy: bool,
    #[serde(default)]
    forbid: Forbidden,
    module: Vec<Spanned<ModuleEntry>>,
    #[serde(default)]
    rule: Vec<Spanned<Rule>>,
    #[serde(default)]
    reading: Vec<Spanned<Reading>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModuleEntry {
    source: Name,
    header: Option<Name>,
    name: Option<Name>,
    task: Vec<Spanned<TaskEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TaskEntry {
    number: u8,
    points: f64,
    function: Option<Identifier>,
    program: Option<Identifier>,
    #[serde(default)]
    by_eye: bool,
    title: Option<String>,
    picture: Option<Name>,
}

/// Of a file or the like. It is safe in a path and on a command line.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Name(String);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Identifier(String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_plain = |letter: char| letter.is_alphanumeric() || "_-.+".contains(letter);
        if text.chars().all(is_plain) && text.starts_with(char::is_alphanumeric) {
            return Ok(Self(text));
        }
        Err(format!("found {text:?}, expected a name of letters, digits, `_`, `-` and `.`"))
    }
}

impl TryFrom<String> for Identifier {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        if text.chars().all(is_plain) && text.starts_with(|first: char| !first.is_ascii_digit()) {
            return Ok(Self(text));
        }
        Err(format!("found {text:?}, expected a name that a C function could have"))
    }
}

/// What is wrong, and at which byte.
struct Mistake(usize, String);

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Self {
        Self(error.span().unwrap_or_default().start, error.message().into())
    }
}

fn require(holds: bool, at: usize, complaint: impl Into<String>) -> Result<(), Mistake> {
    if holds { Ok(()) } else { Err(Mistake(at, complaint.into())) }
}

pub fn parse(files: Folder) -> Result<Assignment> {
    let shown = files.shown(Path::new(MANIFEST));
    let text = encoding_rs::UTF_8.decode(&files.files[Path::new(MANIFEST)]).0.into_owned();
    read(&text, files).map_err(|Mistake(at, complaint)| {
        anyhow!("{}:{}: {complaint}", shown.display(), line_at(&text, at))
    })
}

fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&each| each == b'\n').count()
}

fn read(text: &str, files: Folder) -> Result<Assignment, Mistake> {
    if let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        return Err(Mistake(at, "this line is not UTF-8; save the file as UTF-8".into()));
    }
    let Versioned { version } = toml::from_str(text)?;
    let complaint = format!("this zapgames reads version {VERSION}, not {}", version.get_ref());
    require(*version.get_ref() == VERSION, version.span().start, complaint)?;

    let manifest: Manifest = toml::from_str(text)?;
    let main_at = manifest.main.as_ref().map_or(0, |main| main.span().start);
    let mut assignment = Assignment {
        name: manifest.name.0,
        title: manifest.title,
        folder: manifest.folder.map(|name| name.0),
        other_folders: manifest.other_folders.into_iter().map(|name| name.0).collect(),
        main: manifest.main.map(|name| name.into_inner().0),
        group_file: manifest.group_file.map(|name| name.0),
        flags: manifest.flags,
        libraries: manifest.libraries.into_iter().map(|name| name.0).collect(),
        games: manifest.games,
        modules: Vec::new(),
        forbidden: manifest.forbid,
        rules: Vec::new(),
        readings: Vec::new(),
        is_students_copy: manifest.students_copy,
        files,
    };
    check_main(&assignment, main_at)?;
    for entry in manifest.module {
        add_module(&mut assignment, entry, text)?;
    }
    require(!assignment.tasks().is_empty(), 0, "there is no [[module.task]]")?;
    for entry in manifest.rule {
        add_rule(&mut assignment, entry, text)?;
    }
    for entry in manifest.reading {
        add_reading(&mut assignment, entry, text)?;
    }
    Ok(assignment)
}

fn check_main(assignment: &Assignment, at: usize) -> Result<(), Mistake> {
    let Some(main) = &assignment.main else { return Ok(()) };
    require(main.ends_with(".c"), at, "`main` must name a file that ends in .c")?;
    let mut files = [STARTER, REFERENCE].into_iter().flat_map(|it| assignment.beside_sources(it));
    let is_known = assignment.is_students_copy || files.any(|(path, _)| path == Path::new(main));
    require(is_known, at, format!("neither the starter nor the reference has {main}"))
}

fn add_module(
    assignment: &mut Assignment,
    entry: Spanned<ModuleEntry>,
    text: &str,
) -> Result<(), Mistake> {
    let at = entry.span().start;
    let ModuleEntry { source: Name(source), header, name, task: tasks } = entry.into_inner();
    let stem = source.strip_suffix(".c");
    let stem = stem.ok_or(Mistake(at, "`source` must name a file that ends in .c".into()))?;
    let is_new = assignment.sources().all(|other| other != source);
    require(is_new, at, format!("{source} is named twice"))?;
    let header = header.map(|name| name.0);
    if let Some(header) = &header {
        let is_given = assignment.starter_file(header).is_some();
        require(is_given, at, format!("the starter has no {header} beside its sources"))?;
    }
    let name = name.map_or(stem.into(), |name| name.0);
    assignment.modules.push(Module { name, source, header, tasks: Vec::new() });
    tasks.into_iter().try_for_each(|task| add_task(assignment, task, text))
}

fn add_task(
    assignment: &mut Assignment,
    entry: Spanned<TaskEntry>,
    text: &str,
) -> Result<(), Mistake> {
    let at = entry.span().start;
    let TaskEntry { number, points, function, program, by_eye, title, picture } =
        entry.into_inner();
    let (kind, name, function) = match (function, program, &title) {
        (Some(Identifier(name)), None, _) => (Kind::Function, name.clone(), Some(name)),
        (None, Some(Identifier(name)), _) => (Kind::Program, name, Some("main".into())),
        (None, None, Some(title)) if by_eye => (Kind::ByEye, title.clone(), None),
        _ => {
            let complaint = "a task needs a `function`, or a `program`, or `by_eye` and a `title`";
            return Err(Mistake(at, complaint.into()));
        }
    };
    let complaint = "`main` is tested as a whole program: write `program = \"its_name\"`";
    require(by_eye || name != "main", at, complaint)?;
    require((0.0..=1e6).contains(&points), at, "`points` must be from 0 to 1000000")?;
    require(assignment.task(number).is_none(), at, format!("there are two tasks {number}"))?;
    let has_name = |other: &&Task| other.is_tested() && other.name == name;
    let is_new = by_eye || !assignment.tasks().iter().any(has_name);
    require(is_new, at, format!("two tasks test `{name}`"))?;

    let main = assignment.main.clone().filter(|_| function.as_deref() == Some("main"));
    let module = assignment.modules.last_mut().expect("a task is read after its module");
    module.tasks.push(Task {
        number,
        title: title.unwrap_or(name.clone()),
        name,
        kind: if by_eye { Kind::ByEye } else { kind },
        max_points: points,
        function,
        source: main.unwrap_or(module.source.clone()),
        module: module.name.clone(),
        picture: picture.map(|name| name.0),
        line: line_at(text, at),
    });
    Ok(())
}

fn add_rule(assignment: &mut Assignment, entry: Spanned<Rule>, text: &str) -> Result<(), Mistake> {
    let at = entry.span().start;
    let mut rule = Rule { line: line_at(text, at), ..entry.into_inner() };
    let is_new = assignment.rules.iter().all(|other| other.name != rule.name);
    require(is_new, at, format!("there are two rules {:?}", rule.name))?;
    let shares = rule.sets.values().chain([&rule.cost]).chain(&rule.up_to);
    let are_shares = shares.into_iter().all(|share| (0.0..=WHOLE).contains(share));
    require(are_shares, at, "a cost and `up_to` are in per cent, from 0 to 100")?;
    let is_fraction = rule.cost > 0.0 && rule.cost < 1.0;
    require(!is_fraction, at, "a cost is in per cent of the task: for a quarter, write 25")?;
    let is_for_cases = !rule.cases.is_empty() || rule.up_to.is_some();
    require(rule.fault.is_none() || !is_for_cases, at, "a rule for a `fault` has no cases")?;
    match rule.fault {
        Some(fault) => rule.adds_up |= fault.adds_up(),
        None if rule.cases.is_empty() => rule.cases.push(rule.name.clone()),
        None => {}
    }
    assignment.rules.push(rule);
    Ok(())
}

fn add_reading(
    assignment: &mut Assignment,
    entry: Spanned<Reading>,
    text: &str,
) -> Result<(), Mistake> {
    let at = entry.span().start;
    let reading = Reading { line: line_at(text, at), ..entry.into_inner() };
    let tested = assignment.tasks().into_iter().filter(|task| task.is_tested());
    let tested: HashSet<_> = tested.map(|task| &task.name).collect();
    for function in &reading.functions {
        require(tested.contains(function), at, format!("no task tests `{function}`"))?;
    }
    assignment.readings.push(reading);
    Ok(())
}
