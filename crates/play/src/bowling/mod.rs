//! Bowling.

mod controller;
mod replay;

pub use controller::{BestLaunch, Bowling, BowlingAction};
pub use replay::Replay;

/// The field for a player who brings none.
pub const EXAMPLE: &str = include_str!("../../data/alley.txt");
