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

pub use zapgames_games::{ReadError, Setting, ball_sort, bowling, connect_four, river, turtle};
#[cfg(feature = "screens")]
pub use {zapgames_play as play, zapgames_terminal as terminal};

// The course's eleven functions. Each module that exports to C is a header in `include/`, and its
// doc comments are written for C readers.
#[cfg(feature = "capi")]
mod ballsortpuzzle;
#[cfg(feature = "capi")]
mod c4;

#[cfg(all(feature = "capi", target_os = "linux"))]
mod linked;
#[cfg(feature = "capi")]
mod zap;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rust.md")]
struct Manual;
