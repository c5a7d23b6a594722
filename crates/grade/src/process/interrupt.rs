//! Cleaning up before Ctrl-C ends the program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::{mem, ptr};

use anyhow::{Result, ensure};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::{flag, low_level};

/// The number of the signal that asks the program to stop, or 0.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// Holds back Ctrl-C and its like until `work` has returned, and so has cleaned up.
    pub fn deferred<T>(work: impl FnOnce(&Self) -> T) -> Result<T> {
        let interrupt = Self::default();
        let done = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            if !is_ignored(signal) {
                flag::register_conditional_default(signal, Arc::clone(&done))?;
                flag::register_usize(signal, Arc::clone(&interrupt.0), signal as usize)?;
            }
        }
        let result = work(&interrupt);
        done.store(true, Ordering::SeqCst);
        if let Some(signal) = interrupt.signal() {
            low_level::emulate_default_handler(signal)?;
        }
        Ok(result)
    }

    /// Fails once a signal has come.
    pub fn check(&self) -> Result<()> {
        ensure!(self.signal().is_none(), "interrupted");
        Ok(())
    }

    fn signal(&self) -> Option<i32> {
        Some(self.0.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }
}

/// `nohup` starts a program with SIGHUP ignored, and a handler would undo that.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
