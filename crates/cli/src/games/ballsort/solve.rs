//! `zapgames ballsort solve`.

use std::fmt::Write;
use std::num::NonZero;
use std::process::ExitCode;

use anyhow::Result;
use zapgames_games::ball_sort::solver::{Solver, Verdict};
use zapgames_games::ball_sort::{Level, LevelFormat, Rule};

use crate::solving::{Batch, Question, counted, parse_mebibytes};

/// Find the fewest moves, a line a level: LEVEL COUNT 1>5 2>6 ...
///
/// A LEVEL lists its tubes from the bottom up, such as ABAB,BABA,-,-. Balls may also be words,
/// numbers or emoji, and a level may be JSON, a line for each tube, or a field as the game prints it.
///
/// Moves count tubes from 1. A level with no solution is "unsolvable". When time or memory ends
/// before a proof, the best solution found has <= before its count; if there is none, the level is
/// "unknown".
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Water Sort: a move pours the top run of one colour, or as much of it as fits
    #[arg(long)]
    pour: bool,
    /// The height of a tube [default: the count of the rarest colour]
    #[arg(long, value_name = "R")]
    rows: Option<NonZero<usize>>,
    /// Each tube is written from the top down
    #[arg(long)]
    top_first: bool,
    /// Each line is one tube, even a line that is also a level. A blank line ends the level
    #[arg(long)]
    tube_per_line: bool,
    /// Print numbered moves, each with its colour and tubes
    #[arg(long)]
    steps: bool,
    /// The most memory for a search [default: 200]
    #[arg(long, value_name = "MIB", value_parser = parse_mebibytes)]
    memory: Option<usize>,
}

impl Question for Level {
    const PROMPT: &str =
        "a level such as ABAB,BABA,-,- or its tubes, one on each line, and then a blank line";

    fn line(&self) -> usize {
        self.line
    }
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut format = LevelFormat::default();
        format.rows = self.rows.map(NonZero::get);
        format.top_first = self.top_first;
        format.tube_per_line = self.tube_per_line;
        let rule = if self.pour { Rule::Pour } else { Rule::Ball };
        let memory = self.memory.unwrap_or(Solver::DEFAULT_MEMORY);
        self.batch.answer(
            |reader| format.read_all(reader),
            |level, stop| {
                // A solver for each level, so that no answer depends on the line before.
                let verdict = Solver::new().memory(memory).rule(rule).solve(&level.puzzle, stop);
                let moves = if self.steps { steps(level, &verdict, rule)? } else { list(&verdict) };
                Ok(format!("{} {}{moves}", level.puzzle, count(&verdict)))
            },
        )
    }
}

fn count(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Shortest(moves) => moves.len().to_string(),
        Verdict::Unproven(moves) => format!("<={}", moves.len()),
        Verdict::Unsolvable => "unsolvable".into(),
        Verdict::Unknown => "unknown".into(),
    }
}

fn list(verdict: &Verdict) -> String {
    verdict.moves().unwrap_or_default().iter().map(|step| format!(" {step}")).collect()
}

/// Lines for a person. The last line is blank, to part them from the next answer.
fn steps(level: &Level, verdict: &Verdict, rule: Rule) -> Result<String> {
    let moves = verdict.moves().unwrap_or_default();
    let total = counted(moves.len(), if rule == Rule::Pour { "pour" } else { "move" });
    let mut text = match verdict {
        Verdict::Shortest(_) if moves.is_empty() => "\nThis level is already solved.\n".into(),
        Verdict::Shortest(_) => format!("\nThe shortest solution has {total}:\n"),
        Verdict::Unproven(_) => format!("\nThis solution has {total}. A shorter one may exist:\n"),
        Verdict::Unsolvable => "\nNo moves solve this level.\n".into(),
        Verdict::Unknown => "\nTime or memory ended before a solution was found.\n".into(),
    };
    let width = moves.len().to_string().len();
    let mut puzzle = level.puzzle.clone();
    for (number, &step) in (1..).zip(moves) {
        let colour = level.colour_name(puzzle.tube(step.from).last().unwrap_or_default());
        let balls = puzzle.play_by(rule, step)?;
        let action = match rule {
            Rule::Ball => format!("Move {colour}"),
            Rule::Pour => format!("Pour {balls} of {colour}"),
        };
        let tubes = format!("from tube {} to tube {}", step.from + 1, step.to + 1);
        writeln!(text, "{number:>width$}. {action} {tubes}")?;
    }
    Ok(text)
}
