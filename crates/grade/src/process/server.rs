//! A program that answers one request after another, and so starts only once.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use anyhow::{Result, bail};

use super::{Scratch, stop};

/// The last byte of an answer.
const END: u8 = 0;

pub struct Server<'a> {
    scratch: &'a Scratch,
    child: Child,
}

impl<'a> Server<'a> {
    pub fn start(scratch: &'a Scratch, command: &mut Command) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Self { scratch, child: scratch.spawn(command)? })
    }

    /// Fails if the program ends instead of answering.
    pub fn ask(&mut self, request: &[u8]) -> Result<Vec<u8>> {
        // A program that has ended cannot take it, and its stderr says why.
        self.child.stdin.as_ref().map(|mut stdin| stdin.write_all(request));
        let output = self.scratch.read_output(&mut self.child, |text| text.ends_with(&[END]));
        let [mut answer, errors] = output.inspect_err(|_| stop(&mut self.child))?;
        if answer.pop() != Some(END) {
            let errors = String::from_utf8_lossy(&errors);
            bail!("the autograder stopped ({})\n{}", self.child.wait()?, errors.trim_end());
        }
        Ok(answer)
    }
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
