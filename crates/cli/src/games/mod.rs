//! The list of games. Each one's module has its `Command` and its entries for the `MENU`.

mod ballsort;
mod bowling;
mod c4;
mod river;
mod turtle;

use std::process::ExitCode;

use anyhow::Result;

use crate::menu::Entry;

/// Gives each game a subcommand, named after its variant, and its place in the menu.
macro_rules! games {
    ($($variant:ident: $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Game {
            $(#[command(subcommand)] $variant($module::Command),)*
        }

        impl Game {
            pub fn run(self) -> Result<ExitCode> {
                match self {
                    $(Self::$variant(command) => command.run(),)*
                }
            }
        }

        const MENUS: &[&[Entry]] = &[$($module::MENU,)*];
    };
}

games! {
    Ballsort: ballsort,
    C4: c4,
    Bowling: bowling,
    River: river,
    Turtle: turtle,
}

/// Each game's first entry, and then their variants.
pub fn menu() -> Vec<&'static Entry> {
    let games = MENUS.iter().flat_map(|entries| entries.iter().take(1));
    let variants = MENUS.iter().flat_map(|entries| entries.iter().skip(1));
    games.chain(variants).collect()
}
