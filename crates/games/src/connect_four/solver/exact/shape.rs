//! A board's geometry in bits.
//!
//! Columns follow one another from the left, each from the bottom up, with a guard bit on top that
//! is never set. The guard stops lines and carries from running into the next column.

use super::Position;
use super::bits::{Lanes, Word};

/// The columns of the widest board that fits 128 bits, rounded up to whole vectors.
pub(super) const MAX_MOVES: usize = 32;

/// The size of a board and its constant bitboards.
#[derive(Clone, Copy)]
pub(super) struct Shape<W> {
    pub columns: usize,
    pub cells: i32,
    pub masks: Masks<W>,
    /// The cells of each column; zero past the last one.
    pub column: [W; MAX_MOVES],
    /// The cells around bit 0, wrapped round the word: five columns of four rows.
    pub neighbourhood: W,
}

impl<W: Word> Shape<W> {
    pub fn new(rows: usize, columns: usize) -> Self {
        let one = W::number(1);
        let height = rows as u32;
        let mut column = [W::ZERO; MAX_MOVES];
        let mut bottom = W::ZERO;
        let mut board = W::ZERO;
        let mut upper = W::ZERO;
        for (cells, index) in column[..columns].iter_mut().zip(0..) {
            let base = one.left(index * (height + 1));
            *cells = base.left(height).minus(base);
            bottom = bottom | base;
            board = board | *cells;
        }
        for row in (0..height).rev().step_by(2) {
            upper = upper | bottom.left(row);
        }
        let masks = Masks { height, bottom, board, upper };
        let stride = height + 1;
        let block = (0..5).fold(W::ZERO, |block, _| block.left(stride) | W::number(0b1111));
        let neighbourhood = block.rotated_right(2 * stride + 2);
        Self { columns, cells: (rows * columns) as i32, masks, column, neighbourhood }
    }

    /// `bits` with its columns, guards included, in the opposite order.
    #[cold]
    pub fn mirrored(&self, bits: W) -> W {
        let stride = self.masks.height + 1;
        let first = self.column[0].left(1) | self.column[0];
        let columns = (0..self.columns as u32).map(|column| bits.right(column * stride) & first);
        columns.fold(W::ZERO, |mirror, column| mirror.left(stride) | column)
    }

    /// The columns that hold any of `cells`, from the left.
    pub fn columns_with(&self, cells: W) -> impl Iterator<Item = usize> {
        (0..self.columns).filter(move |&column| self.column[column] & cells != W::ZERO)
    }

    /// The mover's pieces, and all the pieces.
    pub fn encode(&self, position: &Position) -> (W, W) {
        position.pieces().fold((W::ZERO, W::ZERO), |(mover, occupied), piece| {
            let cell = self.column[piece.column].lowest_bit().left(piece.height as u32);
            (if piece.is_movers { mover | cell } else { mover }, occupied | cell)
        })
    }
}

/// The constant bitboards, in every lane.
#[derive(Clone, Copy)]
pub(super) struct Masks<L> {
    pub height: u32,
    pub bottom: L,
    pub board: L,
    /// The top row, and every second row below it.
    pub upper: L,
}

/// A bitboard for each way that a line runs: up, across, rising and falling.
pub(super) type Directions<L> = [L; 4];

impl<L: Lanes> Masks<L> {
    #[inline(always)]
    pub fn splat(masks: &Masks<L::Word>) -> Self {
        Self {
            height: masks.height,
            bottom: L::splat(masks.bottom),
            board: L::splat(masks.board),
            upper: L::splat(masks.upper),
        }
    }

    /// The distance in bits between neighbours in each of the [`Directions`].
    #[inline(always)]
    pub fn steps(&self) -> Directions<u32> {
        [1, self.height + 1, self.height + 2, self.height]
    }

    #[inline(always)]
    pub fn playable(&self, occupied: L) -> L {
        occupied.plus(self.bottom) & self.board
    }

    /// The empty cells that would give `stones` four in a row.
    #[inline(always)]
    pub fn threats(&self, stones: L, occupied: L) -> L {
        let mut cells = (stones & stones.left(1) & stones.left(2)).left(1);
        for &step in &self.steps()[1..] {
            let before = stones.left(step);
            let after = stones.right(step);
            let two_before = before & before.left(step);
            let two_after = after & after.right(step);
            cells = cells
                | (two_before & (two_before.left(step) | after))
                | (two_after & (two_after.right(step) | before));
        }
        cells & self.board & !occupied
    }

    /// The moves after which the owner of `threats` cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, occupied: L, threats: L) -> L {
        let playable = self.playable(occupied);
        let forced = playable & threats;
        forced.is_zero().select(playable, only_bit(forced)) & !threats.right(1)
    }

    /// The first cell of every line of four that lies within `cells`.
    #[inline(always)]
    pub fn lines(&self, cells: L) -> Directions<L> {
        let mut lines = [cells; 4];
        for (line, step) in lines.iter_mut().zip(self.steps()) {
            let pairs = cells & cells.right(step);
            *line = pairs & pairs.right(2 * step);
        }
        lines
    }

    /// The first cell of every line of four that has at least two of `cells`. It may leave the board.
    #[inline(always)]
    pub fn lines_with_two(&self, cells: L) -> Directions<L> {
        let mut lines = [cells; 4];
        for (line, step) in lines.iter_mut().zip(self.steps()) {
            let both = cells & cells.right(step);
            let either = cells | cells.right(step);
            *line = both | both.right(2 * step) | (either & either.right(2 * step));
        }
        lines
    }

    /// All the cells of `lines`.
    #[inline(always)]
    pub fn cells_of(&self, lines: Directions<L>) -> L {
        let mut cells = L::number(0);
        for (line, step) in lines.into_iter().zip(self.steps()) {
            let pairs = line | line.left(step);
            cells = cells | pairs | pairs.left(2 * step);
        }
        cells
    }

    /// In each column, the cells above the lowest of `cells`.
    #[inline(always)]
    pub fn above(&self, cells: L) -> L {
        let stops = cells | self.board.plus(self.bottom);
        self.board & !(stops ^ stops.minus(self.bottom))
    }

    /// The whole of each column that holds one of `cells`.
    #[inline(always)]
    pub fn columns_of(&self, cells: L) -> L {
        let guards = cells.plus(self.board) & !self.board;
        guards.minus(guards.right(self.height))
    }
}

/// `bits` where it has a single bit, else zero.
#[inline(always)]
pub(super) fn only_bit<L: Lanes>(bits: L) -> L {
    bits & (bits ^ bits.lowest_bit()).is_zero()
}

#[inline(always)]
pub(super) fn union<L: Lanes>([up, across, rising, falling]: Directions<L>) -> L {
    up | across | rising | falling
}
