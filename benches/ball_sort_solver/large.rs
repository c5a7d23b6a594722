//! Deals too large for the plain A*: how far the solver gets in a given time.

use std::time::{Duration, Instant};

use rand::Rng;
use zapgames::ball_sort::solver::{Solver, Verdict};
use zapgames::ball_sort::{Puzzle, Rule};

use crate::heap;
use crate::seed::Random;

pub fn deals(rows: usize, colours: usize, count: u64, random: &mut Random) -> Vec<Puzzle> {
    (0..count).map(|_| Puzzle::deal_with(rows, colours + 2, random).unwrap()).collect()
}

fn solve_within(solver: &mut Solver, puzzle: &Puzzle, seconds: f64) -> Verdict {
    let deadline = Instant::now() + Duration::from_secs_f64(seconds);
    solver.solve(puzzle, &|| Instant::now() >= deadline)
}

/// The first of these time limits that gives a verdict other than `Unknown`, and that verdict.
fn first_verdict(solver: &mut Solver, puzzle: &Puzzle, limits: &[f64]) -> Option<(f64, Verdict)> {
    let mut verdicts = limits.iter().map(|&limit| (limit, solve_within(solver, puzzle, limit)));
    verdicts.find(|(_, verdict)| *verdict != Verdict::Unknown)
}

/// Proofs of the fewest moves, with the default memory.
pub fn proofs(random: &mut Random) {
    const DEALS: u64 = 30;
    println!("| Size | Rule | Deals | Proved in 10 s | Median, s | MiB |");
    println!("|---|---|---|---|---|---|");
    let cases =
        [(4, 50, Rule::Ball), (8, 20, Rule::Ball), (4, 40, Rule::Pour), (8, 16, Rule::Pour)];
    for (rows, colours, rule) in cases {
        let mut times = Vec::new();
        let mut proved = 0;
        let mut most_bytes = 0;
        for puzzle in deals(rows, colours, DEALS, random) {
            let start = Instant::now();
            let mut solver = Solver::new().rule(rule);
            let (verdict, bytes) = heap::peak_during(|| solve_within(&mut solver, &puzzle, 10.0));
            times.push(start.elapsed().as_secs_f64());
            proved += usize::from(matches!(verdict, Verdict::Shortest(_)));
            most_bytes = most_bytes.max(bytes);
        }
        times.sort_by(f64::total_cmp);
        let median = times[times.len() / 2];
        let mebibytes = most_bytes >> 20;
        println!(
            "| {colours} colours of {rows} | {rule:?} | {DEALS} | {proved} | {median:.2} | {mebibytes} |"
        );
    }
}

/// Some solution of a new deal.
pub fn first_solutions(random: &mut Random) {
    const DEALS: u64 = 100;
    const LIMITS: [f64; 3] = [0.1, 0.5, 2.0];
    println!("| Size | Deals | Solved in 0.1 s | In 0.5 s | In 2 s |");
    println!("|---|---|---|---|---|");
    for (rows, colours) in [(4, 94), (8, 40), (30, 24)] {
        let solve = |deal| first_verdict(&mut Solver::new(), &deal, &LIMITS);
        let verdicts = deals(rows, colours, DEALS, random).into_iter().filter_map(solve);
        let times: Vec<f64> = verdicts.map(|(time, _)| time).collect();
        let counts = LIMITS.map(|limit| times.iter().filter(|&&time| time <= limit).count());
        println!(
            "| {colours} colours of {rows} | {DEALS} | {} | {} | {} |",
            counts[0], counts[1], counts[2]
        );
    }
}

/// A hint after one to four random moves. As in a game, it has 3 s, and the deal was solved first.
pub fn hints(random: &mut Random) {
    const GAMES: u64 = 20;
    println!("| Size | Games | Hint | Dead end | Unknown |");
    println!("|---|---|---|---|---|");
    for (rows, colours) in [(4, 14), (4, 40), (8, 20), (4, 60), (30, 24), (4, 94)] {
        let [mut hints, mut dead_ends, mut unknown] = [0; 3];
        for (game, mut puzzle) in deals(rows, colours, GAMES, random).into_iter().enumerate() {
            let mut solver = Solver::new();
            first_verdict(&mut solver, &puzzle, &[0.1, 3.0]);
            for _ in 0..=game % 4 {
                let step = puzzle.legal_moves().min_by_key(|_| random.next_u32());
                step.into_iter().for_each(|step| puzzle.play(step).unwrap());
            }
            match first_verdict(&mut solver, &puzzle, &[0.1, 3.0]) {
                Some((_, Verdict::Unsolvable)) => dead_ends += 1,
                Some(_) => hints += 1,
                None => unknown += 1,
            }
        }
        println!("| {colours} colours of {rows} | {GAMES} | {hints} | {dead_ends} | {unknown} |");
    }
}
