//! Whether a position can be solved at all.
//!
//! Balls of one colour move freely among the tubes that show it, and back. What can't be undone is
//! removing a border: taking a tube's top run off the other colour under it. So only the highest
//! border left in each tube matters (Ito et al., "Sorting Balls and Water", arXiv 2202.09495).

use std::iter::successors;

use super::beam::{Beam, Node, hash};
use super::budget::{Budget, OutOfBudget};
use super::level::{Level, Tube};
use super::tree::{ROOT, Undoable};

/// A beam that takes only the deepest borders is this many times as wide as one that takes any.
const DEEPEST_ONLY_WIDENING: usize = 16;

/// The costs that rank orders. Choosing among `n` equally deep borders costs `2 log2(n)`.
const COST_OF_ANY_CHOICE: u32 = 6;
const COST_OF_SHALLOWER_BORDER: u32 = 20;

/// Which of the borders that can go a search tries.
#[derive(Clone, Copy, PartialEq)]
enum Choices {
    /// Tubes that are dug to the bottom make room, so this often works. Deals are made this way.
    DeepestOnly,
    All,
}

enum Outcome {
    Found(Vec<u32>),
    /// Every order that the choices allow has failed.
    Impossible,
    /// The beam was too narrow to tell.
    Undecided,
}

/// The tubes to remove a border from, in an order that works; `None` if no order does.
pub(super) fn removal_order(
    level: &Level,
    budget: &mut Budget,
) -> Result<Option<Vec<u32>>, OutOfBudget> {
    let mut search = Search {
        key_parts: key_parts(level, budget)?,
        beam: Beam::new(Borders::start(level)),
        layer: Vec::new(),
        removable: Vec::new(),
    };
    let mut deepest_may_work = true;
    let mut width = 1_usize;
    loop {
        match search.run(Choices::All, width, budget)? {
            Outcome::Found(order) => return Ok(Some(order)),
            Outcome::Impossible => return Ok(None),
            Outcome::Undecided => {}
        }
        if deepest_may_work {
            let width = width.saturating_mul(DEEPEST_ONLY_WIDENING);
            match search.run(Choices::DeepestOnly, width, budget)? {
                Outcome::Found(order) => return Ok(Some(order)),
                Outcome::Impossible => deepest_may_work = false,
                Outcome::Undecided => {}
            }
        }
        // With the deepest borders ruled out, a proof is likely, and that needs a wide beam.
        width = width.saturating_mul(if deepest_may_work { 2 } else { 4 });
    }
}

/// What removing a border from each tube adds to the key. These are place values, so the key is
/// exact, as far as 128 bits reach; from there on they are pseudo-random.
fn key_parts(level: &Level, budget: &mut Budget) -> Result<Vec<u128>, OutOfBudget> {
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
    key_parts: Vec<u128>,
    beam: Beam<Borders<'a>, u128>,
    layer: Vec<Node<u128>>,
    /// The tubes whose border can go in the current position.
    removable: Vec<(u32, Tube)>,
}

impl Search<'_> {
    fn run(
        &mut self,
        choices: Choices,
        width: usize,
        budget: &mut Budget,
    ) -> Result<Outcome, OutOfBudget> {
        self.beam.width = width;
        self.layer.clear();
        budget.push(&mut self.layer, Node { key: 0, cost: 0, id: ROOT })?;
        let mut outcome = Outcome::Impossible;
        for _ in 0..self.beam.tree.position.level.borders() {
            for index in 0..self.layer.len() {
                self.expand(self.layer[index], choices, budget)?;
            }
            if self.beam.take_layer(&mut self.layer, &mut [], budget)? < u32::MAX {
                outcome = Outcome::Undecided;
            }
            if self.layer.is_empty() {
                return Ok(outcome);
            }
        }
        let mut order = Vec::new();
        for tube in self.beam.tree.moves_back_from(self.layer[0].id) {
            budget.push(&mut order, tube)?;
        }
        order.reverse();
        Ok(Outcome::Found(order))
    }

    /// Adds a node's children. Cheap orders are those that take the deepest border with few
    /// choices on the way: a hard deal is solvable along one narrow path of that kind.
    fn expand(
        &mut self,
        node: Node<u128>,
        choices: Choices,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        self.beam.tree.go_to(node.id, budget)?;
        let borders = &self.beam.tree.position;
        let level = borders.level;
        budget.work(level.start.len())?;
        let removable = &mut self.removable;
        removable.clear();
        for (tube, &top) in (0..).zip(&borders.tops) {
            if borders.can_go(top) {
                removable.push((tube, top));
            }
        }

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
                _ if is_deepest(top) => cost,
                Choices::All => cost + COST_OF_SHALLOWER_BORDER,
                Choices::DeepestOnly => continue,
            };
            let key = node.key.wrapping_add(self.key_parts[tube as usize]);
            self.beam.add(&[tube], key, node.cost + cost, budget)?;
        }
        Ok(())
    }
}

/// The highest borders, and what follows from them. A move removes one tube's border.
struct Borders<'a> {
    level: &'a Level,
    /// Each tube as it was at the start, less the runs that have gone.
    tops: Vec<Tube>,
    /// By colour, the pure tubes that its uncovered balls need, if they first fill the cells above
    /// the borders that it lies on.
    pure_tubes: [i32; 256],
    /// By colour, the cells that are then still free.
    room: [i32; 256],
    /// The tubes without a border that no colour needs.
    spare_tubes: i32,
}

impl Undoable for Borders<'_> {
    type Move = u32;

    fn play(&mut self, tube: u32) {
        let top = self.tops[tube as usize];
        self.tops[tube as usize] = self.level.run(top).below;
        self.count_removal(top, 1);
    }

    fn undo(&mut self, tube: u32) {
        let top = self.level.restore_run(tube, self.tops[tube as usize]);
        self.tops[tube as usize] = top;
        self.count_removal(top, -1);
    }
}

impl<'a> Borders<'a> {
    fn start(level: &'a Level) -> Self {
        let tops = level.start.clone();
        let mut borders =
            Self { level, tops, pure_tubes: [0; 256], room: [0; 256], spare_tubes: 0 };
        for &top in &level.start {
            borders.count_uncovered(top, 1);
        }
        borders
    }

    /// Whether the tube has a border, and there is room elsewhere for the balls above it.
    #[inline]
    fn can_go(&self, top: Tube) -> bool {
        let fits = self.level.run(top).cells as i32 <= self.room[top.colour()];
        (fits || self.spare_tubes > 0) && top.is_mixed()
    }

    /// Counts the removal of a top run (`sign` 1), or takes it back (-1).
    fn count_removal(&mut self, top: Tube, sign: i32) {
        let run = self.level.run(top);
        self.add_room(top.colour(), -sign * run.cells as i32);
        self.count_uncovered(run.below, sign);
    }

    /// Counts a run that has come to the top (`sign` 1), or takes that back (-1).
    fn count_uncovered(&mut self, top: Tube, sign: i32) {
        if top.is_mixed() {
            self.add_room(top.colour(), sign * top.room as i32);
        } else {
            self.spare_tubes += sign;
            self.add_room(top.colour(), -sign * self.level.balls(top) as i32);
        }
    }

    /// Adds or takes up to a tube's height of room, so the colour may need one tube more or less.
    fn add_room(&mut self, colour: usize, cells: i32) {
        let height = self.level.height as i32;
        let room = self.room[colour] + cells;
        let can_free_a_tube = room >= height && self.pure_tubes[colour] > 0;
        let more_tubes = i32::from(room < 0) - i32::from(can_free_a_tube);
        self.room[colour] = room + more_tubes * height;
        self.pure_tubes[colour] += more_tubes;
        self.spare_tubes -= more_tubes;
    }
}
