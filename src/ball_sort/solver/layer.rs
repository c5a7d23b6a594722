//! The positions of a search that have equally many borders left.

use super::budget::{Budget, Spent};
use super::level::{Level, Pour, Tube};
use super::table::Table;

/// How a position was reached: by which of the steps from which entry of the search's trail.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub parent: u32,
    pub step: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The moves made, plus the bound on those left.
    pub total: u32,
    pub link: Link,
}

/// Positions that differ only in the order of their pure tubes are one, with the lowest total.
pub(super) struct Layer<'a> {
    level: &'a Level,
    nodes: Vec<Node>,
    tubes: Vec<Tube>,
    table: Table<u64>,
}

impl<'a> Layer<'a> {
    /// What [`best`](Self::best) needs for a moment.
    pub const SCRATCH_BYTES_PER_POSITION: usize = 12;

    pub fn new(level: &'a Level) -> Self {
        Self { level, nodes: Vec::new(), tubes: Vec::new(), table: Table::default() }
    }

    pub fn bytes_per_position(level: &Level) -> usize {
        size_of_val(&level.start[..]) + size_of::<Node>() + Table::<u64>::BYTES_PER_KEY
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// A position's tubes and key.
    pub fn position(&self, index: usize) -> (&[Tube], u64) {
        let count = self.level.start.len();
        (&self.tubes[index * count..][..count], self.table.key(index))
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.tubes.clear();
        self.table.clear();
    }

    /// Adds the position that `pours` lead to.
    #[inline(always)]
    pub fn add(
        &mut self,
        (tubes, mut sum): (&[Tube], u64),
        pours: &[Pour],
        node: Node,
        budget: &mut Budget,
    ) -> Result<(), Spent> {
        budget.work(tubes.len())?;
        budget.reserve(&mut self.tubes, tubes.len())?;
        let end = self.tubes.len();
        self.tubes.extend_from_slice(tubes);
        let child = &mut self.tubes[end..];
        for pour in pours {
            let (from, to) = (pour.from as usize, pour.to as usize);
            sum = sum.wrapping_sub(child[from].key()).wrapping_sub(child[to].key());
            self.level.pour(*pour, child);
            sum = sum.wrapping_add(child[from].key()).wrapping_add(child[to].key());
        }
        let Some(twin) = self.table.insert(sum, budget)? else {
            return budget.push(&mut self.nodes, node);
        };
        if node.total < self.nodes[twin].total {
            self.nodes[twin] = node;
            self.tubes.copy_within(end.., twin * tubes.len());
        }
        self.tubes.truncate(end);
        Ok(())
    }

    /// The indices of the `count` positions with the lowest totals, rising, and the lowest total
    /// among the others.
    pub fn best(&self, count: usize) -> (Vec<u32>, u32) {
        if self.nodes.len() <= count {
            return ((0..self.nodes.len() as u32).collect(), u32::MAX);
        }
        let mut totals: Vec<u32> = self.nodes.iter().map(|node| node.total).collect();
        let (kept, &mut cut, _) = totals.select_nth_unstable(count);
        let mut ties = kept.iter().filter(|&&total| total == cut).count();
        let is_kept = |&index: &u32| {
            let total = self.nodes[index as usize].total;
            let takes_tie = total == cut && ties > 0;
            ties -= usize::from(takes_tie);
            total < cut || takes_tie
        };
        ((0..self.nodes.len() as u32).filter(is_kept).collect(), cut)
    }

    /// Keeps the [`best`](Self::best) positions, and gives the lowest total among the others.
    pub fn thin(&mut self, count: usize, budget: &mut Budget) -> Result<u32, Spent> {
        let (kept, lowest_dropped) = self.best(count);
        let width = self.level.start.len();
        for (new, &old) in kept.iter().enumerate() {
            budget.work(width)?;
            let old = old as usize;
            self.nodes[new] = self.nodes[old];
            self.tubes.copy_within(old * width..(old + 1) * width, new * width);
        }
        self.nodes.truncate(kept.len());
        self.tubes.truncate(kept.len() * width);
        self.table.retain(&kept, budget)?;
        Ok(lowest_dropped)
    }
}
