//! A level that looks the same when its colours and tubes trade places.
//!
//! Positions that such a trade turns into each other need the same number of moves. So they get one
//! key, and a search looks at only one of them.

use std::array;
use std::iter::successors;

use super::budget::{Budget, OutOfBudget};
use super::level::{RunLevel, Tube};

/// Each costs time in every key. Leaving some out only leaves twins among the positions.
const MAX_TRADES: usize = 16;
/// The keys take memory for each cell, and the search for trades can take exponential time.
const MAX_CELLS: usize = 128;
const MAX_TRIES: usize = 20_000;

type Keys = [u64; MAX_TRADES];

/// By tube and by colour, the one that takes its place.
#[derive(Clone)]
struct Trade {
    tubes: Vec<Option<usize>>,
    colours: Vec<Option<usize>>,
}

pub(super) struct Symmetry {
    /// By [`RunLevel::number`], the key of a tube's image under each trade.
    keys: Vec<Keys>,
}

impl Symmetry {
    /// `None` if the level has none, or is large.
    pub fn find(level: &RunLevel, budget: &mut Budget) -> Result<Option<Self>, OutOfBudget> {
        if level.start.len() * level.height as usize > MAX_CELLS {
            return Ok(None);
        }
        let mixed = level.start.iter().filter(|tube| tube.is_mixed());
        let below = |&tube: &Tube| tube.is_mixed().then(|| level.run(tube).below);
        let runs: Vec<Vec<_>> = mixed.map(|&top| successors(Some(top), below).collect()).collect();
        let none = Trade { tubes: vec![None; runs.len()], colours: vec![None; level.colours()] };
        let mut search = Search { level, runs, trades: Vec::new(), tries_left: MAX_TRIES };
        search.extend(none);
        if search.trades.len() < 2 {
            return Ok(None);
        }
        budget.set_aside(level.tube_numbers() * size_of::<Keys>())?;
        Ok(Some(Self { keys: search.keys() }))
    }

    /// The least of the keys of the position's images.
    pub fn key(&self, level: &RunLevel, tubes: &[Tube]) -> u64 {
        let mut sums = [0_u64; MAX_TRADES];
        for &tube in tubes.iter().filter(|tube| !tube.is_empty()) {
            for (sum, &key) in sums.iter_mut().zip(&self.keys[level.number(tube)]) {
                *sum = sum.wrapping_add(key);
            }
        }
        sums.into_iter().fold(u64::MAX, u64::min)
    }
}

struct Search<'a> {
    level: &'a RunLevel,
    /// Each mixed tube as it is when each of its runs is on top.
    runs: Vec<Vec<Tube>>,
    trades: Vec<Trade>,
    tries_left: usize,
}

impl Search<'_> {
    /// Adds the whole trades that start with this one.
    fn extend(&mut self, trade: Trade) {
        let traded_colours = |&tube: &usize| {
            self.runs[tube].iter().filter(|run| trade.colours[run.colour()].is_some()).count()
        };
        let open = (0..self.runs.len()).filter(|&tube| trade.tubes[tube].is_none());
        let Some(tube) = open.max_by_key(traded_colours) else { return self.trades.push(trade) };
        for image in (0..self.runs.len()).filter(|&image| !trade.tubes.contains(&Some(image))) {
            if self.tries_left == 0 || self.trades.len() == MAX_TRADES {
                return;
            }
            self.tries_left -= 1;
            if let Some(longer) = self.with_tube(trade.clone(), tube, image) {
                self.extend(longer);
            }
        }
    }

    /// `None` if the two tubes are not alike under the colours traded so far.
    fn with_tube(&self, mut trade: Trade, tube: usize, image: usize) -> Option<Trade> {
        for (run, other) in self.runs[tube].iter().zip(&self.runs[image]) {
            let (colour, new) = (run.colour(), other.colour());
            let is_free = trade.colours[colour].is_none() && !trade.colours.contains(&Some(new));
            let is_alike = run.room == other.room
                && run.is_mixed() == other.is_mixed()
                && self.level.tubefuls(colour) == self.level.tubefuls(new);
            if !is_alike || !(is_free || trade.colours[colour] == Some(new)) {
                return None;
            }
            trade.colours[colour] = Some(new);
        }
        trade.tubes[tube] = Some(image);
        Some(trade)
    }

    fn keys(&self) -> Vec<Keys> {
        let level = self.level;
        let mut keys = vec![[0; MAX_TRADES]; level.tube_numbers()];
        let mut add = |tube: Tube, image: &dyn Fn(&Trade) -> Tube| {
            for room in 0..level.height {
                let trade = |index: usize| &self.trades[index % self.trades.len()];
                let key = |index| image(trade(index)).with_room(room).key();
                keys[level.number(tube.with_room(room))] = array::from_fn(key);
            }
        };
        for colour in 0..level.colours() {
            let image = |trade: &Trade| level.pure_tube(trade.colours[colour].unwrap_or(colour), 1);
            add(level.pure_tube(colour, 1), &image);
        }
        for (tube, runs) in self.runs.iter().enumerate() {
            for (depth, &run) in runs.iter().enumerate().filter(|(_, run)| run.is_mixed()) {
                add(run, &|trade| self.runs[trade.tubes[tube].unwrap_or(tube)][depth]);
            }
        }
        keys
    }
}
