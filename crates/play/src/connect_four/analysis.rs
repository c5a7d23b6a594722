//! What perfect play makes of each Connect Four column, and which move lost a game.

use std::collections::BTreeMap;
use std::fmt;

use zapgames_games::connect_four::{Game, Outcome};

use crate::counted;

/// How the game ends after a move, for the side that makes it. Counts are the winner's own moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    Wins(usize),
    Draw,
    Loses(usize),
    /// The solver ran out of time, or the board is too large for it.
    Unknown,
    Pending,
}

/// The end of a sentence about a column.
impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Wins(moves) => write!(f, "wins in {}", counted(moves, "move")),
            Self::Draw => f.write_str("draws"),
            Self::Loses(moves) => write!(f, "loses in {}", counted(moves, "move")),
            Self::Unknown => f.write_str("is too hard to solve"),
            Self::Pending => f.write_str("is being solved"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LosingMove {
    /// The loser's last chance to draw or win. Moves count from 0.
    At(usize),
    /// The loser never had a chance.
    FromStart,
    /// The game was drawn.
    Nobody,
    Unknown,
    /// It needs the score of the position before this move.
    Pending(usize),
}

/// The scores found so far, by the moves that lead to each position.
#[derive(Default)]
pub struct Analysis {
    /// `None` where the solver found no score.
    scores: BTreeMap<Vec<usize>, Option<i32>>,
}

impl Analysis {
    pub fn record(&mut self, moves: Vec<usize>, score: Option<i32>) {
        self.scores.insert(moves, score);
    }

    /// Lets the solver try again where it found no score.
    pub fn forget_unknown(&mut self) {
        self.scores.retain(|_, score| score.is_some());
    }

    pub fn prospect(&self, game: &Game, column: usize) -> Prospect {
        let score = match self.scores.get(&[game.moves(), &[column]].concat()) {
            None => return Prospect::Pending,
            Some(None) => return Prospect::Unknown,
            Some(Some(reply)) => -reply,
        };
        match game.moves_to_win(score) {
            Some((winner, moves)) if winner == game.to_move() => Prospect::Wins(moves),
            Some((_, moves)) => Prospect::Loses(moves),
            None => Prospect::Draw,
        }
    }

    /// The quickest win, or else a draw.
    pub fn saving_column(&self, game: &Game) -> Option<(usize, Prospect)> {
        let ranked = game.legal_moves().filter_map(|column| match self.prospect(game, column) {
            prospect @ Prospect::Wins(moves) => Some((moves, column, prospect)),
            Prospect::Draw => Some((usize::MAX, column, Prospect::Draw)),
            _ => None,
        });
        ranked.min_by_key(|&(moves, ..)| moves).map(|(_, column, prospect)| (column, prospect))
    }

    /// The moves to the next position that a column's prospect still needs, from the middle out.
    pub fn missing_column(&self, game: &Game) -> Option<Vec<usize>> {
        let mut columns: Vec<_> = game.legal_moves().collect();
        columns.sort_by_key(|column| column.abs_diff(game.columns() / 2));
        let column =
            columns.into_iter().find(|&column| self.prospect(game, column) == Prospect::Pending)?;
        Some([game.moves(), &[column]].concat())
    }

    /// Looks back from the end, where positions are quick to solve.
    pub fn losing_move(&self, finished: &Game) -> LosingMove {
        let Some(Outcome::Win(_)) = finished.outcome() else { return LosingMove::Nobody };
        let moves = finished.moves();
        for index in (0..moves.len() - 1).rev().step_by(2) {
            match self.scores.get(&moves[..index]) {
                None => return LosingMove::Pending(index),
                Some(None) => return LosingMove::Unknown,
                Some(Some(0..)) => return LosingMove::At(index),
                Some(Some(_)) => {}
            }
        }
        LosingMove::FromStart
    }
}
