//! Ball Sort beyond the course's five functions, on the course's own arrays.

use std::ffi::{c_char, c_int};

use super::boundary::{grid_filled, grid_mut, index_from_1, report};
use super::core::{zap_error, zap_status};
use super::failure::Failure;
use zapgames_games::ball_sort::{MAX_COLUMNS, Move, Rule};
use zapgames_games::course::ball_sort::{BLANK, pour};
use zapgames_games::course::ball_sort::{SYMBOLS, deal};
use zapgames_play::ball_sort::Sorting;
use zapgames_terminal::background::Budget;
use zapgames_terminal::launch::{full_screen, sorting_dialogue};
use zapgames_terminal::sys::short_seed;
use zapgames_terminal::tui::BallSortView;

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

/// Makes one move of Water Sort: the whole top run of column `from` goes to column `to`, as far as
/// it fits. COLUMNS COUNT FROM 1. A move that down_possible would refuse is ZAP_BAD_INPUT.
///
/// cbindgen:ptrs-as-arrays=[[field; rows][columns]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_ballsort_pour(
    rows: c_int,
    columns: c_int,
    field: *mut c_char,
    from: c_int,
    to: c_int,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let field = grid_mut(rows, columns, field).ok_or_else(Failure::no_grid)?;
            pour(field, Move { from: index_from_1(from), to: index_from_1(to) })?;
            Ok(())
        })
    }
}

/// Deals and plays as ball_sort_puzzle() does, but on 3 to 96 columns of any height, and as Water
/// Sort if `pour` is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_ballsort_play(
    rows: c_int,
    columns: c_int,
    pour: bool,
    error: *mut zap_error,
) -> zap_status {
    let rule = if pour { Rule::Pour } else { Rule::Ball };
    // SAFETY: the header states what each pointer must be.
    unsafe { report(error, || deal_and_play(rows.max(0) as usize, columns.max(0) as usize, rule)) }
}

pub(crate) fn deal_and_play(rows: usize, columns: usize, rule: Rule) -> Result<(), Failure> {
    let seed = short_seed();
    let game = Sorting::deal(rows, columns, seed, rule)?;
    match full_screen(false) {
        Some(mut terminal) => {
            terminal.play(&mut BallSortView::new(game, seed, Budget::default()));
        }
        None => sorting_dialogue(&game.puzzle, rule, false)?,
    }
    Ok(())
}

pub(crate) fn require_symbols_for(columns: c_int) -> Result<(), Failure> {
    if columns > MAX_COLUMNS as c_int {
        let reason = format!("there are symbols for at most {MAX_COLUMNS} columns, not {columns}");
        return Err(Failure::argument(reason));
    }
    Ok(())
}
