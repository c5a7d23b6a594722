//! What an earlier solution says about a position that a player has reached by other moves.
//!
//! A border never moves, so most of that solution's order of removal is still good.

use super::budget::{Budget, OutOfBudget};
use super::level::{RunLevel, Tube};
use crate::ball_sort::{Move, Puzzle, Rule};

pub(super) struct Guide {
    /// By the cell just above a border, tube after tube: when the border went, counted from 1.
    /// It is 0 for one that had gone before the solution began.
    turns: Vec<u32>,
}

impl Guide {
    /// Follows a solution of a puzzle that is as large as the level to be guided.
    pub fn new(
        earlier: &Puzzle,
        moves: &[Move],
        rule: Rule,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        let cells = earlier.rows() * earlier.columns();
        budget.set_aside(cells)?;
        let mut puzzle = earlier.clone();
        let mut turns = Vec::new();
        budget.reserve(&mut turns, cells)?;
        turns.resize(cells, 0);
        let mut turn = 0;
        for &step in moves {
            budget.work(puzzle.rows())?;
            let moved = puzzle.tube(step.from).last();
            puzzle.play_by(rule, step).expect("a solution's moves are legal");
            if puzzle.tube(step.from).last().is_some_and(|top| Some(top) != moved) {
                turn += 1;
                turns[step.from * puzzle.rows() + puzzle.tube(step.from).count()] = turn;
            }
        }
        Ok(Self { turns })
    }

    /// When the border under this tube's top run went.
    pub fn turn(&self, level: &RunLevel, tube: u32, top: Tube) -> u32 {
        let balls_below = level.height - level.run(top).cells;
        self.turns[(tube * level.height + balls_below) as usize]
    }
}
