//! A scratch folder and the programs run in it: confined, under limits, and gone after Ctrl-C.

mod command;
mod interrupt;
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unconfined.rs"
)]
mod kernel;
mod piped;
mod sandbox;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod seccomp;

use std::env;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub use command::{Child, Command};
pub use interrupt::Interrupt;
use kernel::Restrictions;
pub use piped::{Piped, Printed};
pub use sandbox::{Sandbox, on_path};

const TOOL_SECONDS: u64 = 60;
const TOOL_FILE_SIZE: u64 = 128 << 20;
const TOOL_MEMORY: u64 = 2 << 30;
/// For all programs of one scratch folder together. The autograder has tighter limits for a call.
const TOTAL_TIME: Duration = Duration::from_secs(180);
/// More than any ordinary build leaves in the folder.
const ROOM: u64 = 8 << 20;
const MAX_OUTPUT: usize = 16 << 20;

pub struct Scratch {
    folder: TempDir,
    sandbox: Sandbox,
    /// The sandbox's, once a program has needed them.
    restrictions: OnceLock<Restrictions>,
    pub interrupt: Interrupt,
    pub total_time: Duration,
    /// Of one program's stdout.
    pub max_output: usize,
    /// In microseconds.
    time_spent: Arc<AtomicU64>,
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
    pub fn new(mut sandbox: Sandbox, interrupt: &Interrupt) -> Result<Self> {
        let folder = temporary_folder()?;
        sandbox.hold(folder.path());
        Ok(Self {
            folder,
            sandbox,
            restrictions: OnceLock::new(),
            interrupt: interrupt.clone(),
            total_time: TOTAL_TIME,
            max_output: MAX_OUTPUT,
            time_spent: Arc::default(),
        })
    }

    /// Another folder, whose programs can read what these can, and `path` too.
    pub fn reading(&self, path: &Path) -> Result<Self> {
        let mut sandbox = self.sandbox.clone();
        sandbox.allow(path);
        Self::new(sandbox, &self.interrupt)
    }

    /// Makes its programs spend the time of those in `other`.
    pub fn sharing_time(self, other: &Self) -> Self {
        Self { time_spent: other.time_spent.clone(), ..self }
    }

    pub fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub fn sandbox_mut(&mut self) -> &mut Sandbox {
        self.restrictions.take();
        &mut self.sandbox
    }

    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path().join(name)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Fails if the disk is full, where a student's code could fail through no fault of its own.
    pub fn check_space(&self) -> Result<()> {
        let disk = rustix::fs::statvfs(self.path())?;
        ensure!(
            disk.f_bavail.saturating_mul(disk.f_frsize) >= ROOM,
            "the disk with the scratch folder is full"
        );
        // A quota shows only when something is written.
        write_file(&self.file("space"), [0; 64 << 10])
    }

    /// Counts the time since `start`, and moves it on. Fails once the time is up, or after Ctrl-C.
    pub fn spend_time(&self, start: &mut Instant) -> Result<()> {
        let elapsed = start.elapsed();
        *start += elapsed;
        let before = self.time_spent.fetch_add(elapsed.as_micros() as u64, Ordering::Relaxed);
        ensure!(
            Duration::from_micros(before) + elapsed < self.total_time,
            "it was stopped after {} s, the limit for one submission",
            self.total_time.as_secs()
        );
        self.interrupt.check()
    }

    /// It sees nothing of the user's environment but where programs, headers and libraries are.
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path()).env("HOME", self.path()).env("TMPDIR", self.path());
        for name in sandbox::SEARCH_PATHS.into_iter().chain(["PATH"]) {
            command.envs(env::var_os(name).map(|value| (name, value)));
        }
        command
    }

    /// A program that was linked in this folder.
    pub fn program(&self, path: &Path) -> Command {
        // A confined linker cannot set a mode. If this fails too, starting the program says so.
        fs::set_permissions(path, Permissions::from_mode(0o700)).ok();
        let mut command = self.command(path);
        command.env("TERM", "xterm").env("LANG", "C.UTF-8");
        command
    }

    pub fn tool(&self, name: &str) -> Command {
        let mut command = self.command(name.as_ref());
        command.env("CCACHE_DISABLE", "1");
        command.limit(TOOL_SECONDS, TOOL_FILE_SIZE, TOOL_MEMORY);
        command
    }

    pub fn gcc(&self) -> Command {
        self.tool("gcc")
    }

    /// Starts a program, confined.
    pub fn spawn(&self, command: &mut Command) -> Result<Child> {
        self.interrupt.check()?;
        let child = command.spawn(self.restrictions()?.clone());
        child.with_context(|| format!("cannot run {}", command.program().display()))
    }

    fn restrictions(&self) -> Result<&Restrictions> {
        if let Some(known) = self.restrictions.get() {
            return Ok(known);
        }
        let new = self.sandbox.restrictions(self.path())?;
        Ok(self.restrictions.get_or_init(|| new))
    }

    /// Runs a program to its end.
    pub fn run(&self, command: &mut Command) -> Result<Output> {
        let Printed { stdout, stderr, status } = Piped::start(self, command)?.read(|_| false)?;
        Ok(Output { status: status.expect("it was read to its end"), stdout, stderr })
    }

    /// The output of a program whose failure is no fault of a student's.
    pub fn output(&self, command: &mut Command) -> Result<String> {
        let output = self.run(command)?;
        ensure!(output.status.success(), "a tool failed ({})\n{}", output.status, stderr(&output));
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).trim_end().into()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn scratch() -> Scratch {
        Scratch::new(Sandbox::system(false), &Interrupt::default()).unwrap()
    }

    fn failure(scratch: &Scratch, script: &str) -> String {
        scratch.run(scratch.tool("sh").args(["-c", script])).unwrap_err().to_string()
    }

    #[test]
    fn the_programs_of_one_folder_share_its_time() {
        let mut scratch = scratch();
        scratch.total_time = Duration::from_millis(50);
        assert!(failure(&scratch, "exec sleep 1000 >&- 2>&-").contains("the limit for one"));
        assert!(failure(&scratch, "true").contains("the limit for one"));
    }

    #[test]
    fn every_path_with_a_rule_stays_open_while_programs_may_run() {
        let (allowed, mut scratch) = (temporary_folder().unwrap(), scratch());
        scratch.sandbox_mut().allow(allowed.path());
        let open = fs::read_dir("/proc/self/fd").unwrap().flatten();
        let open: Vec<_> = open.filter_map(|file| file.path().read_link().ok()).collect();
        for path in [allowed.path(), scratch.path()] {
            assert!(open.contains(&path.canonicalize().unwrap()), "{}", path.display());
        }
    }

    #[test]
    fn endless_output_is_stopped() {
        assert!(failure(&scratch(), "exec yes").contains("printed too much"));
    }
}
