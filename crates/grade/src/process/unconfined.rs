//! Stands in for `kernel` on systems where the grader can confine nothing.

use std::io;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

/// A plain `fork`, so a child that cannot start says so only by its status.
///
/// # Safety
///
/// `work` must neither allocate, nor lock, nor panic.
pub unsafe fn vfork(work: &mut dyn FnMut()) -> io::Result<Pid> {
    // SAFETY: the child does nothing but `work`.
    unsafe {
        let id = libc::fork();
        if id == 0 {
            work();
            libc::_exit(libc::EXIT_FAILURE);
        }
        Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)
    }
}

#[derive(Clone)]
pub struct Restrictions;

impl Restrictions {
    pub fn new(_readable: &[PathBuf], _writable: &Path) -> anyhow::Result<Self> {
        Ok(Self)
    }

    pub fn are_complete(&self) -> bool {
        false
    }

    pub fn enforce(&mut self) -> io::Result<()> {
        Ok(())
    }
}
