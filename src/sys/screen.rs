//! A curses screen that shows frames. Dropping it, in a panic too, puts the terminal back.

use std::ffi::{c_char, c_int, c_short, c_void};
use std::ptr::NonNull;
use std::time::Duration;

use super::pairs::Pairs;
use crate::tui::frame::{Frame, Look, Size};
use crate::tui::shell::Input;

type Handle = NonNull<c_void>;

unsafe extern "C" {
    safe fn zap_screen_open(wants_colour: bool) -> Option<Handle>;
    safe fn zap_screen_colours() -> c_int;
    safe fn zap_screen_pairs() -> c_int;
    safe fn zap_screen_has_unicode() -> bool;
    fn zap_screen_close(screen: Handle);
    fn zap_screen_size(screen: Handle, width: &mut c_int, height: &mut c_int);
    fn zap_screen_define_pair(screen: Handle, pair: c_short, ink: c_short, paper: c_short);
    fn zap_screen_put(
        screen: Handle,
        x: c_int,
        y: c_int,
        glyph: *const c_char,
        length: c_int,
        pair: c_short,
        is_bold: bool,
        is_reversed: bool,
    );
    fn zap_screen_show(screen: Handle);
    fn zap_screen_wait(screen: Handle, milliseconds: c_int, x: &mut c_int, y: &mut c_int) -> c_int;
}

pub enum Event {
    /// Time passed, the window changed, or a key means nothing.
    Nothing,
    Input(Input),
    /// A signal to stop came, or the terminal is gone. Dropping the screen delivers the signal.
    Ended,
    /// Ctrl-Z. Dropping the screen suspends the process.
    Suspended,
}

pub struct Screen {
    handle: Handle,
    look: Look,
    pairs: Pairs,
    shown: Option<Frame>,
}

impl Screen {
    /// `None` if curses cannot drive this terminal.
    pub fn open() -> Option<Self> {
        let wants_colour = super::wants_colour();
        let handle = zap_screen_open(wants_colour)?;
        let colours = if wants_colour { zap_screen_colours() } else { 0 };
        let look = Look::new(colours, zap_screen_has_unicode());
        Some(Self { handle, look, pairs: Pairs::new(zap_screen_pairs()), shown: None })
    }

    pub fn look(&self) -> Look {
        self.look
    }

    pub fn size(&mut self) -> Size {
        let mut size = Size::default();
        // SAFETY: the handle is open.
        unsafe { zap_screen_size(self.handle, &mut size.width, &mut size.height) };
        size
    }

    /// Curses sends only what differs from the last frame, so nothing flickers.
    pub fn show(&mut self, frame: Frame) {
        if self.shown.as_ref() != Some(&frame) {
            self.pairs.make_room_for(frame.cells());
            for (index, cell) in (0..).zip(frame.cells()) {
                let [ink, paper] = cell.colours();
                let pair = self.pairs.of(cell, |pair| {
                    // SAFETY: the handle is open, and the pair is below `zap_screen_pairs()`.
                    unsafe { zap_screen_define_pair(self.handle, pair, ink, paper) }
                });
                let (x, y, mut bytes) =
                    (index % frame.size.width, index / frame.size.width, [0; 4]);
                let length = cell.glyph.encode_utf8(&mut bytes).len() as c_int;
                // SAFETY: the handle is open, and `bytes` holds `length` bytes.
                unsafe {
                    zap_screen_put(
                        self.handle,
                        x,
                        y,
                        bytes.as_ptr().cast(),
                        length,
                        pair,
                        cell.is_bold,
                        cell.is_reversed,
                    )
                };
            }
            self.shown = Some(frame);
        }
        // SAFETY: the handle is open.
        unsafe { zap_screen_show(self.handle) };
    }

    pub fn wait(&mut self, longest: Duration) -> Event {
        let (milliseconds, mut x, mut y) = (longest.as_micros().div_ceil(1000) as c_int, 0, 0);
        // SAFETY: the handle is open.
        Event::Input(match unsafe { zap_screen_wait(self.handle, milliseconds, &mut x, &mut y) } {
            -2 => return Event::Ended,
            -3 => return Event::Suspended,
            -4 => Input::Click { x, y },
            -5 => Input::Left,
            -6 => Input::Right,
            -7 => Input::Up,
            -8 => Input::Down,
            key @ 0..128 => match key as u8 {
                b'\n' | b'\r' | b' ' => Input::Confirm,
                b'\x1B' => Input::Escape,
                key => Input::Key(key.to_ascii_lowercase().into()),
            },
            _ => return Event::Nothing,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { zap_screen_close(self.handle) };
    }
}
