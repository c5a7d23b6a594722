//! A JSON value among the lines of a file, also as Python and JavaScript write it.

use std::io::BufRead;

use serde_json::Value;

use super::error::{ReadError, Result, refusal};
use super::lines::{Line, Lines, QUOTES};

/// A parsed value takes many times the memory of its text.
const MAX_BYTES: usize = 4 << 20;

/// What stands before the line's first bracket, and the rest. Only a quote or `name =` may.
fn split_at_bracket(line: &Line) -> Option<(&str, &str)> {
    let (before, value) = line.data().split_at(line.data().find(['[', '{'])?);
    let name = before.trim_start_matches(QUOTES).trim_end();
    (name.is_empty() || name.ends_with('=') && !name.contains('|')).then_some((name, value))
}

/// Whether the line starts a value. A line such as `[1, 2]` is just a list in brackets.
pub fn starts(line: &Line) -> bool {
    let is_list = |value: &str| value.rfind('[') == Some(0) && value.contains(']');
    split_at_bracket(line).is_some_and(|(name, value)| !name.is_empty() || !is_list(value))
}

/// The value, and the line on which each of its arrays starts.
pub fn read(first: &Line, lines: &mut Lines<impl BufRead>) -> Result<(Value, Vec<usize>)> {
    let opened = |text: &str| {
        text.matches(['[', '{']).count() as isize - text.matches([']', '}']).count() as isize
    };
    let mut text = split_at_bracket(first).unwrap_or_default().1.to_owned();
    let mut depth = opened(&text);
    let mut last_line = first.number;
    while depth > 0 {
        // A line that cannot continue a broken value is left to be read by itself.
        let needs_more = text.ends_with(['[', '{', ',', ':']);
        let continues = |line: &Line| needs_more || line.text.starts_with([']', '}', ',']);
        let Some(line) = lines.next_past(Line::is_blank, continues) else { break };
        depth += opened(line.data());
        text += &"\n".repeat(line.number - last_line);
        text += line.data();
        last_line = line.number;
    }
    if text.len() > MAX_BYTES {
        return Err(refusal(first.number, "too much JSON", "no more than the limit of 4 MiB"));
    }
    let (value, rest) = text.split_at(text.rfind([']', '}']).map_or(text.len(), |end| end + 1));
    let rest = rest.trim_matches([' ', '\t', ',', ';', '"', '\'', '`']);
    let is_label = rest.is_empty() || rest.starts_with(char::is_alphabetic);
    let text = if is_label { value } else { &text }.replace('\'', "\"");
    let text: String = text.split_inclusive([']', '}']).map(without_last_comma).collect();
    let value = serde_json::from_str(&text).map_err(|error| {
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        ReadError::invalid(first.number + error.line() - 1, format!("found broken JSON: {cause}"))
    })?;
    let numbered = (first.number..).zip(text.lines());
    Ok((
        value,
        numbered.flat_map(|(number, line)| line.matches('[').map(move |_| number)).collect(),
    ))
}

/// A string without its quotes, or any other value as it is written. `null` is nothing.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Drops a comma that stands before the closing bracket at the end of the text.
fn without_last_comma(text: &str) -> String {
    match text.rsplit_once(',') {
        Some((before, after)) if matches!(after.trim(), "]" | "}") => [before, after].concat(),
        _ => text.into(),
    }
}
