//! Text as people save and type it. Every format is read through these lines.

pub(crate) mod json;
mod lines;
mod words;

use std::collections::TryReserveError;
use std::fmt::Display;
use std::io;

pub(crate) use lines::{Line, Lines};
pub(crate) use words::{KnownPair, Words};

/// The most that any input may hold.
pub const MAX_BYTES: u64 = 64 << 20;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input holds more than 64 MiB.
    #[error("the input is past the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// What was read does not fit in the memory that is left.
    #[error("there is not enough memory to hold the input")]
    OutOfMemory(#[from] TryReserveError),
    /// The text breaks its format, or one of the format's limits.
    #[error("line {line}: found {found}, expected {expected}")]
    Unexpected {
        /// Counted from 1.
        line: usize,
        /// What stands there.
        found: String,
        /// What should.
        expected: String,
    },
    /// The text is no valid level or position. Those that follow it can still be read.
    #[error("line {line}: {reason}")]
    Invalid {
        /// Where it starts, counted from 1.
        line: usize,
        /// What was found, and what was expected.
        reason: String,
    },
}

impl ReadError {
    pub(crate) fn invalid(line: usize, reason: impl Display) -> Self {
        Self::Invalid { line, reason: reason.to_string() }
    }
}

/// The one item of an input that must hold exactly one. `what` names it in the error.
pub(crate) fn only<T>(
    mut items: impl Iterator<Item = Result<T, ReadError>>,
    what: &str,
    line_of: impl Fn(&T) -> usize,
) -> Result<T, ReadError> {
    let nothing = || ReadError::invalid(1, format!("found nothing, expected a {what}"));
    let first = items.next().ok_or_else(nothing)??;
    match items.next().transpose()? {
        Some(second) => {
            let reason = format!("found a second {what}, expected only one");
            Err(ReadError::invalid(line_of(&second), reason))
        }
        None => Ok(first),
    }
}

/// A spreadsheet's error value stands where data should, and is no comment.
fn is_comment(text: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
    text.starts_with('#') && !errors.iter().any(|error| text.starts_with(error))
}

/// A line without its `#` comment. A `#` between double quotes starts none.
pub(crate) fn without_comment(text: &str) -> &str {
    let mut is_quoted = false;
    let starts_comment = |(index, byte)| {
        is_quoted ^= byte == b'"';
        byte == b'#' && !is_quoted && is_comment(&text[index..])
    };
    text[..text.bytes().enumerate().position(starts_comment).unwrap_or(text.len())].trim_end()
}

/// A line without its comment and its quotes, and with spaces for its tabs.
pub(crate) fn bare(text: &str) -> String {
    let mut text = without_comment(text).replace('\t', " ");
    text.retain(|character| !matches!(character, '"' | '\'' | '`'));
    text.trim().into()
}

/// Whether the word is one or more of the digits 0 to 9.
pub(crate) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Enough of some input to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
