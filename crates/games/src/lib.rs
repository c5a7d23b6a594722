//! Five small games: their rules, text formats and solvers. No game reads a clock, a file or the
//! system's entropy.
//!
//! Use it through the `zapgames` crate, which re-exports the part that stays stable.

#![warn(missing_docs, missing_debug_implementations)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

pub mod ball_sort;
pub mod bowling;
pub mod connect_four;
pub mod river;
pub mod turtle;

pub mod course;
pub mod grid;
pub mod random;
#[cfg(feature = "serde")]
mod stored;
mod text;

pub use text::{MAX_BYTES, ReadError, Setting};

/// Tells a search when to give up: it ends soon after this returns true. The search's threads call
/// it many times a millisecond. A method whose name ends in `_to_end` needs none.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);
