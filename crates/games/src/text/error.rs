//! What can be wrong with an input.

use std::collections::TryReserveError;
use std::fmt::Display;
use std::io;

/// The most that any input may hold.
pub const MAX_BYTES: u64 = 64 << 20;

pub(crate) type Result<T> = std::result::Result<T, ReadError>;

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
    /// The input is a picture, an archive or the like. No more of it is read.
    #[error("line {line}: found bytes that are not text, expected a plain text file")]
    NotText {
        /// Counted from 1.
        line: usize,
    },
    /// A file of numbers breaks its format, or one of the format's limits.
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
    #[non_exhaustive]
    Invalid {
        /// The line that holds the cause, counted from 1.
        line: usize,
        /// What was found, and what was expected.
        reason: String,
        /// What the user may have meant to set. See [`ReadError::with_advice`].
        settings: Vec<Setting>,
    },
}

/// A setting under which a text that was refused may be read. It prints as the case that it is
/// for, such as "if the tubes are 2 high".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Setting {
    /// This height of a tube.
    #[error("if the tubes are {0} high")]
    Height(usize),
    /// Each line is one tube.
    #[error("if each line is one tube")]
    TubePerLine,
    /// The columns of moves count from 0.
    #[error("if the columns count from 0")]
    FromZero,
    /// Another size of board.
    #[error("for a board of another size")]
    BoardSize,
}

impl ReadError {
    /// Adds to the message how to make each setting that may help, in a front end's own words.
    #[must_use]
    pub fn with_advice(mut self, how: impl Fn(Setting) -> String) -> Self {
        if let Self::Invalid { reason, settings, .. } = &mut self {
            reason.extend(settings.drain(..).map(|it| format!("; {it}, {}", how(it))));
        }
        self
    }

    pub(crate) fn invalid(line: usize, reason: impl Display) -> Self {
        Self::Invalid { line, reason: reason.to_string(), settings: Vec::new() }
    }

    pub(crate) fn suggest(mut self, more: impl IntoIterator<Item = Setting>) -> Self {
        if let Self::Invalid { settings, .. } = &mut self {
            settings.extend(more);
        }
        self
    }
}

/// For a file of numbers.
pub(crate) fn unexpected(line: usize, found: impl Display, expected: impl Display) -> ReadError {
    ReadError::Unexpected { line, found: found.to_string(), expected: expected.to_string() }
}

/// For one level or position.
pub(crate) fn refusal(line: usize, found: impl Display, expected: impl Display) -> ReadError {
    ReadError::invalid(line, format_args!("found {found}, expected {expected}"))
}

/// Enough of some input to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", excerpt(text))
}
