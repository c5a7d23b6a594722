//! Text files as people save them. One reader serves every format.

mod decode;
mod lines;
mod words;

use std::collections::TryReserveError;
use std::io;

pub use lines::{Line, Lines};
pub(crate) use words::Words;

/// The most that any input may hold.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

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
}

/// Enough of some input to recognise it in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
