//! A JSON value among the lines of a file, also as Python and JavaScript write it.

use std::io::BufRead;

use serde_json::{Deserializer, Value};

use super::error::{ReadError, Result, quoted};
use super::lines::{Line, Lines};

/// A parsed value takes many times the memory of its text.
const MAX_BYTES: usize = 4 << 20;

pub struct Json {
    pub value: Value,
    /// The line on which each of its arrays starts.
    pub array_lines: Vec<usize>,
}

/// The line from its first bracket on, if only a quote or `name =` stands before that.
fn from_bracket(line: &Line) -> Option<&str> {
    let (before, value) = line.data().split_at(line.data().find(['[', '{'])?);
    let before = before.trim_start_matches(['"', '\'', '`']).trim_end();
    (before.is_empty() || before.ends_with('=') && !before.contains('|')).then_some(value)
}

/// Whether the line starts a value. A flat array on one line is just a list in brackets.
pub fn starts(line: &Line) -> bool {
    from_bracket(line).is_some_and(|value| {
        let is_nested = value[1..].trim_start().starts_with('[');
        value.starts_with('{') || is_nested || !value.contains(']') || line.data().contains('=')
    })
}

pub fn read(first: &Line, lines: &mut Lines<impl BufRead>) -> Result<Json> {
    let mut source = Source::default();
    source.add(first.number, from_bracket(first).unwrap_or_default());
    while source.depth > 0 {
        // A line that cannot continue a broken value is left to be read by itself.
        let needs_more = source.text.trim_end().ends_with(['[', '{', ',', ':']);
        let continues = |line: &Line| needs_more || line.text.starts_with([']', '}', ',']);
        let Some(line) = lines.next_filled_if(continues) else { break };
        source.add(line.number, line.data());
    }
    if source.text.len() > MAX_BYTES {
        let limit = format!("no more than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(ReadError::unexpected(first.number, "too much JSON", limit));
    }
    source.parse()
}

#[derive(Default)]
struct Source {
    text: String,
    depth: isize,
    line_numbers: Vec<usize>,
    array_lines: Vec<usize>,
}

impl Source {
    /// Appends a line, and drops any comma before a closing bracket.
    fn add(&mut self, number: usize, line: &str) {
        self.line_numbers.push(number);
        for character in line.chars() {
            match character {
                '[' | '{' => self.depth += 1,
                ']' | '}' => {
                    self.depth -= 1;
                    if let Some(before) = self.text.trim_end().strip_suffix(',') {
                        self.text.remove(before.len());
                    }
                }
                _ => {}
            }
            if character == '[' && self.text.len() <= MAX_BYTES {
                self.array_lines.push(number);
            }
            self.text.push(character);
        }
        self.text.push('\n');
    }

    fn parse(self) -> Result<Json> {
        let text = self.text.trim_end().replace('\'', "\"");
        let mut values = Deserializer::from_str(&text).into_iter();
        let value = values.next().unwrap_or(Ok(Value::Null)).map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let line = self.line_numbers[error.line().saturating_sub(1)];
            ReadError::invalid(line, format!("found broken JSON: {cause}"))
        })?;
        let rest = text[values.byte_offset()..].trim_matches([' ', '\t', ',', ';', '"', '`']);
        let is_label = rest.starts_with(char::is_alphabetic) && !rest.contains(['[', '{']);
        if !rest.is_empty() && !is_label {
            let line = self.line_numbers[self.line_numbers.len() - 1];
            let found = format!("{} after the JSON", quoted(rest));
            return Err(ReadError::unexpected(line, found, "the end of the line"));
        }
        Ok(Json { value, array_lines: self.array_lines })
    }
}
