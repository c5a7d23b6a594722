//! The move string: `4453`, or `4,4,10,3` on boards wider than 9.

use std::fmt;

use super::{Game, GameError};
use crate::text::excerpt;

pub(super) const NO_MOVES: &str = "-";
const WIDEST_WITHOUT_COMMAS: usize = 9;

impl Game {
    /// Replays a move string: columns from 1, a digit a move, or `-` for the empty board.
    /// Commas or spaces between the moves are needed on boards wider than 9, and allowed on all.
    /// [`PositionFormat`](super::PositionFormat) also reads labels, pictures and whole files.
    ///
    /// # Errors
    /// If a side is not 4 to 1000, or a move is no column or is refused.
    pub fn from_moves(rows: usize, columns: usize, moves: &str) -> Result<Self, GameError> {
        let mut game = Self::new(rows, columns)?;
        if moves.trim() != NO_MOVES {
            for word in moves.split_whitespace() {
                let word = word.strip_suffix(',').unwrap_or(word);
                game.split_moves(word).try_for_each(|one| game.play_word(one, 1))?;
            }
        }
        Ok(game)
    }

    /// The single moves in a word: between its commas, or else a digit each.
    pub(super) fn split_moves<'a>(&self, word: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let has_commas = self.columns() > WIDEST_WITHOUT_COMMAS || word.contains(',');
        let mut between_commas = word.split(',');
        let mut characters = word.split_inclusive(|_| true);
        std::iter::from_fn(
            move || if has_commas { between_commas.next() } else { characters.next() },
        )
    }

    /// The column that a single move names, where the leftmost is called `first`.
    pub(super) fn column(&self, word: &str, first: usize) -> Option<usize> {
        word.parse::<usize>().ok()?.checked_sub(first).filter(|&column| column < self.columns())
    }

    #[inline]
    pub(super) fn play_word(&mut self, word: &str, first: usize) -> Result<(), GameError> {
        let number = self.moves().len() + 1;
        let column = self.column(word, first).ok_or_else(|| GameError::NotAColumn {
            number,
            found: excerpt(word),
            columns: self.columns(),
        })?;
        self.play(column).map(drop).map_err(|reason| GameError::Refused { number, column, reason })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, rest)) = self.moves().split_first() else { return f.write_str(NO_MOVES) };
        let comma = if self.columns() > WIDEST_WITHOUT_COMMAS { "," } else { "" };
        write!(f, "{}", first + 1)?;
        rest.iter().try_for_each(|column| write!(f, "{comma}{}", column + 1))
    }
}
