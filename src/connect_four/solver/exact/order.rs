//! Which move to try first: a weighted sum of features of the position that it leads to.

use super::bits::Lanes;
use super::shape::{Directions, Masks};

pub(super) const FEATURES: usize = 20;
pub(super) const ROLES: usize = 6;
pub(super) type Weights = [[i32; ROLES]; FEATURES];

/// A row for each of the [`features`], and a column for each [`role`]. `tuning.rs` fits them.
#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = [
    [  82,  218,   72,  139,  188,  244], // useful_threats
    [  68,   41,  307,   61,  220,  165], // has_upper_threat
    [  61,   97,   58,  -23,  -90, -159], // has_lower_threat
    [  57,   62,  176,   38,   57,  105], // stacked_threats
    [  73,   76,  116,   32,  102,  139], // threats_one_up
    [ 133,   26,  -16,   83,   57,   82], // cells_above_lower_threats
    [  96,  138,   93,   80,  113,  148], // my_pairs
    [  50,   46,   43,   85,   60,   50], // playable_in_my_pairs
    [ 131,  145,   90,  160,  146,  127], // my_upright_pairs
    [ -55,  -54,  -10,  -44,  -42, -113], // your_open_lines
    [  -4,   17,   26,   -9,   -3,  103], // your_started_lines
    [  28,   39,  -28,  -66,  -38,   40], // your_lower_lines
    [  10,   -8,  -15,   18,   18,   44], // your_useful_cells
    [  35,   59,   52,    7,   38,   65], // my_unanswered_lines
    [ -26,   -3, -106,  -32,  -34,  -45], // your_unanswered_lines
    [ -99, -144,   65, -213, -123, -105], // your_first_unanswered_lines
    [ 168,  150,  257,   51,  104,  138], // keeps_the_turn
    [-144, -108,   18,  -97, -113, -133], // empty_cells
    [ -78,  -40, -171,  -82,  -98,  -99], // safe_moves
    [  37,   34,  -51,  -59,  -97,  -68], // playable_upper_cells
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

impl<L: Lanes> Outlook<L> {
    /// The pieces of whoever is to move.
    #[inline(always)]
    pub fn mover(&self) -> L {
        self.mine ^ (self.occupied & !self.my_turn)
    }

    /// The threats against whoever is to move.
    #[inline(always)]
    pub fn dangers(&self) -> L {
        self.my_turn.select(self.your_threats, self.my_threats)
    }
}

/// Good moves differ with who gets the top row, and with the aim: to hold, to win or to win early.
#[inline(always)]
pub(super) fn role(empty_cells: i32, target: i32) -> usize {
    (empty_cells & 1) as usize * 3 + usize::from(target > 0) + usize::from(target > 2)
}

#[inline(always)]
pub(super) fn rank<L: Lanes>(features: [L; FEATURES], weights: &Weights, role: usize) -> L {
    let mut sum = L::number(0);
    for index in 0..FEATURES {
        sum = sum.plus(features[index].times(weights[index][role]));
    }
    sum
}

/// A threat is an empty cell that would make four. Upper and lower cells are as in [`Masks::upper`].
/// `unanswered` is from [`follow_up`](super::follow_up::follow_up).
#[inline(always)]
pub(super) fn features<L: Lanes>(
    masks: &Masks<L>,
    after: &Outlook<L>,
    unanswered: L,
) -> [L; FEATURES] {
    let &Outlook { mine, occupied, my_threats, your_threats, my_turn, moves } = after;
    let one = L::number(1);
    let yours = occupied ^ mine;
    let empty = masks.board ^ occupied;
    let playable = masks.playable(occupied);

    // My threat is of no use in the cell just above your threat.
    let useful = my_threats & !your_threats.left(1);
    let useful_threats = useful.count();
    let has_upper_threat = !(useful & masks.upper).is_zero() & one;
    let has_lower_threat = !(useful & !masks.upper).is_zero() & one;
    let stacked_threats = (useful & my_threats.left(1)).count();
    let threats_one_up = (my_threats & playable.left(1)).count();
    let lower_threats = my_threats & !masks.upper & !masks.above(your_threats);
    let cells_above_lower_threats = masks.above(lower_threats).count();

    // Among the lines still open, count mine with two pieces or more, and yours with at least one.
    let my_lines = masks.lines(masks.board ^ yours);
    let your_lines = masks.lines(masks.board ^ mine);
    let mut pairs = [L::number(0); 4];
    let mut started = your_lines;
    for way in 1..4 {
        let step = masks.steps()[way];
        let both = mine & mine.right(step);
        let either = mine | mine.right(step);
        let two_or_more = both | both.right(2 * step) | (either & either.right(2 * step));
        pairs[way] = my_lines[way] & two_or_more;
        let either = yours | yours.right(step);
        started[way] = your_lines[way] & (either | either.right(2 * step));
    }
    let my_pairs = count_sideways(pairs);
    let playable_in_my_pairs = (masks.cells_of(pairs) & playable).count();
    let my_upright_pairs = (my_lines[0] & mine & mine.right(1)).count();
    let your_open_lines = count_sideways(your_lines);
    let your_started_lines = count_sideways(started);
    let your_lower_lines = count_sideways(masks.lines(yours | (empty & !masks.upper)));
    let [_, across, rising, falling] = your_lines;
    let your_cells = masks.cells_of([L::number(0), across, rising, falling]);
    let your_useful_cells = (your_cells & empty).count();

    let my_unanswered_lines = unanswered.count() & my_turn;
    let your_unanswered_lines = unanswered.count() & !my_turn;
    let your_first_unanswered_lines = your_unanswered_lines.smaller(L::number(2));

    let keeps_the_turn = one & my_turn;
    let empty_cells = empty.count();
    let safe_moves = moves.count();
    let playable_upper_cells = (playable & masks.upper).count();
    [
        useful_threats,
        has_upper_threat,
        has_lower_threat,
        stacked_threats,
        threats_one_up,
        cells_above_lower_threats,
        my_pairs,
        playable_in_my_pairs,
        my_upright_pairs,
        your_open_lines,
        your_started_lines,
        your_lower_lines,
        your_useful_cells,
        my_unanswered_lines,
        your_unanswered_lines,
        your_first_unanswered_lines,
        keeps_the_turn,
        empty_cells,
        safe_moves,
        playable_upper_cells,
    ]
}

/// Upright lines are left out: they are many, and easily blocked.
#[inline(always)]
fn count_sideways<L: Lanes>([_, across, rising, falling]: Directions<L>) -> L {
    across.count().plus(rising.count()).plus(falling.count())
}
