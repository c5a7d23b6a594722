//! The search for the fewest moves.
//!
//! Each step removes one border, so the search sweeps through the positions a layer at a time, and
//! drops those that cannot beat the best solution known. Now and then a probe runs ahead to the end
//! with only the most promising few, to find a better solution.

use std::mem::{swap, take};

use super::budget::{Budget, Spent};
use super::layer::{Layer, Link, Node};
use super::level::Level;
use super::steps::Cursor;
use super::survey::Survey;
use super::walk::{Walk, longest_solution};
use crate::ball_sort::Move;

const FIRST_PROBE_WIDTH: usize = 8;
/// A probe starts once the sweep has done this many times the most work that the probe can do.
const WORK_PER_PROBE: usize = 5;

/// Replaces `best` with ever shorter solutions, and tells whether the last is the shortest.
pub(super) fn shorten(
    level: &Level,
    best: &mut Option<Vec<Move>>,
    mut budget: Budget,
) -> Result<bool, Spent> {
    // A vector that is still growing takes up to twice its length.
    let solution_bytes = match best {
        Some(moves) => 2 * size_of::<Move>() * (moves.len() + 16),
        None => longest_solution(&budget),
    };
    budget.take(3 * solution_bytes)?;
    let widest = widest_layer(level, &budget);
    budget.take(2 * widest * Layer::SCRATCH_BYTES_PER_POSITION)?;
    let survey = Survey::new(level);
    let start = Node { total: survey.bound(), link: Link::default() };
    let cursor = Cursor::new(budget);
    let mut sweep = Sweep {
        level,
        survey,
        cursor,
        trail: Vec::new(),
        limits: Vec::new(),
        best,
        solution_bytes,
    };
    let [mut layer, mut next, mut probe, mut probe_next] = [(); 4].map(|()| Layer::new(level));
    layer.add((&level.start, 0), &[], start, &mut sweep.cursor.budget)?;

    let mut lowest_dropped = u32::MAX;
    let mut probe_width = FIRST_PROBE_WIDTH;
    while !layer.nodes().is_empty() {
        let depth = sweep.limits.len();
        let borders = level.borders().saturating_sub(depth).max(1);
        let work = sweep.trail.len() + layer.nodes().len();
        let affordable = (work / borders / WORK_PER_PROBE).min(widest / 8);
        while probe_width <= affordable.min(layer.nodes().len() / 2) {
            let trail = sweep.trail.len();
            sweep.advance(&layer, &mut probe, probe_width)?;
            while !probe.nodes().is_empty() {
                sweep.advance(&probe, &mut probe_next, probe_width)?;
                swap(&mut probe, &mut probe_next);
            }
            sweep.limits.truncate(depth);
            sweep.trail.truncate(trail);
            probe_width *= 2;
        }
        lowest_dropped = lowest_dropped.min(sweep.advance(&layer, &mut next, widest)?);
        swap(&mut layer, &mut next);
    }
    Ok(sweep.limit() <= lowest_dropped)
}

/// The most positions that a layer can keep for the sweep to reach the end within its memory.
fn widest_layer(level: &Level, budget: &Budget) -> usize {
    // Two layers swell to twice this, the probes' add an eighth, and vectors a quarter.
    let layers = 6 * Layer::bytes_per_position(level) + 2 * Layer::SCRATCH_BYTES_PER_POSITION;
    let trail = 3 * size_of::<Link>() * (level.borders() + level.start.len()) / 2;
    (budget.bytes_left() / (layers + trail)).max(1)
}

struct Sweep<'a, 'b> {
    level: &'a Level,
    survey: Survey<'a>,
    cursor: Cursor<'b>,
    /// How each expanded position was reached. The first is the start.
    trail: Vec<Link>,
    /// By layer, the limit that its steps were numbered under.
    limits: Vec<u32>,
    best: &'a mut Option<Vec<Move>>,
    /// The memory set aside for spelling out a better solution.
    solution_bytes: usize,
}

impl Sweep<'_, '_> {
    /// The total that a position must stay under.
    fn limit(&self) -> u32 {
        self.best.as_ref().and_then(|moves| moves.len().try_into().ok()).unwrap_or(u32::MAX)
    }

    /// Fills `next` with the steps from the best `width` positions of `layer`. Gives the lowest
    /// total among the positions that were left out of either.
    fn advance(&mut self, layer: &Layer, next: &mut Layer, width: usize) -> Result<u32, Spent> {
        let limit = self.limit();
        let (chosen, mut lowest_dropped) = layer.best(width);
        self.cursor.budget.work(self.level.start.len())?;
        self.cursor.budget.push(&mut self.limits, limit)?;
        next.clear();
        for index in chosen {
            let Node { total, link } = layer.nodes()[index as usize];
            if total >= self.limit() {
                continue;
            }
            let position = layer.position(index as usize);
            let parent = u32::try_from(self.trail.len()).map_err(|_| Spent)?;
            self.cursor.budget.push(&mut self.trail, link)?;
            self.cursor.budget.work(position.0.len())?;
            self.survey.load(position.0);
            if self.survey.is_solved() {
                self.finish(link)?;
                debug_assert_eq!(self.limit(), total);
                continue;
            }
            let mut step = 0;
            let mut keep = |cursor: &mut Cursor, waste| {
                let node = Node { total: total.saturating_add(waste), link: Link { parent, step } };
                step = step.checked_add(1).ok_or(Spent)?;
                if node.total >= limit {
                    return Ok(());
                }
                if next.nodes().len() >= 2 * width {
                    lowest_dropped = lowest_dropped.min(next.thin(width, &mut cursor.budget)?);
                }
                next.add(position, &cursor.pours, node, &mut cursor.budget)
            };
            self.survey.steps(limit - total, &mut self.cursor, &mut keep)?;
            if take(&mut self.cursor.has_skipped) {
                lowest_dropped = lowest_dropped.min(total);
            }
        }
        Ok(lowest_dropped)
    }

    /// Makes the way to a solved position the best solution.
    fn finish(&mut self, link: Link) -> Result<(), Spent> {
        let links =
            std::iter::successors(Some(link), |link| self.trail.get(link.parent as usize).copied());
        let steps: Vec<u32> = links.take(self.limits.len() - 1).map(|link| link.step).collect();
        let mut walk = Walk::new(self.level, self.cursor.budget.with_bytes(self.solution_bytes));
        for (&step, &limit) in steps.iter().rev().zip(&self.limits) {
            walk.take_step(step, limit)?;
        }
        *self.best = Some(walk.finish()?);
        Ok(())
    }
}
