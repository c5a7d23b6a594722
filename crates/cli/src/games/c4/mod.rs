//! `zapgames c4`.

mod explain;
mod play;
mod solve;

use std::process::ExitCode;

use anyhow::Result;

use crate::menu::{Entry, options};

/// Connect Four, on a board of any size
#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Solve(solve::Args),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Play(args) => args.run(),
            Self::Solve(args) => args.run(),
        }
    }
}

pub const MENU: &[Entry] = &[Entry {
    name: "Connect Four",
    about: "Four in a line, against the computer or a friend",
    open: || Ok(Box::new(options::<play::Args>(&["--opponent=medium"]).view()?)),
}];
