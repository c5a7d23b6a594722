//! `zapgames c4 play`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use zapgames::connect_four::{Game, Player};
use zapgames::program::{
    Computer, ConnectFourView, OPPONENTS, connect_four_dialogue, fresh_seed, full_screen,
};

use crate::playing::Playing;

/// Play, on the full screen or line by line
#[derive(clap::Parser)]
pub struct Args {
    /// The board's height, from 4
    #[arg(long, value_name = "R", default_value_t = 6)]
    rows: usize,
    /// The board's width, from 4
    #[arg(long, value_name = "C", default_value_t = 7)]
    columns: usize,
    /// Who takes the other side
    #[arg(long, default_value = "human", value_parser = PossibleValuesParser::new(OPPONENTS.map(|opponent| opponent.0)))]
    opponent: String,
    /// Let the computer move first
    #[arg(long)]
    second: bool,
    /// Start after these moves, such as 4453
    #[arg(long, default_value = "-")]
    moves: String,
    /// The same seed makes the computer choose alike [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    playing: Playing,
}

impl Args {
    fn setup(&self) -> Result<(Game, Computer)> {
        Game::new(self.rows, self.columns).map_err(crate::bad_usage)?;
        let computer = Computer {
            strength: OPPONENTS
                .iter()
                .find(|opponent| opponent.0 == self.opponent)
                .and_then(|opponent| opponent.1),
            side: if self.second { Player::First } else { Player::Second },
            seed: self.seed.unwrap_or_else(fresh_seed),
            budget: self.playing.budget(),
        };
        Ok((Game::from_moves(self.rows, self.columns, &self.moves).context("--moves")?, computer))
    }

    pub fn view(&self) -> Result<ConnectFourView> {
        let (game, computer) = self.setup()?;
        Ok(ConnectFourView::new(game, computer)?)
    }

    pub fn run(self) -> Result<ExitCode> {
        let (game, computer) = self.setup()?;
        let Some(mut terminal) = full_screen(self.playing.plain) else {
            connect_four_dialogue(game, computer)?;
            return Ok(ExitCode::SUCCESS);
        };
        let mut view = ConnectFourView::new(game, computer)?;
        terminal.play(&mut view);
        drop(terminal);
        if view.game().outcome().is_none() && !view.game().moves().is_empty() {
            let options = format!(
                "--rows {} --columns {} {}",
                self.rows,
                self.columns,
                view.opponent_options()
            );
            writeln!(io::stdout(), "To go on: zapgames c4 play {options} --moves {}", view.game())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
