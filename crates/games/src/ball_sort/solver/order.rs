//! The search for an order in which the borders can go.

use std::iter::successors;

use super::beam::{Beam, BeamNode, hash};
use super::borders::Borders;
use super::budget::{Budget, OutOfBudget};
use super::guide::Guide;
use super::level::{RunLevel, Tube};
use super::tree::ROOT;

/// A beam that takes only the deepest borders is this many times as wide as one that takes any.
const DEEPEST_ONLY_WIDENING: usize = 16;

/// The costs that rank orders. Choosing among `n` equally deep borders costs `2 log2(n)`.
const COST_OF_ANY_CHOICE: u32 = 6;
const COST_OF_SHALLOWER_BORDER: u32 = 20;
/// A beam would drop a dearer node without telling.
const MAX_COST: u32 = u32::MAX - 1;

const START: BeamNode<u128> = BeamNode { key: 0, cost: 0, id: ROOT };

/// Which of the borders that can go a search tries.
#[derive(Clone, Copy)]
enum Choices<'a> {
    /// Tubes that are dug to the bottom make room, so this often works. Deals are made this way.
    DeepestOnly,
    All,
    /// All, but those that an earlier solution took first are cheapest.
    Guided(&'a Guide),
}

enum BeamEnd {
    Found(Vec<u32>),
    /// Every order that the choices allow has failed.
    Impossible,
    /// The search was too small to tell.
    Undecided,
}

/// The tubes to remove a border from, in an order that works; `None` if no order does.
pub(super) fn removal_order(
    level: &RunLevel,
    guide: Option<&Guide>,
    budget: &mut Budget,
) -> Result<Option<Vec<u32>>, OutOfBudget> {
    let key_parts = key_parts(level, budget)?;
    let mut search = Search::new(level, &key_parts);
    let mut deepest_may_work = true;
    let mut width = 1_usize;
    loop {
        for choices in guide.map(Choices::Guided).into_iter().chain([Choices::All]) {
            match search.run(choices, width, budget)? {
                BeamEnd::Found(order) => return Ok(Some(order)),
                BeamEnd::Impossible => return Ok(None),
                BeamEnd::Undecided => {}
            }
        }
        if deepest_may_work {
            let width = width.saturating_mul(DEEPEST_ONLY_WIDENING);
            match search.run(Choices::DeepestOnly, width, budget)? {
                BeamEnd::Found(order) => return Ok(Some(order)),
                BeamEnd::Impossible => deepest_may_work = false,
                BeamEnd::Undecided => {}
            }
        }
        // With the deepest borders ruled out, a proof is likely, and that needs a wide beam.
        width = width.saturating_mul(if deepest_may_work { 2 } else { 4 });
    }
}

/// What removing a border from each tube adds to the key. These are place values, so the key is
/// exact, as far as 128 bits reach; from there on they are pseudo-random.
pub(super) fn key_parts(level: &RunLevel, budget: &mut Budget) -> Result<Vec<u128>, OutOfBudget> {
    let below = |&tube: &Tube| tube.is_mixed().then(|| level.run(tube).below);
    let mut parts = Vec::new();
    let mut place_value = Some(1_u128);
    for (index, &tube) in (1_u64..).zip(&level.start) {
        let runs = successors(Some(tube), below).count();
        budget.work(runs)?;
        let next_value = place_value.and_then(|value| value.checked_mul(runs as u128));
        let random = u128::from(hash(index)) << 64 | u128::from(hash(!index));
        parts.push(next_value.and(place_value).unwrap_or(random));
        place_value = next_value;
    }
    Ok(parts)
}

struct Search<'a> {
    key_parts: &'a [u128],
    beam: Beam<Borders<'a>, u128>,
    layer: Vec<BeamNode<u128>>,
    /// The tubes whose border can go in the current position.
    removable: Vec<(u32, Tube)>,
}

impl<'a> Search<'a> {
    fn new(level: &'a RunLevel, key_parts: &'a [u128]) -> Self {
        let beam = Beam::new(Borders::start(level));
        Self { key_parts, beam, layer: Vec::new(), removable: Vec::new() }
    }

    fn run(
        &mut self,
        choices: Choices,
        width: usize,
        budget: &mut Budget,
    ) -> Result<BeamEnd, OutOfBudget> {
        self.beam.width = width;
        self.layer.clear();
        budget.push(&mut self.layer, START)?;
        let mut outcome = BeamEnd::Impossible;
        for _ in 0..self.beam.tree.position.level.borders() {
            for index in 0..self.layer.len() {
                self.expand(self.layer[index], choices, budget)?;
            }
            if self.beam.take_layer(&mut self.layer, &mut [], budget)? < u32::MAX {
                outcome = BeamEnd::Undecided;
            }
            if self.layer.is_empty() {
                return Ok(outcome);
            }
        }
        self.order_to(self.layer[0], budget)
    }

    fn order_to(&self, last: BeamNode<u128>, budget: &mut Budget) -> Result<BeamEnd, OutOfBudget> {
        let mut order = Vec::new();
        for tube in self.beam.tree.moves_back_from(last.id) {
            budget.push(&mut order, tube)?;
        }
        order.reverse();
        Ok(BeamEnd::Found(order))
    }

    /// Goes to a node, and lists the borders that can go there.
    #[inline(always)]
    fn visit(&mut self, node: BeamNode<u128>, budget: &mut Budget) -> Result<(), OutOfBudget> {
        self.beam.tree.go_to(node.id, budget)?;
        let borders = &self.beam.tree.position;
        self.removable.clear();
        for (tube, &top) in (0..).zip(&borders.tops) {
            if borders.can_go(top) {
                self.removable.push((tube, top));
            }
        }
        budget.work(borders.tops.len())
    }

    /// Adds a node's children. Cheap orders are those that take the deepest border with few
    /// choices on the way: a hard deal is solvable along one narrow path of that kind.
    fn expand(
        &mut self,
        node: BeamNode<u128>,
        choices: Choices,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        self.visit(node, budget)?;
        let borders = &self.beam.tree.position;
        let level = borders.level;
        let removable = &self.removable;

        // A run counts as deepest if its border is below the top ball of the lowest removable run.
        let most_room = removable.iter().map(|(_, top)| top.room).max().unwrap_or(0);
        let is_deepest = |top: Tube| level.run(top).cells > most_room;
        let ties = removable.iter().filter(|&&(_, top)| is_deepest(top)).count() as u64;
        // Without a spare tube, the order among equally deep borders matters less.
        let weight = if borders.spare_tubes > 0 { 2 } else { 1 };
        let cost = match removable.len() {
            0 | 1 => 0,
            _ => COST_OF_ANY_CHOICE + weight * (ties * ties).ilog2(),
        };
        for &(tube, top) in removable.iter() {
            let cost = match choices {
                Choices::Guided(guide) => guide.turn(level, tube, top),
                _ if is_deepest(top) => cost,
                Choices::All => cost + COST_OF_SHALLOWER_BORDER,
                Choices::DeepestOnly => continue,
            };
            let key = node.key.wrapping_add(self.key_parts[tube as usize]);
            let cost = node.cost.saturating_add(cost).min(MAX_COST);
            self.beam.add(&[tube], key, cost, budget)?;
        }
        Ok(())
    }
}
