//! The rules and both solvers, for `wasm.mjs` to call under node.

use zapgames::ball_sort::{self, Puzzle};
use zapgames::connect_four::{self, Game};

#[unsafe(no_mangle)]
extern "C" fn fewest_moves() -> usize {
    let mut puzzle: Puzzle = "ABAB,BABA,-,-".parse().unwrap();
    let verdict = ball_sort::solver::Solver::new().solve(&puzzle, &|| false);
    let moves = verdict.moves().unwrap();
    for &step in moves {
        puzzle.play(step).unwrap();
    }
    assert!(puzzle.is_solved());
    moves.len()
}

#[unsafe(no_mangle)]
extern "C" fn seed_gives_its_deal() -> bool {
    Puzzle::deal(4, 6, 1).unwrap().to_string() == "DABB,DCDA,DABC,-,-,CBCA"
}

#[unsafe(no_mangle)]
extern "C" fn connect_four_score() -> i32 {
    let game = Game::from_moves(6, 7, "475772722323").unwrap();
    connect_four::solver::Solver::default().score(&game, &|| false).unwrap().unwrap()
}

#[unsafe(no_mangle)]
extern "C" fn bowling_score() -> u32 {
    let field: zapgames::bowling::Field = "3 3\n1\n2 2 50".parse().unwrap();
    field.best_launch(zapgames::bowling::Blast::Lines).1
}
