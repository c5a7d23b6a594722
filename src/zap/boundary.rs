//! The one place where C's pointers and sizes become Rust's, and Rust's failures become C's.

use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;
use std::{hint, slice};

use super::core::{zap_error, zap_status};
use super::failure::Failure;
use zapgames_games::grid::{Grid, GridMut, GridRef};

/// Runs the body of an export. `None` and a panic both give `failure`.
#[inline]
pub fn guard<T: Copy>(failure: T, body: impl FnOnce() -> Option<T>) -> T {
    catch_unwind(AssertUnwindSafe(|| body().unwrap_or(failure))).unwrap_or(failure)
}

/// Runs the body of a `zap_` function, and tells `error` how it went.
///
/// # Safety
/// `error` is null or writable.
pub unsafe fn report(
    error: *mut zap_error,
    body: impl FnOnce() -> Result<(), Failure>,
) -> zap_status {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| Err(Failure::panic()));
    let (status, message) = match &result {
        Ok(()) => (zap_status::ZAP_OK, ""),
        Err(failure) => (failure.status, &*failure.message),
    };
    if !error.is_null() {
        // SAFETY: the caller's promise.
        unsafe { error.write(zap_error::new(status, message)) };
    }
    status
}

/// A column counted from 1 as an index. One below 1 becomes an index past any array.
#[inline]
pub fn index_from_1(column: c_int) -> usize {
    (column as usize).wrapping_sub(1)
}

/// Tells the optimiser that the branch which calls it is rare.
#[cold]
#[inline(always)]
fn cold_path() {}

/// Marked cold, the checks stay branches that cost next to nothing.
#[inline]
fn size(rows: c_int, columns: c_int, cells: *const c_char) -> Option<(usize, usize, usize)> {
    if cells.is_null() {
        cold_path();
        return None;
    }
    if rows < 1 || columns < 1 {
        cold_path();
        return None;
    }
    let count = (rows as isize).checked_mul(columns as isize)? as usize;
    // SAFETY: there is at least one row. Knowing this spares the top row its bounds check.
    unsafe { hint::assert_unchecked(columns as usize <= count) };
    Some((rows as usize, columns as usize, count))
}

/// # Safety
/// `cells` is null or points to `rows * columns` initialised bytes, unchanged while borrowed.
#[inline]
pub unsafe fn grid<'a>(rows: c_int, columns: c_int, cells: *const c_char) -> Option<GridRef<'a>> {
    let (rows, columns, count) = size(rows, columns, cells)?;
    // SAFETY: the caller's promise.
    Some(Grid::new(rows, columns, unsafe { slice::from_raw_parts(cells.cast(), count) }))
}

/// # Safety
/// `cells` is null or points to `rows * columns` initialised bytes, which nothing else uses.
#[inline]
pub unsafe fn grid_mut<'a>(rows: c_int, columns: c_int, cells: *mut c_char) -> Option<GridMut<'a>> {
    let (rows, columns, count) = size(rows, columns, cells)?;
    // SAFETY: the caller's promise.
    Some(Grid::new(rows, columns, unsafe { slice::from_raw_parts_mut(cells.cast(), count) }))
}

/// Fills an array that may be uninitialised, and only then borrows it.
///
/// # Safety
/// `cells` is null or points to `rows * columns` writable bytes, which nothing else uses.
#[inline]
pub unsafe fn grid_filled<'a>(
    rows: c_int,
    columns: c_int,
    cells: *mut c_char,
    byte: u8,
) -> Option<GridMut<'a>> {
    let (_, _, count) = size(rows, columns, cells)?;
    // SAFETY: the caller's promise; the bytes are initialised before they are borrowed.
    unsafe {
        cells.write_bytes(byte, count);
        grid_mut(rows, columns, cells)
    }
}

/// Tells a solver to stop once `milliseconds` have passed. 0 is no limit.
pub fn deadline(milliseconds: u32) -> impl Fn() -> bool + Sync {
    let start = Instant::now();
    move || milliseconds > 0 && start.elapsed().as_millis() >= milliseconds.into()
}
