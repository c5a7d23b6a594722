//! What never changes during a search: the runs that the tubes hold at the start.

use super::beam::hash;
use super::budget::{Budget, OutOfBudget};
use crate::ball_sort::{Puzzle, Rule};

/// The colour that an empty tube shows.
pub(super) const NO_COLOUR: usize = 255;

/// Memory for a position and other small lists, which do not grow through the budget.
const SCRATCH_BYTES: usize = 16 << 10;
const SCRATCH_BYTES_PER_TUBE: usize = 96;

/// A tube during the search: empty, pure or mixed. Under a mixed tube's top run, all is still as it
/// was at the start, so that run and the free cells describe the whole tube.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tube {
    /// The top run's index times 256, plus its colour. The index is 0 unless the tube is mixed.
    top: u32,
    /// The free cells.
    pub room: u32,
}

impl Tube {
    pub fn colour(self) -> usize {
        (self.top & 255) as usize
    }

    pub fn is_mixed(self) -> bool {
        self.run_index() > 0
    }

    pub fn is_empty(self) -> bool {
        self.top == NO_COLOUR as u32
    }

    /// The same top run, grown or shrunk to leave this much room.
    pub fn with_room(self, room: u32) -> Self {
        Self { room, ..self }
    }

    /// A position's key is the sum of its tubes' keys, so the order of pure tubes does not matter.
    pub fn key(self) -> u64 {
        hash(u64::from(self.top) << 32 | u64::from(self.room))
    }

    pub fn run_index(self) -> usize {
        self.top as usize >> 8
    }
}

/// A run that lies on a border. All pure and empty tubes share one more, with the index 0.
#[derive(Clone, Copy)]
pub(super) struct BallRun {
    /// The cells from its lowest ball to the rim.
    pub cells: u32,
    /// The tube when this run is first on top, and the tube when it has gone.
    uncovered: Tube,
    pub below: Tube,
    /// The run at the bottom of the same tube.
    pub bottom_colour: usize,
    pub bottom_balls: u32,
    /// The ball moves saved if the bottom colour ends in this tube. Its bottom run stays, but its
    /// other balls, up to this run, must leave and come back.
    pub saving: u32,
}

/// A run that can hold up to `cells` balls of its colour, while the border `run` is in `tube`.
struct Place {
    tube: u32,
    run: u32,
    cells: u32,
}

/// Where a colour lies at the start.
#[derive(Default)]
struct ColourLayout {
    balls: u32,
    tubefuls: u32,
    /// Its runs in mixed tubes.
    places: Vec<Place>,
    /// The mixed tubes that have it at the bottom.
    bottoms: Vec<u32>,
}

pub(super) struct RunLevel {
    pub rule: Rule,
    /// A puzzle has at most 2^26 cells, so any count of balls or tubes fits 32 bits.
    pub height: u32,
    pub start: Vec<Tube>,
    /// Tube after tube, each from the bottom up.
    runs: Vec<BallRun>,
    /// By tube, the index of the run on its lowest border.
    lowest_runs: Vec<usize>,
    /// Colours are numbered from 0.
    colours: Vec<ColourLayout>,
}

impl RunLevel {
    pub fn new(puzzle: &Puzzle, rule: Rule, budget: &mut Budget) -> Result<Self, OutOfBudget> {
        budget.set_aside(SCRATCH_BYTES)?;
        budget.set_aside(puzzle.columns().saturating_mul(SCRATCH_BYTES_PER_TUBE))?;
        let height = puzzle.rows() as u32;
        let empty = Tube { top: NO_COLOUR as u32, room: height };
        let no_border = BallRun {
            cells: height,
            uncovered: empty,
            below: empty,
            bottom_colour: NO_COLOUR,
            bottom_balls: 0,
            saving: 0,
        };
        let mut level = Self {
            rule,
            height,
            start: Vec::new(),
            runs: vec![no_border],
            lowest_runs: Vec::new(),
            colours: Vec::new(),
        };
        let mut numbers = [None; 256];
        for index in 0..puzzle.columns() {
            budget.work(1)?;
            level.lowest_runs.push(level.runs.len());
            let mut tube = empty;
            for ball in puzzle.tube(index) {
                budget.work(1)?;
                let colour = *numbers[ball as usize].get_or_insert_with(|| {
                    level.colours.push(ColourLayout::default());
                    level.colours.len() - 1
                });
                tube = level.add_ball(tube, colour, budget)?;
            }
            level.start.push(tube);
        }
        for colour in &mut level.colours {
            colour.tubefuls = colour.balls / height;
        }
        Ok(level)
    }

    /// Puts one more ball on the tube that is being read.
    fn add_ball(
        &mut self,
        mut tube: Tube,
        colour: usize,
        budget: &mut Budget,
    ) -> Result<Tube, OutOfBudget> {
        if tube.is_empty() {
            tube = self.pure_tube(colour, 0);
        } else if tube.colour() != colour {
            tube = self.add_run(tube, colour, budget)?;
        }
        tube.room -= 1;
        self.colours[colour].balls += 1;
        let run = &mut self.runs[tube.run_index()];
        run.uncovered = tube;
        if run.bottom_colour == colour {
            run.saving = run.saving.saturating_sub(1);
        }
        Ok(tube)
    }

    /// Starts a run, still without balls, on the tube that is being read.
    fn add_run(
        &mut self,
        below: Tube,
        colour: usize,
        budget: &mut Budget,
    ) -> Result<Tube, OutOfBudget> {
        let top = u32::try_from(self.runs.len() << 8 | colour).map_err(|_| OutOfBudget)?;
        let place = Place { tube: self.start.len() as u32, run: top >> 8, cells: below.room };
        let mut run = BallRun { cells: below.room, below, ..*self.run(below) };
        if !below.is_mixed() {
            run.bottom_colour = below.colour();
            run.bottom_balls = self.balls(below);
            run.saving = run.bottom_balls;
            let bottom = &mut self.colours[run.bottom_colour];
            budget.push(&mut bottom.bottoms, place.tube)?;
            budget.push(&mut bottom.places, Place { cells: run.bottom_balls, ..place })?;
        }
        budget.push(&mut self.colours[colour].places, place)?;
        budget.push(&mut self.runs, run)?;
        Ok(Tube { top, room: below.room })
    }

    pub fn colours(&self) -> usize {
        self.colours.len()
    }

    /// The number of borders at the start.
    pub fn borders(&self) -> usize {
        self.runs.len() - 1
    }

    /// How many tubes the colour fills in the end.
    pub fn tubefuls(&self, colour: usize) -> u32 {
        self.colours[colour].tubefuls
    }

    pub fn fills_several_tubes(&self, colour: usize) -> bool {
        self.tubefuls(colour) > 1
    }

    pub fn pure_tube(&self, colour: usize, balls: u32) -> Tube {
        Tube { top: colour as u32, room: self.height - balls }
    }

    /// Numbers every state of a tube that is not empty, below [`tube_numbers`](Self::tube_numbers).
    pub fn number(&self, tube: Tube) -> usize {
        let top = if tube.is_mixed() { self.colours() + tube.run_index() } else { tube.colour() };
        top * self.height as usize + tube.room as usize
    }

    pub fn tube_numbers(&self) -> usize {
        (self.colours() + self.runs.len()) * self.height as usize
    }

    /// The top run.
    pub fn run(&self, tube: Tube) -> &BallRun {
        &self.runs[tube.run_index()]
    }

    /// The balls in the top run.
    pub fn balls(&self, tube: Tube) -> u32 {
        self.run(tube).cells - tube.room
    }

    /// The balls under the top run.
    pub fn balls_under(&self, tube: Tube) -> u32 {
        self.height - self.run(tube).cells
    }

    /// The tube with some balls of this colour put on it.
    pub fn put(&self, tube: Tube, colour: usize, balls: u32) -> Tube {
        if tube.is_empty() {
            self.pure_tube(colour, balls)
        } else {
            tube.with_room(tube.room - balls)
        }
    }

    /// The tube with some balls of its top run taken off.
    pub fn take(&self, tube: Tube, balls: u32) -> Tube {
        if balls == self.balls(tube) {
            self.run(tube).below
        } else {
            tube.with_room(tube.room + balls)
        }
    }

    /// The tube at this index with the run back on it that lay on its top at the start.
    pub fn restore_run(&self, index: u32, tube: Tube) -> Tube {
        let lowest = self.lowest_runs[index as usize];
        self.runs[lowest.max(tube.run_index() + 1)].uncovered
    }

    /// The top runs of the tubes that are still mixed and have this colour at the bottom.
    pub fn runs_over_bottoms(
        &self,
        colour: usize,
        tubes: &[Tube],
    ) -> impl Iterator<Item = &BallRun> {
        let tubes = self.colours[colour].bottoms.iter().map(|&index| tubes[index as usize]);
        tubes.filter(|tube| tube.is_mixed()).map(|tube| self.run(tube))
    }

    /// False if the mixed tubes can never again hold a tubeful of this colour.
    pub fn mixed_tubes_may_hold(&self, colour: usize, tubes: &[Tube]) -> bool {
        let is_left = |place: &&Place| tubes[place.tube as usize].top >> 8 >= place.run;
        let mut cells = 0;
        self.colours[colour].places.iter().filter(is_left).any(|place| {
            cells += place.cells;
            cells >= self.height
        })
    }
}
