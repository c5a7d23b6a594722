//! A Windows console. It has no signals and no curses session, so the library does it all.

use std::io::{self, Write};
use std::time::Duration;

use termina::{PlatformTerminal, Terminal};

use super::Wake;
use crate::tui::Size;

/// Dropping it puts the console's modes back.
pub struct Tty(PlatformTerminal);

pub fn wait_for_foreground() {}

pub fn echoes() -> bool {
    true
}

pub fn has_signal_keys() -> bool {
    false
}

impl Tty {
    pub fn open(_has_signal_keys: bool) -> io::Result<Self> {
        let mut console = PlatformTerminal::new()?;
        console.enter_raw_mode()?;
        Ok(Self(console))
    }

    pub fn size(&self) -> Option<Size> {
        let size = self.0.get_dimensions().ok()?;
        Some(Size { width: size.cols.into(), height: size.rows.into() })
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(text.as_bytes())?;
        self.0.flush()
    }

    pub fn wait(&mut self, longest: Duration) -> Wake {
        match self.0.poll(|_| true, Some(longest)) {
            Ok(true) => self.0.read(|_| true).map_or(Wake::Ended, Wake::Event),
            Ok(false) => Wake::Timeout,
            Err(_) => Wake::Ended,
        }
    }
}

pub struct Signals;

impl Signals {
    pub fn hold() -> Self {
        Self
    }

    pub fn pending(&mut self) -> Option<Wake> {
        None
    }

    pub fn suspend(&self) {}
}
