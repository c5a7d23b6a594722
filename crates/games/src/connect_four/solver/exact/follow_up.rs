//! What a player can guarantee just by answering every move in the same column.
//!
//! These are Victor Allis's rules claimeven, baseinverse, vertical and aftereven, and his odd
//! threat. The follower gets the upper cell of each pair of empty cells. Columns with a cell to
//! spare are paired with one another, which needs an even number of them. If it is odd, a threat on
//! a lower cell makes it even, by taking the rest of its column out of play.

use super::bits::Lanes;
use super::shape::{Masks, union};

/// The outcome of following up, in each lane.
pub(super) struct FollowUp<L> {
    /// The condition that the mover can never make four.
    pub holds: L,
    /// Where it holds, a score that the follower is sure of.
    pub score: L,
    /// The lines that the mover could still make, and the follower's threats that it could spoil.
    pub unanswered: L,
}

/// `odd` is the condition that the number of empty cells is odd. None of the follower's `threats`
/// is playable.
#[inline(always)]
pub(super) fn follow_up<L: Lanes>(
    masks: &Masks<L>,
    mover: L,
    occupied: L,
    threats: L,
    odd: L,
) -> FollowUp<L> {
    let upper_threats = threats & masks.upper;
    let lower_threat = (threats & !masks.upper & !masks.above(upper_threats)).lowest_bit() & odd;
    let stops = upper_threats | lower_threat;
    let never_played = masks.above(stops);
    let in_play = masks.board & !occupied & !never_played;
    let followed = (masks.upper ^ masks.columns_of(lower_threat)) & in_play;
    let spare = masks.playable(occupied) & followed;
    // Three in a column must be blocked at once, and the cell above the block becomes the spare one.
    let forcing = spare & mover.left(1) & mover.left(2) & in_play.right(1);
    let given_up = forcing.left(2);
    let claimed = (followed ^ spare) & !given_up;

    let [_, across, rising, falling] = masks.lines((occupied ^ mover) | claimed);
    let open = masks.lines(mover | (in_play ^ claimed));
    // A line comes too late if one of the follower's lies beneath it in all four columns.
    let over_falling = masks.above(falling);
    let over_across = over_falling | masks.above(across);
    let over_rising = over_across | masks.above(rising);
    let mut in_time =
        [L::number(0), open[1] & !over_across, open[2] & !over_rising, open[3] & !over_falling];
    // Pair two spare cells that those lines need. The mover gets only one of them.
    let needed = masks.cells_of(in_time) & (spare ^ forcing);
    let first = needed.lowest_bit();
    let with_both = masks.lines_with_two(first | (needed ^ first).lowest_bit());
    for way in 1..4 {
        in_time[way] = in_time[way] & !with_both[way];
    }
    let unanswered = union(in_time) | (given_up & stops);

    let makes_four = !(across | rising | falling).is_zero();
    // At the latest, the mover has to play beneath a threat once every other cell is full.
    let stops = stops & !never_played;
    let score = (never_played | stops | stops.right(1)).count().right(1);
    FollowUp {
        holds: unanswered.is_zero() & !(odd & lower_threat.is_zero()),
        score: score.larger(makes_four & L::number(1)),
        unanswered,
    }
}
