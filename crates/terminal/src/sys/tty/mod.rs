//! The terminal as a device: its modes, its size, and the bytes that go in and out.

#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use signals::Signals;
#[cfg(unix)]
pub use unix::{Tty, echoes, has_signal_keys, wait_for_foreground};
#[cfg(windows)]
pub use windows::Signals;
#[cfg(windows)]
pub use windows::{Tty, echoes, has_signal_keys, wait_for_foreground};

/// What ended a wait.
#[cfg_attr(windows, allow(dead_code, reason = "Windows has no signals"))]
pub enum Wake {
    Timeout,
    Event(termina::Event),
    Resized,
    /// A signal to stop came, or the terminal is gone.
    Ended,
    Suspended,
}
