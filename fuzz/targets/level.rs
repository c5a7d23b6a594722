//! A level that is accepted prints as itself, and any solution to it replays.
#![no_main]

use std::sync::atomic::{AtomicU32, Ordering};

use zapgames::ball_sort::{Puzzle, solver::Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(mut puzzle) = text.parse::<Puzzle>() {
        assert_eq!(puzzle.to_string(), text.trim());
        let polls = AtomicU32::new(0);
        let verdict = Solver::with_memory(1 << 20)
            .solve(&puzzle, &|| polls.fetch_add(1, Ordering::Relaxed) > 20);
        if let Some(moves) = verdict.moves() {
            moves.iter().for_each(|&step| puzzle.play(step).unwrap());
            assert!(puzzle.is_solved());
        }
    }
});
