//! The Ball Sort solver keeps to its memory budget. The only test here, as it counts every
//! allocation of the process.

use zapgames_games::ball_sort::solver::{Solver, Verdict};
use zapgames_games::ball_sort::{Puzzle, Rule};
use zapgames_testing::heap;

#[global_allocator]
static HEAP: heap::Counting = heap::Counting;

fn solve_within_budget(puzzle: &Puzzle, rule: Rule) {
    const BUDGET: usize = 2 << 20;
    let solve = || Solver::new().memory(BUDGET).rule(rule).solve_to_end(puzzle);
    let (verdict, peak) = heap::peak_during(solve);
    assert!(peak <= BUDGET, "{peak} bytes at {}x{}", puzzle.rows(), puzzle.columns());
    assert_ne!(verdict, Verdict::Unsolvable, "each of these can be solved");
}

#[test]
fn a_search_stays_within_its_budget() {
    for (rows, columns) in [(8, 14), (4, 30), (8, 96), (60, 8), (1000, 6), (5000, 6)] {
        solve_within_budget(&Puzzle::deal(rows, columns, 1).unwrap(), Rule::Ball);
    }
    // Its outlines outgrow their share.
    let ring =
        "AHFNG,BIGAH,CJHBI,DKICJ,ELJDK,FMKEL,GNLFM,HAMGN,IBNHA,JCAIB,KDBJC,LECKD,MFDLE,NGEMF";
    solve_within_budget(&format!("{ring},-,-").parse().unwrap(), Rule::Pour);
}
