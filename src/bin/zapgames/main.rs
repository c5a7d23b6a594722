//! The `zapgames` program: a module for each subcommand.

mod ballsort_deal;
mod input;
mod solving;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Five small games to play and solve, and an autograder for two of them.
#[derive(Parser)]
#[command(name = "zapgames", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Ball Sort Puzzle: sort the balls into tubes by colour
    #[command(subcommand)]
    Ballsort(Ballsort),
}

#[derive(Subcommand)]
enum Ballsort {
    Deal(ballsort_deal::Args),
}

fn run(command: Option<Command>) -> Result<ExitCode> {
    match command {
        None => Ok(Cli::command().print_help().map(|()| ExitCode::SUCCESS)?),
        Some(Command::Ballsort(Ballsort::Deal(args))) => args.run(),
    }
}

/// Prints an error on stderr, which may itself be closed.
fn complain(error: impl Display) {
    let _ = writeln!(io::stderr(), "zapgames: {error:#}");
}

fn main() -> ExitCode {
    run(Cli::parse().command).unwrap_or_else(|error| {
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            usage.exit();
        }
        if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        complain(error);
        ExitCode::FAILURE
    })
}

/// Options that parse but make no sense together. The program exits with status 2.
fn bad_usage(reason: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{reason}\n")).into()
}
