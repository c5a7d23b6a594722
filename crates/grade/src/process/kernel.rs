//! How Linux starts a process, and the two means by which it confines one.

use std::ffi::{c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, path_beneath_rules,
};
use rustix::process::Pid;
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::seccomp::Filter;

const CHILD_STACK: usize = 64 << 10;

/// Runs `work` in a new process, and returns once that has ended or called `exec`.
///
/// # Safety
///
/// It runs in our memory, so it must neither allocate, nor lock, nor panic.
pub unsafe fn vfork(mut work: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn enter(work: *mut c_void) -> c_int {
        // SAFETY: it is the reference below, whose owner waits.
        unsafe { (*work.cast::<&mut dyn FnMut()>())() };
        libc::EXIT_FAILURE
    }
    let mut stack = [MaybeUninit::<u128>::uninit(); CHILD_STACK / size_of::<u128>()];
    let top = stack.as_mut_ptr_range().end.cast();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: this thread waits, so the stack and `work` outlive the child's use of them.
    let id = unsafe { libc::clone(enter, top, flags, (&raw mut work).cast()) };
    Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)
}

/// As much as this kernel can enforce.
#[derive(Clone)]
pub struct Restrictions {
    landlock: Option<Arc<OwnedFd>>,
    filter: Option<Filter>,
}

impl Restrictions {
    pub fn new(readable: &[PathBuf], writable: &Path) -> Result<Self> {
        let abi = ABI::V3;
        // The grader itself writes there, and would follow a link or wait at a pipe.
        let special = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSym;
        let ordinary = AccessFs::from_all(abi) & !(special | AccessFs::MakeFifo);
        let ruleset = Ruleset::default()
            .handle_access(AccessFs::from_all(abi))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
            .add_rules(path_beneath_rules([writable, Path::new("/dev/null")], ordinary))?;
        Ok(Self { landlock: Option::<OwnedFd>::from(ruleset).map(Arc::new), filter: Filter::new() })
    }

    pub fn are_complete(&self) -> bool {
        self.landlock.is_some() && self.filter.is_some()
    }

    /// Confines this process for good. It allocates nothing, so it may follow `vfork`.
    pub fn enforce(&mut self) -> io::Result<()> {
        if self.landlock.is_some() || self.filter.is_some() {
            rustix::thread::set_no_new_privs(true)?;
            drop_capabilities()?;
        }
        if let Some(ruleset) = &self.landlock {
            // SAFETY: the call takes an open file and flags, and touches no memory.
            if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) }
                < 0
            {
                return Err(io::Error::last_os_error());
            }
        }
        self.filter.as_mut().map_or(Ok(()), Filter::install)
    }
}

/// Root's would let a submission read other processes in `/proc`, which the sanitizer needs. One
/// stays, with which git reads a repository that is not root's own.
fn drop_capabilities() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    if !sets.permitted.is_empty() {
        sets.effective &= CapabilitySet::DAC_OVERRIDE;
        sets.permitted &= CapabilitySet::DAC_OVERRIDE;
        sets.inheritable = CapabilitySet::empty();
        set_capabilities(None, sets)?;
    }
    Ok(())
}
