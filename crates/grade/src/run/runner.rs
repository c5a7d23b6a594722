//! Giving commands to a test program. c/server.c is the other side.

use std::fs;
use std::io::{self, PipeWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::build::toolchain::test_command;
use crate::process::{Piped, Printed, Scratch};

pub struct Runner<'a> {
    program: Piped<'a>,
    requests: PipeWriter,
    /// Where the cases run.
    folder: TempDir,
}

impl<'a> Runner<'a> {
    /// Each case starts with a copy of the files in `data`.
    pub fn start(scratch: &'a Scratch, program: &Path, data: &Path) -> Result<Self> {
        let folder = tempfile::tempdir_in(scratch.path())?;
        let mut command = test_command(scratch, program, false);
        command.current_dir(&folder).env("DATA", data);
        // Otherwise each case's process would look up the libraries' functions anew.
        command.env("LD_BIND_NOW", "1");
        let (stdin, requests) = io::pipe()?;
        command.stdin = Some(stdin.into());
        Ok(Self { program: Piped::start(scratch, &mut command)?, requests, folder })
    }

    /// Gives a line for each case, and whether all have passed.
    pub fn run<Line: DeserializeOwned>(&mut self, words: &[String]) -> Result<(Vec<Line>, bool)> {
        self.remove_subfolders()?;
        let request = words.join("\0") + "\0\0";
        // A program that has ended cannot take it, and its stderr says why.
        self.requests.write_all(request.as_bytes()).ok();
        let Printed { stdout, stderr, status } = self.program.read(|text| text.ends_with(b"\0"))?;
        let (lines, has_passed) = match &stdout[..] {
            [lines @ .., b'0', 0] => (lines, true),
            [lines @ .., b'1', 0] => (lines, false),
            _ => {
                let status = status.map(|status| format!(" ({status})")).unwrap_or_default();
                let errors = String::from_utf8_lossy(&stderr);
                bail!("the autograder stopped{status}\n{}", errors.trim_end())
            }
        };
        let lines = String::from_utf8_lossy(lines);
        let lines = serde_json::Deserializer::from_str(&lines).into_iter();
        let lines = lines.collect::<Result<_, _>>();
        Ok((lines.context("cannot read the autograder's results")?, has_passed))
    }

    /// The cases themselves put only the files back.
    fn remove_subfolders(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.folder)?.flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
        Ok(())
    }
}
