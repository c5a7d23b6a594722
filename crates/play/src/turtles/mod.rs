//! The turtles: their drawing as it grows, and as a picture to save.

mod controller;
mod page;
mod strokes;

pub use controller::{Moment, TurtleAction, Turtles};
pub use page::{MAX_SIDE, Page, Style};
pub use strokes::strokes_under_way;

/// The `body.txt` for a player who brings none.
pub const EXAMPLE: &str = include_str!("../../data/flower.txt");
