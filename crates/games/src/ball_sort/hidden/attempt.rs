//! A player's way through a level with hidden balls.

use super::HiddenPuzzle;
use crate::Stop;
use crate::ball_sort::puzzle::letter;
use crate::ball_sort::solver::{Solver, Verdict};
use crate::ball_sort::{Move, MoveError, Puzzle, PuzzleError, Rule};

/// A level with every ball that was ever seen in it, and the moves since its last restart.
///
/// A game keeps its level over an undo or a restart, so what was seen stays known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    start: HiddenPuzzle,
    rule: Rule,
    played: Vec<Move>,
    now: HiddenPuzzle,
}

/// What to do next. The last `undo` moves are taken back first, and all of them is a restart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The last of the moves uncovers a ball that was never seen. They are a guess, which most
    /// likely keeps the level solvable. There are none if a ball is uncovered already.
    Uncover {
        /// Above 0 only if no ball can be uncovered from here.
        undo: usize,
        /// The moves to play after that.
        moves: Vec<Move>,
    },
    /// Every ball is known, and the moves end the level.
    Solve {
        /// The fewest that leave a position that can be solved.
        undo: usize,
        /// The moves to play after that.
        moves: Vec<Move>,
        /// Whether it is proven that no fewer moves end it from there.
        is_shortest: bool,
    },
    /// The level cannot be solved from its start, whatever colours are still hidden.
    Unsolvable,
    /// Time or memory ran out.
    Unknown,
}

/// Why a move or a colour was refused. The attempt is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum AttemptError {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("the top ball of tube {} needs its colour first", tube + 1)]
    Unnamed { tube: usize },
    #[error("no ball is waiting for its colour")]
    NothingUncovered,
    #[error("the level has no room for another ball of that colour")]
    ColourIsFull,
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl Attempt {
    /// An attempt with no moves yet.
    pub fn new(start: HiddenPuzzle, rule: Rule) -> Self {
        Self { now: start.clone(), start, rule, played: Vec::new() }
    }

    /// The level at its start, with every ball that was seen.
    pub fn start(&self) -> &HiddenPuzzle {
        &self.start
    }

    /// The position after the moves.
    pub fn now(&self) -> &HiddenPuzzle {
        &self.now
    }

    /// The moves since the start.
    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// What a move carries.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The tube whose top ball is waiting for [`reveal`](Self::reveal).
    pub fn uncovered(&self) -> Option<usize> {
        self.now.uncovered()
    }

    /// Makes a move, and returns how many balls moved.
    ///
    /// # Errors
    /// If the rules refuse it, or a ball is [`uncovered`](Self::uncovered).
    pub fn play(&mut self, step: Move) -> Result<usize, AttemptError> {
        if let Some(tube) = self.uncovered() {
            return Err(AttemptError::Unnamed { tube });
        }
        let balls = self.now.0.play_by(self.rule, step)?;
        self.played.push(step);
        Ok(balls)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.played.pop()?;
        self.replay();
        Some(step)
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        self.played.clear();
        self.replay();
    }

    /// Names the colour of the [`uncovered`](Self::uncovered) ball.
    ///
    /// A pour takes hidden water of its own colour along, and so may uncover one more.
    ///
    /// # Errors
    /// If no ball is uncovered, the colour is no letter or digit, or the counts rule it out.
    pub fn reveal(&mut self, colour: char) -> Result<(), AttemptError> {
        let tube = self.uncovered().ok_or(AttemptError::NothingUncovered)?;
        let colour = letter(colour).ok_or(PuzzleError::NotABall { tube, found: colour })?;
        // A hidden ball has never moved, so it has the same place at the start.
        let row = self.now.rows() - self.now.tube(tube).count();
        let mut balls = self.start.0.clone();
        balls.cells_mut()[row * self.now.columns() + tube] = colour;
        self.start = HiddenPuzzle::counted(balls).map_err(|_| AttemptError::ColourIsFull)?;
        self.replay();
        Ok(())
    }

    fn replay(&mut self) {
        self.now = HiddenPuzzle(self.position_after(self.played.len()));
    }

    pub(in crate::ball_sort) fn position_after(&self, moves: usize) -> Puzzle {
        let mut position = self.start.0.clone();
        for &step in &self.played[..moves] {
            position.play_by(self.rule, step).expect("only the last move can meet a new colour");
        }
        position
    }

    /// What to do next, by a [`Solver`] with the default memory. It is the same each time, unless
    /// `stop` ends the search early.
    pub fn advise(&self, stop: Stop) -> Advice {
        self.advise_by(Solver::new(), stop)
    }

    /// As [`advise`](Self::advise), with the memory and the effort of `solver`.
    pub fn advise_by(&self, solver: Solver, stop: Stop) -> Advice {
        if self.uncovered().is_some() {
            Advice::Uncover { undo: 0, moves: Vec::new() }
        } else if self.start.known().is_none() {
            crate::ball_sort::solver::uncover::advise(self, &solver, stop)
        } else {
            self.solve(solver.rule(self.rule), stop)
        }
    }

    fn solve(&self, mut solver: Solver, stop: Stop) -> Advice {
        for undo in 0..=self.played.len() {
            match solver.solve(&self.position_after(self.played.len() - undo), stop) {
                Verdict::Shortest(moves) => {
                    return Advice::Solve { undo, moves, is_shortest: true };
                }
                Verdict::Unproven(moves) => {
                    return Advice::Solve { undo, moves, is_shortest: false };
                }
                Verdict::Unknown => return Advice::Unknown,
                Verdict::Unsolvable => {}
            }
        }
        Advice::Unsolvable
    }
}
