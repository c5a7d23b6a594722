//! The positions that a search has seen.

use super::budget::{Budget, Spent};

const FEWEST_SLOTS: usize = 256;

/// Spreads a number over all 64 bits. It is one to one.
pub(super) fn scatter(number: u64) -> u64 {
    let number = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    number ^ number >> 29
}

/// Numbers scattered keys from 0, in the order they are first seen. Unlike a `HashMap`, it grows
/// within the budget and can be interrupted while it does.
#[derive(Default)]
pub(super) struct Table<Key> {
    keys: Vec<Key>,
    /// Open addressing: a key's number plus one, or 0.
    slots: Vec<u32>,
}

impl<Key: Copy + Eq + Into<u128>> Table<Key> {
    /// A key, and four to eight slots.
    pub const BYTES_PER_KEY: usize = size_of::<Key>() + size_of::<[u32; 8]>();

    /// The key's number, if it was seen before. Otherwise it gets the next one.
    #[inline(always)]
    pub fn insert(&mut self, key: Key, budget: &mut Budget) -> Result<Option<usize>, Spent> {
        if self.keys.len() >= self.slots.len() / 4 {
            self.grow(budget)?;
        }
        let slot = self.slot(key);
        if let Some(number) = self.slots[slot].checked_sub(1) {
            return Ok(Some(number as usize));
        }
        budget.push(&mut self.keys, key)?;
        self.slots[slot] = u32::try_from(self.keys.len()).map_err(|_| Spent)?;
        Ok(None)
    }

    pub fn contains(&self, key: Key) -> bool {
        !self.slots.is_empty() && self.slots[self.slot(key)] != 0
    }

    pub fn key(&self, number: usize) -> Key {
        self.keys[number]
    }

    pub fn clear(&mut self) {
        // The next set is likely of the same size, and a large past should not slow it.
        self.slots.truncate((self.keys.len() * 4).next_power_of_two().max(FEWEST_SLOTS));
        self.keys.clear();
        self.slots.fill(0);
    }

    /// Keeps the keys with these rising numbers, and numbers them afresh.
    pub fn retain(&mut self, numbers: &[u32], budget: &mut Budget) -> Result<(), Spent> {
        for (new, &old) in numbers.iter().enumerate() {
            self.keys[new] = self.keys[old as usize];
        }
        self.keys.truncate(numbers.len());
        self.reindex(self.slots.len(), budget)
    }

    /// Where the key is, or belongs.
    #[inline]
    fn slot(&self, key: Key) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = key.into() as usize & mask;
        while self.slots[slot] != 0 && self.keys[self.slots[slot] as usize - 1] != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Result<(), Spent> {
        self.reindex((self.slots.len() * 2).max(FEWEST_SLOTS), budget)
    }

    fn reindex(&mut self, size: usize, budget: &mut Budget) -> Result<(), Spent> {
        self.slots.clear();
        budget.reserve(&mut self.slots, size)?;
        while self.slots.len() < size {
            budget.work(FEWEST_SLOTS)?;
            self.slots.extend([0; FEWEST_SLOTS]);
        }
        for number in 0..self.keys.len() {
            budget.work(1)?;
            let slot = self.slot(self.keys[number]);
            self.slots[slot] = number as u32 + 1;
        }
        Ok(())
    }
}
