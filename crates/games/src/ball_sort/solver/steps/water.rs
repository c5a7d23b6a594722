//! The steps of Water Sort, where a move pours a whole run, or as much of it as fits.
//!
//! A player cannot choose how many balls move, so it can pay to shift a colour among the tubes that
//! show it before a border goes. A step is such a *prefix* of pours, often none, and then the pour
//! that removes a border.

use super::super::budget::OutOfBudget;
use super::super::position::{Colour, NONE, Pour, RunPosition};
use super::Finder;

/// The most prefixes that one colour is tried with. Their number can be exponential.
const MAX_PREFIXES: usize = 256;

/// One pour for each border, and one for each run at a tube's bottom that cannot stay.
pub(super) fn lower_bound(start: &RunPosition) -> u32 {
    let level = start.level;
    let extra =
        |number| bottoms(start, &start.colour(number)).saturating_sub(level.tubefuls(number));
    level.borders() as u32 + (0..level.colours()).map(extra).sum::<u32>()
}

/// The tubes that have this colour at the bottom.
#[inline(always)]
fn bottoms(position: &RunPosition, colour: &Colour) -> u32 {
    let mixed = position.level.runs_over_bottoms(colour.number, &position.tubes);
    (mixed.count() + position.pure(colour.first).count()) as u32
}

/// It wastes a pour if the colour must then start a new tube.
pub(super) fn waste_of_pouring_out_store(position: &RunPosition, colour: &Colour) -> u32 {
    let mut mixed = position.level.runs_over_bottoms(colour.number, &position.tubes);
    u32::from(mixed.next().is_none())
}

/// Pours of one colour that remove no border.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// The last pour, and the index of the prefix that it extends. The first prefix has no pours.
    last: Option<(Pour, usize)>,
    /// What the pours add to the position's key.
    key: u64,
    waste: u32,
    /// The tubes that then have this colour at the bottom.
    bottoms: u32,
    /// A tube that is then empty, or `NONE`.
    empty: u32,
}

impl Finder<'_, '_> {
    pub(super) fn water_steps(&mut self) -> Result<(), OutOfBudget> {
        for colour in &self.position.movable {
            self.pour_colour(colour, self.position.empty_tube(), 0)?;
        }
        Ok(())
    }

    /// Adds the steps that go on from the begun pours with a prefix of this colour.
    #[inline(always)]
    fn pour_colour(&mut self, colour: &Colour, empty: u32, waste: u32) -> Result<(), OutOfBudget> {
        if colour.first == NONE {
            return Ok(());
        }
        let may_have_prefix = self.may_have_prefix(colour, waste);
        // The count matters only where a tube can be emptied or begun.
        let bottoms =
            if may_have_prefix || empty != NONE { bottoms(self.position, colour) } else { 0 };
        let no_pours = Prefix { last: None, key: 0, waste, bottoms, empty };
        if !may_have_prefix {
            return self.remove_borders(colour, &no_pours);
        }
        self.try_prefixes(colour, no_pours)
    }

    /// Prefixes are found breadth first, so each is the shortest way to its position.
    #[inline(never)]
    fn try_prefixes(&mut self, colour: &Colour, no_pours: Prefix) -> Result<(), OutOfBudget> {
        let earlier_pours = self.found.begun.len();
        let first = self.found.prefixes.len();
        self.budget.push(&mut self.found.prefixes, no_pours)?;
        let mut index = first;
        while let Some(&prefix) = self.found.prefixes.get(index) {
            let mut link = prefix.last;
            while let Some((pour, shorter)) = link {
                self.found.begun.insert(earlier_pours, pour);
                link = self.found.prefixes[shorter].last;
            }
            self.remove_borders(colour, &prefix)?;
            if no_pours.empty == NONE
                && prefix.last.is_some_and(|(pour, _)| pour.from == prefix.empty)
                && self.is_best_way_to_free(prefix.waste)
            {
                self.pour_other_colours(colour, &prefix)?;
            }
            self.extend_prefix(colour, index, first)?;
            self.found.begun.truncate(earlier_pours);
            index += 1;
        }
        self.found.prefixes.truncate(first);
        Ok(())
    }

    /// A prefix needs a second tube, and room outside the store. It wastes a pour unless it
    /// empties a pure tube.
    #[inline(always)]
    fn may_have_prefix(&mut self, colour: &Colour, waste: u32) -> bool {
        let height = self.position.level.height;
        let room_in_store = if colour.store == NONE { 0 } else { height - colour.stored };
        let is_possible = colour.room > room_in_store && self.position.after(colour.first) != NONE;
        let may_empty_a_tube = colour.emptiest != NONE && colour.room >= height;
        is_possible && (may_empty_a_tube || self.may_waste(waste + 1))
    }

    /// Adds each pour of this colour that removes a border after the prefix.
    #[inline(always)]
    fn remove_borders(&mut self, colour: &Colour, prefix: &Prefix) -> Result<(), OutOfBudget> {
        let position = self.position;
        let has_enough_bottoms = prefix.bottoms >= position.level.tubefuls(colour.number);
        let waste_of_new_tube = prefix.waste + u32::from(has_enough_bottoms);
        for (from, source) in position.mixed(colour.first) {
            let balls = position.level.balls(self.tube_now(from));
            // No prefix adds to a colour's room.
            let may_fit = colour.room >= position.level.run(source).cells;
            let first_target = if may_fit { colour.first } else { NONE };
            for (to, _) in position.showing(first_target).filter(|&(to, _)| to != from) {
                self.budget.work(self.found.begun.len() + 1)?;
                let target = self.tube_now(to);
                if !target.is_empty() && target.room >= balls {
                    self.add_if_connected(Pour { from, to, balls }, prefix.waste)?;
                }
            }
            if prefix.empty != NONE && self.may_waste(waste_of_new_tube) {
                self.add_if_connected(Pour { from, to: prefix.empty, balls }, waste_of_new_tube)?;
            }
        }
        Ok(())
    }

    /// Adds a step only if each of its pours shares a tube with a later one. Any other can wait.
    #[inline(always)]
    fn add_if_connected(&mut self, last: Pour, waste: u32) -> Result<(), OutOfBudget> {
        let begun = &self.found.begun;
        let is_needed = |(index, pour): (usize, &Pour)| {
            let later = begun[index + 1..].iter().chain([&last]);
            let mut tubes = later.flat_map(|later| [later.from, later.to]);
            tubes.any(|tube| tube == pour.from || tube == pour.to)
        };
        if begun.iter().enumerate().all(is_needed) { self.add(last, waste) } else { Ok(()) }
    }

    /// Adds the steps in which another colour takes the tube that this prefix has just freed.
    fn pour_other_colours(&mut self, freer: &Colour, prefix: &Prefix) -> Result<(), OutOfBudget> {
        let RunPosition { level, tubes, .. } = self.position;
        let may_waste = self.may_waste(prefix.waste + 1);
        for number in (0..level.colours()).filter(|&number| number != freer.number) {
            let covered_bottoms = level.runs_over_bottoms(number, tubes).count() as u32;
            if may_waste || covered_bottoms < level.tubefuls(number) {
                let colour = self.position.colour(number);
                self.pour_colour(&colour, prefix.empty, prefix.waste)?;
            }
        }
        Ok(())
    }

    /// Queues each prefix that is one pour longer than the one at `index`, unless a prefix from
    /// `first` on reaches the same position.
    fn extend_prefix(
        &mut self,
        colour: &Colour,
        index: usize,
        first: usize,
    ) -> Result<(), OutOfBudget> {
        let position = self.position;
        for (to, _) in position.showing(colour.first) {
            if self.tube_now(to).room == 0 {
                continue;
            }
            for (from, _) in position.showing(colour.first).filter(|&(from, _)| from != to) {
                self.budget.work(self.found.begun.len() + 1)?;
                let Some(longer) = self.extended(index, from, to) else { continue };
                if !self.may_waste(longer.waste) {
                    continue;
                }
                let queued = &self.found.prefixes[first..];
                if queued.iter().any(|other| other.key == longer.key) {
                    continue;
                }
                if queued.len() == MAX_PREFIXES {
                    self.found.is_incomplete = true;
                    return Ok(());
                }
                self.budget.push(&mut self.found.prefixes, longer)?;
            }
        }
        Ok(())
    }

    /// The prefix at `index` with one more pour, if that is legal and removes no border.
    fn extended(&self, index: usize, from: u32, to: u32) -> Option<Prefix> {
        let level = self.position.level;
        let source = self.tube_now(from);
        let target = self.tube_now(to);
        let balls = level.balls(source).min(target.room);
        let is_whole = balls == level.balls(source);
        if balls == 0 || target.is_empty() || (is_whole && source.is_mixed()) {
            return None;
        }
        let pour = Pour { from, to, balls };
        let prefix = &self.found.prefixes[index];
        let removes_extra_bottom = is_whole && prefix.bottoms > level.tubefuls(source.colour());
        Some(Prefix {
            last: Some((pour, index)),
            key: prefix.key.wrapping_add(pour.key_change(level, source, target)),
            waste: prefix.waste + u32::from(!removes_extra_bottom),
            bottoms: prefix.bottoms - u32::from(is_whole),
            empty: if is_whole && prefix.empty == NONE { from } else { prefix.empty },
        })
    }
}
