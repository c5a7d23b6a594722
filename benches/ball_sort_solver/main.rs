//! The Ball Sort solver beside a plain A*, on the same levels in one run, on one thread.
//!
//! With file names as arguments, it compares on their levels instead of the built-in ones. A file
//! has a line `LEVEL FEWEST_BALL_MOVES` for each level, within the sizes that `plain` takes.
//! `--proofs`, `--first-solutions` and `--hints` measure the solver alone on large deals.

#[path = "../../tests/heap/mod.rs"]
mod heap;
mod large;
mod plain;

use std::time::{Duration, Instant};
use std::{env, fs};

use zapgames::ball_sort::solver::{Solver, Verdict};
use zapgames::ball_sort::{Puzzle, Rule};

/// A level and its fewest ball moves, if it can be solved.
type Level = (Puzzle, Option<usize>);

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
fn measure((puzzle, fewest_ball_moves): &Level, rule: Rule) -> [Cost; 2] {
    let begun = Instant::now();
    let mut costs = [Cost { milliseconds: f64::MAX, mebibytes: 0.0 }; 2];
    let mut expected = (rule == Rule::Ball).then_some(*fewest_ball_moves);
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

fn compare(name: &str, levels: &[Level], rule: Rule) {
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

fn parse(file: &str) -> Vec<Level> {
    let pairs = file.lines().filter_map(|line| line.split_once(' '));
    pairs.map(|(level, fewest)| (level.parse().unwrap(), fewest.parse().ok())).collect()
}

fn compare_built_in_levels() {
    let random = parse(include_str!("../../tests/data/ball-sort/random-levels.txt"));
    let large = parse(include_str!("../../tests/data/ball-sort/large-levels.txt"));
    print_heading();
    for colours in [12, 14] {
        let mut levels = random.clone();
        levels.retain(|(puzzle, _)| (puzzle.rows(), puzzle.columns()) == (4, colours + 2));
        compare(&format!("4x{colours}"), &levels, Rule::Ball);
        compare(&format!("4x{colours}"), &levels, Rule::Pour);
    }
    compare("5x12 to 8x12", &large, Rule::Ball);
    let unsolvable: Vec<_> = random.into_iter().filter(|(_, fewest)| fewest.is_none()).collect();
    compare("Unsolvable", &unsolvable, Rule::Ball);
}

fn compare_file(path: &str) {
    let levels = parse(&fs::read_to_string(path).unwrap());
    print_heading();
    compare(path, &levels, Rule::Ball);
    compare(path, &levels, Rule::Pour);
}

fn main() {
    let arguments: Vec<_> = env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if arguments.is_empty() {
        compare_built_in_levels();
    }
    for argument in &arguments {
        match argument.as_str() {
            "--proofs" => large::proofs(),
            "--first-solutions" => large::first_solutions(),
            "--hints" => large::hints(),
            path => compare_file(path),
        }
    }
}
