//! A scratch folder and the programs run in it: under limits, and gone after Ctrl-C.

use std::ffi::OsStr;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::{Context, Result, bail};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};
use tempfile::TempDir;

/// A compiler gets a minute of processor time, 2 GiB of memory and files of 128 MiB.
const TOOL_LIMITS: &str = "ulimit -t 60; ulimit -v 2097152; ulimit -f 262144";
/// For a program that waits for ever. The autograder has tighter limits of its own.
const PATIENCE: Duration = Duration::from_secs(300);
const GRACE: Duration = Duration::from_secs(2);
const MOST_OUTPUT: u64 = 8 << 20;

/// The number of the signal that asks the program to stop, or 0.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Holds back Ctrl-C and its like until `work` has returned, and so has cleaned up.
    pub fn deferred<T>(work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let (interrupt, done) = (Self::default(), Arc::new(AtomicBool::new(false)));
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            flag::register_conditional_default(signal, Arc::clone(&done))?;
            flag::register_usize(signal, Arc::clone(&interrupt.0), signal as usize)?;
        }
        let result = work(&interrupt);
        done.store(true, Ordering::SeqCst);
        if let Some(signal) = interrupt.signal() {
            low_level::emulate_default_handler(signal)?;
        }
        result
    }

    fn signal(&self) -> Option<i32> {
        Some(self.0.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }
}

/// How a program ended, and its stdout and stderr together.
pub struct Ran {
    pub code: Option<i32>,
    pub output: String,
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.code == Some(0)
    }
}

pub struct Scratch {
    folder: TempDir,
    interrupt: Interrupt,
}

impl Scratch {
    pub fn new(interrupt: &Interrupt) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("zapgames-").tempdir();
        Ok(Self {
            folder: folder.context("cannot make a scratch folder")?,
            interrupt: interrupt.clone(),
        })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A program that sees nothing of the user's environment.
    pub fn program(&self, path: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(path);
        command.current_dir(self.path()).env_clear().env("HOME", self.path()).env("TERM", "xterm");
        command.env("TMPDIR", self.path()).envs(env::var_os("PATH").map(|path| ("PATH", path)));
        command
    }

    /// gcc or one of the binutils. These keep the environment, which may say where headers are.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command
            .arg("-c")
            .arg(format!("{{ {TOOL_LIMITS}; }} 2>/dev/null; exec {name} \"$@\""))
            .arg("sh");
        command.current_dir(self.path()).env("TMPDIR", self.path()).env("LC_ALL", "C");
        command
    }

    pub fn run(&self, command: &mut Command) -> Result<Ran> {
        let mut log =
            tempfile::tempfile_in(self.path()).context("cannot write in the scratch folder")?;
        command
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log.try_clone()?)
            .process_group(0);
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let mut notice = "";
        if !ends_within(&mut child, PATIENCE, || self.interrupt.signal().is_some())? {
            notice = "\nIt took too long, and was stopped.";
            // Asked first, so that the autograder can end the case that it is running.
            let group = Pid::from_child(&child);
            kill_process_group(group, Signal::TERM)?;
            if !ends_within(&mut child, GRACE, || false)? {
                kill_process_group(group, Signal::KILL)?;
            }
        }
        let code = child.wait()?.code();
        if self.interrupt.signal().is_some() {
            bail!("interrupted");
        }
        let mut output = Vec::new();
        log.rewind()?;
        log.take(MOST_OUTPUT).read_to_end(&mut output)?;
        Ok(Ran { code, output: String::from_utf8_lossy(&output).into_owned() + notice })
    }

    /// The output of a program whose failure is no fault of a student's.
    pub fn output(&self, command: &mut Command) -> Result<String> {
        let ran = self.run(command)?;
        if !ran.succeeded() {
            bail!("a tool failed: {}", ran.output.trim());
        }
        Ok(ran.output)
    }
}

fn ends_within(child: &mut Child, time: Duration, give_up: impl Fn() -> bool) -> Result<bool> {
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if give_up() || start.elapsed() > time {
            return Ok(false);
        }
        thread::sleep(Duration::from_millis(2));
    }
    Ok(true)
}
