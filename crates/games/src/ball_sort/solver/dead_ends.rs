//! Which positions of a small level have no solution.
//!
//! That depends only on the borders, and many positions have the same ones. So a search over
//! borders is through with a dead end much sooner than the search for the fewest moves.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::borders::Borders;
use super::budget::{Budget, OutOfBudget};
use super::level::{RunLevel, Tube};
use super::tree::Undoable;

/// A hash map takes up to this much for each entry while it grows.
const BYTES_PER_POSITION: usize = 64;

pub(super) struct DeadEnds<'a> {
    borders: Borders<'a>,
    /// By top run, what its tube adds to a key. Keys are exact, and 0 once no border is left.
    key_parts: Vec<u64>,
    is_dead: FxHashMap<u64, bool>,
    /// The tubes to try, for each position on the way.
    to_try: Vec<u32>,
    budget: Budget<'a>,
}

impl<'a> DeadEnds<'a> {
    /// Takes a quarter of the memory. `None` if the level is too large.
    pub fn new(level: &'a RunLevel, budget: &mut Budget<'a>) -> Option<Self> {
        let key_parts = level.is_small().then(|| key_parts(level))??;
        let bytes = budget.bytes_left() / 4;
        budget.set_aside(bytes).ok()?;
        Some(Self {
            borders: Borders::start(level),
            key_parts,
            is_dead: FxHashMap::from_iter([(0, false)]),
            to_try: Vec::new(),
            budget: budget.with_memory(bytes),
        })
    }

    pub fn contains(&mut self, tubes: &[Tube]) -> Result<bool, OutOfBudget> {
        let key = tubes.iter().map(|tube| self.key_parts[tube.run_index()]).sum();
        if let Some(&is_dead) = self.is_dead.get(&key) {
            return Ok(is_dead);
        }
        self.borders.go_to(tubes);
        self.search(key)
    }

    /// Whether the present position, which is not known yet, is dead.
    fn search(&mut self, key: u64) -> Result<bool, OutOfBudget> {
        self.budget.work(self.borders.tops.len())?;
        self.budget.set_aside(BYTES_PER_POSITION)?;
        let older = self.to_try.len();
        self.list_removals();
        let mut is_dead = true;
        for index in older..self.to_try.len() {
            is_dead = self.is_dead_after(key, self.to_try[index])?;
            if !is_dead {
                break;
            }
        }
        self.to_try.truncate(older);
        self.is_dead.insert(key, is_dead);
        Ok(is_dead)
    }

    /// Lists a safe removal, or else all of them, the deepest first.
    fn list_removals(&mut self) {
        let borders = &self.borders;
        let top = |tube: &u32| borders.tops[*tube as usize];
        let tubes = 0..borders.tops.len() as u32;
        if let Some(safe) = tubes.clone().find(|tube| borders.is_safe(top(tube))) {
            return self.to_try.push(safe);
        }
        let older = self.to_try.len();
        self.to_try.extend(tubes.filter(|tube| borders.can_go(top(tube))));
        self.to_try[older..].sort_unstable_by_key(|tube| Reverse(borders.promise(top(tube))));
    }

    fn is_dead_after(&mut self, key: u64, tube: u32) -> Result<bool, OutOfBudget> {
        let top = self.borders.tops[tube as usize];
        let below = self.borders.level.run(top).below;
        let key = key - self.key_parts[top.run_index()] + self.key_parts[below.run_index()];
        if let Some(&is_dead) = self.is_dead.get(&key) {
            return Ok(is_dead);
        }
        self.borders.play(tube);
        let is_dead = self.search(key)?;
        self.borders.undo(tube);
        Ok(is_dead)
    }
}

/// Each tube is a digit that counts its borders. `None` if the number does not fit.
fn key_parts(level: &RunLevel) -> Option<Vec<u64>> {
    let mut parts = vec![0];
    let mut place_value = 1;
    let mut largest_key = 0_u64;
    for top in level.tops() {
        let below = level.run(top).below;
        if !below.is_mixed() {
            place_value = largest_key.checked_add(1)?;
        }
        largest_key = largest_key.checked_add(place_value)?;
        parts.push(parts[below.run_index()] + place_value);
    }
    Some(parts)
}
