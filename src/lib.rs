//! Five small games: their rules, text formats and solvers.
//!
//! ```
//! use zapgames::ball_sort::{Puzzle, solver::Solver};
//!
//! let mut puzzle = Puzzle::deal(4, 6, 7)?;
//! let verdict = Solver::new().solve_to_end(&puzzle);
//! for &step in verdict.moves().expect("every deal can be solved") {
//!     puzzle.play(step)?;
//! }
//! assert!(puzzle.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! ```
//! use zapgames::connect_four::{Game, solver::Solver};
//!
//! let game = Game::from_moves(6, 7, "475772722323")?;
//! assert_eq!(Solver::default().score(&game, &|| false)?, Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Rows, columns and tubes count from 0 throughout. No game reads the clock or the system's
//! entropy: you pass a seed, or a function that says when to stop.
//!
//! The default features add the C library, the terminal screens and the `zapgames` program.
//! With `default-features = false` the crate needs no C compiler, and exports no symbols.
//! The `serde` feature stores puzzles, games, fields and solutions.

#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc, missing_debug_implementations)]

pub mod ball_sort;
pub mod bowling;
pub mod connect_four;
pub mod river;
pub mod turtle;

mod grid;
mod random;
mod text;

pub use text::ReadError;

#[cfg(feature = "serde")]
mod stored;

#[cfg(feature = "screens")]
#[allow(missing_docs, missing_debug_implementations, reason = "only the program sees it")]
#[allow(clippy::missing_errors_doc, clippy::missing_panics_doc)]
mod play;
#[cfg(feature = "screens")]
#[allow(missing_docs, missing_debug_implementations, reason = "only the program sees it")]
#[allow(clippy::missing_errors_doc, clippy::missing_panics_doc)]
mod tui;

#[cfg(feature = "curses")]
#[allow(missing_docs, missing_debug_implementations, reason = "only the program sees it")]
#[allow(clippy::missing_errors_doc, clippy::missing_panics_doc)]
mod file;
#[cfg(feature = "curses")]
#[allow(missing_docs, missing_debug_implementations, reason = "only the program sees it")]
#[allow(clippy::missing_errors_doc, clippy::missing_panics_doc)]
mod launch;
#[cfg(feature = "curses")]
#[allow(missing_docs, missing_debug_implementations, reason = "only the program sees it")]
#[allow(clippy::missing_errors_doc, clippy::missing_panics_doc)]
mod sys;

#[cfg(feature = "capi")]
mod ffi;

/// What the `zapgames` program needs from inside the library. No part of the stable API.
#[cfg(feature = "screens")]
#[doc(hidden)]
pub mod program {
    #[cfg(feature = "curses")]
    pub use crate::{file::*, launch::*, sys::*};
    pub use crate::{play::*, tui::*};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
#[doc = include_str!("../docs/connect-four-solver.md")]
struct Manual;
