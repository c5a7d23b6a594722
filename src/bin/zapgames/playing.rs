//! The options that the two course games share.

use std::time::Duration;

use zapgames::program::Budget;

use crate::solving::{parse_mebibytes, parse_seconds};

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
