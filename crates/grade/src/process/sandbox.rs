//! Confining a submission, and the tools that work on it.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use rustix::fs::{Access, access};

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

/// Where the shell would find a program, but never in the current folder. An absolute path stays.
pub fn on_path(program: impl AsRef<Path>) -> Option<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or("/bin:/usr/bin".into());
    let mut places = env::split_paths(&folders).map(|folder| folder.join(&program));
    places.find(|place| {
        place.is_absolute() && place.is_file() && access(place, Access::EXEC_OK).is_ok()
    })
}
