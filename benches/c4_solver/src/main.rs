//! The Connect Four solver on positions that are new at each run, beside its peers where they can
//! solve them.

mod games;
mod positions;
#[path = "../../seed.rs"]
mod seed;
mod solvers;

use std::env;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use zapgames::connect_four::Game;
use zapgames::connect_four::solver::Solver;

use crate::positions::Set;
use crate::seed::{Random, fresh_random};
use crate::solvers::{AllColumns, Bitbully, Contestant, ours};

const USAGE: &str = "usage: c4-solver-bench PYTHON [peers] [opening] [wide] [threads] [games]
  PYTHON has bitbully installed";
const HARD: Set = Set::classic(8, 30);

/// Each solver's time for each game, from an empty table. They take turns, so that a host's changing
/// load falls on all alike, and they must agree.
fn race<const N: usize>(
    mut solvers: [&mut dyn Contestant; N],
    games: &[Game],
) -> Result<[Vec<Duration>; N]> {
    let mut times = [const { Vec::new() }; N];
    for game in games {
        let mut agreed = None;
        for (solver, times) in solvers.iter_mut().zip(&mut times) {
            let (time, scores) = solver.solve(game)?;
            ensure!(*agreed.get_or_insert(scores.clone()) == scores, "scores differ for {game}");
            times.push(time);
        }
    }
    Ok(times)
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

fn mean_and_worst(times: &[Duration]) -> String {
    format!("{:.1?}, {:.1?}", mean(times), times.iter().max().copied().unwrap_or_default())
}

fn peers(python: &str, random: &mut Random) -> Result<()> {
    println!(
        "\n| Moves played | Positions | Ours | bitbully | connect-four-ai | Faster peer / ours |"
    );
    let mut ours = ours(1)?;
    let mut bitbully = Bitbully::start(python, "search")?;
    let mut connect_four_ai = connect_four_ai::Solver::empty();
    for set in [Set::classic(20, 100), Set::classic(14, 100), HARD] {
        let games = set.draw_long_games(random)?;
        let times = race([&mut ours, &mut bitbully, &mut connect_four_ai], &games)?;
        let [time, first, second] = times.map(|times| mean(&times));
        let ratio = first.min(second).div_duration_f64(time);
        let Set { moves, count, .. } = set;
        println!("| {moves} | {count} | {time:.1?} | {first:.1?} | {second:.1?} | {ratio:.1} |");
    }
    Ok(())
}

fn opening(python: &str, random: &mut Random) -> Result<()> {
    println!("\n| Moves played | Ours, mean and worst | bitbully, mean and worst |");
    let mut ours = AllColumns(Solver::default());
    let mut bitbully = Bitbully::start(python, "opening")?;
    for lengths in [1..=3, 4..=6, 7..=9, 10..=12] {
        let sets = lengths.clone().map(|moves| Set::classic(moves, 15));
        let games: Vec<_> = sets.flat_map(|set| set.draw(random)).collect();
        let [first, second] = race([&mut ours, &mut bitbully], &games)?;
        println!("| {lengths:?} | {} | {} |", mean_and_worst(&first), mean_and_worst(&second));
    }
    Ok(())
}

fn wide(random: &mut Random) -> Result<()> {
    println!("\n| Rows × columns | Moves played | Positions | Mean and worst |");
    for (rows, columns, moves) in [(8, 8, 24), (7, 9, 24), (6, 10, 22)] {
        let count = 20;
        let games = Set { rows, columns, moves, count }.draw_long_games(random)?;
        let [times] = race([&mut ours(1)?], &games)?;
        println!("| {rows}×{columns} | {moves} | {count} | {} |", mean_and_worst(&times));
    }
    Ok(())
}

fn threads(random: &mut Random) -> Result<()> {
    let times = race([&mut ours(1)?, &mut ours(2)?], &HARD.draw_long_games(random)?)?;
    let [one, two] = times.map(|times| mean(&times));
    println!("\n{one:.1?} on one thread, {two:.1?} on two: {:.2} times", one.div_duration_f64(two));
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [python, parts @ ..] = &arguments[..] else { bail!(USAGE) };
    let all = ["peers", "opening", "wide", "threads", "games"].map(String::from);
    let random = &mut fresh_random();
    for part in if parts.is_empty() { &all } else { parts } {
        match part.as_str() {
            "peers" => peers(python, random)?,
            "opening" => opening(python, random)?,
            "wide" => wide(random)?,
            "threads" => threads(random)?,
            "games" => games::run(random)?,
            _ => bail!(USAGE),
        }
    }
    Ok(())
}
