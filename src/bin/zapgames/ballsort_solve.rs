//! `zapgames ballsort solve`.

mod printed_field;

use std::process::ExitCode;

use anyhow::Result;
use zapgames::ball_sort::Puzzle;
use zapgames::ball_sort::solver::{Solver, Verdict};

use crate::solving::{Batch, first_word, parse_mebibytes};

/// Find the fewest moves, a line a level: LEVEL COUNT 1>5 2>6 ...
///
/// A LEVEL lists its tubes from the bottom up, such as ABAB,BABA,-,-. A field as the game prints it
/// is read too. Moves count tubes from 1. A level with no solution is "unsolvable". When time or
/// memory ends before a proof, the best solution found has <= before its count; if there is none,
/// the level is "unknown".
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// The most memory for a search [default: 200]
    #[arg(long, value_name = "MIB", value_parser = parse_mebibytes)]
    memory: Option<usize>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        self.batch.answer(printed_field::join_lines, |text, stop| {
            let puzzle: Puzzle = if printed_field::is_row(text) {
                printed_field::parse(text)?
            } else {
                first_word(text)?.parse()?
            };
            // A solver for each level, so that no answer depends on the line before.
            let verdict =
                self.memory.map_or_else(Solver::new, Solver::with_memory).solve(&puzzle, stop);
            let mut answer = match &verdict {
                Verdict::Shortest(moves) => format!("{puzzle} {}", moves.len()),
                Verdict::Unproven(moves) => format!("{puzzle} <={}", moves.len()),
                Verdict::Unsolvable => format!("{puzzle} unsolvable"),
                Verdict::Unknown => format!("{puzzle} unknown"),
            };
            answer
                .extend(verdict.moves().unwrap_or_default().iter().map(|step| format!(" {step}")));
            Ok(answer)
        })
    }
}
