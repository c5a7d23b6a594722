//! What the opaque handles share: making, freeing, drawing and playing one.

use std::ffi::{CStr, c_char};
use std::io::Write;
use std::path::Path;
use std::{ptr, slice};

use super::boundary::{guard, report};
use super::core::{zap_canvas, zap_cell, zap_error};
use super::failure::Failure;
use zapgames_terminal::file::LoadError;
use zapgames_terminal::sys::stdio::Standard;
use zapgames_terminal::sys::{Terminal, lines, wants_colour};
use zapgames_terminal::tui::frame::{Capabilities, Cell, Frame, Size};
use zapgames_terminal::tui::shell::View;

const LONGEST_SIDE: i32 = 4096;

/// Null if `make` fails.
///
/// # Safety
/// `error` is null or writable.
pub unsafe fn create<T>(
    error: *mut zap_error,
    make: impl FnOnce() -> Result<T, Failure>,
) -> *mut T {
    let mut handle = ptr::null_mut();
    // SAFETY: the caller's promise.
    unsafe { report(error, || make().map(|made| handle = Box::into_raw(Box::new(made)))) };
    handle
}

/// Answers a question about a handle, or gives `failure` if there is none.
pub fn query<T, Answer: Copy>(
    handle: Option<T>,
    failure: Answer,
    ask: impl FnOnce(T) -> Option<Answer>,
) -> Answer {
    guard(failure, || ask(handle?))
}

pub fn required<T>(pointer: Option<T>) -> Result<T, Failure> {
    pointer.ok_or_else(|| Failure::argument("a pointer is null"))
}

/// Writes a result where the caller has asked for it.
///
/// # Safety
/// `place` is null or writable.
pub unsafe fn give<T>(place: *mut T, value: T) {
    if !place.is_null() {
        // SAFETY: the caller's promise.
        unsafe { place.write(value) };
    }
}

/// # Safety
/// `text` is null or points to `length` bytes.
pub unsafe fn bytes<'a>(text: *const c_char, length: usize) -> Result<&'a [u8], Failure> {
    if length as u64 > zapgames_games::MAX_BYTES {
        return Err(crate::ReadError::TooLarge.into());
    }
    // SAFETY: the caller's promise.
    required((!text.is_null()).then(|| unsafe { slice::from_raw_parts(text.cast(), length) }))
}

/// # Safety
/// `path` is null or a C string.
pub unsafe fn load<T>(
    path: *const c_char,
    load: impl FnOnce(&Path) -> Result<T, LoadError>,
) -> Result<T, Failure> {
    // SAFETY: the caller's promise.
    let path = required((!path.is_null()).then(|| unsafe { CStr::from_ptr(path) }))?;
    #[cfg(unix)]
    let path: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(path.to_bytes());
    #[cfg(windows)]
    let path = path.to_str().map_err(|_| Failure::argument("on Windows a path must be UTF-8"))?;
    Ok(load(Path::new(path))?)
}

fn size_of_canvas(&zap_canvas { cells, width, height, .. }: &zap_canvas) -> Result<Size, Failure> {
    if cells.is_null() || [width, height].iter().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
        let reason = format!("a canvas needs cells, and 1 to {LONGEST_SIDE} a side");
        return Err(Failure::argument(reason));
    }
    Ok(Size { width, height })
}

/// # Safety
/// The canvas's `cells` is null or has room for `width * height` cells.
pub unsafe fn paint(canvas: zap_canvas, draw: impl FnOnce(&mut Frame)) -> Result<(), Failure> {
    let zap_canvas { cells, colours, unicode, .. } = canvas;
    let mut frame = Frame::new(size_of_canvas(&canvas)?, Capabilities::new(colours, unicode));
    draw(&mut frame);
    for (index, cell) in frame.cells().iter().enumerate() {
        let [foreground, background] = cell.colours();
        let cell = zap_cell {
            glyph: cell.glyph.into(),
            foreground,
            background,
            bold: cell.is_bold,
            reversed: cell.is_reversed,
        };
        // SAFETY: the caller's promise.
        unsafe { cells.add(index).write(cell) };
    }
    Ok(())
}

/// # Safety
/// The canvas's `cells` is null or has `width * height` cells that were written.
pub unsafe fn print_canvas(canvas: &zap_canvas) -> Result<(), Failure> {
    let Size { width, height } = size_of_canvas(canvas)?;
    // SAFETY: the caller's promise.
    let cells = unsafe { slice::from_raw_parts(canvas.cells, (width * height) as usize) };
    let convert = |cell: &zap_cell| Cell {
        glyph: char::from_u32(cell.glyph).filter(|glyph| !glyph.is_control()).unwrap_or('?'),
        foreground: cell.foreground.try_into().ok(),
        background: cell.background.try_into().ok(),
        is_bold: cell.bold,
        is_reversed: cell.reversed,
    };
    let cells: Vec<_> = cells.iter().map(convert).collect();
    let has_colour = Standard::Output.is_terminal() && wants_colour();
    Ok(Standard::Output.write_all(lines(&cells, width as usize, has_colour).as_bytes())?)
}

pub fn play(mut view: impl View) -> Result<(), Failure> {
    Terminal::open()?.play(&mut view);
    Ok(())
}
