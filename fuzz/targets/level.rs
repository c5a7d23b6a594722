//! Each level that is accepted, in any form, reads back from its own notation, and the advice for
//! it replays. The first byte chooses the options.
#![no_main]

use std::sync::atomic::{AtomicU32, Ordering};

use zapgames::ball_sort::hidden::{Advice, Attempt};
use zapgames::ball_sort::solver::Solver;
use zapgames::ball_sort::{LevelFormat, Rule};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&options, file)) = input.split_first() else { return };
    let mut format = LevelFormat::default();
    format.top_first = options & 1 != 0;
    format.tube_per_line = options & 2 != 0;
    format.rows = (options & 4 != 0).then_some(usize::from(options >> 3));
    for puzzle in format.read_all_hidden(file).flatten().map(|level| level.puzzle) {
        let text = puzzle.to_string();
        let mut own = LevelFormat::default();
        own.rows = Some(puzzle.rows());
        // A tube that is spelled `empty` is read as one.
        if puzzle.columns() > 1 && !text.to_lowercase().contains("empty") {
            assert_eq!(
                own.read_hidden(format!("{text} unknown").as_bytes()).unwrap().puzzle,
                puzzle
            );
        }
        // Solving takes far longer than reading, so few inputs are solved.
        if options & 0xF8 != 0 {
            continue;
        }
        let polls = AtomicU32::new(0);
        let stop = || polls.fetch_add(1, Ordering::Relaxed) > 20;
        let mut attempt = Attempt::new(puzzle, Rule::Ball);
        if let Advice::Uncover { moves, .. } | Advice::Solve { moves, .. } =
            attempt.advise_by(Solver::new().memory(1 << 20), &stop)
        {
            for step in moves {
                attempt.play(step).unwrap();
            }
            let is_solved = attempt.now().known().is_some_and(|end| end.is_solved());
            assert!(is_solved || attempt.uncovered().is_some());
        }
    }
});
