use proptest::prelude::*;

use super::*;
use crate::ball_sort::{Move, Puzzle};
use crate::grid::Grid;

/// Turns the dealer's order of digging into moves, each made through the rules.
struct Replay {
    puzzle: Puzzle,
    /// For each tube, the balls at its bottom that have not been dug yet.
    fixed: Vec<usize>,
}

impl Replay {
    fn len(&self, tube: usize) -> usize {
        self.puzzle.tube(tube).count()
    }

    fn top(&self, tube: usize) -> Option<u8> {
        self.puzzle.field().column(tube).find(|&cell| cell != BLANK)
    }

    /// A tube that hides nothing holds one colour, all of it free to move.
    fn is_open(&self, tube: usize) -> bool {
        self.fixed[tube] <= 1
    }

    fn pour(&mut self, from: usize, to: usize, keep: usize) {
        while self.len(from) > keep && self.puzzle.play(Move { from, to }).is_ok() {}
    }

    /// Empties open tubes as far as tubes with the same top have room.
    fn tidy(&mut self, except: usize) {
        let tubes = self.puzzle.columns();
        let tops: Vec<_> = (0..tubes).map(|tube| self.top(tube)).collect();
        for from in (0..tubes).filter(|&from| tops[from].is_some()) {
            let mut alike: Vec<_> =
                (0..tubes).filter(|&to| to != except && tops[to] == tops[from]).collect();
            alike.sort_by_key(|&to| self.is_open(to));
            for to in alike {
                if self.is_open(from) && (to < from || !self.is_open(to)) && self.len(to) > 0 {
                    self.pour(from, to, 0);
                }
            }
        }
    }

    fn dig(&mut self, tube: usize) {
        self.tidy(tube);
        let ball = self.top(tube);
        let keep = self.fixed[tube] - 1;
        let mut targets: Vec<_> = (0..self.puzzle.columns()).collect();
        targets.retain(|&to| self.top(to).is_none_or(|top| Some(top) == ball));
        targets.sort_by_key(|&to| self.len(to) == 0);
        targets.into_iter().for_each(|to| self.pour(tube, to, keep));
        assert_eq!(self.len(tube), keep, "no room to dig tube {tube} of {}", self.puzzle);
        self.fixed[tube] = keep;
    }
}

fn dealt(rows: usize, columns: usize, seed: u64) -> (Grid<Vec<u8>>, Vec<usize>) {
    let mut field = Grid::new(rows, columns, vec![BLANK; rows * columns]);
    let mut digs = Vec::new();
    deal(field.view_mut(), SYMBOLS, seed, Some(&mut digs));
    (field, digs)
}

fn assert_keeps_the_rules_and_replays(rows: usize, columns: usize, seed: u64) {
    let (field, digs) = dealt(rows, columns, seed);
    for symbol in &SYMBOLS[..columns - 2] {
        assert_eq!(field.cells().iter().filter(|&cell| cell == symbol).count(), rows);
    }
    let is_uniform = |&tube: &usize| field.column(tube).all(|cell| cell == field[(0, tube)]);
    let uniform: Vec<_> = (0..columns).filter(is_uniform).map(|tube| field[(0, tube)]).collect();
    assert_eq!(uniform, [BLANK; 2]);

    let puzzle = Puzzle::from_field(rows, columns, field.cells()).unwrap();
    let fixed = (0..columns).map(|tube| puzzle.tube(tube).count()).collect();
    let mut replay = Replay { puzzle, fixed };
    digs.into_iter().for_each(|tube| replay.dig(tube));
    replay.tidy(usize::MAX);
    assert!(replay.puzzle.is_solved());
}

proptest! {
    #[test]
    fn deals_replay_to_solved(rows in 2..=9usize, columns in 4..=30usize, seed: u64) {
        assert_keeps_the_rules_and_replays(rows, columns, seed);
    }
}

#[test]
fn the_extreme_sizes_replay_to_solved() {
    for (rows, columns) in [(2, 4), (2, 96), (4, 96), (12, 96), (1000, 6)] {
        (0..3).for_each(|seed| assert_keeps_the_rules_and_replays(rows, columns, seed));
    }
}

#[test]
fn neighbours_match_about_as_often_as_in_a_shuffle() {
    for (rows, columns) in [(4, 6), (4, 14), (8, 26), (4, 96), (100, 6)] {
        let mut matches = 0;
        let mut pairs = 0;
        for seed in 0..40_000 / (rows * columns) as u64 {
            let cells = dealt(rows, columns, seed).0.cells().to_vec();
            let stacked = cells.iter().zip(&cells[columns..]).filter(|(above, _)| **above != BLANK);
            matches += stacked.clone().filter(|(above, below)| above == below).count();
            pairs += stacked.count();
        }
        let shuffle = (rows - 1) as f64 / (rows * (columns - 2) - 1) as f64;
        let share = matches as f64 / pairs as f64;
        assert!((share - shuffle).abs() < 0.02, "{rows}x{columns}: {share} against {shuffle}");
    }
}

#[test]
fn the_symbols_are_all_of_printable_ascii() {
    let mut symbols = *SYMBOLS;
    symbols.sort_unstable();
    assert!(symbols.into_iter().eq(b'!'..=b'~'));
}
