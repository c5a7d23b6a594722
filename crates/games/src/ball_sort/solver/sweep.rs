//! The search for the fewest moves.
//!
//! The *sweep* is a beam search as wide as the memory allows. A node's cost is the moves made plus
//! a lower bound on those left, so a node that costs as much as the best known solution is useless.
//! Now and then the sweep pauses for a *probe*: a narrow beam search from its cheapest nodes to the
//! end. A probe may find a shorter solution, which makes more nodes useless.

use super::beam::{Beam, BeamNode, keep_cheapest};
use super::budget::{Budget, OutOfBudget};
use super::level::RunLevel;
use super::outline::Outlines;
use super::position::RunPosition;
use super::solution;
use super::steps::{Steps, lower_bound};
use super::symmetry::Symmetry;
use super::tree::{ROOT, Undoable};
use crate::ball_sort::Move;

/// The memory that the sweep plans for each node of its width. Most of it is the node's ancestors.
const BYTES_PER_NODE: usize = 400;
/// Each later probe is twice as wide as the one before.
const FIRST_PROBE_WIDTH: usize = 8;
/// A probe starts once the sweep has expanded this many times the nodes that the probe will.
const SWEEP_NODES_PER_PROBE_NODE: usize = 5;
/// An easy level is solved before a search for its symmetry would pay.
const NODES_BEFORE_SYMMETRY: usize = 500;
/// The same holds for dead ends.
const NODES_BEFORE_CHECKS: i64 = 20_000;
/// Checks pay only where dead ends are common. One that finds none puts the next off by this many
/// nodes, and one that does takes back twice as many.
const NODES_PER_VAIN_CHECK: i64 = 512;

type Layer = Vec<BeamNode<u64>>;

/// Replaces `best` with ever shorter solutions, and tells whether the last is the shortest.
pub(super) fn shorten<'a>(
    level: &'a RunLevel,
    outlines: Option<Outlines<'a>>,
    seeks_symmetry: bool,
    best: &'a mut Option<Vec<Move>>,
    mut budget: Budget<'a>,
) -> Result<bool, OutOfBudget> {
    // A vector that is still growing takes up to twice its length.
    let solution_bytes = match best {
        Some(moves) => 2 * size_of::<Move>() * (moves.len() + 16),
        None => solution::max_bytes(&budget),
    };
    budget.set_aside(3 * solution_bytes)?;
    let mut sweep = Sweep {
        beam: Beam::new(RunPosition::start(level)),
        steps: Steps::default(),
        budget,
        best,
        solution_bytes,
        symmetry: None,
        outlines,
        nodes_until_check: NODES_BEFORE_CHECKS,
    };
    sweep.run(seeks_symmetry)
}

struct Sweep<'a> {
    beam: Beam<RunPosition<'a>, u64>,
    steps: Steps,
    budget: Budget<'a>,
    best: &'a mut Option<Vec<Move>>,
    /// The memory set aside for writing out a better solution.
    solution_bytes: usize,
    symmetry: Option<Symmetry>,
    outlines: Option<Outlines<'a>>,
    /// While this is not positive, every node is checked for a dead end.
    nodes_until_check: i64,
}

impl Sweep<'_> {
    /// Tells whether no solution is shorter than the best one.
    fn run(&mut self, mut seeks_symmetry: bool) -> Result<bool, OutOfBudget> {
        let start = &self.beam.tree.position;
        let mut borders_left = start.level.borders();
        let mut layer = vec![BeamNode { key: 0, cost: lower_bound(start), id: ROOT }];
        let width = (self.budget.bytes_left() / BYTES_PER_NODE).max(1);
        let mut probe = Layer::new();
        let mut probe_width = FIRST_PROBE_WIDTH;
        let mut nodes = 0_usize;
        let mut lowest_dropped = u32::MAX;
        while !layer.is_empty() {
            nodes = nodes.saturating_add(layer.len());
            if seeks_symmetry && nodes > NODES_BEFORE_SYMMETRY {
                self.symmetry = Symmetry::find(self.beam.tree.position.level, &mut self.budget)?;
                seeks_symmetry = false;
            }
            let affordable = nodes / borders_left.max(1) / SWEEP_NODES_PER_PROBE_NODE;
            while probe_width <= affordable.min(layer.len() / 2).min(width / 8) {
                self.probe(&mut layer, &mut probe, probe_width)?;
                probe_width *= 2;
            }
            lowest_dropped = lowest_dropped.min(self.advance(&mut layer, &mut [], width)?);
            borders_left = borders_left.saturating_sub(1);
        }
        Ok(self.best_length() <= lowest_dropped)
    }

    /// Searches from the cheapest nodes of `layer` to the end, using `probe` for its own layers.
    fn probe(
        &mut self,
        layer: &mut Layer,
        probe: &mut Layer,
        width: usize,
    ) -> Result<(), OutOfBudget> {
        self.budget.reserve(probe, layer.len())?;
        probe.extend_from_slice(layer);
        keep_cheapest(probe, width);
        probe.sort_unstable_by_key(|node| node.id);
        while !probe.is_empty() {
            self.advance(probe, layer, width)?;
        }
        Ok(())
    }

    /// Replaces `layer` with up to `width` of its children. Gives the lowest cost that a solution
    /// could have among the steps that were left out, or `u32::MAX`.
    fn advance(
        &mut self,
        layer: &mut Layer,
        paused: &mut [BeamNode<u64>],
        width: usize,
    ) -> Result<u32, OutOfBudget> {
        self.beam.width = width;
        self.steps.begin_layer(layer.len(), &mut self.budget)?;
        let mut lowest_dropped = u32::MAX;
        for &node in layer.iter() {
            if node.cost < self.best_length() && !self.expand(node)? {
                lowest_dropped = lowest_dropped.min(node.cost);
            }
        }
        Ok(lowest_dropped.min(self.beam.take_layer(layer, paused, &mut self.budget)?))
    }

    /// Adds a node's useful children to the beam, and tells whether it found them all.
    fn expand(&mut self, node: BeamNode<u64>) -> Result<bool, OutOfBudget> {
        let slack = self.best_length() - node.cost;
        self.beam.tree.go_to(node.id, &mut self.budget)?;
        if self.beam.tree.position.is_solved() {
            let budget = self.budget.with_memory(self.solution_bytes);
            *self.best = Some(solution::from_tree(&self.beam.tree, node.id, budget)?);
            debug_assert_eq!(self.best_length(), node.cost);
            return Ok(true);
        }
        if self.is_found_dead() {
            return Ok(true);
        }
        self.steps.find(&mut self.beam.tree.position, slack, &mut self.budget)?;
        for (pours, waste) in self.steps.iter() {
            let position = &mut self.beam.tree.position;
            let key = match &self.symmetry {
                None => node.key.wrapping_add(position.key_change(pours)),
                Some(symmetry) => {
                    pours.iter().for_each(|&pour| position.play(pour));
                    let key = symmetry.key(position.level, &position.tubes);
                    pours.iter().rev().for_each(|&pour| position.undo(pour));
                    key
                }
            };
            self.beam.add(pours, key, node.cost + waste, &mut self.budget)?;
        }
        Ok(!self.steps.is_incomplete)
    }

    /// Whether it is time to check the current position, and it has no solution.
    fn is_found_dead(&mut self) -> bool {
        self.nodes_until_check -= 1;
        let Some(outlines) = self.outlines.as_mut().filter(|_| self.nodes_until_check <= 0) else {
            return false;
        };
        let Ok(is_solvable) = outlines.is_solvable(&self.beam.tree.position.tubes) else {
            // If only their memory has run out, the sweep can go on without them.
            self.outlines = None;
            return false;
        };
        self.nodes_until_check += NODES_PER_VAIN_CHECK * if is_solvable { 1 } else { -2 };
        !is_solvable
    }

    /// The cost that a node must stay under to be useful.
    fn best_length(&self) -> u32 {
        self.best.as_ref().and_then(|moves| moves.len().try_into().ok()).unwrap_or(u32::MAX)
    }
}
