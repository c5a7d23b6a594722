//! Ball Sort beyond the course's five functions, on the course's own arrays.

use std::ffi::{c_char, c_int};

use super::boundary::{grid_filled, report};
use super::failure::Failure;
use super::zap_core::{zap_error, zap_status};
use crate::ball_sort::MAX_COLUMNS;
use crate::ball_sort::deal::{SYMBOLS, deal};
use crate::ball_sort::rules::BLANK;

/// Deals as generator() does, but from a seed. A seed gives the same field on every platform and
/// in every release: the level of `zapgames ballsort deal --seed`, with *@+^ for ABCD.
///
/// cbindgen:ptrs-as-arrays=[[field; rows][columns]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_ballsort_deal(
    rows: c_int,
    columns: c_int,
    field: *mut c_char,
    seed: u64,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            require_symbols_for(columns)?;
            let field = grid_filled(rows, columns, field, BLANK).ok_or_else(Failure::no_grid)?;
            deal(field, SYMBOLS, seed, None);
            Ok(())
        })
    }
}

pub(super) fn require_symbols_for(columns: c_int) -> Result<(), Failure> {
    if columns > MAX_COLUMNS as c_int {
        let reason = format!("there are symbols for at most {MAX_COLUMNS} columns, not {columns}");
        return Err(Failure::argument(reason));
    }
    Ok(())
}
