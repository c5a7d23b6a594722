//! Holds signals back while a game has the terminal, so that none leaves it in the game's modes.

use std::ffi::c_int;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{mem, ptr};

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, sigaction};

use super::Wake;

/// In the order in which they are passed on.
const SIGNALS: [c_int; 6] = [SIGWINCH, SIGTSTP, SIGINT, SIGTERM, SIGHUP, SIGQUIT];

/// A bit for each signal's number. A handler has no other way to leave word.
static CAUGHT: AtomicU32 = AtomicU32::new(0);

extern "C" fn note(signal: c_int) {
    CAUGHT.fetch_or(1 << signal, Relaxed);
}

/// Dropping it puts the caller's handlers back, and then raises what was caught.
pub struct Signals {
    handlers: [sigaction; SIGNALS.len()],
    was_resized: bool,
}

impl Signals {
    pub fn hold() -> Self {
        Self { handlers: SIGNALS.map(replace_handler), was_resized: false }
    }

    /// The signal that the game must act on, if one has come.
    pub fn pending(&mut self) -> Option<Wake> {
        let caught = CAUGHT.fetch_and(!(1 << SIGWINCH), Relaxed);
        let is_resized = caught & 1 << SIGWINCH != 0;
        self.was_resized |= is_resized;
        if caught & !(1 << SIGWINCH | 1 << SIGTSTP) != 0 {
            Some(Wake::Ended)
        } else if caught & 1 << SIGTSTP != 0 {
            Some(Wake::Suspended)
        } else {
            is_resized.then_some(Wake::Resized)
        }
    }

    /// For a Ctrl-Z that came as a key.
    pub fn suspend(&self) {
        note(SIGTSTP);
    }
}

/// Returns the handler from before. An ignored signal stays ignored.
fn replace_handler(signal: c_int) -> sigaction {
    // SAFETY: zeros are a valid `sigaction` with an empty mask, and `note` only sets a bit.
    unsafe {
        let mut before: sigaction = mem::zeroed();
        sigaction(signal, ptr::null(), &mut before);
        if before.sa_sigaction != libc::SIG_IGN {
            let mut ours: sigaction = mem::zeroed();
            ours.sa_sigaction = note as extern "C" fn(c_int) as usize;
            ours.sa_flags = libc::SA_RESTART;
            sigaction(signal, &ours, ptr::null_mut());
        }
        before
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        for (signal, handler) in SIGNALS.into_iter().zip(&self.handlers) {
            // SAFETY: this is the handler that the signal had.
            unsafe { sigaction(signal, handler, ptr::null_mut()) };
        }
        let caught = CAUGHT.swap(0, Relaxed) | u32::from(self.was_resized) << SIGWINCH;
        for signal in SIGNALS.into_iter().filter(|signal| caught & 1 << signal != 0) {
            // SAFETY: the signal was sent to this process, and now reaches its own handler.
            unsafe { libc::raise(signal) };
        }
    }
}
