//! The positions of a search, kept as the tree of moves that reach them.
//!
//! Only one position exists in full. To look at another, the tree undoes moves back to their common
//! ancestor and plays forward from there. So a position costs a few bytes, however large the level.

use super::budget::{Budget, OutOfBudget};

/// A position whose moves can be taken back.
pub(super) trait Undoable {
    type Move: Copy;
    fn play(&mut self, played: Self::Move);
    fn undo(&mut self, last: Self::Move);
}

/// Names a position in the tree. A child's id is higher than its parent's.
pub(super) type Id = u32;

/// The start. It has no edge, so the edge to any other position is at its id less one.
pub(super) const ROOT: Id = 0;

/// A tree is not pruned before it has this many edges.
const MIN_EDGES_TO_PRUNE: usize = 2048;

#[derive(Clone, Copy)]
struct Edge<Move> {
    parent: Id,
    played: Move,
}

pub(super) struct Tree<P: Undoable> {
    pub position: P,
    /// The id of `position`.
    current: Id,
    edges: Vec<Edge<P::Move>>,
    edges_after_pruning: usize,
    /// Lists that are kept only to reuse their memory.
    moves_to_play: Vec<P::Move>,
    new_ids: Vec<Id>,
}

impl<P: Undoable> Tree<P> {
    pub fn new(start: P) -> Self {
        Self {
            position: start,
            current: ROOT,
            edges: Vec::new(),
            edges_after_pruning: 0,
            moves_to_play: Vec::new(),
            new_ids: Vec::new(),
        }
    }

    /// Adds the position that these moves lead to from the current one.
    #[inline(always)]
    pub fn add(&mut self, moves: &[P::Move], budget: &mut Budget) -> Result<Id, OutOfBudget> {
        let mut parent = self.current;
        for &played in moves {
            budget.push(&mut self.edges, Edge { parent, played })?;
            parent = Id::try_from(self.edges.len()).map_err(|_| OutOfBudget)?;
        }
        Ok(parent)
    }

    /// Makes this position the current one. It is quickest to visit positions by rising id.
    #[inline(always)]
    pub fn go_to(&mut self, goal: Id, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let mut ancestor = goal;
        while self.current != ancestor {
            budget.work(1)?;
            if self.current > ancestor {
                let edge = self.edge(self.current);
                self.position.undo(edge.played);
                self.current = edge.parent;
            } else {
                let edge = self.edge(ancestor);
                budget.push(&mut self.moves_to_play, edge.played)?;
                ancestor = edge.parent;
            }
        }
        while let Some(played) = self.moves_to_play.pop() {
            self.position.play(played);
        }
        self.current = goal;
        Ok(())
    }

    /// The moves from the start to this position, the last one first.
    pub fn moves_back_from(&self, mut id: Id) -> impl Iterator<Item = P::Move> {
        std::iter::from_fn(move || {
            let edge = (id != ROOT).then(|| self.edge(id))?;
            id = edge.parent;
            Some(edge.played)
        })
    }

    /// Whether the tree has doubled since it was last pruned.
    pub fn is_overgrown(&self) -> bool {
        self.edges.len() >= MIN_EDGES_TO_PRUNE.max(2 * self.edges_after_pruning)
    }

    /// Drops the branches that lead to none of these positions, and gives each old id's new value.
    pub fn prune(
        &mut self,
        needed: impl Iterator<Item = Id>,
        budget: &mut Budget,
    ) -> Result<&[Id], OutOfBudget> {
        // At first `new_ids` holds only marks: 1 for a position that stays.
        let new_ids = &mut self.new_ids;
        new_ids.clear();
        budget.reserve(new_ids, self.edges.len() + 1)?;
        new_ids.resize(self.edges.len() + 1, 0);
        for id in needed.chain([self.current]) {
            new_ids[id as usize] = 1;
        }
        for (index, edge) in self.edges.iter().enumerate().rev() {
            new_ids[edge.parent as usize] |= new_ids[index + 1];
        }
        budget.work(self.edges.len())?;

        new_ids[ROOT as usize] = ROOT;
        let mut kept = 0;
        for index in 0..self.edges.len() {
            let edge = self.edges[index];
            self.edges[kept] = Edge { parent: new_ids[edge.parent as usize], ..edge };
            kept += new_ids[index + 1] as usize;
            new_ids[index + 1] = kept as Id;
        }
        self.edges.truncate(kept);
        self.edges_after_pruning = kept;
        self.current = new_ids[self.current as usize];
        Ok(new_ids)
    }

    fn edge(&self, id: Id) -> Edge<P::Move> {
        self.edges[id as usize - 1]
    }
}
