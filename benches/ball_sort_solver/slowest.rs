//! The slowest levels of a phone's size that are known. The plain A* is too slow for them.

use std::time::Instant;

use zapgames::ball_sort::Rule;

use crate::{ROUNDS, ours};

/// Each line has a level, its fewest moves and its fewest pours.
const LEVELS: &str = include_str!("../../tests/data/ball-sort/slowest-levels.txt");

pub fn times() {
    println!("| Level | Balls, ms | Pours, ms |");
    println!("|---|---|---|");
    for line in LEVELS.lines() {
        let [level, balls, pours] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let balls = milliseconds(level, Rule::Ball, balls.parse().ok());
        let pours = milliseconds(level, Rule::Pour, pours.parse().ok());
        println!("| {level} | {balls} | {pours} |");
    }
}

fn milliseconds(level: &str, rule: Rule, fewest: Option<usize>) -> u128 {
    let puzzle = level.parse().unwrap();
    let time = |_| {
        let start = Instant::now();
        assert_eq!(ours(&puzzle, rule), fewest, "{level}");
        start.elapsed().as_millis()
    };
    (0..ROUNDS).map(time).min().unwrap()
}
