//! Which move to try first: a weighted sum of features of the position that it leads to.

use super::bits::Lanes;
use super::shape::{Directions, Masks};

pub(super) const FEATURES: usize = 20;
pub(super) const ROLES: usize = 6;
pub(super) type Weights = [[i32; ROLES]; FEATURES];

/// A row for each of the [`features`], and a column for each [`role`]. `tuning.rs` fits them.
#[rustfmt::skip]
pub(super) const WEIGHTS: Weights = [
    [ 104,  112,  150,  174,  214,  195], // useful_threats
    [  59,   71,  225,   65,  188,   63], // has_upper_threat
    [  81,   84,   79,  -19,  -78,  -73], // has_lower_threat
    [  12,   51,  147,   27,   58,  125], // stacked_threats
    [  56,   38,  119,   82,   73,   51], // threats_one_up
    [ 114,  100,  -41,    5,   28,   82], // cells_above_lower_threats
    [  80,  108,  153,   64,  103,  150], // my_pairs
    [  44,   53,   11,   64,   44,   12], // playable_in_my_pairs
    [ 116,  183,  104,  127,  117,  131], // my_upright_pairs
    [ -45,  -67,  -22,  -49,  -62,  -67], // your_open_lines
    [ -14,   18,   41,  -27,   18,   25], // your_started_lines
    [  20,   23,  -40,  -51,  -15,    3], // your_lower_lines
    [  -2,    8,   13,   27,   16,   18], // your_useful_cells
    [  56,   46,   23,   27,   23,   41], // my_unanswered_lines
    [  -2,   -4,  -35,  -19,  -35,    4], // your_unanswered_lines
    [ -81,  -95,  -20, -193, -118,  -89], // your_first_unanswered_lines
    [ 224,  193,  256,   44,  166,  302], // keeps_the_turn
    [-117,  -84, -146, -111,  -31,  -20], // empty_cells
    [ -74,  -63, -175,  -86,  -96, -121], // safe_moves
    [  47,   48,  -30,  -45,  -91,  -77], // playable_upper_cells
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

    /// The threats of whoever is to move.
    #[inline(always)]
    pub fn mover_threats(&self) -> L {
        self.my_turn.select(self.my_threats, self.your_threats)
    }

    /// The empty cells that the game can reach. It ends at a cell that would win for both players,
    /// and at the second of two in a column that would win for one.
    #[inline(always)]
    pub fn cells_in_play(&self, masks: &Masks<L>) -> L {
        let Self { my_threats: mine, your_threats: yours, .. } = *self;
        let ends = (mine & (yours | mine.left(1))) | (yours & yours.left(1));
        masks.board ^ self.occupied ^ masks.above(ends)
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
    let empty = after.cells_in_play(masks);
    let my_threats = my_threats & empty;
    let your_threats = your_threats & empty;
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
    let my_lines = masks.lines(mine | empty);
    let your_lines = masks.lines(yours | empty);
    let with_two = masks.lines_with_two(mine);
    let mut pairs = [L::number(0); 4];
    let mut started = your_lines;
    for way in 1..4 {
        pairs[way] = my_lines[way] & with_two[way];
        let step = masks.steps()[way];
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
