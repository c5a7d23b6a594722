//! A Unix terminal. It is read a byte at a time, so what is typed after the game stays the caller's.

use std::ffi::c_int;
use std::io::{self, ErrorKind};
use std::mem::MaybeUninit;
use std::time::Duration;

use libc::{STDIN_FILENO, STDOUT_FILENO, termios};
use termina::Parser;

use super::Wake;
use crate::tui::Size;

const ESCAPE: u8 = 0x1B;
/// The parser would keep all that follows this. Pasted keys are played like typed ones.
const PASTE_START: &[u8] = b"\x1b[200~";
/// The longest pause between the bytes of one key.
const KEY_PAUSE: Duration = Duration::from_millis(50);

/// Dropping it puts the terminal's modes back.
pub struct Tty {
    modes_before: termios,
    parser: Parser,
}

fn modes() -> io::Result<termios> {
    let mut modes = MaybeUninit::zeroed();
    // SAFETY: there is room for the modes, and zeros are valid where a field is not written.
    unsafe {
        check(libc::tcgetattr(STDIN_FILENO, modes.as_mut_ptr()))?;
        Ok(modes.assume_init())
    }
}

fn set_modes(modes: &termios) -> io::Result<()> {
    // SAFETY: the modes are only read.
    check(unsafe { libc::tcsetattr(STDIN_FILENO, libc::TCSADRAIN, modes) }).map(drop)
}

fn check(result: c_int) -> io::Result<c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// A job in the background stops here until `fg`. Before that, the modes are those of the shell.
pub fn wait_for_foreground() {
    // SAFETY: this only waits for the terminal's output.
    unsafe { libc::tcdrain(STDIN_FILENO) };
}

pub fn echoes() -> bool {
    modes().is_ok_and(|modes| modes.c_lflag & libc::ECHO != 0)
}

/// Whether Ctrl-C and Ctrl-Z send signals. A caller's `raw()` turns that off.
pub fn has_signal_keys() -> bool {
    modes().is_ok_and(|modes| modes.c_lflag & libc::ISIG != 0)
}

impl Tty {
    pub fn open(has_signal_keys: bool) -> io::Result<Self> {
        let modes_before = modes()?;
        let mut modes = modes_before;
        modes.c_lflag &= !(libc::ICANON | libc::ECHO);
        if !has_signal_keys {
            modes.c_lflag &= !libc::ISIG;
        }
        // Ctrl-S would freeze the game.
        modes.c_iflag &= !libc::IXON;
        modes.c_cc[libc::VMIN] = 1;
        modes.c_cc[libc::VTIME] = 0;
        set_modes(&modes)?;
        Ok(Self { modes_before, parser: Parser::default() })
    }

    pub fn size(&self) -> Option<Size> {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: this request writes one `winsize`.
        check(unsafe { libc::ioctl(STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) }).ok()?;
        Some(Size { width: size.ws_col.into(), height: size.ws_row.into() })
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            // SAFETY: only `rest` is read.
            let written = unsafe { libc::write(STDOUT_FILENO, rest.as_ptr().cast(), rest.len()) };
            match check(written as c_int) {
                Ok(count) => rest = &rest[count as usize..],
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    poll(STDOUT_FILENO, libc::POLLOUT, KEY_PAUSE);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn wait(&mut self, longest: Duration) -> Wake {
        match self.read_event(longest) {
            Ok(event) => event.map_or(Wake::Timeout, Wake::Event),
            Err(_) => Wake::Ended,
        }
    }

    fn read_event(&mut self, longest: Duration) -> io::Result<Option<termina::Event>> {
        let mut sequence = Vec::new();
        loop {
            if let Some(event) = self.parser.pop() {
                return Ok(Some(event));
            }
            let byte = match &sequence[..] {
                [] => read_byte(longest)?,
                PASTE_START => None,
                _ => read_byte(KEY_PAUSE)?,
            };
            if sequence == [ESCAPE] && !matches!(byte, Some(b'[' | b'O')) {
                // No sequence follows, so that was the Escape key.
                self.parser.parse(&[], false);
            }
            let Some(byte) = byte else {
                // Half a sequence must not swallow the next key.
                return Ok(std::mem::take(&mut self.parser).pop());
            };
            self.parser.parse(&[byte], true);
            sequence.push(byte);
        }
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        let _ = set_modes(&self.modes_before);
    }
}

/// False after a signal, or if the time ends first.
fn poll(fd: c_int, events: i16, longest: Duration) -> bool {
    let mut request = libc::pollfd { fd, events, revents: 0 };
    let milliseconds = longest.as_micros().div_ceil(1000) as c_int;
    // SAFETY: there is one request.
    unsafe { libc::poll(&mut request, 1, milliseconds) > 0 }
}

fn read_byte(longest: Duration) -> io::Result<Option<u8>> {
    if !poll(STDIN_FILENO, libc::POLLIN, longest) {
        return Ok(None);
    }
    let mut byte = 0_u8;
    // SAFETY: there is room for one byte.
    match check(unsafe { libc::read(STDIN_FILENO, (&raw mut byte).cast(), 1) } as c_int)? {
        0 => Err(ErrorKind::UnexpectedEof.into()),
        _ => Ok(Some(byte)),
    }
}
