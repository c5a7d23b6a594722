//! The way to the next hidden ball that most likely keeps a level solvable.
//!
//! `ways` lists the orders of removing borders that end on a hidden ball. `race` draws colours for
//! the hidden balls, and counts under how many of those fillings each way can still be won.

mod race;
mod ways;

use super::budget::{Budget, OutOfBudget};
use super::level::RunLevel;
use super::{HEAD_START, Solver, Stop, solution};
use crate::ball_sort::hidden::{Advice, Attempt};

pub fn advise(attempt: &Attempt, solver: &Solver, stop: Stop) -> Advice {
    let budget = Budget::new(solver.memory, stop).with_head_start(HEAD_START);
    search(attempt, budget).unwrap_or(Advice::Unknown)
}

fn search(attempt: &Attempt, mut budget: Budget) -> Result<Advice, OutOfBudget> {
    let ways = ways::list(attempt, budget.clone())?;
    // A filling that can be solved leaves a tube empty, and that is room to uncover a ball.
    let Some(way) = race::winner(attempt.start(), &ways, budget.clone()) else {
        return Ok(Advice::Unsolvable);
    };
    let position = attempt.position_after(attempt.played().len() - way.undo);
    let level = RunLevel::new(&position, attempt.rule(), &mut budget)?;
    let moves = solution::removing(&level, &way.order, &budget)?;
    Ok(Advice::Uncover { undo: way.undo, moves })
}
