//! Confining a submission, and the tools that work on it.

use std::env;
use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, setsid};

use super::kernel::Restrictions;
use crate::outcome::Confinement;

/// The parts of `/`, `/usr` or a compiler's own prefix that hold programs and what they load.
/// Not the whole prefix, because a class may well be kept in `/usr/src`.
const PREFIX_PARTS: [&str; 9] = [
    "bin",
    "sbin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "share/terminfo",
    "share/locale",
];
const SYSTEM: [&str; 11] = [
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/etc/terminfo",
    "/proc",
    "/nix/store",
    "/gnu/store",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];
pub const SEARCH_PATHS: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];
const TOOLS: [&str; 7] = ["gcc", "as", "ld", "nm", "objcopy", "addr2line", "git"];

/// What may be read outside the scratch folder.
#[derive(Clone)]
pub struct Sandbox {
    readable: Vec<PathBuf>,
    /// On 9p, by which WSL mounts Windows's disks, a rule holds only while its path is open.
    held: Vec<Arc<File>>,
    /// Whether to run programs even where the kernel cannot confine them.
    trust: bool,
}

impl Sandbox {
    /// The system's files, and the tools wherever the user keeps them.
    pub fn system(trust: bool) -> Self {
        let mut sandbox =
            Self { readable: SYSTEM.map(PathBuf::from).into(), held: Vec::new(), trust };
        for prefix in ["/", "/usr", "/usr/local"] {
            sandbox.allow_prefix(Path::new(prefix));
        }
        for folders in SEARCH_PATHS.into_iter().filter_map(env::var_os) {
            let folders = env::split_paths(&folders).filter(|path| path.is_absolute());
            folders.for_each(|folder| sandbox.allow(&folder));
        }
        TOOLS.into_iter().filter_map(on_path).for_each(|tool| sandbox.allow(&tool));
        sandbox
    }

    pub fn allow(&mut self, path: &Path) {
        if path.exists() {
            self.readable.push(path.into());
            self.hold(path);
        }
    }

    /// Keeps a path open for as long as the sandbox lives. Opening a pipe would wait for a writer.
    pub(super) fn hold(&mut self, path: &Path) {
        if path.is_dir() || path.is_file() {
            self.held.extend(File::open(path).map(Arc::new));
        }
    }

    pub fn allow_prefix(&mut self, prefix: &Path) {
        for part in PREFIX_PARTS {
            self.allow(&prefix.join(part));
        }
    }

    /// For a path without links.
    pub fn lets_read(&self, path: &Path) -> bool {
        let mut readable = self.readable.iter().filter_map(|each| each.canonicalize().ok());
        readable.any(|readable| path.starts_with(readable))
    }

    pub fn confinement(&self, scratch: &Path) -> Result<Confinement> {
        let is_full = self.restrictions(scratch)?.are_complete();
        Ok(if is_full { Confinement::Full } else { Confinement::None })
    }

    /// With these, a program can change nothing but `scratch`.
    pub(super) fn restrictions(&self, scratch: &Path) -> Result<Restrictions> {
        let restrictions = Restrictions::new(&self.readable, scratch)?;
        ensure!(
            restrictions.are_complete() || self.trust,
            "this system cannot keep a submission from your files, which takes Linux with Landlock \
             and seccomp; if the code is your own, or this is a throwaway machine, add --trust"
        );
        Ok(restrictions)
    }
}

/// Makes `command` start a session of its own, under the restrictions.
pub(super) fn confine(command: &mut Command, mut restrictions: Restrictions) {
    // SAFETY: between fork and exec, this makes only system calls.
    unsafe {
        command.pre_exec(move || {
            setsid()?;
            restrictions.enforce()
        })
    };
}

/// Where the shell would find a program. An absolute path stays as it is.
pub fn on_path(program: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).map(|folder| folder.join(program)).find(|place| place.is_file())
}

/// Gives `command` this much processor time, files of this size, and this many bytes of addresses.
pub fn limit(command: &mut Command, seconds: u64, file_size: u64, memory: u64) {
    // Unlike 0, a limit of 1 also stops a core dump into a pipe, which takes a second.
    let limits = [
        (Resource::Cpu, seconds),
        (Resource::As, memory),
        (Resource::Fsize, file_size),
        (Resource::Core, 1),
    ];
    let lower = move || {
        for (resource, most) in limits {
            let most = Some(getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
            // Not every system has every limit.
            setrlimit(resource, Rlimit { current: most, maximum: most }).ok();
        }
        Ok(())
    };
    // SAFETY: between fork and exec, this makes only system calls.
    unsafe { command.pre_exec(lower) };
}
