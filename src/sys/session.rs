//! Text printed inside a C caller's own curses session.

use std::ffi::{c_char, c_int};
use std::io::{self, Write};

use super::stdio::Standard;
use crate::play::board_text::Page;

unsafe extern "C" {
    safe fn zap_session_is_showing() -> bool;
    safe fn zap_session_show();
    safe fn zap_session_set_aside();
    fn zap_session_write(text: *const c_char, length: c_int, is_bold: bool);
}

/// The caller's `stdscr`.
pub struct Session(());

impl Session {
    /// `Some` if a session is what standard output shows.
    pub fn showing() -> Option<Self> {
        (zap_session_is_showing() && Standard::Output.is_terminal()).then_some(Self(()))
    }

    /// Leaves any session for as long as `action` runs: a dialogue needs echo and line editing.
    pub fn set_aside<T>(action: impl FnOnce() -> T) -> T {
        let session = Self::showing().inspect(|_| zap_session_set_aside());
        let result = action();
        session.inspect(|_| zap_session_show());
        result
    }

    fn add(&mut self, text: &[u8], is_bold: bool) -> usize {
        let length = c_int::try_from(text.len()).unwrap_or(c_int::MAX);
        // SAFETY: a session is showing, and `text` holds `length` bytes.
        unsafe { zap_session_write(text.as_ptr().cast(), length, is_bold) };
        length as usize
    }
}

impl Write for Session {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        Ok(self.add(text, false))
    }

    fn flush(&mut self) -> io::Result<()> {
        zap_session_show();
        Ok(())
    }
}

impl Page for Session {
    /// The session's colour pairs are the caller's, so bold stands in for colour.
    fn write_coloured(&mut self, symbol: u8, _: u8) -> io::Result<()> {
        self.add(&[symbol], true);
        Ok(())
    }
}
