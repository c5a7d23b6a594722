//! `zapgames ballsort solve`.

use std::cell::Cell;
use std::fmt::Write;
use std::io::{self, BufRead};
use std::iter;
use std::num::NonZero;
use std::process::ExitCode;

use anyhow::{Result, bail};
use zapgames_games::ball_sort::hidden::{Advice, Attempt, HiddenPuzzle};
use zapgames_games::ball_sort::solver::Solver;
use zapgames_games::ball_sort::{self, LevelFormat, Move, Rule};

use super::screenshot;
use crate::solving::{Batch, Question, Stop, counted, parse_mebibytes};

type Level = ball_sort::Level<HiddenPuzzle>;

/// Find the fewest moves, a line a level: LEVEL COUNT 1>5 2>6 ...
///
/// A LEVEL lists its tubes from the bottom up, such as ABAB,BABA,-,-. Balls may also be words,
/// numbers or emoji, and a level may be JSON, a line for each tube, or a field as the game prints it.
///
/// Moves count tubes from 1. A level with no solution is "unsolvable". When time or memory ends
/// before a proof, the best solution found has <= before its count; if there is none, the level is
/// "unknown".
///
/// Write ? for a hidden ball. The answer is then "uncover" with the moves to the next one, or
/// "stuck" if none can be reached.
///
/// FILE may also be a screenshot of a game, as PNG or JPEG. Water in it needs no --pour.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Water Sort: a move pours the top run of one colour, or as much of it as fits
    #[arg(long)]
    pour: bool,
    /// The height of a tube [default: the count of the rarest colour, or with a ? the longest tube]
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
        let is_water = Cell::new(self.pour);
        let read_all = |mut input: Box<dyn BufRead>| -> Box<dyn Iterator<Item = _>> {
            let Some(picture) = screenshot::Format::of(&mut input) else {
                return Box::new(format.read_all_hidden(input));
            };
            match picture.read(input, format.rows) {
                Ok(reading) => {
                    is_water.set(self.pour || reading.rule == Rule::Pour);
                    let mut format = LevelFormat::default();
                    format.rows = Some(reading.rows);
                    Box::new(format.read_all_hidden(io::Cursor::new(reading.to_string())))
                }
                Err(error) => Box::new(iter::once(Err(io::Error::other(error).into()))),
            }
        };
        self.batch.answer(read_all, |level, stop| self.answer(level, is_water.get(), stop))
    }

    fn answer(&self, level: &Level, is_water: bool, stop: Stop) -> Result<String> {
        if let Some(tube) = level.puzzle.uncovered() {
            bail!(
                "found a hidden ball on top of tube {}, expected its colour; \
                 if each tube is written from the top down, add --top-first",
                tube + 1
            );
        }
        let rule = if is_water { Rule::Pour } else { Rule::Ball };
        let attempt = Attempt::new(level.puzzle.clone(), rule);
        let solver = Solver::new().memory(self.memory.unwrap_or(Solver::DEFAULT_MEMORY));
        let advice = attempt.advise_by(solver, stop);
        let (word, sentence, moves) = describe(advice, &attempt);
        let rest = if self.steps {
            format!("\n{sentence}\n{}", steps(level, attempt, &moves)?)
        } else {
            moves.iter().map(|step| format!(" {step}")).collect()
        };
        Ok(format!("{} {word}{rest}", level.puzzle))
    }
}

/// The answer's word, its sentence for a person, and its moves.
fn describe(advice: Advice, attempt: &Attempt) -> (String, String, Vec<Move>) {
    let noun = if attempt.rule() == Rule::Pour { "pour" } else { "move" };
    let no_moves = |word: &str, sentence: &str| (word.into(), sentence.into(), Vec::new());
    match advice {
        Advice::Solve { moves, .. } if moves.is_empty() => {
            no_moves("0", "This level is already solved.")
        }
        Advice::Solve { moves, is_shortest: true, .. } => {
            let sentence = format!("The shortest solution has {}:", counted(moves.len(), noun));
            (moves.len().to_string(), sentence, moves)
        }
        Advice::Solve { moves, .. } => {
            let total = counted(moves.len(), noun);
            let sentence = format!("This solution has {total}. A shorter one may exist:");
            (format!("<={}", moves.len()), sentence, moves)
        }
        Advice::Uncover { moves, .. } => {
            let sentence = format!("Uncover a ball with {}:", counted(moves.len(), noun));
            ("uncover".into(), sentence, moves)
        }
        Advice::Unsolvable if attempt.start().known().is_none() => no_moves(
            "stuck",
            "No moves uncover a ball. Restart, and ask again with every ball that you have seen.",
        ),
        Advice::Unsolvable => no_moves("unsolvable", "No moves solve this level."),
        Advice::Unknown => no_moves("unknown", "Time or memory ended before a solution was found."),
    }
}

/// A line for each move. The answer's own line end then parts them from the next answer.
fn steps(level: &Level, mut attempt: Attempt, moves: &[Move]) -> Result<String> {
    let mut text = String::new();
    let width = moves.len().to_string().len();
    for (number, &step) in (1..).zip(moves) {
        let colour = level.colour_name(attempt.now().tube(step.from).last().unwrap_or_default());
        let balls = attempt.play(step)?;
        let action = match attempt.rule() {
            Rule::Ball => format!("Move {colour}"),
            Rule::Pour => format!("Pour {balls} of {colour}"),
        };
        let tubes = format!("from tube {} to tube {}", step.from + 1, step.to + 1);
        writeln!(text, "{number:>width$}. {action} {tubes}")?;
    }
    if let Some(tube) = attempt.uncovered() {
        writeln!(text, "Then name the new top ball of tube {}, and ask again:", tube + 1)?;
        writeln!(text, "{}", attempt.now())?;
    }
    Ok(text)
}
