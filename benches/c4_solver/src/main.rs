//! The Connect Four solver beside bitbully and connect-four-ai, on Pascal Pons's test sets.

mod games;
mod solvers;

use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::solvers::{Bitbully, Contestant, ours};

const USAGE: &str = "usage: c4-solver-bench PYTHON SETS [peers] [threads] [scores] [games]
  PYTHON has bitbully installed, and the folder SETS holds Test_L3_R1 and the five others";

/// Whether the table is kept from one position to the next.
#[derive(Clone, Copy)]
enum Table {
    Kept,
    Cleared,
}

/// Each set's name, how many of its positions are timed and how many are checked, and its protocol.
const SETS: [(&str, usize, usize, Table); 6] = [
    ("L3_R1", 1000, 1000, Table::Kept),
    ("L2_R1", 1000, 1000, Table::Kept),
    ("L1_R1", 1000, 1000, Table::Kept),
    ("L2_R2", 1000, 1000, Table::Kept),
    ("L1_R2", 100, 1000, Table::Cleared),
    ("L1_R3", 20, 100, Table::Cleared),
];

/// Hard enough to touch every page of a table.
const WARM_UP: &str = "44443332";

fn read_set(folder: &Path, name: &str, count: usize) -> Result<Vec<(String, i32)>> {
    let path = folder.join(format!("Test_{name}"));
    let text = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
    ensure!(text.lines().count() >= count, "{} has under {count} lines", path.display());
    let parse = |line: &str| {
        let (moves, score) = line.split_once(' ').context("expected MOVES SCORE")?;
        Ok((moves.to_owned(), score.trim().parse()?))
    };
    text.lines().take(count).map(parse).collect()
}

/// The mean seconds a position, once every score has been checked.
fn pass(solver: &mut dyn Contestant, set: &[(String, i32)], table: Table) -> Result<f64> {
    let mut total = 0.0;
    for batch in set.chunks(if let Table::Kept = table { set.len() } else { 1 }) {
        let (moves, expected): (Vec<_>, Vec<i32>) =
            batch.iter().map(|(moves, score)| (moves.as_str(), score)).unzip();
        let (seconds, scores) = solver.solve(&moves)?;
        ensure!(scores == expected, "a wrong score in the batch that starts with {}", moves[0]);
        total += seconds;
    }
    Ok(total / set.len() as f64)
}

/// The best of five passes, or of as many as start within a second.
fn measure(solver: &mut dyn Contestant, set: &[(String, i32)], table: Table) -> Result<Duration> {
    solver.solve(&[WARM_UP])?;
    let mut means = Vec::new();
    while means.len() < 5 && means.iter().sum::<f64>() * (set.len() as f64) < 1.0 {
        means.push(pass(solver, set, table)?);
    }
    Ok(Duration::from_secs_f64(means.into_iter().fold(f64::INFINITY, f64::min)))
}

fn peers(python: &str, folder: &Path) -> Result<()> {
    println!("\nMean time a position: one thread, no book, 64 MiB tables (bitbully: 96 MiB)");
    println!("set    positions    zapgames    bitbully  connect-four-ai  faster peer / ours");
    let mut ours = ours(1)?;
    let mut bitbully = Bitbully::start(python)?;
    let mut connect_four_ai = connect_four_ai::Solver::empty();
    for (name, count, _, table) in SETS {
        let set = read_set(folder, name, count)?;
        let time = measure(&mut ours, &set, table)?;
        let first = measure(&mut bitbully, &set, table)?;
        let second = measure(&mut connect_four_ai, &set, table)?;
        let ratio = first.min(second).div_duration_f64(time);
        println!("{name} {count:10} {time:>11.2?} {first:>11.2?} {second:>16.2?} {ratio:18.1}x");
    }
    Ok(())
}

/// The two take turns at each position, so that a host's changing load falls on both alike.
fn threads(folder: &Path) -> Result<()> {
    let [.., (name, count, _, table)] = SETS;
    let set = read_set(folder, name, count)?;
    const PASSES: usize = 10;
    let mut solvers = [(ours(1)?, 0.0), (ours(2)?, 0.0)];
    for position in set.chunks(1).cycle().take(PASSES * count) {
        for (solver, seconds) in &mut solvers {
            *seconds += pass(solver, position, table)? / (PASSES * count) as f64;
        }
    }
    let [one, two] = solvers.map(|(_, seconds)| Duration::from_secs_f64(seconds));
    let ratio = one.div_duration_f64(two);
    println!("\n{name}, first {count}: {one:.1?} on one thread, {two:.1?} on two: {ratio:.2}x");
    Ok(())
}

fn scores(folder: &Path) -> Result<()> {
    println!("\nScores");
    for (name, _, count, _) in SETS {
        pass(&mut ours(2)?, &read_set(folder, name, count)?, Table::Kept)?;
        println!("{name}: all of the first {count} match");
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [python, folder, parts @ ..] = &arguments[..] else { bail!(USAGE) };
    let all = ["peers", "threads", "scores", "games"].map(String::from);
    for part in if parts.is_empty() { &all } else { parts } {
        match part.as_str() {
            "games" => games::run()?,
            _ if folder.is_empty() => println!("{part}: skipped, as no folder of sets was given"),
            "peers" => peers(python, folder.as_ref())?,
            "threads" => threads(folder.as_ref())?,
            "scores" => scores(folder.as_ref())?,
            _ => bail!(USAGE),
        }
    }
    Ok(())
}
