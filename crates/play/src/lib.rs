//! Games in progress, for any front end: undo, levels, hints, reviews and saved games.
//!
//! Each game has a controller. A front end sends it actions, tells it how much time has passed,
//! and draws what it holds. It also hands the controller a [`Search`] and a [`Storage`], so nothing
//! here reads a clock, starts a thread or opens a file.

pub mod ball_sort;
pub mod bowling;
pub mod connect_four;
pub mod river;
pub mod turtles;

#[cfg(feature = "serde")]
mod by_index;
pub mod colour;
mod history;
mod host;
mod message;

pub use host::{Question, Search, Storage};
pub use message::{Message, Tone, counted, sentence};
