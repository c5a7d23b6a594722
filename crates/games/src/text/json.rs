//! A JSON value among the lines of a file.

use std::io::BufRead;

use serde_json::{Deserializer, Value};

use super::{Lines, excerpt, without_comment};

/// A parsed value takes many times the memory of its text.
const MAX_BYTES: usize = 4 << 20;

/// Whether the line starts an object, or an array of arrays or strings.
pub fn starts(line: &str) -> bool {
    let line = unquoted(line);
    let inside = line.strip_prefix('[').map(str::trim_start);
    line.starts_with('{')
        || inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['[', '"', '\'']))
}

/// Reads the value that starts on the line `first`. Python's single quotes are accepted.
pub fn read(first: &str, lines: &mut Lines<impl BufRead>) -> Result<Value, String> {
    let mut text = unquoted(first).to_owned();
    let mut depth = depth_change(&text);
    while depth > 0 {
        // A line that cannot continue a broken value is left to be read by itself.
        let needs_more = text.ends_with(['[', '{', ',', ':']);
        let continues = |line: &str| needs_more || line.starts_with([']', '}', ',']);
        let Some(line) = lines.next_if(continues) else { break };
        depth += depth_change(without_comment(&line.text));
        text.extend(["\n", without_comment(&line.text)]);
    }
    if text.len() > MAX_BYTES {
        return Err(format!("found JSON past the limit of {} MiB", MAX_BYTES >> 20));
    }
    if !text.contains("\":") {
        text = text.replace('\'', "\"");
    }
    let mut values = Deserializer::from_str(&text).into_iter();
    let value = values.next().unwrap_or(Ok(Value::Null));
    let value = value.map_err(|error| format!("found broken JSON: {error} of the JSON"))?;
    match text[values.byte_offset()..].trim() {
        rest if rest.contains(['[', ']', '{', '}']) || is_only_dashes(rest) => {
            Err(format!("found {:?} after the JSON, expected the end of the line", excerpt(rest)))
        }
        _label => Ok(value),
    }
}

/// These would be empty tubes, and no label.
fn is_only_dashes(text: &str) -> bool {
    text.contains(['-', '_']) && !text.contains(char::is_alphanumeric)
}

fn unquoted(line: &str) -> &str {
    without_comment(line).trim_start_matches(['"', '\'', '`'])
}

fn depth_change(text: &str) -> isize {
    text.matches(['[', '{']).count() as isize - text.matches([']', '}']).count() as isize
}
