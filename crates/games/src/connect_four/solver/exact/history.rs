//! The history heuristic: what the search has learnt about which moves reach their target.
//!
//! A move has a counter for each of a few situations that it is played in. Counters are found by
//! hashing, and a collision only changes the order of moves.

use super::bits::{GOLDEN_RATIO, Word};

pub(super) const SITUATIONS: usize = 4;
/// One for each value of a slot.
const COUNTERS: usize = 1 << u16::BITS;
/// Counters move towards this, or towards its negative.
const LIMIT: i32 = 1 << 14;
/// A counter at its limit adds `LIMIT >> RANK_SHIFT` to a move's rank.
const RANK_SHIFT: u32 = 7;

/// Where the counters of a move are.
pub(super) type Slots = [u16; SITUATIONS];

/// Each thread has its own.
#[derive(Clone)]
pub(super) struct History(Box<[i16; COUNTERS]>);

impl History {
    pub fn new() -> Self {
        Self(vec![0; COUNTERS].try_into().expect("the length is right"))
    }

    /// `cell` is the bit that the move fills, and `side` is 0 or 1.
    #[inline(always)]
    pub fn slots<W: Word>(cell: u32, side: u32, situations: [W; SITUATIONS]) -> Slots {
        let mut slots = [0; SITUATIONS];
        for (kind, situation) in situations.into_iter().enumerate() {
            let hash = situation.folded().wrapping_add(kind as u64).wrapping_mul(GOLDEN_RATIO);
            let start = hash >> (u64::BITS - COUNTERS.ilog2());
            slots[kind] = (start as u16).wrapping_add((2 * cell + side) as u16);
        }
        slots
    }

    /// What to add to the move's rank.
    #[inline(always)]
    pub fn bonus(&self, slots: Slots) -> i32 {
        let counters = slots.iter().map(|&slot| i32::from(self.0[usize::from(slot)]));
        counters.sum::<i32>() >> RANK_SHIFT
    }

    /// Learns that `best` reached the target and `other` was not needed. It counts for more if
    /// `other` was tried first, and failed.
    #[inline(always)]
    pub fn prefer(&mut self, best: Slots, other: Slots, has_failed: bool) {
        // A counter goes half or a sixteenth of the way to its limit.
        let shift = if has_failed { 1 } else { 4 };
        for (slots, limit) in [(other, -LIMIT), (best, LIMIT)] {
            for slot in slots {
                let counter = &mut self.0[usize::from(slot)];
                *counter += ((limit - i32::from(*counter)) >> shift) as i16;
            }
        }
    }
}
