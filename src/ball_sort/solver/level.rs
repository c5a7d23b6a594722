//! A position as the searches see it: stacks of runs, a run being neighbouring balls of one colour.

use super::budget::{Budget, Spent};
use super::table::scatter;
use crate::ball_sort::{Puzzle, Rule};

/// A tube during the search. It is empty, pure (one colour) or mixed: then its top run lies on a
/// border, and all under that is as it was at the start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tube {
    /// The top run's index, 0 unless the tube is mixed, and under that its colour in 8 bits.
    pub top: u32,
    /// The free cells.
    pub room: u32,
}

/// What an empty tube shows.
pub(super) const NO_COLOUR: u32 = 255;

impl Tube {
    pub fn colour(self) -> usize {
        (self.top & 255) as usize
    }

    pub fn is_mixed(self) -> bool {
        self.top > NO_COLOUR
    }

    pub fn is_empty(self) -> bool {
        self.top == NO_COLOUR
    }

    /// A position's key is the sum of these, less the start's, so a pour changes it by four terms.
    pub fn key(self) -> u64 {
        scatter(u64::from(self.top) << 32 | u64::from(self.room))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The cells from its lowest ball to the rim.
    pub cells: u32,
    /// The tube that is left when it goes.
    pub below: Tube,
    /// The borders in the tube, up to this run.
    pub borders: u32,
    /// The bottom run of a mixed tube.
    pub bottom_colour: usize,
    pub bottom_balls: u32,
    /// The moves saved if the bottom colour ends in this tube: its bottom run stays, but its
    /// other balls, up to this run, must leave and come back.
    pub saving: u32,
}

/// Some balls from the top of one tube to another.
#[derive(Clone, Copy)]
pub(super) struct Pour {
    pub from: u32,
    pub to: u32,
    pub balls: u32,
}

/// A mixed tube can hold `cells` balls of some colour in one run, until its top is under `top`.
struct Place {
    tube: u32,
    top: u32,
    cells: u32,
}

/// Where a colour lies in the mixed tubes at the start.
#[derive(Default)]
struct Whereabouts {
    balls: u32,
    places: Vec<Place>,
    bottoms: Vec<u32>,
}

pub(super) struct Level {
    pub rule: Rule,
    pub height: u32,
    pub start: Vec<Tube>,
    runs: Vec<Run>,
    /// Colours are numbered from 0.
    colours: Vec<Whereabouts>,
}

/// Covers what the searches keep beside their tables: a survey or two, and lists of steps.
const SCRATCH_BYTES: usize = 16 << 10;
const SCRATCH_BYTES_PER_TUBE: usize = 96;
const SCRATCH_BYTES_PER_RUN: usize = 8;

impl Level {
    pub fn new(puzzle: &Puzzle, rule: Rule, budget: &mut Budget) -> Result<Self, Spent> {
        // A puzzle has at most 2^26 cells, so any count of balls or tubes fits 32 bits.
        let height = puzzle.rows() as u32;
        let empty = Tube { top: NO_COLOUR, room: height };
        let pure = Run {
            cells: height,
            below: empty,
            borders: 0,
            bottom_colour: 0,
            bottom_balls: 0,
            saving: 0,
        };
        let mut level =
            Self { rule, height, start: Vec::new(), runs: vec![pure], colours: Vec::new() };
        budget.take(SCRATCH_BYTES)?;
        if rule == Rule::Pour {
            budget.take(super::water::SCRATCH_BYTES)?;
        }
        budget.take(puzzle.columns().saturating_mul(SCRATCH_BYTES_PER_TUBE))?;
        let mut numbers = [None; 256];
        for index in 0..puzzle.columns() {
            budget.work(1)?;
            let mut tube = empty;
            for ball in puzzle.tube(index) {
                budget.work(1)?;
                let colour = *numbers[ball as usize].get_or_insert_with(|| {
                    level.colours.push(Whereabouts::default());
                    level.colours.len() as u8 - 1
                });
                level.colours[usize::from(colour)].balls += 1;
                tube = level.stack(tube, colour, budget)?;
            }
            level.start.push(tube);
        }
        Ok(level)
    }

    /// The tube being read, with one more ball on it.
    fn stack(&mut self, below: Tube, colour: u8, budget: &mut Budget) -> Result<Tube, Spent> {
        let mut top = below.top;
        if below.is_empty() {
            top = colour.into();
        } else if below.colour() != usize::from(colour) {
            top = u32::try_from(self.runs.len() << 8).map_err(|_| Spent)? | u32::from(colour);
            let mut run = Run { cells: below.room, below, ..*self.run(below) };
            run.borders += 1;
            let tube = self.start.len() as u32;
            if !below.is_mixed() {
                let (bottom_colour, balls) = (below.colour(), self.balls(below));
                run = Run { bottom_colour, bottom_balls: balls, saving: balls, ..run };
                let bottom = &mut self.colours[bottom_colour];
                budget.push(&mut bottom.bottoms, tube)?;
                budget.push(&mut bottom.places, Place { tube, top, cells: balls })?;
            }
            let places = &mut self.colours[usize::from(colour)].places;
            budget.push(places, Place { tube, top, cells: run.cells })?;
            budget.take(SCRATCH_BYTES_PER_RUN)?;
            budget.push(&mut self.runs, run)?;
        }
        let run = &mut self.runs[top as usize >> 8];
        run.saving = run.saving.saturating_sub((run.bottom_colour == usize::from(colour)).into());
        Ok(Tube { top, room: below.room - 1 })
    }

    pub fn colours(&self) -> usize {
        self.colours.len()
    }

    /// How many tubes the colour fills in the end.
    pub fn tubefuls(&self, colour: usize) -> u32 {
        self.colours[colour].balls / self.height
    }

    pub fn fills_several_tubes(&self, colour: usize) -> bool {
        self.colours[colour].balls > self.height
    }

    pub fn empty_tube(&self) -> Tube {
        self.runs[0].below
    }

    /// The number of borders at the start.
    pub fn borders(&self) -> usize {
        self.runs.len() - 1
    }

    /// The top run.
    pub fn run(&self, tube: Tube) -> &Run {
        &self.runs[tube.top as usize >> 8]
    }

    /// The balls in the top run.
    pub fn balls(&self, tube: Tube) -> u32 {
        self.run(tube).cells - tube.room
    }

    #[inline]
    pub fn pour(&self, pour: Pour, tubes: &mut [Tube]) {
        let (from, to) = (tubes[pour.from as usize], tubes[pour.to as usize]);
        let (run, room) = (self.run(from), from.room + pour.balls);
        let top = if to.is_empty() { from.colour() as u32 } else { to.top };
        tubes[pour.from as usize] =
            if room == run.cells { run.below } else { Tube { room, ..from } };
        tubes[pour.to as usize] = Tube { top, room: to.room - pour.balls };
    }

    /// The top runs of the tubes that had this colour under a border at the very bottom.
    pub fn over_bottoms(&self, colour: usize, tubes: &[Tube]) -> impl Iterator<Item = &Run> {
        self.colours[colour].bottoms.iter().map(|&tube| self.run(tubes[tube as usize]))
    }

    /// False if the mixed tubes can never again hold all the balls of this colour.
    pub fn may_hold_all(&self, colour: usize, tubes: &[Tube]) -> bool {
        let mut missing = self.height;
        self.colours[colour].places.iter().any(|place| {
            let is_left = tubes[place.tube as usize].top >= place.top;
            missing = missing.saturating_sub(place.cells * u32::from(is_left));
            missing == 0
        })
    }
}
