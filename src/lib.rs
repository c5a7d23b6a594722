//! Five small games: their rules, text formats and solvers.

pub mod ball_sort;
pub mod connect_four;

mod grid;
mod random;
mod text;

pub use text::ReadError;

#[cfg(feature = "capi")]
mod ffi;
#[cfg(any(feature = "capi", feature = "curses"))]
mod play;
#[cfg(any(feature = "capi", feature = "curses"))]
mod sys;

/// What the `zapgames` program needs from inside the library. No part of the stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod program {
    pub use crate::sys::{file::open, fresh_seed};
    pub use crate::text::{Line, Lines};
}
