//! Which move to try first: a weighted sum of features of the position that it leads to.

use super::bits::Lanes;
use super::follow_up::FollowUp;
use super::shape::{Directions, Masks};

pub(super) const FEATURES: usize = 20;
pub(super) const ROLES: usize = 6;
pub(super) type Weights = [[i32; FEATURES]; ROLES];

/// A row for each [`role`], and a column for each of the [`features`]. `tuning.rs` fits them.
#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = [
    [82, 68, 61, 57, 73, 133, 96, 50, 131, -55, -4, 28, 10, 35, -26, -99, 168, -144, -78, 37],
    [218, 41, 97, 62, 76, 26, 138, 46, 145, -54, 17, 39, -8, 59, -3, -144, 150, -108, -40, 34],
    [72, 307, 58, 176, 116, -16, 93, 43, 90, -10, 26, -28, -15, 52, -106, 65, 257, 18, -171, -51],
    [139, 61, -23, 38, 32, 83, 80, 85, 160, -44, -9, -66, 18, 7, -32, -213, 51, -97, -82, -59],
    [188, 220, -90, 57, 102, 57, 113, 60, 146, -42, -3, -38, 18, 38, -34, -123, 104, -113, -98, -97],
    [244, 165, -159, 105, 139, 82, 148, 50, 127, -113, 103, 40, 44, 65, -45, -105, 138, -133, -99, -68],
];

/// The position after a move and its forced replies, as the player who made the move sees it.
#[derive(Clone, Copy)]
pub(super) struct Outlook<L> {
    pub mine: L,
    pub occupied: L,
    pub my_threats: L,
    pub your_threats: L,
    /// The condition that it is my turn again.
    pub my_turn: L,
    /// The safe moves of whoever is to move.
    pub moves: L,
}

/// Good moves differ with who gets the top row, and with the aim: to hold, to win or to win early.
#[inline(always)]
pub(super) fn role(empty_cells: i32, target: i32) -> usize {
    (empty_cells & 1) as usize * 3 + usize::from(target > 0) + usize::from(target > 2)
}

#[inline(always)]
pub(super) fn rank<L: Lanes>(features: [L; FEATURES], weights: &[i32; FEATURES]) -> L {
    let mut sum = L::number(0);
    for (feature, &weight) in features.iter().zip(weights) {
        sum = sum.plus(feature.times(weight));
    }
    sum
}

/// `my_lines` and `your_lines` are those that each player could still make.
#[inline(always)]
pub(super) fn features<L: Lanes>(
    masks: &Masks<L>,
    after: &Outlook<L>,
    plan: &FollowUp<L>,
    my_lines: Directions<L>,
    your_lines: Directions<L>,
) -> [L; FEATURES] {
    let &Outlook { mine, occupied, my_threats, your_threats, my_turn, moves } = after;
    let (yours, empty) = (occupied ^ mine, masks.board ^ occupied);
    let playable = masks.playable(occupied);
    let useful_threats = my_threats & !your_threats.left(1);
    let (mut my_pairs, mut your_starts) = ([L::number(0); 4], your_lines);
    for way in 1..4 {
        let step = masks.steps()[way];
        let (both, either) = (mine & mine.right(step), mine | mine.right(step));
        let two_or_more = both | both.right(2 * step) | (either & either.right(2 * step));
        my_pairs[way] = my_lines[way] & two_or_more;
        let either = yours | yours.right(step);
        your_starts[way] = your_lines[way] & (either | either.right(2 * step));
    }
    let [_, across, rising, falling] = your_lines;
    let (one, unanswered) = (L::number(1), plan.unanswered.count());
    [
        useful_threats.count(),
        (useful_threats & masks.upper).count().smaller(one),
        (useful_threats & !masks.upper).count().smaller(one),
        (useful_threats & my_threats.left(1)).count(),
        (my_threats & playable.left(1)).count(),
        masks.above(my_threats & !masks.upper & !masks.above(your_threats)).count(),
        count_sideways(my_pairs),
        (masks.cells_of(my_pairs) & playable).count(),
        (my_lines[0] & mine & mine.right(1)).count(),
        count_sideways(your_lines),
        count_sideways(your_starts),
        count_sideways(masks.lines(yours | (empty & !masks.upper))),
        (masks.cells_of([L::number(0), across, rising, falling]) & empty).count(),
        unanswered & my_turn,
        unanswered & !my_turn,
        unanswered.smaller(L::number(2)) & !my_turn,
        one & my_turn,
        empty.count(),
        moves.count(),
        (playable & masks.upper).count(),
    ]
}

/// Upright lines are left out: they are many, and easily blocked.
#[inline(always)]
fn count_sideways<L: Lanes>([_, across, rising, falling]: Directions<L>) -> L {
    across.count().plus(rising.count()).plus(falling.count())
}
