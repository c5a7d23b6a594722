//! A program to start, and the process that it becomes.
//!
//! The standard library can confine a child only after `fork`, whose time grows with the memory in
//! use, and so with a class's screenshots. Here the child shares our memory until `exec`.

use std::ffi::{CString, OsStr};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{self, ExitStatus, Output};
use std::ptr;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, chdir, getrlimit, kill_process_group, setrlimit,
    setsid, waitpid,
};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::kernel::{self, Restrictions};
use super::on_path;

/// It has no environment but what it is given, and `/dev/null` for any stream that it is not.
pub struct Command {
    plain: process::Command,
    limits: Vec<(Resource, u64)>,
    pub stdin: Option<OwnedFd>,
    pub stdout: Option<OwnedFd>,
    pub stderr: Option<OwnedFd>,
}

impl Command {
    pub(super) fn new(program: &Path) -> Self {
        let mut plain = process::Command::new(program);
        plain.env_clear();
        Self { plain, limits: Vec::new(), stdin: None, stdout: None, stderr: None }
    }

    pub fn arg(&mut self, argument: impl AsRef<OsStr>) -> &mut Self {
        self.args([argument])
    }

    pub fn args(&mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> &mut Self {
        self.plain.args(arguments);
        self
    }

    pub fn env(&mut self, name: &str, value: impl AsRef<OsStr>) -> &mut Self {
        self.envs(Some((name, value)))
    }

    pub fn envs(&mut self, variable: Option<(&str, impl AsRef<OsStr>)>) -> &mut Self {
        self.plain.envs(variable);
        self
    }

    pub fn current_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.plain.current_dir(folder);
        self
    }

    /// Gives it this much processor time, files of this size, and this many bytes of addresses.
    pub fn limit(&mut self, seconds: u64, file_size: u64, memory: u64) {
        // Unlike 0, a limit of 1 also stops a core dump into a pipe, which takes a second.
        self.limits = vec![
            (Resource::Cpu, seconds),
            (Resource::As, memory),
            (Resource::Fsize, file_size),
            (Resource::Core, 1),
        ];
    }

    pub fn program(&self) -> &OsStr {
        self.plain.get_program()
    }

    /// Only for what no student's file can reach.
    pub fn output_unconfined(&mut self) -> io::Result<Output> {
        self.plain.output()
    }

    /// Starts it in a session of its own, and gives up its streams.
    pub(super) fn spawn(&mut self, mut restrictions: Restrictions) -> io::Result<Child> {
        let path = c_string(on_path(self.program()).ok_or(ErrorKind::NotFound)?)?;
        let folder = c_string(self.plain.get_current_dir().unwrap_or(Path::new(".")))?;
        let words = [self.program()].into_iter().chain(self.plain.get_args());
        let words = words.map(c_string).collect::<io::Result<Vec<_>>>()?;
        let variable = |(name, value): (&OsStr, Option<&OsStr>)| {
            c_string([name, value.unwrap_or_default()].join("=".as_ref()))
        };
        let variables = self.plain.get_envs().map(variable).collect::<io::Result<Vec<_>>>()?;
        let (argv, envp) = (pointers(&words), pointers(&variables));
        let null = OwnedFd::from(File::options().read(true).write(true).open("/dev/null")?);
        let [stdin, stdout, stderr] = [self.stdin.take(), self.stdout.take(), self.stderr.take()];

        let mut exec = || {
            setsid()?;
            chdir(&*folder)?;
            dup2_stdin(stdin.as_ref().unwrap_or(&null))?;
            dup2_stdout(stdout.as_ref().unwrap_or(&null))?;
            dup2_stderr(stderr.as_ref().unwrap_or(&null))?;
            self.limits.iter().for_each(lower_limit);
            restrictions.enforce()?;
            // SAFETY: the strings outlive the call, and each list ends with a null pointer.
            unsafe {
                // Rust ignores it, and a program would inherit that.
                libc::signal(libc::SIGPIPE, libc::SIG_DFL);
                libc::execve(path.as_ptr(), argv.as_ptr(), envp.as_ptr());
            }
            Err(io::Error::last_os_error())
        };
        let mut result: io::Result<()> = Ok(());
        // SAFETY: `exec` makes only system calls, on what was prepared above.
        let pid = unsafe { kernel::vfork(&mut || result = exec()) }?;
        let child = Child { pid, status: None };
        result.map(|()| child)
    }
}

fn c_string(text: impl AsRef<OsStr>) -> io::Result<CString> {
    Ok(CString::new(text.as_ref().as_bytes())?)
}

fn pointers(strings: &[CString]) -> Vec<*const libc::c_char> {
    strings.iter().map(|string| string.as_ptr()).chain([ptr::null()]).collect()
}

fn lower_limit(&(resource, most): &(Resource, u64)) {
    let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
    // Not every system has every limit.
    setrlimit(resource, Rlimit { current: most, maximum: most }).ok();
}

/// Dropping it ends the program.
pub struct Child {
    pid: Pid,
    status: Option<ExitStatus>,
}

impl Child {
    pub fn id(&self) -> i32 {
        self.pid.as_raw_nonzero().get()
    }

    /// Sends it to the program, and to any that the program has started.
    pub fn signal(&self, signal: Signal) {
        kill_process_group(self.pid, signal).ok();
    }

    /// None while it runs.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.wait_with(WaitOptions::NOHANG)
    }

    pub fn kill(&mut self) {
        self.signal(Signal::KILL);
        self.wait_with(WaitOptions::empty()).ok();
    }

    fn wait_with(&mut self, options: WaitOptions) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            let ended = retry_on_intr(|| waitpid(Some(self.pid), options))?;
            self.status = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
        }
        Ok(self.status)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}
