//! Names that two files of one program define, and the real cause of each.

use std::collections::BTreeMap;

use anyhow::Result;

use super::places;
use crate::build::{BuildFolder, Symbols};

/// A file of the program, and where in it or in what it includes a name is defined.
struct Definition<'a> {
    source: &'a str,
    place: &'a str,
}

/// A sentence on each cause.
pub fn find(folder: &BuildFolder, files: &[(&str, &Symbols)]) -> Result<Vec<String>> {
    let mut owners = BTreeMap::new();
    let mut clashes = Vec::new();
    for (index, (_, symbols)) in files.iter().enumerate() {
        for name in symbols.public() {
            clashes.extend(owners.insert(name, index).map(|other| (name, [other, index])));
        }
    }
    if clashes.is_empty() {
        return Ok(Vec::new());
    }
    let placed = files.iter().map(|(source, _)| places::find(folder, source));
    let placed = placed.collect::<Result<Vec<_>>>()?;
    let mut sentences = Vec::new();
    for (name, pair) in clashes {
        let [first, second] = pair.map(|index| {
            let source = files[index].0;
            Definition { source, place: placed[index].get(name).map_or(source, String::as_str) }
        });
        let sentence = match first.place == second.place {
            true => included(folder, name, &first, &second),
            false => written_twice(folder, name, &first, &second),
        };
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    Ok(sentences)
}

/// One definition, which an `#include` has brought into both.
fn included(folder: &BuildFolder, name: &str, first: &Definition, second: &Definition) -> String {
    let Definition { place, .. } = first;
    let file = place.split(':').next().unwrap_or(place);
    let mut modules = folder.suite.assignment.modules.iter();
    let header = modules.find(|module| module.source == file).and_then(|it| it.header.as_ref());
    let sources = [first.source, second.source];
    if let [includer] = Vec::from_iter(sources.iter().filter(|source| **source != file))[..] {
        let cure =
            header.map_or("remove that #include".into(), |it| format!("include {it} instead"));
        return format!(
            "{includer} includes {file}, so all in it is defined twice, and the course cannot \
             link them; {cure}"
        );
    }
    format!(
        "`{name}` is defined at {place}, which both {} include, so the course cannot link them; \
         move its definition into {}",
        sources.join(" and "),
        home(folder, name).unwrap_or("one .c file")
    )
}

fn written_twice(
    folder: &BuildFolder,
    name: &str,
    first: &Definition,
    second: &Definition,
) -> String {
    // A function that a header declares cannot be static.
    let mut headers =
        folder.sources.own_code().filter(|path| path.extension() == Some("h".as_ref()));
    let is_declared =
        headers.any(|path| folder.sources.text(path).is_some_and(|text| text.contains(name)));
    let cure = match home(folder, name) {
        Some(home) => format!("keep it only in {home}"),
        None if is_declared => "give one of them another name".into(),
        None => "make it static".into(),
    };
    format!(
        "`{name}` is defined in both {} and {}, so the course cannot link them; {cure}",
        first.source, second.source
    )
}

/// The file in which the assignment wants a function.
fn home(folder: &BuildFolder, function: &str) -> Option<&'static str> {
    let assignment = folder.suite.assignment;
    assignment.sources().find(|source| assignment.functions_in(source).contains(&function))
}
