//! The move string: `4453`, or `4,4,10,3` on boards wider than 9.

use std::fmt;

use super::{Game, GameError};
use crate::text::excerpt;

const NO_MOVES: &str = "-";
const WIDEST_WITHOUT_COMMAS: usize = 9;

impl Game {
    /// Replays a move string: columns from 1, a digit a move, or `-` for the empty board.
    /// Commas between the moves are needed on boards wider than 9, and allowed on all.
    pub fn from_moves(rows: usize, columns: usize, moves: &str) -> Result<Self, GameError> {
        let mut game = Self::new(rows, columns)?;
        let moves = moves.trim();
        if moves.is_empty() || moves == NO_MOVES {
            return Ok(game);
        }
        if columns > WIDEST_WITHOUT_COMMAS || moves.contains(',') {
            moves.split(',').try_for_each(|word| game.play_word(word))?;
        } else {
            moves.split_inclusive(|_| true).try_for_each(|word| game.play_word(word))?;
        }
        Ok(game)
    }

    fn play_word(&mut self, word: &str) -> Result<(), GameError> {
        let (number, columns) = (self.moves().len() + 1, self.columns());
        let column = match word.parse::<usize>() {
            Ok(column) if (1..=columns).contains(&column) => column - 1,
            _ => return Err(GameError::NotAColumn { number, found: excerpt(word), columns }),
        };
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
