//! The Ball Sort solver beside a plain A*, on the same levels in one run, on one thread.
//!
//! `--phone` deals new levels of a phone game's sizes. A file's name compares on its levels, one at
//! the start of each line, within the sizes that `plain` takes.
//! `--slowest` times the solver alone on the slowest known levels of those sizes.
//! `--proofs`, `--first-solutions` and `--hints` measure the solver alone on large deals.
//! `--hidden` plays deals of which only the top balls show.

mod hidden;
mod large;
mod plain;
#[path = "../seed.rs"]
mod seed;
mod slowest;

use std::time::{Duration, Instant};
use std::{env, fs};

use zapgames::ball_sort::solver::{Solver, Verdict};
use zapgames::ball_sort::{Puzzle, Rule};
use zapgames_testing::heap;

use crate::seed::{Random, fresh_random};

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

/// The solvers take turns, and each level's quickest run counts.
const ROUNDS: usize = 5;
/// No further round is begun for a level that has taken this long.
const TIME_FOR_ROUNDS: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default)]
struct Cost {
    milliseconds: f64,
    mebibytes: f64,
}

fn ours(puzzle: &Puzzle, rule: Rule) -> Option<usize> {
    match Solver::new().rule(rule).solve_to_end(puzzle) {
        Verdict::Shortest(moves) => Some(moves.len()),
        Verdict::Unsolvable => None,
        _ => panic!("no proof for {puzzle}"),
    }
}

/// What a level costs the plain A* and our solver, which must agree on its answer.
fn measure(puzzle: &Puzzle, rule: Rule) -> [Cost; 2] {
    let begun = Instant::now();
    let mut costs = [Cost { milliseconds: f64::MAX, mebibytes: 0.0 }; 2];
    let mut expected = None;
    for _ in (0..ROUNDS).take_while(|_| begun.elapsed() < TIME_FOR_ROUNDS) {
        for (solve, cost) in [plain::fewest_moves, ours].iter().zip(&mut costs) {
            let start = Instant::now();
            let (found, bytes) = heap::peak_during(|| solve(puzzle, rule));
            cost.milliseconds = cost.milliseconds.min(start.elapsed().as_secs_f64() * 1e3);
            cost.mebibytes = bytes as f64 / f64::from(1 << 20);
            assert_eq!(found, *expected.get_or_insert(found), "{puzzle}");
        }
    }
    costs
}

fn compare(name: &str, levels: &[Puzzle], rule: Rule) {
    let mut totals = [Cost::default(); 2];
    let mut ratios = Vec::new();
    for level in levels {
        let costs = measure(level, rule);
        for (total, cost) in totals.iter_mut().zip(costs) {
            total.milliseconds += cost.milliseconds;
            total.mebibytes = total.mebibytes.max(cost.mebibytes);
        }
        ratios.push(costs[0].milliseconds / costs[1].milliseconds);
    }
    ratios.sort_by(f64::total_cmp);
    let count = levels.len();
    let [plain, ours] = totals;
    println!(
        "| {name} | {rule:?} | {count} | {:.2} | {:.2} | {:.1} | {:.1} | {:.1} | {:.1} |",
        plain.milliseconds / count as f64,
        ours.milliseconds / count as f64,
        plain.milliseconds / ours.milliseconds,
        ratios[count / 2],
        plain.mebibytes,
        ours.mebibytes,
    );
}

fn print_heading() {
    print!("| Levels | Rule | Count | A*, mean ms | Ours, mean ms ");
    println!("| Ratio | Median ratio | A*, MiB | Ours, MiB |");
    println!("|---|---|---|---|---|---|---|---|---|");
}

fn compare_new_deals(random: &mut Random) {
    print_heading();
    for (rows, colours) in [(4, 12), (4, 14), (5, 12)] {
        let levels = large::deals(rows, colours, 50, random);
        let name = format!("{colours} colours of {rows}");
        compare(&name, &levels, Rule::Ball);
        compare(&name, &levels, Rule::Pour);
    }
}

fn compare_file(path: &str) {
    let text = fs::read_to_string(path).unwrap();
    let words = text.lines().filter_map(|line| line.split_whitespace().next());
    let levels: Vec<_> = words.map(|level| level.parse().unwrap()).collect();
    print_heading();
    compare(path, &levels, Rule::Ball);
    compare(path, &levels, Rule::Pour);
}

fn main() {
    let random = &mut fresh_random();
    for argument in env::args().skip(1) {
        match argument.as_str() {
            "--bench" => {}
            "--phone" => compare_new_deals(random),
            "--slowest" => slowest::times(),
            "--proofs" => large::proofs(random),
            "--first-solutions" => large::first_solutions(random),
            "--hints" => large::hints(random),
            "--hidden" => hidden::games(random),
            path => compare_file(path),
        }
    }
}
