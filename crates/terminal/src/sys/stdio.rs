//! C's standard streams. Going through them keeps our text in order with the caller's.

use std::io::{self, Read, Write};

use libc::FILE;

use super::session::Session;
use crate::board_text::{Page, Stream};

#[cfg(unix)]
unsafe extern "C" {
    #[cfg_attr(target_vendor = "apple", link_name = "__stdinp")]
    static mut stdin: *mut FILE;
    #[cfg_attr(target_vendor = "apple", link_name = "__stdoutp")]
    static mut stdout: *mut FILE;
    #[cfg_attr(target_vendor = "apple", link_name = "__stderrp")]
    static mut stderr: *mut FILE;
}

#[cfg(windows)]
unsafe extern "C" {
    safe fn __acrt_iob_func(descriptor: u32) -> *mut FILE;
}

/// A standard stream, looked up at each use because a caller may replace it.
#[derive(Clone, Copy)]
pub enum Standard {
    Input,
    Output,
    Error,
}

impl Standard {
    #[cfg(windows)]
    fn file(self) -> *mut FILE {
        __acrt_iob_func(self as u32)
    }

    #[cfg(unix)]
    fn file(self) -> *mut FILE {
        // SAFETY: these only copy a pointer that the C library sets before `main`.
        unsafe {
            match self {
                Self::Input => stdin,
                Self::Output => stdout,
                Self::Error => stderr,
            }
        }
    }

    pub fn is_terminal(self) -> bool {
        // SAFETY: the stream is valid, and `isatty` accepts the -1 of one with no descriptor.
        unsafe { libc::isatty(libc::fileno(self.file())) != 0 }
    }
}

impl Read for Standard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the stream is valid, and at most `buffer.len()` bytes are written.
        unsafe {
            let count = libc::fread(buffer.as_mut_ptr().cast(), 1, buffer.len(), self.file());
            if count > 0 || libc::feof(self.file()) != 0 {
                return Ok(count);
            }
        }
        Err(io::Error::last_os_error())
    }
}

impl Write for Standard {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the stream is valid, and only `bytes` is read.
        match unsafe { libc::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), self.file()) } {
            0 if !bytes.is_empty() => Err(io::Error::last_os_error()),
            count => Ok(count),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        // SAFETY: the stream is valid.
        if unsafe { libc::fflush(self.file()) } == 0 {
            Ok(())
        } else {
            Err(io::Error::last_os_error())
        }
    }
}

/// Prints on standard output, or into the caller's curses session if that is what shows there.
pub fn print(draw: impl FnOnce(&mut dyn Page) -> io::Result<()>) -> io::Result<()> {
    let is_terminal = Standard::Output.is_terminal();
    match Session::showing().filter(|_| is_terminal) {
        Some(mut session) => draw(&mut session).and_then(|()| session.flush()),
        None => draw(&mut Stream {
            out: Standard::Output,
            has_colour: is_terminal && super::wants_colour(),
        }),
    }
}
