//! The rules, on any grid of bytes: C callers pass boards that `Game` would refuse.

use crate::grid::{GridMut, GridRef};

/// A cell with no piece.
pub const EMPTY: u8 = b'.';
const TO_WIN: usize = 4;

/// Whether the column exists and has room.
#[inline]
pub fn is_open(board: GridRef, column: usize) -> bool {
    let top_row = board.cells().get(..board.columns()).unwrap_or_default();
    top_row.get(column) == Some(&EMPTY)
}

/// The row in which the piece came to rest.
#[inline]
pub fn drop_piece(mut board: GridMut, column: usize, piece: u8) -> Option<usize> {
    if !is_open(board.view(), column) {
        return None;
    }
    let width = board.columns();
    let mut row = board.rows() - 1;
    let mut index = board.cells().len() - width + column;
    // No step here can panic, so the compiler drops the C call's panic guard.
    while *board.cells().get(index)? != EMPTY {
        row -= 1;
        index -= width;
    }
    board.cells_mut()[index] = piece;
    Some(row)
}

/// Whether no cell is free.
#[inline]
pub fn is_full(board: GridRef) -> bool {
    board.cells().iter().all(|&cell| cell != EMPTY)
}

/// Whether four of `piece` stand together anywhere on a line through the cell.
#[inline]
pub fn has_four(board: GridRef, row: usize, column: usize, piece: u8) -> bool {
    let mut has_four = false;
    if board.get(row, column).is_some() {
        for_each_four(board, row, column, piece, |_, _| has_four = true);
    }
    has_four
}

/// The cells of every four of `piece` on the lines through the cell.
pub fn cells_of_fours(board: GridRef, row: usize, column: usize, piece: u8) -> Vec<(usize, usize)> {
    let mut cells = Vec::new();
    for_each_four(board, row, column, piece, |last, step| {
        let indices = (0..TO_WIN).map(|back| last - back * step);
        cells.extend(indices.map(|index| (index / board.columns(), index % board.columns())));
    });
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Calls `found` with the index of each four's last cell, and the step between its cells.
#[inline]
fn for_each_four(
    board: GridRef,
    row: usize,
    column: usize,
    piece: u8,
    mut found: impl FnMut(usize, usize),
) {
    let width = board.columns();
    let below = board.rows() - 1 - row;
    let right = width - 1 - column;
    let mut scan = |step: usize, before: usize, after: usize| {
        // Every four on a line covers one of every fourth cell, so most cells are never read.
        let first = row * width + column - before * step;
        let holds = |place: usize| board.cells()[first + place * step] == piece;
        let mut end = TO_WIN - 1;
        while end <= before + after {
            match (0..TO_WIN).find(|back| !holds(end - back)) {
                Some(back) => end += TO_WIN - back,
                None => {
                    found(first + end * step, step);
                    end += 1;
                }
            }
        }
    };
    scan(1, column, right);
    scan(width, row, below);
    scan(width + 1, row.min(column), below.min(right));
    scan(width - 1, row.min(right), below.min(column));
}
