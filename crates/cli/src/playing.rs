//! What the `play` commands and the menu share.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use zapgames_terminal::background::Budget;
use zapgames_terminal::sys::Terminal;
use zapgames_terminal::tui::View;

use crate::solving::{parse_mebibytes, parse_seconds};

/// A game on the full screen.
pub trait Session {
    fn view(&mut self) -> &mut dyn View;

    /// The lines to print once the screen is closed, such as the command that resumes the game.
    fn closing_lines(&self) -> Vec<String> {
        Vec::new()
    }

    fn run(mut self, mut terminal: Terminal) -> Result<ExitCode>
    where
        Self: Sized,
    {
        terminal.play(self.view());
        drop(terminal);
        print_closing_lines(&self)?;
        Ok(ExitCode::SUCCESS)
    }
}

pub fn print_closing_lines(session: &dyn Session) -> Result<()> {
    Ok(session.closing_lines().iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
}

/// A game that leaves nothing to resume.
pub struct Unsaved<V>(pub V);

impl<V: View> Session for Unsaved<V> {
    fn view(&mut self) -> &mut dyn View {
        &mut self.0
    }
}

/// Plays a game that has no dialogue and leaves nothing to resume.
pub fn play(view: impl View) -> Result<ExitCode> {
    Unsaved(view).run(Terminal::open()?)
}

// The options of both course games. clap would show a doc comment as the command's description.
#[derive(clap::Args)]
pub struct Playing {
    /// Use the assignment's line dialogue on a terminal too
    #[arg(long)]
    pub plain: bool,
    /// The time for a hint, or a move of the computer [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The most memory for the solver, in MiB [default: as for `solve`]
    #[arg(long, value_name = "MIB", value_parser = parse_mebibytes)]
    memory: Option<usize>,
}

impl Playing {
    pub fn budget(&self) -> Budget {
        Budget { time: self.time_limit.unwrap_or(Budget::default().time), memory: self.memory }
    }
}
