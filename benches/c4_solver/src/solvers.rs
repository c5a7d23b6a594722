//! The solvers under test, behind one interface. None uses a book. Our table has the 64 MiB that
//! connect-four-ai fixes for its own; bitbully's is fixed at 96 MiB.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use zapgames::connect_four::Game;
use zapgames::connect_four::solver::{Options, Solver};

pub trait Contestant {
    /// Empties the table, and then solves the batch: the seconds for the solving, and the scores.
    fn solve(&mut self, batch: &[&str]) -> Result<(f64, Vec<i32>)>;
}

fn timed<P>(positions: &[P], solve: impl FnMut(&P) -> Result<i32>) -> Result<(f64, Vec<i32>)> {
    let start = Instant::now();
    let scores = positions.iter().map(solve).collect::<Result<_>>()?;
    Ok((start.elapsed().as_secs_f64(), scores))
}

pub fn ours(threads: usize) -> Result<Solver> {
    Ok(Solver::new(Options::default().memory(64 << 20).threads(threads).book(false))?)
}

impl Contestant for Solver {
    fn solve(&mut self, batch: &[&str]) -> Result<(f64, Vec<i32>)> {
        let games = batch.iter().map(|moves| Game::from_moves(6, 7, moves));
        let games = games.collect::<Result<Vec<_>, _>>()?;
        self.clear();
        timed(&games, |game| Ok(self.score_to_end(game)?))
    }
}

impl Contestant for connect_four_ai::Solver {
    fn solve(&mut self, batch: &[&str]) -> Result<(f64, Vec<i32>)> {
        let positions = batch.iter().map(|moves| connect_four_ai::Position::from_moves(moves));
        let positions = positions.collect::<Result<Vec<_>, _>>()?;
        self.reset();
        timed(&positions, |position| Ok(self.solve(position).into()))
    }
}

/// A Python process, which times itself. It ends when its input closes.
pub struct Bitbully(Child);

impl Bitbully {
    pub fn start(python: &str) -> Result<Self> {
        let mut command = Command::new(python);
        command.args(["-c", include_str!("../run_bitbully.py")]);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Ok(Self(child.with_context(|| format!("could not run {python}"))?))
    }
}

impl Contestant for Bitbully {
    fn solve(&mut self, batch: &[&str]) -> Result<(f64, Vec<i32>)> {
        let pipes = self.0.stdin.as_mut().zip(self.0.stdout.as_mut());
        let (input, output) = pipes.expect("both are piped");
        writeln!(input, "{}", batch.join(" "))?;
        let line = BufReader::new(output).lines().next().context("bitbully did not answer")??;
        let (seconds, scores) = line.split_once(' ').context("bitbully gave no scores")?;
        Ok((seconds.parse()?, scores.split(' ').map(str::parse).collect::<Result<_, _>>()?))
    }
}
