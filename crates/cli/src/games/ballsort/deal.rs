//! `zapgames ballsort deal`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use zapgames_games::ball_sort::Puzzle;
use zapgames_terminal::sys::fresh_seed;

/// Print solvable levels, one a line
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    deal: Deal,
    /// How many levels; each takes the next seed
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
}

#[derive(clap::Args)]
pub struct Deal {
    /// The height of a tube
    #[arg(long, value_name = "R", default_value_t = 4)]
    pub rows: usize,
    /// The number of tubes, two of them empty: 3 to 96
    #[arg(long, value_name = "C", default_value_t = 6)]
    pub columns: usize,
    /// The same seed always gives the same level [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let Deal { rows, columns, seed } = self.deal;
        let first = seed.unwrap_or_else(fresh_seed);
        if self.count == 0 {
            // Nothing is printed, but a bad size is still refused.
            Puzzle::deal(rows, columns, first).map_err(crate::bad_usage)?;
        }
        let mut out = BufWriter::new(io::stdout().lock());
        for index in 0..self.count {
            let puzzle = Puzzle::deal(rows, columns, first.wrapping_add(index));
            writeln!(out, "{}", puzzle.map_err(crate::bad_usage)?)?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
