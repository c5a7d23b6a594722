//! A computer player.

use super::lookahead::{self, Effort};
use super::{Position, Solver, SolverError, Stop};
use crate::random::Random;

/// How well an [`Opponent`] plays. None passes over a move that wins at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// Sees only its own move, and misses some threats.
    Easy,
    /// Sees four moves ahead.
    Medium,
    /// Sees about ten moves ahead.
    Hard,
    /// Plays [`Solver::best_move`]: the quickest win, else a draw, else the slowest loss.
    Perfect,
}

/// A computer player. It keeps nothing of a game, so moves can be undone freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opponent {
    strength: Strength,
    seed: u64,
}

impl Opponent {
    /// The seed varies the play of all but [`Strength::Perfect`]: the same seed and position give
    /// the same move, unless the search is stopped.
    pub fn new(strength: Strength, seed: u64) -> Self {
        Self { strength, seed }
    }

    /// The column to play, from 0. There is one even if `stop` says to stop.
    ///
    /// Only [`Strength::Perfect`] uses the solver. It can take very long on boards larger than
    /// 6x7, so give it a time limit there.
    ///
    /// # Errors
    ///
    /// If the game is over, or there is no memory for the solver's table.
    pub fn choose(
        &self,
        solver: &mut Solver,
        position: impl Into<Position>,
        stop: Stop,
    ) -> Result<usize, SolverError> {
        let position = position.into();
        let (effort, noise) = match self.strength {
            _ if position.final_score().is_some() => return Err(SolverError::GameOver),
            Strength::Easy => (Effort { depth: 1, ..Effort::FULL }, 40),
            Strength::Medium => (Effort { depth: 4, ..Effort::FULL }, 10),
            Strength::Hard => (Effort { depth: 10, ..Effort::FULL }, 3),
            Strength::Perfect => return Ok(solver.best_move(position, stop)?.column),
        };
        let turn = position.pieces().count() as u64;
        let mut random = Random::new(self.seed ^ turn.rotate_right(24));
        Ok(lookahead::best_column(&position, effort, || random.below(noise) as i32, stop))
    }
}
