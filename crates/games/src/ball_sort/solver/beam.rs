//! Beam search: going forward a layer of positions at a time, and keeping the cheapest of each.
//!
//! A search visits each node of a layer, [adds](Beam::add) its children, and then
//! [takes](Beam::take_layer) them as the next layer. If no node was dropped, it was exhaustive.

use super::budget::{Budget, OutOfBudget};
use super::tree::{Id, Tree, Undoable};

const MIN_SLOTS: usize = 256;

/// Spreads a number over all 64 bits. No two numbers give the same result.
pub(super) fn hash(number: u64) -> u64 {
    let number = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    number ^ number >> 29
}

/// Tells the positions of a layer apart.
pub(super) trait BeamKey: Copy + Eq {
    fn hash(self) -> u64;
}

/// A sum of hashes needs no more mixing.
impl BeamKey for u64 {
    fn hash(self) -> u64 {
        self
    }
}

impl BeamKey for u128 {
    fn hash(self) -> u64 {
        hash(self as u64 ^ hash((self >> 64) as u64))
    }
}

/// A position in a layer.
#[derive(Clone, Copy)]
pub(super) struct BeamNode<K> {
    pub key: K,
    pub cost: u32,
    pub id: Id,
}

pub(super) struct Beam<P: Undoable, K> {
    pub tree: Tree<P>,
    /// The most nodes that a layer keeps.
    pub width: usize,
    /// The next layer so far. It is cut back to `width` whenever it has twice as many nodes.
    children: Vec<BeamNode<K>>,
    /// A hash table with open addressing: a child's index plus one, or 0. Unlike a `HashMap`, it
    /// grows within the budget and can be interrupted while it does.
    slots: Vec<u32>,
    /// The lowest cost among the children that were dropped.
    lowest_dropped: u32,
}

impl<P: Undoable, K: BeamKey> Beam<P, K> {
    pub fn new(start: P) -> Self {
        Self {
            tree: Tree::new(start),
            width: 1,
            children: Vec::new(),
            slots: vec![0; MIN_SLOTS],
            lowest_dropped: u32::MAX,
        }
    }

    /// Adds a child of the tree's current position. Of two with one key, the cheaper stays.
    /// Gives the new node, if it stays.
    #[inline(always)]
    pub fn add(
        &mut self,
        moves: &[P::Move],
        key: K,
        cost: u32,
        budget: &mut Budget,
    ) -> Result<Option<BeamNode<K>>, OutOfBudget> {
        if cost >= self.lowest_dropped {
            return Ok(None);
        }
        let slot = self.slot(key);
        let twin = (self.slots[slot] as usize).checked_sub(1);
        if twin.is_some_and(|twin| self.children[twin].cost <= cost) {
            return Ok(None);
        }
        let node = BeamNode { key, cost, id: self.tree.add(moves, budget)? };
        if let Some(twin) = twin {
            self.children[twin] = node;
            return Ok(Some(node));
        }
        budget.push(&mut self.children, node)?;
        self.slots[slot] = self.children.len() as u32;
        if self.children.len() / 2 >= self.width {
            self.drop_dearest();
            self.rebuild_table(self.slots.len(), budget)?;
        } else if self.children.len() > self.slots.len() / 4 {
            self.rebuild_table(2 * self.slots.len(), budget)?;
        }
        Ok(Some(node))
    }

    /// Replaces `layer` with the children, and gives the lowest cost among those that were dropped,
    /// or `u32::MAX`. The nodes of `paused` stay valid, and all others are forgotten.
    pub fn take_layer(
        &mut self,
        layer: &mut Vec<BeamNode<K>>,
        paused: &mut [BeamNode<K>],
        budget: &mut Budget,
    ) -> Result<u32, OutOfBudget> {
        // The next layer is likely of the same size, and a larger table would be slow to clear.
        let slots = (4 * self.children.len()).next_power_of_two();
        self.drop_dearest();
        self.children.sort_unstable_by_key(|node| node.id);
        layer.clear();
        budget.reserve(layer, self.children.len())?;
        layer.append(&mut self.children);
        self.rebuild_table(slots.clamp(MIN_SLOTS, self.slots.len()), budget)?;
        if self.tree.is_overgrown() {
            let needed = layer.iter().chain(&*paused).map(|node| node.id);
            let new_ids = self.tree.prune(needed, budget)?;
            for node in layer.iter_mut().chain(paused) {
                node.id = new_ids[node.id as usize];
            }
        }
        Ok(std::mem::replace(&mut self.lowest_dropped, u32::MAX))
    }

    fn drop_dearest(&mut self) {
        let dropped = keep_cheapest(&mut self.children, self.width);
        self.lowest_dropped = self.lowest_dropped.min(dropped);
    }

    /// Where the key is in the table, or belongs.
    #[inline]
    fn slot(&self, key: K) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = key.hash() as usize & mask;
        while self.slots[slot] != 0 && self.children[self.slots[slot] as usize - 1].key != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn rebuild_table(&mut self, slots: usize, budget: &mut Budget) -> Result<(), OutOfBudget> {
        self.slots.clear();
        budget.reserve(&mut self.slots, slots)?;
        self.slots.resize(slots, 0);
        for index in 0..self.children.len() {
            budget.work(1)?;
            let slot = self.slot(self.children[index].key);
            self.slots[slot] = index as u32 + 1;
        }
        Ok(())
    }
}

/// Keeps `count` nodes, in no order, and gives the lowest cost among the others, or `u32::MAX`.
pub(super) fn keep_cheapest<K>(nodes: &mut Vec<BeamNode<K>>, count: usize) -> u32 {
    if nodes.len() <= count {
        return u32::MAX;
    }
    nodes.select_nth_unstable_by_key(count, |node| (node.cost, node.id));
    let lowest_dropped = nodes[count].cost;
    nodes.truncate(count);
    lowest_dropped
}
