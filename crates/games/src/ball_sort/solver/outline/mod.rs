//! A phone's level in outline: its borders, and which colours have a pure tube.
//!
//! In this simpler game, a colour's balls shift among its tubes for nothing. Only starting a pure
//! tube, or pouring one out, can waste a pour. Many positions share an outline, and none of them
//! wastes less in Water Sort than it does. Under both rules, they have a solution just if it has.

mod knots;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::{Budget, OutOfBudget};
use super::level::{RunLevel, Tube};
use knots::Tangle;

/// A bit for each colour that has a pure tube, and then each mixed tube's number of borders.
type Outline = u64;
const COLOURS: usize = 16;
const TUBES: usize = 16;
const BITS_PER_TUBE: usize = 3;
const HEIGHT: usize = 1 << BITS_PER_TUBE;

/// A byte for each colour. Sums start where a tubeful of cells sets the byte's bit in `FULL`.
type Cells = u128;
const FULL: Cells = Cells::from_le_bytes([128; COLOURS]);

/// The waste of an outline that has no solution.
const DEAD: u16 = u16::MAX;
/// More slack than any solution needs.
const ANY: u16 = 1000;

/// A hash map takes up to this much for each entry while it grows.
const BYTES_PER_OUTLINE: usize = 60;

fn cells(colour: usize, count: u32) -> Cells {
    Cells::from(count) << (8 * colour)
}

/// What one border of a tube adds to an outline.
fn border(tube: usize) -> Outline {
    1 << (COLOURS + BITS_PER_TUBE * tube)
}

fn has(colours: u64, colour: usize) -> bool {
    colours >> colour & 1 == 1
}

/// The positions of the bits that are set.
fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let rests = successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

/// A tube with some number of borders left. With none, all is 0.
#[derive(Clone, Copy, Default)]
struct Top {
    /// The balls that it can hold of each colour, now and at most.
    holds: Cells,
    may_hold: Cells,
    /// The top run, and the cells from its lowest ball to the rim.
    colour: usize,
    cells: u8,
    /// The bottom run, and its colour's bit.
    bottom_colour: usize,
    bottom_balls: u8,
    bottom_bit: u64,
}

/// The sums over an outline's mixed tubes.
#[derive(Default)]
struct Survey {
    holds: Cells,
    may_hold: Cells,
    mixed_tubes: u64,
    /// The colours at the bottom of at least one, and of several.
    at_a_bottom: u64,
    at_bottoms: u64,
}

/// What is known of an outline's least waste.
#[derive(Clone, Copy)]
struct Waste {
    at_least: u16,
    at_most: u16,
}

#[derive(Clone, Copy)]
struct Step {
    to: Outline,
    waste: u16,
    /// How far below the rim its border lay, or 0 if it pours out a pure tube.
    depth: u8,
}

pub(super) struct Outlines<'a> {
    level: &'a RunLevel,
    /// The level's mixed tubes, and by number of borders, the state of each.
    tubes: Vec<u32>,
    tops: Vec<[Top; HEIGHT]>,
    /// By top run, what its tube adds to an outline.
    parts: Vec<Outline>,
    no_cells: Cells,
    known: FxHashMap<Outline, Waste>,
    /// The borders of dead outlines. Other pure tubes would not help them.
    dead: FxHashSet<u64>,
    /// The steps from each outline on the way.
    steps: Vec<Step>,
    budget: Budget<'a>,
}

impl<'a> Outlines<'a> {
    /// Takes a quarter of the memory. `None` if the level's outlines do not fit their type.
    pub fn new(level: &'a RunLevel, budget: &mut Budget<'a>) -> Option<Self> {
        let mixed = (0..).zip(&level.start).filter(|(_, tube)| tube.is_mixed());
        let fits = level.colours() <= COLOURS
            && level.height as usize <= HEIGHT
            && mixed.clone().count() <= TUBES
            && !(0..level.colours()).any(|colour| level.fills_several_tubes(colour));
        if !fits {
            return None;
        }
        let mut share = budget.with_memory(budget.bytes_left() / 4);
        let bytes = share.bytes_left();
        share.set_aside(TUBES * size_of::<[Top; HEIGHT]>()).ok()?;
        budget.set_aside(bytes).ok()?;
        let mut outlines = Self {
            level,
            tubes: Vec::with_capacity(TUBES),
            tops: Vec::with_capacity(TUBES),
            parts: vec![0; level.borders() + 1],
            no_cells: FULL - Cells::from_le_bytes([level.height as u8; COLOURS]),
            known: FxHashMap::default(),
            dead: FxHashSet::default(),
            steps: Vec::new(),
            budget: share,
        };
        mixed.for_each(|(index, &tube)| outlines.add_tube(index, tube));
        Some(outlines)
    }

    fn add_tube(&mut self, index: u32, start: Tube) {
        let level = self.level;
        let bottom = level.run(start);
        let mut covered = cells(bottom.bottom_colour, bottom.bottom_balls);
        let mut above_borders = 0;
        let mut tops = [Top::default(); HEIGHT];
        let mut tube = level.pure_tube(bottom.bottom_colour, bottom.bottom_balls);
        for (borders, top) in (1..).zip(&mut tops[1..]) {
            tube = level.restore_run(index, tube);
            let run = level.run(tube);
            // The cells of a colour's lowest run include those of its others.
            if above_borders & cells(tube.colour(), 255) == 0 {
                above_borders += cells(tube.colour(), run.cells);
            }
            *top = Top {
                holds: covered + cells(tube.colour(), run.cells),
                may_hold: above_borders + cells(run.bottom_colour, run.bottom_balls),
                colour: tube.colour(),
                cells: run.cells as u8,
                bottom_colour: run.bottom_colour,
                bottom_balls: run.bottom_balls as u8,
                bottom_bit: 1 << run.bottom_colour,
            };
            covered += cells(tube.colour(), level.balls(tube));
            self.parts[tube.run_index()] = borders * border(self.tops.len());
            if tube == start {
                break;
            }
        }
        self.tubes.push(index);
        self.tops.push(tops);
    }

    /// The least waste from the start. It is sought from above, because an outline that fails with
    /// much slack need not be searched again with less.
    pub fn least_waste(&mut self) -> Result<u32, OutOfBudget> {
        let start = self.outline(&self.level.start);
        let mut slack = ANY;
        loop {
            let waste = self.waste(start, slack)?;
            if waste >= slack {
                return Ok(waste.into());
            }
            slack = waste;
        }
    }

    /// False if every solution from these tubes wastes at least `slack` pours.
    pub fn allows(&mut self, tubes: &[Tube], slack: u32) -> Result<bool, OutOfBudget> {
        let slack = slack.min(ANY.into()) as u16;
        Ok(self.waste(self.outline(tubes), slack)? < slack)
    }

    pub fn is_solvable(&mut self, tubes: &[Tube]) -> Result<bool, OutOfBudget> {
        self.allows(tubes, u32::MAX)
    }

    /// The tubes to remove a border from, in an order that works; `None` if no order does.
    pub fn removal_order(&mut self) -> Result<Option<Vec<u32>>, OutOfBudget> {
        let mut outline = self.outline(&self.level.start);
        let mut order = Vec::new();
        while outline >= border(0) {
            let older = self.steps.len();
            self.list_steps(outline, &self.survey(outline), false)?;
            let mut next = None;
            for step in self.steps.split_off(older) {
                if self.waste(step.to, ANY)? < ANY {
                    next = Some(step.to);
                    break;
                }
            }
            let Some(next) = next else { return Ok(None) };
            let removed = (outline >> COLOURS) - (next >> COLOURS);
            order.extend(ones(removed).map(|bit| self.tubes[bit / BITS_PER_TUBE]));
            outline = next;
        }
        Ok(Some(order))
    }

    fn outline(&self, tubes: &[Tube]) -> Outline {
        let part = |tube: &Tube| match tube.run_index() {
            0 => 1 << tube.colour(),
            run => self.parts[run],
        };
        tubes.iter().filter(|tube| !tube.is_empty()).map(part).fold(0, |all, part| all | part)
    }

    /// The waste of some solution, if that can be under `slack`. Otherwise none wastes less.
    fn waste(&mut self, outline: Outline, slack: u16) -> Result<u16, OutOfBudget> {
        if outline < border(0) || slack == 0 {
            return Ok(0);
        }
        if self.dead.contains(&(outline >> COLOURS)) {
            return Ok(DEAD);
        }
        let known = self.known.get(&outline).copied();
        let mut waste = known.unwrap_or(Waste { at_least: 0, at_most: DEAD });
        if waste.at_least >= slack {
            return Ok(waste.at_least);
        }
        if waste.at_most < slack {
            return Ok(waste.at_most);
        }
        self.budget.work(self.tops.len())?;
        let survey = self.survey(outline);
        let knots_may_matter = usize::from(slack) <= COLOURS;
        let knots = if knots_may_matter { self.knots(outline, &survey, slack) } else { 0 };
        if knots == slack {
            return Ok(knots);
        }
        if known.is_none() {
            self.budget.set_aside(BYTES_PER_OUTLINE)?;
        }
        let found = self.search(outline, &survey, slack, knots + 1 == slack)?;
        if found == DEAD {
            self.dead.insert(outline >> COLOURS);
            return Ok(DEAD);
        }
        if found < slack {
            waste.at_most = found;
        } else {
            waste.at_least = found;
        }
        self.known.insert(outline, waste);
        Ok(found)
    }

    /// As [`waste`](Self::waste), by trying the steps. In a tight search, knots take all the slack.
    fn search(
        &mut self,
        outline: Outline,
        survey: &Survey,
        slack: u16,
        is_tight: bool,
    ) -> Result<u16, OutOfBudget> {
        let older = self.steps.len();
        let is_complete = self.list_steps(outline, survey, is_tight)?;
        let mut least = if is_complete { DEAD } else { slack };
        for index in older..self.steps.len() {
            let step = self.steps[index];
            let rest = self.waste(step.to, slack - step.waste)?;
            least = least.min(rest.saturating_add(step.waste));
            if least < slack {
                break;
            }
        }
        self.steps.truncate(older);
        Ok(least)
    }

    /// Lists the steps, the likeliest first. False if a search that is not tight could need more.
    fn list_steps(
        &mut self,
        outline: Outline,
        survey: &Survey,
        is_tight: bool,
    ) -> Result<bool, OutOfBudget> {
        self.budget.reserve(&mut self.steps, TUBES + COLOURS)?;
        let older = self.steps.len();
        let holds = survey.holds.to_le_bytes();
        let may_hold = survey.may_hold.to_le_bytes();
        let stores = outline % border(0);
        let used_tubes = survey.mixed_tubes.count_ones() + stores.count_ones();
        let mut needs_a_tube = false;
        for tube in ones(survey.mixed_tubes) {
            let borders = borders(outline, tube);
            let top = &self.tops[tube][borders];
            let uncovered = if borders == 1 { top.bottom_bit } else { 0 };
            let step =
                Step { to: (outline - border(tube)) | uncovered, waste: 0, depth: top.cells };
            let is_at_a_bottom = has(survey.at_a_bottom, top.colour);
            if has(stores, top.colour) {
                // A run loses nothing by joining a store that is never poured out.
                let must_stay = may_hold[top.colour] < 128;
                if must_stay || (is_tight && !is_at_a_bottom) {
                    self.steps.truncate(older);
                    self.steps.push(step);
                    return Ok(must_stay);
                }
                self.steps.push(step);
            } else if holds[top.colour] - top.cells >= 128 {
                self.steps.push(step);
            } else if (used_tubes as usize) < self.level.start.len() {
                let to = step.to | 1 << top.colour;
                self.steps.push(Step { to, waste: is_at_a_bottom.into(), ..step });
            } else {
                needs_a_tube = true;
            }
        }
        for colour in ones(stores).filter(|&colour| needs_a_tube && holds[colour] >= 128) {
            let waste = u16::from(!has(survey.at_a_bottom, colour));
            self.steps.push(Step { to: outline ^ 1 << colour, waste, depth: 0 });
        }
        self.steps[older..].sort_unstable_by_key(|step| (step.waste, Reverse(step.depth)));
        Ok(true)
    }

    fn survey(&self, outline: Outline) -> Survey {
        let mut sums =
            Survey { holds: self.no_cells, may_hold: self.no_cells, ..Survey::default() };
        for (tube, tops) in self.tops.iter().enumerate() {
            let top = &tops[borders(outline, tube)];
            sums.holds += top.holds;
            sums.may_hold += top.may_hold;
            sums.mixed_tubes |= u64::from(top.cells > 0) << tube;
            sums.at_bottoms |= sums.at_a_bottom & top.bottom_bit;
            sums.at_a_bottom |= top.bottom_bit;
        }
        sums
    }

    fn knots(&self, outline: Outline, survey: &Survey, most: u16) -> u16 {
        let waiting_bits = survey.at_a_bottom & !survey.at_bottoms & !outline;
        let mut homes = [0; COLOURS];
        let mut waiting = 0;
        let mut outside = survey.may_hold;
        for tube in ones(survey.mixed_tubes) {
            let top = &self.tops[tube][borders(outline, tube)];
            if top.bottom_bit & waiting_bits != 0 {
                let home = top.may_hold - cells(top.bottom_colour, top.bottom_balls.into());
                homes[top.bottom_colour] = home;
                waiting |= cells(top.bottom_colour, 128);
                outside -= home;
            }
        }
        Tangle { waiting, homes: &homes, cells: outside }.knots(most)
    }
}

fn borders(outline: Outline, tube: usize) -> usize {
    (outline >> (COLOURS + BITS_PER_TUBE * tube)) as usize % HEIGHT
}
