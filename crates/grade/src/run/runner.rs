//! Giving commands to a test program. c/server.c is the other side.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::build::toolchain::test_command;
use crate::process::{Scratch, Server};

pub struct Runner<'a> {
    server: Server<'a>,
    /// Where the cases run.
    _folder: TempDir,
}

impl<'a> Runner<'a> {
    /// Each case starts with a copy of the files in `data`.
    pub fn start(scratch: &'a Scratch, program: &Path, data: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(scratch.path())?;
        let mut command = test_command(scratch, program, false);
        command.current_dir(&folder).env("DATA", data);
        Ok(Self { server: Server::start(scratch, &mut command)?, _folder: folder })
    }

    /// Gives a line for each case, and whether all have passed.
    pub fn run<Line: DeserializeOwned>(&mut self, words: &[String]) -> Result<(Vec<Line>, bool)> {
        let request = words.join("\0") + "\0\0";
        let mut answer = self.server.ask(request.as_bytes())?;
        let has_passed = match answer.pop() {
            Some(b'0') => true,
            Some(b'1') => false,
            _ => bail!("the autograder refused its command"),
        };
        let lines = String::from_utf8_lossy(&answer);
        let lines = serde_json::Deserializer::from_str(&lines).into_iter();
        let lines = lines.collect::<Result<_, _>>();
        Ok((lines.context("cannot read the autograder's results")?, has_passed))
    }
}
