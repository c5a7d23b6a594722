//! Whether a position can be solved at all.
//!
//! Balls of one colour move freely among the tubes that show it, and back. What can't be undone is
//! removing a border: taking a tube's top run off the other colour under it. So only the highest
//! border left in each tube matters (Ito et al., "Sorting Balls and Water", arXiv 2202.09495).

use std::iter::successors;

use super::budget::{Budget, Spent};
use super::level::{Level, Tube};
use super::table::{Table, scatter};

/// The search starts afresh after this many dead ends, plus one for each border it has removed.
const PATIENCE: usize = 100;

/// The tubes to remove a border from, in an order that works; `None` if no order does.
///
/// The search is depth first. An early mistake can hide above millions of dead ends, so it often
/// starts afresh with other luck. It remembers the dead ends, and so still comes to an end.
pub(super) fn removal_order(
    level: &Level,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Spent> {
    let weights = weights(level, budget)?;
    let mut dead = Table::default();
    // A stack of our own: a tall level has more borders than a thread has frames.
    let mut removed: Vec<(usize, Tube)> = Vec::new();
    let mut round = 0;
    'afresh: loop {
        round += 1;
        removed.clear();
        let mut borders = Borders::new(level, round);
        let (mut key, mut dead_ends) = (0_u128, 0);
        while removed.len() < level.borders() {
            budget.work(level.start.len())?;
            let key_after = |tube: usize| key.wrapping_add(weights[tube]);
            if let Some(tube) = borders.choose(|tube| !dead.contains(spread(key_after(tube)))) {
                key = key_after(tube);
                budget.push(&mut removed, (tube, borders.remove(tube)))?;
                continue;
            }
            dead.insert(spread(key), budget)?;
            let Some((tube, top)) = removed.pop() else { return Ok(None) };
            borders.restore(tube, top);
            key = key.wrapping_sub(weights[tube]);
            dead_ends += 1;
            if dead_ends > PATIENCE + removed.len() {
                continue 'afresh;
            }
        }
        return Ok(Some(removed.iter().map(|&(tube, _)| tube).collect()));
    }
}

/// Stirs a key's low half, where the table looks first. It is one to one.
fn spread(key: u128) -> u128 {
    let (high, low) = ((key >> 64) as u64, key as u64);
    u128::from(high) << 64 | u128::from(scatter(low ^ scatter(high)))
}

/// What removing a border from each tube adds to the key. These are place values, so the key is
/// exact, as far as 128 bits reach; from there on they are pseudo-random.
fn weights(level: &Level, budget: &mut Budget) -> Result<Vec<u128>, Spent> {
    let random = |index: u64| u128::from(scatter(index)) << 64 | u128::from(scatter(!index));
    let mut place = Some(1_u128);
    let below = |&tube: &Tube| tube.is_mixed().then(|| level.run(tube).below);
    let weight = |(index, &tube)| {
        let (value, stages) = (place, successors(Some(tube), below).count());
        budget.work(stages)?;
        place = place.and_then(|place| place.checked_mul(stages as u128));
        Ok(place.and(value).unwrap_or_else(|| random(index)))
    };
    (1..).zip(&level.start).map(weight).collect()
}

/// The highest borders, and what follows from them.
struct Borders<'a> {
    level: &'a Level,
    round: u64,
    /// Each tube as it was at the start, less the runs that have gone.
    tops: Vec<Tube>,
    /// By colour: its uncovered balls, less the cells above the borders that it lies on.
    /// The overflow must go into pure tubes.
    overflow: [i64; 256],
    /// Tubes without a border, less those that the overflows need.
    spare_tubes: i64,
}

impl<'a> Borders<'a> {
    fn new(level: &'a Level, round: u64) -> Self {
        let tops = level.start.clone();
        let mut borders = Self { level, round, tops, overflow: [0; 256], spare_tubes: 0 };
        for &top in &level.start {
            borders.count_cells(top, 1);
            borders.add_overflow(top, level.balls(top).into());
        }
        borders
    }

    /// The open tube with the deepest border that can go: tubes dug to the bottom make room.
    /// Luck breaks ties.
    fn choose(&self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        let mut best = None;
        for (tube, &top) in self.tops.iter().enumerate().filter(|&(_, &top)| self.can_go(top)) {
            let rank = (self.level.run(top).cells, scatter(self.round << 32 | tube as u64));
            if best.is_none_or(|(best, _)| rank > best) && is_open(tube) {
                best = Some((rank, tube));
            }
        }
        best.map(|(_, tube)| tube)
    }

    /// Whether the tube has a border, and there is room elsewhere for the balls above it.
    fn can_go(&self, top: Tube) -> bool {
        let overflow = self.overflow[top.colour()];
        let overflow_after = overflow + i64::from(self.level.run(top).cells);
        let more_tubes = self.tubes_for(overflow_after) - self.tubes_for(overflow);
        top.is_mixed() & (more_tubes <= self.spare_tubes)
    }

    /// The pure tubes that hold a colour's overflow.
    fn tubes_for(&self, overflow: i64) -> i64 {
        let height = i64::from(self.level.height);
        // Most colours fill one tube, and then need no division.
        if overflow <= height { i64::from(overflow > 0) } else { (overflow + height - 1) / height }
    }

    /// Removes a tube's top border, and gives the tube as it was.
    fn remove(&mut self, tube: usize) -> Tube {
        let top = self.tops[tube];
        self.tops[tube] = self.level.run(top).below;
        self.count_removal(top, 1);
        top
    }

    fn restore(&mut self, tube: usize, top: Tube) {
        self.tops[tube] = top;
        self.count_removal(top, -1);
    }

    fn count_removal(&mut self, top: Tube, sign: i64) {
        let below = self.level.run(top).below;
        self.count_cells(top, -sign);
        self.count_cells(below, sign);
        self.add_overflow(below, sign * i64::from(self.level.balls(below)));
    }

    /// Counts a tube's cells in (`sign` 1) or out (-1).
    fn count_cells(&mut self, top: Tube, sign: i64) {
        if top.is_mixed() {
            self.add_overflow(top, -sign * i64::from(self.level.run(top).cells));
        } else {
            self.spare_tubes += sign;
        }
    }

    fn add_overflow(&mut self, top: Tube, balls: i64) {
        let overflow = self.overflow[top.colour()];
        self.spare_tubes += self.tubes_for(overflow) - self.tubes_for(overflow + balls);
        self.overflow[top.colour()] += balls;
    }
}
