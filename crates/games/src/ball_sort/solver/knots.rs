//! Pours that Water Sort must waste because colours wait for each other.
//!
//! A colour *waits* if it has no pure tube, and lies at the bottom of just one mixed tube: its
//! *home*. Unless it wastes a pour on an empty tube, the tubes that stay mixed for longer than its
//! home must then hold all its other balls. In a *knot* of such colours, that fails for whichever
//! home is cleared last. So each knot wastes a pour.

use super::budget::{Budget, OutOfBudget};
use super::level::{RunLevel, Tube};
use crate::ball_sort::Rule;

/// A byte for each colour.
type Counts = u128;
/// The high bit of each colour's byte.
type Set = u128;

const MAX_COLOURS: usize = size_of::<Counts>();
/// In taller tubes, a colour's cells could overflow its byte.
const MAX_HEIGHT: u32 = 12;
const HIGH_BIT: u32 = 128;

fn count(colour: usize, number: u32) -> Counts {
    Counts::from(number) << (8 * colour)
}

pub(super) struct Knots {
    /// By top run.
    tubes: Vec<MixedTube>,
    /// Counts start from here, so a colour's high bit is set once it has a tubeful of cells.
    zero: Counts,
}

#[derive(Clone, Copy, Default)]
struct MixedTube {
    /// The most balls of each colour that it can hold above a border.
    cells: Counts,
    /// Its bottom run, and that run's colour if it fills one tube.
    bottom: Counts,
    home_of: Set,
}

impl Knots {
    /// `None` in Ball Sort, or if the level is too large.
    pub fn new(level: &RunLevel, budget: &mut Budget) -> Result<Option<Self>, OutOfBudget> {
        if level.rule == Rule::Ball || level.colours() > MAX_COLOURS || level.height > MAX_HEIGHT {
            return Ok(None);
        }
        let mut tubes = Vec::new();
        budget.reserve(&mut tubes, level.borders() + 1)?;
        tubes.push(MixedTube::default());
        let may_wait = |colour| u32::from(!level.fills_several_tubes(colour));
        for top in level.tops() {
            let run = level.run(top);
            let mut tube = tubes[run.below.run_index()];
            // The cells of a colour's lowest run include those of its others.
            if tube.cells & count(top.colour(), 255) == 0 {
                tube.cells += count(top.colour(), run.cells * may_wait(top.colour()));
            }
            tube.bottom = count(run.bottom_colour, run.bottom_balls);
            tube.home_of = count(run.bottom_colour, HIGH_BIT * may_wait(run.bottom_colour));
            tubes.push(tube);
        }
        let zero = (0..level.colours()).map(|colour| count(colour, HIGH_BIT - level.height)).sum();
        Ok(Some(Self { tubes, zero }))
    }

    /// Counts knots that share no colour, up to `most`.
    pub fn count(&self, level: &RunLevel, tubes: &[Tube], most: u32) -> u32 {
        let waiting = self.waiting(tubes);
        let mut homes = [0; MAX_COLOURS];
        let mut cells = self.zero;
        for &top in tubes {
            let tube = &self.tubes[top.run_index()];
            if tube.home_of & waiting == 0 {
                cells += tube.cells;
            } else {
                cells += tube.bottom;
                homes[level.run(top).bottom_colour] = tube.cells;
            }
        }
        let mut rest = Tangle { homes: &homes, waiting, cells }.without(cells);
        let mut knots = 0;
        while rest.waiting != 0 {
            knots += 1;
            if knots >= most {
                break;
            }
            rest = rest.without(rest.knot());
        }
        knots
    }

    fn waiting(&self, tubes: &[Tube]) -> Set {
        let mut has_home = 0;
        let mut has_other_tube = 0;
        for &top in tubes {
            if top.is_mixed() {
                let colour = self.tubes[top.run_index()].home_of;
                has_other_tube |= has_home & colour;
                has_home |= colour;
            } else if !top.is_empty() {
                has_other_tube |= count(top.colour(), HIGH_BIT);
            }
        }
        has_home & !has_other_tube
    }
}

/// Goes back from the end of the game: a colour stops waiting if its home can be cleared last.
#[derive(Clone, Copy)]
struct Tangle<'a> {
    /// By waiting colour, the cells in its home.
    homes: &'a [Counts; MAX_COLOURS],
    waiting: Set,
    /// The bottom runs, and the cells outside the homes of the waiting colours.
    cells: Counts,
}

impl Tangle<'_> {
    /// Takes out these colours, and then each one that has a tubeful of cells.
    fn without(mut self, colours: Set) -> Self {
        let mut ready = colours & self.waiting;
        while ready != 0 {
            self.waiting ^= ready;
            while ready != 0 {
                self.cells += self.homes[ready.trailing_zeros() as usize / 8];
                ready &= ready - 1;
            }
            ready = self.cells & self.waiting;
        }
        self
    }

    /// A knot with no smaller one inside it.
    fn knot(mut self) -> Set {
        let mut untried = self.waiting;
        while untried != 0 {
            let colour = untried & untried.wrapping_neg();
            let rest = self.without(colour);
            if rest.waiting != 0 {
                self = rest;
            }
            untried &= self.waiting & !colour;
        }
        self.waiting
    }
}
