//! The numbered levels of Ball Sort, and what is kept of a player's way through them.

use std::collections::BTreeMap;

use super::history::{History, Round};
use super::sorting::{Origin, Sorting};
use zapgames_games::ball_sort::{Puzzle, Rule};

pub const LEVEL_COUNT: usize = LEVELS.len();
const ROWS: usize = 4;
/// How many of the unfinished games that the player has left for another are kept.
const KEPT_ROUNDS: usize = 10;

/// Tubes, seed, fewest moves and fewest pours. Players' records go by a level's number, so new
/// levels may only be added at the end.
#[rustfmt::skip]
const LEVELS: [(usize, u64, usize, usize); 30] = [
    (4, 1, 3, 3), (4, 3, 6, 4), (5, 32, 8, 5), (5, 1, 9, 6), (6, 48, 11, 8),
    (6, 4, 13, 12), (6, 1, 15, 13), (7, 11, 16, 14), (7, 4, 18, 15), (7, 25, 19, 16),
    (8, 16, 22, 17), (8, 78, 23, 18), (8, 74, 24, 19), (9, 1, 27, 22), (9, 17, 29, 25),
    (10, 1, 30, 26), (10, 73, 32, 27), (11, 34, 34, 29), (11, 1, 36, 31), (12, 4, 37, 32),
    (12, 8, 39, 33), (13, 6, 41, 35), (13, 22, 43, 36), (14, 41, 44, 37), (14, 8, 46, 38),
    (14, 36, 48, 39), (15, 4, 50, 41), (15, 10, 51, 42), (16, 3, 53, 43), (16, 8, 55, 45),
];

/// A numbered level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(usize);

impl Level {
    /// Levels count from 1.
    pub fn new(number: usize) -> Option<Self> {
        (1..=LEVEL_COUNT).contains(&number).then_some(Self(number))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=LEVEL_COUNT).map(Self)
    }

    pub fn number(self) -> usize {
        self.0
    }

    pub fn next(self) -> Option<Self> {
        Self::new(self.0 + 1)
    }

    /// The fewest moves that solve it.
    pub fn par(self, rule: Rule) -> usize {
        let (_, _, moves, pours) = LEVELS[self.0 - 1];
        if rule == Rule::Pour { pours } else { moves }
    }

    pub fn start(self, rule: Rule) -> Sorting {
        let (tubes, seed, ..) = LEVELS[self.0 - 1];
        let puzzle = Puzzle::deal(ROWS, tubes, seed).expect("every level has a size that deals");
        Sorting { puzzle, rule, origin: Origin::Level(self) }
    }
}

/// The fewest moves in which the player has solved each level.
#[derive(Clone, Default)]
pub struct Records(BTreeMap<Level, usize>);

impl Records {
    pub fn best(&self, level: Level) -> Option<usize> {
        self.0.get(&level).copied()
    }

    /// Keeps the better of this result and the old one.
    pub fn add(&mut self, level: Level, moves: usize) {
        self.0.insert(level, self.best(level).map_or(moves, |best| best.min(moves)));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Level, usize)> {
        self.0.iter().map(|(&level, &moves)| (level, moves))
    }

    /// The level after the highest solved one, or else the last level.
    pub fn next_level(&self) -> Level {
        self.0.keys().last().map_or(Level(1), |&highest| highest.next().unwrap_or(highest))
    }
}

/// What lasts from one run of the program to the next.
#[derive(Default)]
pub struct Progress {
    pub records: Records,
    /// Unfinished games, oldest first. Play goes on with the last, and undo reaches the others.
    pub rounds: Vec<Round<Sorting>>,
}

impl Progress {
    pub fn of(history: &History<Sorting>, records: &Records) -> Self {
        let is_unfinished =
            |round: &&Round<Sorting>| !round.moves().is_empty() && !round.now().puzzle.is_solved();
        let earlier = history.earlier().iter().rev().filter(is_unfinished).take(KEPT_ROUNDS);
        let mut rounds: Vec<_> = earlier.cloned().collect();
        rounds.reverse();
        let now = history.now();
        rounds.push(match now.level().and_then(Level::next) {
            _ if !now.puzzle.is_solved() => history.current().clone(),
            next => Round::new(next.unwrap_or(records.next_level()).start(now.rule)),
        });
        Self { records: records.clone(), rounds }
    }
}

/// Somewhere to keep progress. The program supplies one; the C library has none.
pub trait Store {
    /// The error is a short message for the player.
    fn save(&mut self, progress: &Progress) -> Result<(), String>;
}
