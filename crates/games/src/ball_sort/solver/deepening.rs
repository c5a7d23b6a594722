//! The fewest pours by iterative deepening.
//!
//! The usual Water Sort level takes at most a few pours more than the lower bound. Among so few
//! positions, a depth-first search finds a solution long before the sweep has listed them all.
//! Each round allows one more wasted move. It returns only to the positions where that gives new
//! steps, and starts with those nearest the end.
//!
//! In a level of a phone's size, a position waits for a later round if its outline wastes too much.
//! That leaves hardly a wrong turn. A larger level gets only a short try.

use std::cmp::Reverse;

use super::beam::{Beam, BeamNode};
use super::budget::{Budget, OutOfBudget};
use super::level::RunLevel;
use super::outline::Outlines;
use super::position::RunPosition;
use super::solution;
use super::steps::Steps;
use super::tree::ROOT;
use crate::ball_sort::Move;

/// Without outlines, the search gives up when a solution must waste more moves than this...
const MAX_WASTE: u32 = 3;
/// ...or when it has looked at this many tubes.
const MAX_WORK: usize = 400_000;

#[derive(Clone, Copy)]
struct Visit {
    /// Its cost is the waste so far.
    node: BeamNode<u64>,
    steps_taken: u32,
    /// How far below the rim the last step's border lay.
    depth: u32,
}

/// A shortest solution, or `None` if this search gives up.
pub(super) fn shortest(
    level: &RunLevel,
    mut outlines: Option<&mut Outlines>,
    mut budget: Budget,
) -> Result<Option<Vec<Move>>, OutOfBudget> {
    let solution_bytes = solution::max_bytes(&budget);
    budget.set_aside(3 * solution_bytes)?;
    // A beam that never moves on to the next layer serves as the set of positions seen.
    let mut seen = Beam::new(RunPosition::start(level));
    seen.width = usize::MAX;
    let mut steps = Steps::default();
    let (wastes, mut nodes_left) = match &mut outlines {
        Some(outlines) => (outlines.least_waste()?..=level.borders() as u32, usize::MAX),
        None => (0..=MAX_WASTE, MAX_WORK / level.start.len()),
    };
    let start = BeamNode { key: 0, cost: 0, id: ROOT };
    let mut next_round = vec![Visit { node: start, steps_taken: 0, depth: 0 }];
    let mut stack = Vec::new();
    for slack in wastes.map(|waste| waste + 1) {
        std::mem::swap(&mut stack, &mut next_round);
        // A stable sort would take memory outside the budget.
        stack.sort_unstable_by_key(|entry| entry.steps_taken);
        while let Some(entry @ Visit { node, steps_taken, .. }) = stack.pop() {
            seen.tree.go_to(node.id, &mut budget)?;
            if steps_taken as usize >= level.borders() && seen.tree.position.is_solved() {
                let budget = budget.with_memory(solution_bytes);
                return solution::from_tree(&seen.tree, node.id, budget).map(Some);
            }
            if let Some(outlines) = &mut outlines
                && !outlines.allows(&seen.tree.position.tubes, slack - node.cost)?
            {
                budget.push(&mut next_round, entry)?;
                continue;
            }
            steps.find(&mut seen.tree.position, slack - node.cost, &mut budget)?;
            if steps.is_incomplete || nodes_left == 0 {
                return Ok(None);
            }
            nodes_left -= 1;
            if steps.lacks_slack {
                budget.push(&mut next_round, entry)?;
            }
            let older = stack.len();
            for (pours, waste) in steps.iter() {
                let position = &mut seen.tree.position;
                let depth = level.run(position.tube(pours[pours.len() - 1].from)).cells;
                let key = node.key.wrapping_add(position.key_change(pours));
                if let Some(node) = seen.add(pours, key, node.cost + waste, &mut budget)? {
                    budget.push(&mut stack, Visit { node, steps_taken: steps_taken + 1, depth })?;
                }
            }
            // The cheapest step is tried first, and among those the one that digs deepest.
            stack[older..].sort_unstable_by_key(|entry| (Reverse(entry.node.cost), entry.depth));
        }
    }
    Ok(None)
}
