//! Text printed inside a C caller's own curses session.

use std::ffi::{c_char, c_int};
use std::io::{self, Write};

use crate::play::board_text::Page;

unsafe extern "C" {
    safe fn zap_session_is_showing() -> bool;
    safe fn zap_session_show();
    fn zap_session_write(text: *const c_char, length: c_int, is_bold: bool);
}

/// The caller's `stdscr`.
pub struct Session(());

impl Session {
    pub fn showing() -> Option<Self> {
        zap_session_is_showing().then_some(Self(()))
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
