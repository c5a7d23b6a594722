//! A C caller's own curses session: printing into it, and leaving it for a while.

use std::ffi::c_ulong;
use std::io::{self, Write};

use super::curses::{Curses, Window};
use super::tty;
use crate::board_text::Page;

const A_BOLD: c_ulong = 1 << 21;

/// The caller's `stdscr`, while it is on the screen.
pub struct Session {
    curses: Curses,
    window: Window,
}

/// A session that is off the screen. Dropping this brings back its picture and its modes.
pub struct SetAside(Curses);

impl Session {
    /// `Some` if a session is what the terminal shows.
    pub fn showing() -> Option<Self> {
        let curses = Curses::find()?;
        // SAFETY: the address is null, or that of curses's variable.
        let window = *unsafe { curses.stdscr.as_ref() }?;
        // SAFETY: `isatty` takes any number.
        if window.is_null() || unsafe { libc::isatty(1) } == 0 {
            return None;
        }
        // Curses turns the terminal's echo off for as long as it is showing.
        let has_ended = curses.isendwin.map_or_else(tty::echoes, |isendwin| isendwin());
        (!has_ended).then_some(Self { curses, window })
    }

    /// Gives the terminal back as it was before the session, if one is showing.
    pub fn leave() -> Option<SetAside> {
        let curses = Self::showing()?.curses;
        curses.endwin?();
        Some(SetAside(curses))
    }

    /// Leaves any session for as long as `action` runs: a dialogue needs echo and line editing.
    pub fn set_aside<T>(action: impl FnOnce() -> T) -> T {
        let _session = Self::leave();
        action()
    }

    fn add(&mut self, text: &[u8], attributes: c_ulong) -> io::Result<()> {
        let waddch = self.curses.waddch.ok_or(io::ErrorKind::Unsupported)?;
        // Without scrolling, all that follows the last line would land on it.
        let scrolled = self.set_scrolling(true);
        for &byte in text {
            // SAFETY: the window is that of a live session.
            unsafe { waddch(self.window, c_ulong::from(byte) | attributes) };
        }
        self.set_scrolling(scrolled);
        Ok(())
    }

    /// Returns the setting from before.
    fn set_scrolling(&mut self, scrolls: bool) -> bool {
        let (Some(get), Some(set)) = (self.curses.is_scrollok, self.curses.scrollok) else {
            return scrolls;
        };
        // SAFETY: the window is that of a live session.
        unsafe {
            let before = get(self.window);
            set(self.window, scrolls);
            before
        }
    }
}

impl Drop for SetAside {
    fn drop(&mut self) {
        if let Some(doupdate) = self.0.doupdate {
            doupdate();
        }
    }
}

impl Write for Session {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.add(text, 0)?;
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let wrefresh = self.curses.wrefresh.ok_or(io::ErrorKind::Unsupported)?;
        // SAFETY: the window is that of a live session.
        unsafe { wrefresh(self.window) };
        Ok(())
    }
}

impl Page for Session {
    /// The session's colour pairs are the caller's, so bold stands in for colour.
    fn write_coloured(&mut self, symbol: u8, _: u8) -> io::Result<()> {
        self.add(&[symbol], A_BOLD)
    }
}
