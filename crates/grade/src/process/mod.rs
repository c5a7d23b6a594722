//! A scratch folder and the programs run in it: confined, under limits, and gone after Ctrl-C.

mod interrupt;
mod sandbox;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use tempfile::TempDir;

pub use interrupt::Interrupt;
pub use sandbox::Sandbox;

/// The compiler gets a minute of processor time, 2 GiB of memory and files of 128 MiB.
const COMPILER_LIMITS: &str = "ulimit -t 60; ulimit -v 2097152; ulimit -f 262144";
/// For a program that waits for ever. The autograder has tighter limits of its own.
const TIMEOUT: Duration = Duration::from_secs(900);
const TIME_TO_STOP: Duration = Duration::from_secs(2);
const INTERRUPT_CHECKS: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
const MAX_OUTPUT: usize = 16 << 20;

pub struct Scratch {
    folder: TempDir,
    pub sandbox: Sandbox,
    pub interrupt: Interrupt,
}

pub fn temporary_folder() -> Result<TempDir> {
    tempfile::Builder::new().prefix("zapgames-").tempdir().context("cannot make a scratch folder")
}

/// Writes a file in a scratch folder, with the folders above it.
pub fn write_file(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
    parent.and_then(|()| fs::write(path, content)).context("cannot write in the scratch folder")
}

impl Scratch {
    pub fn new(sandbox: Sandbox, interrupt: &Interrupt) -> Result<Self> {
        Ok(Self { folder: temporary_folder()?, sandbox, interrupt: interrupt.clone() })
    }

    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path().join(name)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Fails if the disk is full, where a student's code could fail through no fault of its own.
    pub fn check_space(&self) -> Result<()> {
        write_file(&self.file("space"), [0; 64 << 10])
    }

    /// A program that sees nothing of the user's environment but where programs and libraries are.
    pub fn program(&self, path: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(path);
        command.current_dir(self.path()).env_clear();
        command.env("HOME", self.path()).env("TMPDIR", self.path()).env("TERM", "xterm");
        for name in ["PATH", "LD_LIBRARY_PATH"] {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
        command
    }

    /// Tools keep the environment, which may say where headers are.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(self.path()).env("TMPDIR", self.path()).env("LC_ALL", "C");
        command.env("CCACHE_DISABLE", "1");
        command
    }

    pub fn gcc(&self) -> Command {
        let mut shell = self.tool("/bin/sh");
        shell.args(["-c", &format!("{{ {COMPILER_LIMITS}; }} 2>/dev/null; exec gcc \"$@\""), "sh"]);
        shell
    }

    pub fn spawn(&self, command: &mut Command) -> Result<Child> {
        self.interrupt.check()?;
        self.sandbox.spawn(command.process_group(0), self.path())
    }

    /// Runs a program to its end. Its output comes through pipes, which a full disk does not cut.
    pub fn run(&self, command: &mut Command) -> Result<Output> {
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.spawn(command)?;
        let output = self.read_output(&mut child);
        if output.is_err() {
            stop(&mut child);
        }
        let status = child.wait()?;
        let [stdout, stderr] = output?;
        Ok(Output { status, stdout, stderr })
    }

    /// The output of a program whose failure is no fault of a student's.
    pub fn output(&self, command: &mut Command) -> Result<String> {
        let output = self.run(command)?;
        ensure!(output.status.success(), "a tool failed ({})\n{}", output.status, stderr(&output));
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn read_output(&self, child: &mut Child) -> Result<[Vec<u8>; 2]> {
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let mut open: Vec<_> = pipes.into_iter().flatten().map(File::from).enumerate().collect();
        let mut texts = [Vec::new(), Vec::new()];
        let start = Instant::now();
        while !open.is_empty() {
            self.interrupt.check()?;
            ensure!(start.elapsed() < TIMEOUT, "a program took too long, and was stopped");
            let mut polled: Vec<_> =
                open.iter().map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)).collect();
            // A signal makes this fail, with nothing ready.
            poll(&mut polled, Some(&INTERRUPT_CHECKS)).ok();
            let Some(ready) = polled.iter().position(|pipe| !pipe.revents().is_empty()) else {
                continue;
            };
            let (stream, pipe) = &mut open[ready];
            let mut buffer = [0; 16 << 10];
            let length = pipe.read(&mut buffer)?;
            if texts[*stream].len() < MAX_OUTPUT {
                texts[*stream].extend(&buffer[..length]);
            }
            if length == 0 {
                open.remove(ready);
            }
        }
        Ok(texts)
    }
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).trim_end().into()
}

/// Ends a process group. It is asked first, so that the autograder can end its running case.
pub fn stop(child: &mut Child) {
    let group = Pid::from_child(child);
    kill_process_group(group, Signal::TERM).ok();
    let start = Instant::now();
    while matches!(child.try_wait(), Ok(None)) {
        if start.elapsed() > TIME_TO_STOP {
            kill_process_group(group, Signal::KILL).ok();
        }
        thread::sleep(Duration::from_millis(2));
    }
}
