//! The Ball Sort solver beside a plain A*, on the same levels in one run, on one thread.
//!
//! Arguments are further files of `LEVEL FEWEST` lines, within the sizes that `plain` takes.

#[path = "../../tests/heap/mod.rs"]
mod heap;
mod plain;

use std::time::{Duration, Instant};
use std::{env, fs};

use zapgames::ball_sort::Puzzle;
use zapgames::ball_sort::solver::{Solver, Verdict};

/// A level and its fewest moves, if it can be solved.
type Level = (Puzzle, Option<usize>);

/// The solvers take turns, and each level's quickest run counts.
const ROUNDS: usize = 5;
/// No further round is begun for a level that has taken this long.
const TIME_FOR_ROUNDS: Duration = Duration::from_millis(500);

fn ours(puzzle: &Puzzle) -> Option<usize> {
    match Solver::new().solve(puzzle, &|| false) {
        Verdict::Shortest(moves) => Some(moves.len()),
        Verdict::Unsolvable => None,
        _ => panic!("no proof for {puzzle}"),
    }
}

/// For the plain A* and for ours: the milliseconds that a level takes, and the most MiB it needs.
fn measure((puzzle, fewest): &Level) -> [(f64, f64); 2] {
    let (begun, mut figures) = (Instant::now(), [(f64::MAX, 0.0); 2]);
    for _ in (0..ROUNDS).take_while(|_| begun.elapsed() < TIME_FOR_ROUNDS) {
        for (solve, (time, memory)) in [plain::fewest_moves, ours].iter().zip(&mut figures) {
            let start = Instant::now();
            let (found, bytes) = heap::peak_during(|| solve(puzzle));
            *time = time.min(start.elapsed().as_secs_f64() * 1e3);
            *memory = bytes as f64 / f64::from(1 << 20);
            assert_eq!(found, *fewest, "{puzzle}");
        }
    }
    figures
}

fn compare<'a>(name: &str, levels: impl IntoIterator<Item = &'a Level>) {
    let (mut plain_time, mut our_time, mut plain_heap, mut our_heap) = (0.0, 0.0, 0.0, 0.0);
    let mut ratios = Vec::new();
    for level in levels {
        let [plain, ours] = measure(level);
        (plain_time, our_time) = (plain_time + plain.0, our_time + ours.0);
        (plain_heap, our_heap) = (plain.1.max(plain_heap), ours.1.max(our_heap));
        ratios.push(plain.0 / ours.0);
    }
    ratios.sort_by(f64::total_cmp);
    let count = ratios.len();
    println!(
        "| {name} | {count} | {:.2} | {:.2} | {:.1} | {:.1} | {plain_heap:.1} | {our_heap:.1} |",
        plain_time / count as f64,
        our_time / count as f64,
        plain_time / our_time,
        ratios[count / 2],
    );
}

fn parse(file: &str) -> Vec<Level> {
    let pairs = file.lines().filter_map(|line| line.split_once(' '));
    pairs.map(|(level, fewest)| (level.parse().unwrap(), fewest.parse().ok())).collect()
}

fn main() {
    let random = parse(include_str!("../../tests/data/ball-sort/random-levels.txt"));
    let large = parse(include_str!("../../tests/data/ball-sort/large-levels.txt"));
    println!(
        "| Levels | Count | A*, mean ms | Ours, mean ms | Ratio | Median ratio | A*, MiB | Ours, MiB |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for colours in [12, 14] {
        let is_of_size =
            |(puzzle, _): &&Level| (puzzle.rows(), puzzle.columns()) == (4, colours + 2);
        compare(&format!("4x{colours}"), random.iter().filter(is_of_size));
    }
    compare("large-levels.txt", &large);
    compare("unsolvable", random.iter().filter(|(_, fewest)| fewest.is_none()));
    for path in env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        compare(&path, &parse(&fs::read_to_string(&path).unwrap()));
    }
}
