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
    let mut sweep = Sweep { level, survey, cursor, trail: Vec::new(), best, solution_bytes };
    let [mut layer, mut next, mut probe, mut probe_next] = [(); 4].map(|()| Layer::new(level));
    layer.add((&level.start, 0), &[], start, &mut sweep.cursor.budget)?;

    let mut lowest_dropped = u32::MAX;
    let mut probe_width = FIRST_PROBE_WIDTH;
    for borders in (1..=level.borders()).rev() {
        let work = sweep.trail.len() + layer.nodes().len();
        let affordable = (work / borders / WORK_PER_PROBE).min(widest / 8);
        while probe_width <= affordable.min(layer.nodes().len() / 2) {
            let trail = sweep.trail.len();
            sweep.advance(&layer, &mut probe, probe_width)?;
            for _ in 1..borders {
                sweep.advance(&probe, &mut probe_next, probe_width)?;
                swap(&mut probe, &mut probe_next);
            }
            sweep.finish(&probe)?;
            sweep.trail.truncate(trail);
            probe_width *= 2;
        }
        lowest_dropped = lowest_dropped.min(sweep.advance(&layer, &mut next, widest)?);
        swap(&mut layer, &mut next);
    }
    sweep.finish(&layer)?;
    Ok(sweep.limit() <= lowest_dropped)
}

/// The most positions that a layer can keep for the sweep to reach the end within its memory.
fn widest_layer(level: &Level, budget: &Budget) -> usize {
    // Two layers swell to twice this, the probes' add an eighth, and vectors a quarter.
    let layers = 6 * Layer::bytes_per_position(level) + 2 * Layer::SCRATCH_BYTES_PER_POSITION;
    let trail = 3 * size_of::<Link>() * level.borders() / 2;
    (budget.bytes_left() / (layers + trail)).max(1)
}

struct Sweep<'a, 'b> {
    level: &'a Level,
    survey: Survey<'a>,
    cursor: Cursor<'b>,
    /// How each expanded position was reached. The first is the start.
    trail: Vec<Link>,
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
        next.clear();
        for index in chosen {
            let Node { total, link } = layer.nodes()[index as usize];
            if total >= limit {
                continue;
            }
            let position = layer.position(index as usize);
            let parent = u32::try_from(self.trail.len()).map_err(|_| Spent)?;
            self.cursor.budget.push(&mut self.trail, link)?;
            self.cursor.budget.work(position.0.len())?;
            self.survey.load(position.0);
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

    /// Takes the best solution from a layer without borders, where totals are exact.
    fn finish(&mut self, layer: &Layer) -> Result<(), Spent> {
        let better = layer.nodes().iter().filter(|node| node.total < self.limit());
        let Some(node) = better.min_by_key(|node| node.total) else { return Ok(()) };
        let links = std::iter::successors(Some(node.link), |link| {
            self.trail.get(link.parent as usize).copied()
        });
        let steps: Vec<u32> = links.take(self.level.borders()).map(|link| link.step).collect();
        let mut walk = Walk::new(self.level, self.cursor.budget.with_bytes(self.solution_bytes));
        for &step in steps.iter().rev() {
            walk.take_step(step)?;
        }
        *self.best = Some(walk.finish()?);
        debug_assert_eq!(self.limit(), node.total);
        Ok(())
    }
}
