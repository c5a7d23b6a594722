//! What all zap_ functions share.
//!
//! A function that can fail returns a zap_status, or NULL in place of a new handle, and takes a
//! last argument `error`. Pass NULL there, or the address of a zap_error of your own to get a
//! message. A failed call changes nothing else. A null pointer is never followed: it is
//! ZAP_BAD_ARGUMENT, or gives the answer that means "none".
//!
//! A handle is yours until you pass it to its _free function. No function keeps a pointer of yours.
//!
//! No call leaves global state behind. Threads may call at the same time, so long as none
//! changes a handle or an array that another is using. Only one may play on the full screen.

use std::ffi::{c_char, c_int};

use super::boundary::report;
use super::handle::print_canvas;

/// The library's version, such as "0.4.0". ZAP_VERSION is that of the headers.
#[unsafe(no_mangle)]
pub extern "C" fn zap_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum zap_status {
    ZAP_OK = 0,
    /// A null pointer, or a size or an option out of range.
    ZAP_BAD_ARGUMENT = 1,
    /// Text, a file or a position that is malformed or past a limit.
    ZAP_BAD_INPUT = 2,
    /// A file could not be read.
    ZAP_IO = 3,
    /// No memory could be had for an input or a solver. Running out of it elsewhere aborts.
    ZAP_NO_MEMORY = 4,
    /// Full-screen play needs a terminal that can move its cursor, with no other game on it.
    ZAP_NO_TERMINAL = 5,
    /// A fault in the library. Please report it.
    ZAP_INTERNAL = 6,
}

/// The outcome of one call. It is yours, and holds nothing to free.
#[repr(C)]
pub struct zap_error {
    pub status: zap_status,
    /// UTF-8, ended by a zero byte. Empty after ZAP_OK.
    pub message: [c_char; 512],
}

impl zap_error {
    pub(super) fn new(status: zap_status, text: &str) -> Self {
        let mut message = [0; 512];
        let end = (0..message.len()).rfind(|&end| text.is_char_boundary(end));
        let text = &text[..end.unwrap_or(0)];
        message.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte as c_char);
        Self { status, message }
    }
}

/// One character of a picture.
#[repr(C)]
pub struct zap_cell {
    /// A Unicode code point, one column wide. Printable ASCII unless the canvas allows more.
    pub glyph: u32,
    /// Colours are numbered as curses numbers them. -1 is the terminal's default.
    pub foreground: i16,
    pub background: i16,
    pub bold: bool,
    pub reversed: bool,
}

/// Where a zap_..._draw function draws. It writes every cell, and fits its picture to the size.
#[repr(C)]
pub struct zap_canvas {
    /// Yours: width * height cells, row by row from the top.
    pub cells: *mut zap_cell,
    /// 1 to 4096 each.
    pub width: c_int,
    pub height: c_int,
    /// How many colours you can show, such as curses's COLORS. Pictures use 256, 8 or none.
    /// Pass 8 if COLORS is above 256: such a terminal takes higher numbers as shades of blue.
    pub colours: c_int,
    /// Whether you can show more than ASCII.
    pub unicode: bool,
}

/// Prints a canvas that has been drawn on, as lines on stdout. Colour is added only on a terminal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_canvas_print(canvas: zap_canvas, error: *mut zap_error) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe { report(error, || print_canvas(&canvas)) }
}
