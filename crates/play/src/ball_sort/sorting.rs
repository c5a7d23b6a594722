//! A game of Ball Sort or Water Sort: the tubes, the rule, and where the puzzle came from.

use zapgames_games::ball_sort::{Move, MoveError, Puzzle, PuzzleError, Rule};

use super::levels::Level;
use crate::history::Position;

/// The search for loops runs after every move, so it gives up past either of these.
const MAX_LOOP_POSITIONS: usize = 300;
const MAX_LOOP_CELLS: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Level(Level),
    Seed(u64),
    /// The player supplied the tubes.
    Given,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Sorting {
    pub puzzle: Puzzle,
    pub rule: Rule,
    pub origin: Origin,
}

impl Position for Sorting {
    type Move = Move;
    type Error = MoveError;

    fn make(&mut self, step: Move) -> Result<(), MoveError> {
        self.puzzle.play_by(self.rule, step).map(drop)
    }
}

impl Sorting {
    pub fn deal(rows: usize, columns: usize, seed: u64, rule: Rule) -> Result<Self, PuzzleError> {
        Ok(Self { puzzle: Puzzle::deal(rows, columns, seed)?, rule, origin: Origin::Seed(seed) })
    }

    pub fn of_level(level: Level, rule: Rule) -> Self {
        Self { puzzle: level.puzzle(), rule, origin: Origin::Level(level) }
    }

    pub fn level(&self) -> Option<Level> {
        if let Origin::Level(level) = self.origin { Some(level) } else { None }
    }

    /// Whether no series of moves can uncover another colour, or solve the puzzle.
    pub fn is_stuck(&self) -> bool {
        let cells = self.puzzle.rows() * self.puzzle.columns();
        let limit = MAX_LOOP_POSITIONS.min(MAX_LOOP_CELLS / cells);
        let mut reached = vec![self.puzzle.clone()];
        let mut explored = 0;
        while let Some(puzzle) = reached.get(explored).cloned() {
            if puzzle.is_solved() {
                return false;
            }
            for step in puzzle.legal_moves() {
                let mut next = puzzle.clone();
                next.play_by(self.rule, step).expect("the move is legal");
                let below = next.tube(step.from).last();
                let uncovers = below.is_some() && below != next.tube(step.to).last();
                if uncovers || reached.len() > limit {
                    return false;
                }
                if !reached.contains(&next) {
                    reached.push(next);
                }
            }
            explored += 1;
        }
        true
    }
}
