//! Ball Sort Puzzle: the course's five functions.
//!
//! Row 0 of a field is its top, and balls rest at the bottom. Any char but BLANK is a ball.
//! A null field or a size below 1 touches nothing, and gives false.
//! Text goes through stdin, stdout and stderr, in order with your own printf and scanf.

use std::ffi::{c_char, c_int};
use std::io::Write;

use crate::zap::ballsort::{deal_and_play, require_symbols_for};
use crate::zap::boundary::{grid, grid_filled, grid_mut, guard, index_from_1};
use zapgames_games::ball_sort::{Move, MoveError, Rule};
use zapgames_games::course::ball_sort::{self as rules, BLANK, COLUMNS, ROWS, SYMBOLS, deal};
use zapgames_games::grid::Grid;
use zapgames_terminal::board_text::{print_field, print_refusal};
use zapgames_terminal::sys::fresh_seed;
use zapgames_terminal::sys::stdio::{Standard, print};

/// Appears in the header as `const int`, as the course writes it.
#[allow(non_camel_case_types, reason = "the header shows it as `const int`")]
type const_int = c_int;

/// Deals a new game into a field that need not be initialised.
///
/// Two random columns are left blank. The others are filled with columns - 2 symbols, starting
/// with * @ + ^, each exactly `rows` times. No column is already finished, unless there is only
/// one row or one symbol. Every deal can be solved, and rand() is neither used nor disturbed.
/// Past 96 columns the symbols run out: the field is blanked, and stderr says why.
///
/// cbindgen:ptrs-as-arrays=[[field; rows][columns]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn generator(rows: const_int, columns: const_int, field: *mut c_char) {
    guard((), || {
        // SAFETY: the prototype gives the array's size.
        let field = unsafe { grid_filled(rows, columns, field, BLANK) }?;
        match require_symbols_for(columns) {
            Ok(()) => deal(field, SYMBOLS, fresh_seed(), None),
            Err(failure) => writeln!(Standard::Error, "generator: {}", failure.message).ok()?,
        }
        Some(())
    });
}

/// Moves the top ball of column x to column y. COLUMNS COUNT FROM 1.
///
/// The ball lands at the bottom of an empty column, or on a ball like itself. Any other move
/// changes nothing, and prints one line on stdout with the reason, such as " MUST BE SAME".
///
/// cbindgen:ptrs-as-arrays=[[field; rows][columns]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn down_possible(
    rows: const_int,
    columns: const_int,
    field: *mut c_char,
    x: c_int,
    y: c_int,
) {
    guard((), || {
        // SAFETY: the prototype gives the array's size.
        let mut field = unsafe { grid_mut(rows, columns, field) }?;
        let step = Move { from: index_from_1(x), to: index_from_1(y) };
        if let Err(error) = rules::move_ball(field.view_mut(), step) {
            warn(field.cells(), field.columns(), step.from, step.to, error);
        }
        Some(())
    });
}

/// Out of line, and with arguments that fit in registers, so that a legal move pays nothing for it.
#[cold]
#[inline(never)]
fn warn(cells: &[u8], columns: usize, from: usize, to: usize, error: MoveError) {
    let field = Grid::new(cells.len() / columns, columns, cells);
    let _ = print(|page| print_refusal(page, field, Move { from, to }, error));
}

/// True when every column is wholly blank, or full to the top of one symbol.
///
/// cbindgen:ptrs-as-arrays=[[field; rows][columns]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn check(rows: const_int, columns: const_int, field: *mut c_char) -> bool {
    // SAFETY: the prototype gives the array's size.
    guard(false, || unsafe { grid(rows, columns, field) }.map(rules::is_solved))
}

/// Prints the field with its row and column numbers, in colour on a terminal.
/// Inside a curses session it draws on stdscr, from the cursor.
///
/// cbindgen:ptrs-as-arrays=[[field; rows][columns]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn game_field(rows: const_int, columns: const_int, field: *mut c_char) {
    guard((), || {
        // SAFETY: the prototype gives the array's size.
        let field = unsafe { grid(rows, columns, field) }?;
        print(|page| print_field(page, field)).ok()
    });
}

/// Deals 4 rows by 6 columns, and returns when the game is won, the player quits with q, or
/// input ends.
///
/// On a terminal the game fills the screen; a curses session of yours survives it. Elsewhere, or
/// with ZAPGAMES_PLAIN=1 in the environment, it is the assignment's dialogue, which leaves unread
/// input for your next scanf.
///
/// On Linux, if you define your own generator, down_possible, check or game_field, the game is that
/// dialogue, and calls yours.
#[unsafe(no_mangle)]
pub extern "C" fn ball_sort_puzzle() {
    guard((), || {
        #[cfg(target_os = "linux")]
        if crate::linked::has_clients_function() {
            return crate::linked::play().ok();
        }
        deal_and_play(ROWS, COLUMNS, Rule::Ball).ok()
    });
}

// A second name must be defined in the object file that has the function, and so in this module.
#[cfg(target_os = "linux")]
std::arch::global_asm!(
    ".irp name, generator, down_possible, check, game_field",
    r".globl zap_own_\name",
    r".hidden zap_own_\name",
    r".set zap_own_\name, \name",
    ".endr",
);
