//! Confining a submission, and the compiler that works on it, with Landlock.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread;

use anyhow::{Context, Result, anyhow};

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
const SEARCH_PATHS: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];
const TOOLS: [&str; 6] = ["gcc", "as", "ld", "nm", "objcopy", "addr2line"];

/// What may be read outside the scratch folder.
#[derive(Clone)]
pub struct Sandbox {
    readable: Vec<PathBuf>,
}

impl Sandbox {
    /// The system's files, and the tools wherever the user keeps them.
    pub fn system() -> Self {
        let mut sandbox = Self { readable: SYSTEM.map(PathBuf::from).into() };
        for prefix in ["/", "/usr", "/usr/local"] {
            sandbox.allow_prefix(Path::new(prefix));
        }
        for folders in SEARCH_PATHS.into_iter().filter_map(env::var_os) {
            sandbox.readable.extend(env::split_paths(&folders).filter(|path| path.is_absolute()));
        }
        let path = env::var_os("PATH").unwrap_or_default();
        for tool in TOOLS {
            let mut places = env::split_paths(&path).map(|folder| folder.join(tool));
            sandbox.readable.extend(places.find(|place| place.is_file()));
        }
        sandbox
    }

    pub fn allow(&mut self, path: &Path) {
        if path.exists() {
            self.readable.push(path.into());
        }
    }

    pub fn allow_prefix(&mut self, prefix: &Path) {
        for part in PREFIX_PARTS {
            self.allow(&prefix.join(part));
        }
    }

    /// Starts a program that can write only in `scratch`.
    pub fn spawn(&self, command: &mut Command, scratch: &Path) -> Result<Child> {
        let program = command.get_program().display().to_string();
        let child = self.inside(scratch, |_| command.spawn())?;
        child.with_context(|| format!("cannot run {program}"))
    }

    pub fn confinement(&self, scratch: &Path) -> Result<Confinement> {
        self.inside(scratch, |confinement| confinement)
    }

    /// Landlock confines one thread for good, with the processes that it starts.
    fn inside<T: Send>(
        &self,
        scratch: &Path,
        work: impl FnOnce(Confinement) -> T + Send,
    ) -> Result<T> {
        thread::scope(|scope| {
            let confined = || Ok(work(self.confine_thread(scratch)?));
            let thread = thread::Builder::new().spawn_scoped(scope, confined)?;
            thread.join().map_err(|_| anyhow!("cannot start a confined program"))?
        })
    }

    #[cfg(target_os = "linux")]
    fn confine_thread(&self, scratch: &Path) -> Result<Confinement> {
        use landlock::{
            ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr,
            RulesetCreatedAttr, Scope, path_beneath_rules,
        };

        let abi = ABI::V10;
        let no_devices = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        let status = Ruleset::default()
            .handle_access(AccessFs::from_all(abi))?
            .handle_access(AccessNet::from_all(abi))?
            .scope(Scope::from_all(abi))?
            .create()?
            .add_rules(path_beneath_rules(&self.readable, AccessFs::from_read(abi)))?
            .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], no_devices))?
            .restrict_self()?;
        Ok(match status.landlock {
            LandlockStatus::Available { effective_abi, .. } => match effective_abi {
                newest if newest >= abi => Confinement::Full,
                recent if recent >= ABI::V4 => Confinement::FilesAndTcp,
                _ => Confinement::Files,
            },
            _ => Confinement::None,
        })
    }

    #[cfg(not(target_os = "linux"))]
    fn confine_thread(&self, _scratch: &Path) -> Result<Confinement> {
        Ok(Confinement::None)
    }
}
