//! The solvers under test, behind one interface. Our table has the 64 MiB that connect-four-ai fixes
//! for its own; bitbully's is fixed at 96 MiB.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use zapgames::connect_four::Game;
use zapgames::connect_four::solver::{Options, Solver};

/// The time for the solving alone, and the scores.
type Answer = (Duration, Vec<i32>);

pub trait Contestant {
    /// Starts with an empty table.
    fn solve(&mut self, game: &Game) -> Result<Answer>;
}

fn timed(solve: impl FnOnce() -> Result<Vec<i32>>) -> Result<Answer> {
    let start = Instant::now();
    let scores = solve()?;
    Ok((start.elapsed(), scores))
}

pub fn ours(threads: usize) -> Result<Solver> {
    Ok(Solver::new(Options::default().memory(64 << 20).threads(threads).book(false))?)
}

impl Contestant for Solver {
    fn solve(&mut self, game: &Game) -> Result<Answer> {
        self.clear();
        timed(|| Ok(vec![self.score_to_end(game)?]))
    }
}

/// Gives the score of each free column.
pub struct AllColumns(pub Solver);

impl Contestant for AllColumns {
    fn solve(&mut self, game: &Game) -> Result<Answer> {
        self.0.clear();
        timed(|| Ok(self.0.column_scores_to_end(game)?.into_iter().flatten().collect()))
    }
}

impl Contestant for connect_four_ai::Solver {
    fn solve(&mut self, game: &Game) -> Result<Answer> {
        let position = connect_four_ai::Position::from_moves(&game.to_string())?;
        self.reset();
        timed(|| Ok(vec![self.solve(&position).into()]))
    }
}

/// A Python process, which times itself. It ends when its input closes.
pub struct Bitbully(Child);

impl Bitbully {
    /// `task` is `search` or `opening`.
    pub fn start(python: &str, task: &str) -> Result<Self> {
        let mut command = Command::new(python);
        command.args(["-c", include_str!("../run_bitbully.py"), task]);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Ok(Self(child.with_context(|| format!("could not run {python}"))?))
    }
}

impl Contestant for Bitbully {
    fn solve(&mut self, game: &Game) -> Result<Answer> {
        let pipes = self.0.stdin.as_mut().zip(self.0.stdout.as_mut());
        let (input, output) = pipes.expect("both are piped");
        writeln!(input, "{game}")?;
        let line = BufReader::new(output).lines().next().context("bitbully did not answer")??;
        let (seconds, scores) = line.split_once(' ').context("bitbully gave no scores")?;
        let scores = scores.split(' ').map(str::parse).collect::<Result<_, _>>()?;
        Ok((Duration::from_secs_f64(seconds.parse()?), scores))
    }
}
