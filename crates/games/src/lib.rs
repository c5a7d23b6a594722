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
