//! A program whose output comes through pipes, which a full disk does not cut.

use std::io::{self, PipeReader, Read};
use std::process::ExitStatus;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Signal;

use super::{Child, Command, Scratch};

const TIME_TO_STOP: Duration = Duration::from_secs(2);
const INTERRUPT_CHECKS: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
const EXIT_CHECKS: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000 };

pub struct Piped<'a> {
    scratch: &'a Scratch,
    child: Child,
    /// Those of stdout and stderr that are still open, each with its place.
    open: Vec<(usize, PipeReader)>,
}

pub struct Printed {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// None while the program runs.
    pub status: Option<ExitStatus>,
}

impl<'a> Piped<'a> {
    pub fn start(scratch: &'a Scratch, command: &mut Command) -> Result<Self> {
        let mut open = Vec::new();
        for stream in [&mut command.stdout, &mut command.stderr] {
            let (reader, writer) = io::pipe()?;
            *stream = Some(writer.into());
            open.push((open.len(), reader));
        }
        Ok(Self { scratch, child: scratch.spawn(command)?, open })
    }

    /// Reads until the program ends, or its stdout `is_complete`.
    pub fn read(&mut self, is_complete: fn(&[u8]) -> bool) -> Result<Printed> {
        self.read_until(is_complete).inspect_err(|_| self.stop())
    }

    fn read_until(&mut self, is_complete: fn(&[u8]) -> bool) -> Result<Printed> {
        let max_output = self.scratch.max_output;
        let mut texts = [Vec::new(), Vec::new()];
        let mut status = None;
        let mut clock = Instant::now();
        while status.is_none() && !is_complete(&texts[0]) {
            self.scratch.spend_time(&mut clock)?;
            ensure!(texts[0].len() < max_output, "a program printed too much, and was stopped");
            if let Some(ready) = self.wait_for_output() {
                let (stream, pipe) = &mut self.open[ready];
                let mut buffer = [0; 16 << 10];
                let length = pipe.read(&mut buffer)?;
                if texts[*stream].len() < max_output {
                    texts[*stream].extend(&buffer[..length]);
                }
                if length == 0 {
                    self.open.remove(ready);
                }
            }
            // A program may close its pipes and go on.
            if self.open.is_empty() {
                status = self.child.try_wait()?;
            }
        }
        let [stdout, stderr] = texts;
        Ok(Printed { stdout, stderr, status })
    }

    /// The place in `open` of a pipe that can be read. It gives up soon.
    fn wait_for_output(&self) -> Option<usize> {
        let mut polled: Vec<_> =
            self.open.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
        let pause = if self.open.is_empty() { EXIT_CHECKS } else { INTERRUPT_CHECKS };
        // A signal makes this fail, with nothing ready.
        poll(&mut polled, Some(&pause)).ok();
        polled.iter().position(|pipe| !pipe.revents().is_empty())
    }

    /// It is asked first, so that the autograder can end its running case.
    fn stop(&mut self) {
        self.child.signal(Signal::TERM);
        let start = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && start.elapsed() < TIME_TO_STOP {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.kill();
    }
}
