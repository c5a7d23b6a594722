//! `zapgames c4 play`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use zapgames_games::connect_four::{Game, Player, PositionFormat};
use zapgames_play::connect_four::{Computer, OPPONENTS};
use zapgames_terminal::launch::{connect_four_dialogue, full_screen};
use zapgames_terminal::sys::fresh_seed;
use zapgames_terminal::tui::{ConnectFourView, View};

use crate::playing::{Playing, Session};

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
    /// Let the computer move first; it needs an --opponent
    #[arg(long)]
    second: bool,
    /// Start after these moves, such as 4453, or from a link or a picture of the board
    #[arg(long, default_value = "-")]
    moves: String,
    /// The moves count columns from 0
    #[arg(long)]
    from_zero: bool,
    /// The same seed makes the computer choose alike [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    playing: Playing,
}

impl Args {
    fn setup(&self) -> Result<(Game, Computer)> {
        let mut format = PositionFormat::new(self.rows, self.columns).map_err(crate::bad_usage)?;
        format.from_zero = self.from_zero;
        let moves = if self.moves.trim().is_empty() { "-" } else { &self.moves };
        let record =
            format.read(moves.as_bytes()).map_err(crate::input::with_flags).context("--moves")?;
        let side = if self.second { Player::First } else { Player::Second };
        let computer = Computer::named(&self.opponent, side, self.seed.unwrap_or_else(fresh_seed))
            .context("--opponent")?;
        if self.second && computer.strength.is_none() {
            return Err(crate::bad_usage("--second needs a computer: add --opponent medium"));
        }
        Ok((record.game, computer))
    }

    pub fn view(&self) -> Result<ConnectFourView> {
        let (game, computer) = self.setup()?;
        Ok(ConnectFourView::new(&game, computer, self.playing.budget())?)
    }

    pub fn run(self) -> Result<ExitCode> {
        let (game, computer) = self.setup()?;
        let budget = self.playing.budget();
        let Some(terminal) = full_screen(self.playing.plain) else {
            connect_four_dialogue(game, computer, budget)?;
            return Ok(ExitCode::SUCCESS);
        };
        ConnectFourView::new(&game, computer, budget)?.run(terminal)
    }
}

impl Session for ConnectFourView {
    fn view(&mut self) -> &mut dyn View {
        self
    }

    fn closing_lines(&self) -> Vec<String> {
        let game = self.controller.game();
        let computer = self.controller.computer();
        if game.outcome().is_some() || game.moves().is_empty() {
            return Vec::new();
        }
        let size = format!("--rows {} --columns {}", game.rows(), game.columns());
        let side = if computer.plays(Player::First) { " --second" } else { "" };
        let opponent = format!("--opponent {}{side}", computer.name());
        vec![format!("To go on: zapgames c4 play {size} {opponent} --moves {game}")]
    }
}
