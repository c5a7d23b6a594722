//! Connect Four: drop pieces in turn until four stand in a line.
//!
//! ```
//! use zapgames::connect_four::{Game, Outcome, Player};
//!
//! let mut game = Game::from_moves(6, 7, "434343")?;
//! assert_eq!(game.to_move(), Player::First);
//!
//! game.play(3)?; // Columns count from 0 in Rust, and from 1 in move strings.
//! assert_eq!(game.outcome(), Some(Outcome::Win(Player::First)));
//! assert_eq!(game.to_string(), "4343434");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod move_string;
mod reader;
pub(crate) mod rules;
pub mod solver;

pub use game::{Game, GameError, MoveError, Outcome, Player};
pub use reader::{PositionFormat, Record};
