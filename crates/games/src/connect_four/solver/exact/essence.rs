//! What is left of a position once all that cannot change the game is taken away.
//!
//! Positions with the same essence and as many empty cells have the same score, so they share an
//! entry of the table.

use super::bits::{Lanes, Word};
use super::order::Outlook;
use super::shape::{Masks, Shape};
use super::table::KeyWords;

/// A bitboard for the mover and one for the opponent. From the bottom up, a column has the pieces
/// that can still be part of a four, then a bit in both for its height, and then the threats.
#[inline(always)]
pub(super) fn essence<L: Lanes>(masks: &Masks<L>, after: &Outlook<L>) -> [L; 2] {
    let in_play = after.cells_in_play(masks);
    let mover = after.mover();
    let other = mover ^ after.occupied;
    let threats = after.mover_threats() & in_play;
    let dangers = after.dangers() & in_play;

    // A line through a player's own threat is never finished, because that cell alone wins.
    let mover_lines = masks.cells_of(masks.lines(mover | (in_play ^ threats)));
    let other_lines = masks.cells_of(masks.lines(other | (in_play ^ dangers)));

    // A move in a column that no line needs only passes the turn, so its height does not matter.
    let needed = ((mover_lines | other_lines) & in_play) | threats | dangers;
    let heights = (after.occupied | (masks.board ^ masks.columns_of(needed))).plus(masks.bottom);
    [
        (mover & mover_lines) | heights | threats.left(1),
        (other & other_lines) | heights | dangers.left(1),
    ]
}

/// Past 96 bits a board's essence is too long for a key, so the whole `position` takes its place.
#[inline(always)]
pub(super) fn packed<W: Word>(shape: &Shape<W>, essence: [W; 2], position: W) -> KeyWords {
    let [[mover, mover_high], [other, other_high]] = essence.map(W::limbs);
    if shape.masks.board.limbs()[1] < 1 << 31 {
        [mover, other, mover_high | other_high << 32]
    } else {
        let [low, high] = position.limbs();
        [low, high, 0]
    }
}
