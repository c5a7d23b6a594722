//! `zapgames ballsort play`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use zapgames::ball_sort::Puzzle;
use zapgames::program::{BallSortView, ball_sort_dialogue, full_screen, short_seed};

use crate::ballsort_deal::Deal;
use crate::playing::Playing;

/// Play, on the full screen or line by line
#[derive(clap::Parser)]
pub struct Args {
    #[command(flatten)]
    deal: Deal,
    /// Play this level, such as ABAB,BABA,-,-
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["rows", "columns", "seed"])]
    level: Option<String>,
    /// Say so as soon as a position cannot be solved
    #[arg(long)]
    warn: bool,
    #[command(flatten)]
    playing: Playing,
}

impl Args {
    pub fn view(&self) -> Result<BallSortView> {
        let Deal { rows, columns, seed } = self.deal;
        let (seed, budget) = (seed.unwrap_or_else(short_seed), self.playing.budget());
        let mut view = match &self.level {
            Some(level) => {
                BallSortView::new(level.parse::<Puzzle>().context("--level")?, seed, budget)
            }
            None => BallSortView::dealt(rows, columns, seed, budget).map_err(crate::bad_usage)?,
        };
        view.warns_of_dead_ends = self.warn;
        Ok(view)
    }

    pub fn run(self) -> Result<ExitCode> {
        let mut view = self.view()?;
        match full_screen(self.playing.plain) {
            None => ball_sort_dialogue(view.puzzle(), self.level.is_some())?,
            Some(mut terminal) => {
                terminal.play(&mut view);
                drop(terminal);
                if !view.puzzle().is_solved() {
                    writeln!(
                        io::stdout(),
                        "To go on: zapgames ballsort play --level={}",
                        view.puzzle()
                    )?;
                }
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
