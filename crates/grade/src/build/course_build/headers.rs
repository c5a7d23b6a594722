//! What is wrong with a submission's headers.

use std::path::Path;

use anyhow::Result;
use zapgames_assignment::Module;

use crate::build::BuildFolder;
use crate::code::{is_in_name, without_comments, words_of};
use crate::process::stderr;

/// Only headers that include each other without end go so deep.
const ENDLESS_DEPTH: usize = 100;

/// A chain of files by which one includes itself without end, as `a.h, b.h, a.h`.
pub fn include_cycle(folder: &BuildFolder, source: &str) -> Result<Option<String>> {
    // -H lists each included file, after a dot for each level.
    let mut gcc = folder.compiler(source);
    let listing = stderr(&folder.scratch.run(gcc.args(["-E", "-H", "-w", "-o", "/dev/null"]))?);
    let mut chain = Vec::new();
    for (dots, file) in listing.lines().filter_map(|line| line.split_once(". ")) {
        if chain.len() < ENDLESS_DEPTH && dots.bytes().all(|byte| byte == b'.') {
            chain.truncate(dots.len());
            chain.push(file);
        }
    }
    let cycle = |start: usize| {
        let length = chain[start + 1..].iter().position(|file| *file == chain[start])?;
        Some(chain[start..start + length + 2].join(", "))
    };
    Ok((0..chain.len()).find_map(cycle).filter(|_| chain.len() == ENDLESS_DEPTH))
}

/// A sentence on the functions that a module's header declares, and the starter's does not.
pub fn helpers(folder: &BuildFolder, module: &Module) -> Result<Option<String>> {
    let Some(header) = module.header.as_deref() else { return Ok(None) };
    let given = folder.suite.assignment.starter_file(header).unwrap_or_default();
    let given = String::from_utf8_lossy(given);
    let is_given = |name: &str| words_of(&given).any(|word| word == name);
    let text = folder.sources.text_beside(&module.source, header);
    // Most headers are as they were given, but for comments and guards, and so need no gcc.
    if text.is_some_and(|text| names_in_code(&text).iter().all(|name| is_given(name))) {
        return Ok(None);
    }
    // Not -aux-info, on which gcc 15 crashes.
    let output = folder.scratch.run(folder.compiler(&module.source).args(["-E", "-w"]))?;
    let mut added = declarations(&String::from_utf8_lossy(&output.stdout), header);
    added.retain(|(_, name)| !is_given(name));
    added.sort();
    added.dedup();
    let names: Vec<_> = added.iter().map(|(_, name)| format!("`{name}`")).collect();
    Ok(added.first().map(|(line, _)| {
        format!(
            "{header}:{line}: the assignment allows no function of your own in this header; \
             declare {} in the .c files instead",
            names.join(", ")
        )
    }))
}

/// Those outside the comments and the preprocessor's lines.
fn names_in_code(text: &str) -> Vec<String> {
    let code = without_comments(text);
    let lines = code.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(words_of).map(String::from).collect()
}

/// The functions that `header` declares, each with the line on which that ends.
fn declarations(preprocessed: &str, header: &str) -> Vec<(usize, String)> {
    let mut declared = Vec::new();
    let (mut statement, mut depth) = (String::new(), 0);
    for (number, line) in lines_of(preprocessed, header) {
        for letter in line.chars().chain([' ']) {
            match letter {
                '{' => depth += 1,
                '}' => depth -= 1,
                ';' => declared.extend(function_in(&statement).map(|name| (number, name.into()))),
                _ => {
                    statement.extend((depth == 0).then_some(letter));
                    continue;
                }
            }
            statement.clear();
        }
    }
    declared
}

/// The lines that come from `file`, by markers such as `# 12 "list.h" 2`.
fn lines_of<'a>(preprocessed: &'a str, file: &str) -> Vec<(usize, &'a str)> {
    let mut lines = Vec::new();
    let mut next = None;
    for line in preprocessed.lines() {
        if let Some((number, rest)) = line.strip_prefix("# ").and_then(|it| it.split_once(" \"")) {
            let path = Path::new(rest.split('"').next().unwrap_or_default());
            next = number.parse().ok().filter(|_| path.is_relative() && path.ends_with(file));
        } else if let Some(number) = &mut next {
            lines.extend((!line.starts_with('#')).then_some((*number, line)));
            *number += 1;
        }
    }
    lines
}

/// The name in a declaration such as `int (*pick(int))(void)`.
fn function_in(statement: &str) -> Option<&str> {
    let mut openings = statement.match_indices('(').map(|(at, _)| statement.split_at(at));
    let (before, _) = openings.find(|(_, after)| !after[1..].trim_start().starts_with('*'))?;
    let name = before.trim_end().rsplit(|letter| !is_in_name(letter)).next()?;
    // The compiler's own words start with an underscore.
    let is_function = name.starts_with(char::is_alphabetic) && !before.contains(['=', '[']);
    (is_function && !before.contains("typedef")).then_some(name)
}
