//! Telling a function that is still as the starter has it from one that the student has begun.

use zapgames_assignment::Assignment;

use crate::build::BuildFolder;
use crate::code::{is_in_name, without_comments};
use crate::find::Sources;

/// Bodies that do nothing, whatever the starter has.
const STUBS: [&str; 5] = ["", "return0;", "return-1;", "returnfalse;", "returnNULL;"];

/// A function's text without comments and spaces.
struct Definition {
    parameters: String,
    body: String,
}

pub fn is_stub(folder: &BuildFolder, source: &str, function: &str) -> bool {
    is_as_given(folder.suite.assignment, folder.sources, source, function)
}

pub fn is_as_given(
    assignment: &Assignment,
    sources: &Sources,
    source: &str,
    function: &str,
) -> bool {
    let starter = assignment.starter_file(source).unwrap_or_default();
    let given = definitions(&without_comments(&String::from_utf8_lossy(starter)), function);
    are_all(sources, source, function, |Definition { body, .. }| {
        STUBS.contains(&&**body) || given.iter().any(|given| given.body == *body)
    })
}

pub fn has_parameters(sources: &Sources, source: &str, function: &str) -> bool {
    are_all(sources, source, function, |definition| {
        !["", "void"].contains(&&*definition.parameters)
    })
}

/// With `#if`, a file may have several definitions of one function.
fn are_all(
    sources: &Sources,
    source: &str,
    function: &str,
    is_so: impl Fn(&Definition) -> bool,
) -> bool {
    let text = sources.text(&sources.path_of(source)).unwrap_or_default();
    let definitions = definitions(&without_comments(&text), function);
    !definitions.is_empty() && definitions.iter().all(is_so)
}

fn definitions(code: &str, function: &str) -> Vec<Definition> {
    let at = |(start, _)| {
        if code[..start].ends_with(is_in_name) {
            return None;
        }
        let rest = code[start + function.len()..].trim_start().strip_prefix('(')?;
        let (parameters, rest) = rest.split_once(')')?;
        let body = block(rest.trim_start().strip_prefix('{')?)?;
        let [parameters, body] = [parameters, body].map(|text| text.split_whitespace().collect());
        Some(Definition { parameters, body })
    };
    code.match_indices(function).filter_map(at).collect()
}

/// The text up to the `}` that closes an open block.
fn block(text: &str) -> Option<&str> {
    let mut depth = 1;
    let is_last = |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    };
    Some(&text[..text.find(is_last)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bodies(text: &str) -> Vec<String> {
        definitions(&without_comments(text), "check").into_iter().map(|each| each.body).collect()
    }

    #[test]
    fn only_a_definition_counts_and_its_comments_do_not() {
        assert_eq!(
            bodies("bool check (int a)\r\n{ // }\r\n return /* x */ false;\r\n}"),
            [STUBS[3]]
        );
        assert_eq!(
            bodies("bool check(int); void recheck(int) {} f() { if (check(1)) {} }"),
            [""; 0]
        );
        assert_eq!(bodies("/* check() {} */ check() { puts(\"\\\"//\"); }"), ["puts(\"\\\"//\");"]);
    }
}
