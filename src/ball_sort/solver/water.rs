//! The steps of Water Sort, where a move pours a whole run, or as much of it as fits.
//!
//! A player cannot choose how many balls move, so it can pay to shift a colour among the tubes that
//! show it before a border goes. A step is such a *prefix* of pours, often none, and then the pour
//! that removes a border. docs/ball-sort-solver.md shows why no other move is ever needed.

use super::budget::Spent;
use super::level::{Pour, Tube};
use super::steps::{Cursor, Visit};
use super::survey::{Colour, NONE, Survey};

/// The most prefixes that one colour is tried with. Their number can be exponential.
const MAX_PREFIXES: usize = 256;

/// The memory for the prefixes of two colours: one frees a tube, and the other fills it.
pub(super) const SCRATCH_BYTES: usize = 2 * MAX_PREFIXES * size_of::<Prefix>();

/// Pours of one colour that remove no border.
#[derive(Clone, Copy)]
struct Prefix {
    /// The last pour, and the index of the prefix before it, if that has any pours.
    last: Option<(Pour, Option<u32>)>,
    /// What the pours add to the position's key.
    key: u64,
    waste: u32,
    /// The tubes that then have this colour at the very bottom.
    bottoms: u32,
    /// A tube that is then empty, or `NONE`.
    empty: u32,
}

impl Survey<'_> {
    /// Visits the steps of Water Sort, as [`Survey::steps`] describes.
    pub fn water_steps(
        &self,
        slack: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        // A run that can join its store loses nothing by going now, unless the store is later
        // poured out. That needs room, and wastes a pour if no other bottom run is left.
        let mut waste_of_waiting = 0;
        for colour in self.lively.iter().filter(|colour| colour.store != NONE) {
            let Some((from, tube)) = self.mixed(colour.first).next() else { continue };
            let join = Pour { from, to: colour.store, balls: self.level.balls(tube) };
            cursor.offer(join, 0, visit)?;
            waste_of_waiting += u32::from(self.covered_bottoms(colour.number) == 0);
            if waste_of_waiting >= slack || !self.level.may_hold_all(colour.number, &self.tubes) {
                return Ok(());
            }
        }
        for colour in &self.lively {
            self.pour_colour(colour, self.empty(), 0, slack, cursor, visit)?;
        }
        Ok(())
    }

    /// No solution has fewer pours of this colour's bottom runs: all must move but those that stay.
    pub fn bottoms_to_pour(&self, colour: &Colour) -> u32 {
        self.bottoms(colour).saturating_sub(self.level.tubefuls(colour.number))
    }

    fn bottoms(&self, colour: &Colour) -> u32 {
        self.pure(colour.first).count() as u32 + self.covered_bottoms(colour.number)
    }

    fn covered_bottoms(&self, colour: usize) -> u32 {
        self.level.over_bottoms(colour, &self.tubes).filter(|run| run.bottom_balls > 0).count()
            as u32
    }

    /// Visits the steps that go on from the cursor's pours with a prefix of this colour.
    /// The search for prefixes is breadth first, so each is the shortest way to its position.
    fn pour_colour(
        &self,
        colour: &Colour,
        empty: u32,
        waste: u32,
        slack: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        let earlier_pours = cursor.pours.len();
        let mut prefix = Prefix { last: None, key: 0, waste, bottoms: self.bottoms(colour), empty };
        let mut index = None;
        let mut queue = Vec::new();
        loop {
            self.end_prefix(colour, &prefix, slack, cursor, visit)?;
            if empty == NONE && cursor.pours.last().is_some_and(|pour| pour.from == prefix.empty) {
                self.fill_freed_tube(colour, &prefix, slack, cursor, visit)?;
            }
            self.extend_prefix(colour, &prefix, index, slack, &mut queue, cursor)?;

            cursor.pours.truncate(earlier_pours);
            let next = index.map_or(0, |index| index + 1);
            let Some(&queued) = queue.get(next as usize) else { return Ok(()) };
            prefix = queued;
            index = Some(next);
            let mut link = prefix.last;
            while let Some((pour, before)) = link {
                cursor.pours.insert(earlier_pours, pour);
                link = before.and_then(|before| queue[before as usize].last);
            }
        }
    }

    /// Visits each pour of this colour that removes a border after the prefix.
    fn end_prefix(
        &self,
        colour: &Colour,
        prefix: &Prefix,
        slack: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        let has_enough_bottoms = prefix.bottoms >= self.level.tubefuls(colour.number);
        let waste_of_new_tube = prefix.waste + u32::from(has_enough_bottoms);
        for (from, _) in self.mixed(colour.first) {
            let balls = self.level.balls(self.tube_after(from, &cursor.pours));
            for (to, _) in self.showing(colour.first).filter(|&(to, _)| to != from) {
                cursor.budget.work(cursor.pours.len() + 1)?;
                let target = self.tube_after(to, &cursor.pours);
                let pour = Pour { from, to, balls };
                if !target.is_empty() && target.room >= balls && needs_all(pour, &cursor.pours) {
                    cursor.offer(pour, prefix.waste, visit)?;
                }
            }
            let pour = Pour { from, to: prefix.empty, balls };
            if pour.to != NONE && waste_of_new_tube < slack && needs_all(pour, &cursor.pours) {
                cursor.offer(pour, waste_of_new_tube, visit)?;
            }
        }
        Ok(())
    }

    /// Visits the steps in which another colour takes the tube that this one's prefix has freed.
    fn fill_freed_tube(
        &self,
        freed_by: &Colour,
        prefix: &Prefix,
        slack: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        for number in (0..self.level.colours()).filter(|&number| number != freed_by.number) {
            let colour = self.colour(number);
            if self.mixed(colour.first).next().is_some() {
                self.pour_colour(&colour, prefix.empty, prefix.waste, slack, cursor, visit)?;
            }
        }
        Ok(())
    }

    /// Queues the prefixes that are one pour longer and reach a new position.
    fn extend_prefix(
        &self,
        colour: &Colour,
        prefix: &Prefix,
        index: Option<u32>,
        slack: u32,
        queue: &mut Vec<Prefix>,
        cursor: &mut Cursor,
    ) -> Result<(), Spent> {
        for (to, _) in self.showing(colour.first) {
            let target = self.tube_after(to, &cursor.pours);
            if target.is_empty() || target.room == 0 {
                continue;
            }
            for (from, _) in self.showing(colour.first).filter(|&(from, _)| from != to) {
                cursor.budget.work(cursor.pours.len() + 1)?;
                let source = self.tube_after(from, &cursor.pours);
                let is_whole = self.level.balls(source) <= target.room;
                if source.is_empty() || (is_whole && source.is_mixed()) {
                    continue;
                }
                let balls = self.level.balls(source).min(target.room);
                let mut pair = [source, target];
                self.level.pour(Pour { from: 0, to: 1, balls }, &mut pair);
                let is_useful = is_whole && prefix.bottoms > self.level.tubefuls(colour.number);
                let longer = Prefix {
                    last: Some((Pour { from, to, balls }, index)),
                    key: prefix.key.wrapping_add(key(&pair)).wrapping_sub(key(&[source, target])),
                    waste: prefix.waste + u32::from(!is_useful),
                    bottoms: prefix.bottoms - u32::from(is_whole),
                    empty: if is_whole && prefix.empty == NONE { from } else { prefix.empty },
                };
                let is_seen = || longer.key == 0 || queue.iter().any(|seen| seen.key == longer.key);
                if longer.waste >= slack || is_seen() {
                    continue;
                }
                if queue.len() == MAX_PREFIXES {
                    cursor.has_skipped = true;
                    return Ok(());
                }
                queue.push(longer);
            }
        }
        Ok(())
    }

    /// A tube after pours that remove no border and fill no empty tube.
    fn tube_after(&self, index: u32, pours: &[Pour]) -> Tube {
        let mut tube = self.tubes[index as usize];
        for pour in pours {
            if pour.from == index {
                tube.room += pour.balls;
            } else if pour.to == index {
                tube.room -= pour.balls;
            }
        }
        if tube.room == self.level.height { self.level.empty_tube() } else { tube }
    }
}

fn key(tubes: &[Tube; 2]) -> u64 {
    tubes[0].key().wrapping_add(tubes[1].key())
}

/// Whether each pour of the prefix shares a tube with a later one. If not, that pour can wait.
fn needs_all(last: Pour, prefix: &[Pour]) -> bool {
    prefix.iter().enumerate().all(|(index, pour)| {
        let mut later = prefix[index + 1..].iter().chain([&last]);
        later.any(|other| [other.from, other.to].iter().any(|&t| t == pour.from || t == pour.to))
    })
}
