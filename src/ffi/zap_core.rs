//! What all zap_ functions share.
//!
//! A function that can fail returns a zap_status, and takes a last argument `error`. Pass NULL
//! there, or the address of a zap_error of your own to get a message. A null pointer elsewhere is
//! ZAP_BAD_ARGUMENT unless its function says otherwise, and a failed call changes nothing else.
//!
//! The library keeps no global state. Threads may call it at the same time, so long as none
//! changes a handle or an array that another is using.

use std::ffi::c_char;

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
    /// The memory asked for could not be had.
    ZAP_NO_MEMORY = 4,
    /// Full-screen play needs a terminal that curses can drive.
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
        let text = &text[..text.floor_char_boundary(message.len() - 1)];
        message.iter_mut().zip(text.bytes()).for_each(|(slot, byte)| *slot = byte as c_char);
        Self { status, message }
    }
}
