//! The numbered levels of Ball Sort, and a player's best results.

use std::collections::BTreeMap;

use zapgames_games::ball_sort::{Puzzle, Rule};

pub const LEVEL_COUNT: usize = LEVELS.len();
const ROWS: usize = 4;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    pub fn puzzle(self) -> Puzzle {
        let (tubes, seed, ..) = LEVELS[self.0 - 1];
        Puzzle::deal(ROWS, tubes, seed).expect("every level has a size that deals")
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
