//! What is read, and the settings for reading it.

use crate::connect_four::{Game, GameError};

/// Reads positions in any of the forms that docs/formats.md lists: moves, a link or a picture.
///
/// ```
/// use zapgames::connect_four::PositionFormat;
///
/// let picture = "....\n....\n.O..\n.XX.\n";
/// let record = PositionFormat::new(4, 4)?.read(picture.as_bytes())?;
/// assert_eq!(record.game.to_string(), "223");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionFormat {
    /// Whether the columns of moves count from 0.
    pub from_zero: bool,
    pub(super) empty: Game,
}

/// A position that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// For a picture, this is one of the games that reach it.
    pub game: Game,
    /// The line on which it starts, counted from 1.
    pub line: usize,
}

impl PositionFormat {
    /// For a board of this size, with columns that count from 1.
    ///
    /// # Errors
    /// If a side is not 4 to 1000.
    pub fn new(rows: usize, columns: usize) -> Result<Self, GameError> {
        Ok(Self { from_zero: false, empty: Game::new(rows, columns)? })
    }
}
