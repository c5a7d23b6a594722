//! What the expansion of a position leaves for the search: its moves, and where they lead.

use std::hint::select_unpredictable;

use super::bits::{Lanes, Word};
use super::essence::packed;
use super::history::{SITUATIONS, Slots};
use super::order::Outlook;
use super::shape::{MAX_MOVES, Shape};
use super::table::{Key, Table, UNBOUNDED};

/// Past this many pieces, a search hardly ever meets both a position and its mirror image.
const MIRRORED_PIECES: i32 = 10;

/// A position in which the mover cannot win at once.
#[derive(Clone, Copy)]
pub(super) struct Node<W> {
    pub mover: W,
    pub occupied: W,
    /// The empty cells that would give the opponent four in a row.
    pub dangers: W,
    /// The moves that do not let the opponent win at once. There is at least one.
    pub moves: W,
    /// The cells that were filled since the parent position.
    pub latest: W,
}

/// Where each move leads, once all forced replies are played. Moves are numbered from the left, and
/// a set of moves has a bit for each.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Children<W> {
    mover: [W; MAX_MOVES],
    occupied: [W; MAX_MOVES],
    moves: [W; MAX_MOVES],
    mover_threats: [W; MAX_MOVES],
    dangers: [W; MAX_MOVES],
    my_turn: [W; MAX_MOVES],
    pub played: [W; MAX_MOVES],
    /// The lines that following up does not stop.
    pub unanswered: [W; MAX_MOVES],
    pub essence: [[W; MAX_MOVES]; 2],
    pub key: [Key; MAX_MOVES],
    pub slots: [Slots; MAX_MOVES],
    pub room: [i32; MAX_MOVES],
    /// A bound on the score of the move.
    pub bound: [i32; MAX_MOVES],
    /// Higher is tried sooner. Like `slots`, it is set only if several moves are open.
    pub rank: [i32; MAX_MOVES],
    /// The moves that still need a search.
    pub open: u32,
    /// The moves after which it is the same player's turn again.
    same_mover: u32,
    /// The move that reached the target, if one did.
    pub best: usize,
    /// In the parent.
    pub empty_cells: i32,
}

impl<W: Word> Children<W> {
    pub const BLANK: Self = Self {
        mover: [W::ZERO; MAX_MOVES],
        occupied: [W::ZERO; MAX_MOVES],
        moves: [W::ZERO; MAX_MOVES],
        mover_threats: [W::ZERO; MAX_MOVES],
        dangers: [W::ZERO; MAX_MOVES],
        my_turn: [W::ZERO; MAX_MOVES],
        played: [W::ZERO; MAX_MOVES],
        unanswered: [W::ZERO; MAX_MOVES],
        essence: [[W::ZERO; MAX_MOVES]; 2],
        key: [Key::UNUSED; MAX_MOVES],
        slots: [[0; SITUATIONS]; MAX_MOVES],
        room: [0; MAX_MOVES],
        bound: [0; MAX_MOVES],
        rank: [0; MAX_MOVES],
        open: 0,
        same_mover: 0,
        best: 0,
        empty_cells: 0,
    };

    #[inline(always)]
    pub fn node(&self, parent: &Node<W>, index: usize) -> Node<W> {
        Node {
            mover: self.mover[index],
            occupied: self.occupied[index],
            dangers: self.dangers[index],
            moves: self.moves[index],
            latest: self.occupied[index] ^ parent.occupied,
        }
    }

    #[inline(always)]
    pub fn has_same_mover(&self, index: usize) -> bool {
        self.same_mover >> index & 1 == 1
    }

    #[inline(always)]
    pub fn best_ranked(&self, moves: u32) -> usize {
        let packed = |index| self.rank[index] * MAX_MOVES as i32 + index as i32;
        indices(moves).map(packed).max().unwrap_or(0) as usize % MAX_MOVES
    }

    /// Keeps the positions after a vector of moves, of which `first` is the first.
    #[inline(always)]
    pub fn store<L: Lanes<Word = W>>(&mut self, first: usize, after: &Outlook<L>) {
        after.mover().store(&mut self.mover[first..]);
        after.occupied.store(&mut self.occupied[first..]);
        after.moves.store(&mut self.moves[first..]);
        after.dangers().store(&mut self.dangers[first..]);
        after.mover_threats().store(&mut self.mover_threats[first..]);
        after.my_turn.store(&mut self.my_turn[first..]);
        self.same_mover &= (1 << first) - 1;
        self.same_mover |= after.my_turn.nonzero_lanes() << first;
    }

    /// What [`store`](Self::store) was given.
    #[inline(always)]
    pub fn load<L: Lanes<Word = W>>(&self, first: usize) -> Outlook<L> {
        let mover = L::load(&self.mover[first..]);
        let occupied = L::load(&self.occupied[first..]);
        let mover_threats = L::load(&self.mover_threats[first..]);
        let dangers = L::load(&self.dangers[first..]);
        let my_turn = L::load(&self.my_turn[first..]);
        Outlook {
            mine: my_turn.select(mover, occupied ^ mover),
            occupied,
            my_threats: my_turn.select(mover_threats, dangers),
            your_threats: my_turn.select(dangers, mover_threats),
            my_turn,
            moves: L::load(&self.moves[first..]),
        }
    }

    /// The first of `lower` bounds in `lanes` that reaches `target`. Its move becomes the best.
    #[inline(always)]
    pub fn reach<L: Lanes>(
        &mut self,
        lower: L,
        first: usize,
        lanes: u32,
        target: i32,
    ) -> Option<i32> {
        self.best = indices((lower.lanes_reaching(target) & lanes) << first).next()?;
        lower.store_numbers(&mut self.bound[first..]);
        Some(self.bound[self.best])
    }

    /// Finds the keys of `moves`, and starts to fetch their buckets.
    #[inline(always)]
    pub fn locate(&mut self, shape: &Shape<W>, table: &Table, moves: u32) {
        let is_early = shape.cells - self.empty_cells < MIRRORED_PIECES;
        for index in indices(moves) {
            let mut essence = [self.essence[0][index], self.essence[1][index]];
            if is_early {
                essence = essence.min(essence.map(|bits| shape.mirrored(bits)));
            }
            let words = packed(shape, essence, self.mover[index].plus(self.occupied[index]));
            self.key[index] = table.key(words, self.room[index]);
            table.prefetch(self.key[index]);
        }
    }

    /// Closes the open moves that the table settles, and gives the highest of their upper bounds.
    /// If the table shows that a move reaches `target`, gives that move's lower bound instead.
    #[inline(always)]
    pub fn look_up(&mut self, table: &Table, target: i32) -> i32 {
        let mut bound = -UNBOUNDED;
        for index in indices(self.open) {
            let (low, high) = table.get(self.key[index]).bounds();
            let (low, high) =
                select_unpredictable(self.has_same_mover(index), (low, high), (-high, -low));
            if low >= target {
                self.best = index;
                return low;
            }
            self.open &= !(u32::from(high < target) << index);
            bound = bound.max(select_unpredictable(high < target, high, -UNBOUNDED));
        }
        bound
    }
}

/// The positions of the set bits.
#[inline(always)]
pub(super) fn indices(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (set != 0).then(|| set.trailing_zeros() as usize % MAX_MOVES);
        set &= set.wrapping_sub(1);
        index
    })
}
