//! `zapgames grade` and `try` on Windows, where the autograder cannot run each test in its own process.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;

/// Grade students' own Ball Sort and Connect Four sources (needs WSL)
#[derive(clap::Args)]
pub struct Args {
    #[arg(hide = true, allow_hyphen_values = true)]
    _ignored: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        crate::complain(
            "on Windows, grading needs WSL. Run `wsl --install`, \
             then use the Linux version of zapgames inside it.",
        );
        Ok(ExitCode::from(crate::GRADER_FAILED))
    }
}
