//! The operating system: C's streams, the terminal, a caller's curses session, and entropy.

mod capabilities;
mod curses;
mod escapes;
mod screen;
pub mod session;
pub mod stdio;
pub mod terminal;
mod tty;

pub use capabilities::{has_unicode, wants_colour};
pub use escapes::lines;
pub use terminal::{Exit, NoTerminal, Terminal};

use std::time::{SystemTime, UNIX_EPOCH};

use rand::TryRng;
use rand::rngs::SysRng;

/// A seed from the system at each call, so that the children of a `fork` differ too.
pub fn fresh_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_else(|_| {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        now.as_nanos() as u64 ^ u64::from(std::process::id()) << 40
    })
}

/// One that a player can read off the screen and pass on.
pub fn short_seed() -> u64 {
    fresh_seed() % 100_000_000
}
