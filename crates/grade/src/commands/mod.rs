//! The program's commands that grade, a file each. Only here is `ps4` joined to the grader.

mod assignment;
mod grade;
mod mark;
mod watch;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, thread};

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use zapgames_assignment::{Assignment, starter};

use crate::Recorder;
use crate::ps4;

/// The exit status when the grader itself could not do its work.
pub(crate) const GRADER_FAILED: u8 = 3;

#[derive(clap::Subcommand)]
pub enum Command {
    Grade(grade::Args),
    Mark(mark::Args),
    New(starter::Args),
    Try(ps4::command::Args),
    #[command(subcommand)]
    Assignment(assignment::Command),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        start_threads();
        match self {
            Self::Grade(args) => args.run(),
            Self::Mark(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Try(args) => args.run(),
            Self::Assignment(command) => command.run(),
        }
    }
}

/// Each mostly waits for some program to start or end, so one more than there are cores keeps all busy.
fn start_threads() {
    if env::var_os("RAYON_NUM_THREADS").is_none() {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        ThreadPoolBuilder::new().num_threads(cores + 1).build_global().ok();
    }
}

/// What plays the games of an assignment that has them.
fn recorder(assignment: &Assignment) -> Option<Recorder> {
    (assignment.games.as_deref() == Some(ps4::GAMES)).then_some(ps4::recording::prepare)
}

/// Prints an error on stderr, which may itself be closed.
pub(crate) fn complain(error: impl Display) {
    let _ = writeln!(io::stderr(), "zapgames: {error:#}");
}

/// Options that parse but make no sense together. The program exits with status 2.
fn bad_usage(reason: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{reason}\n")).into()
}

/// How this crate's own program ends.
pub fn exit_code(outcome: Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            usage.exit();
        }
        complain(error);
        ExitCode::FAILURE
    })
}
