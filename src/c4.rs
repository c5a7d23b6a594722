//! Connect Four: the course's six functions.
//!
//! Row 0 of a board is its top, and '.' is a free cell. THE INDEX BASES ARE MIXED, as the course
//! has them: a move's column counts from 1, but check_win takes array indices, from 0.
//!
//! ```text
//! int row = drop_piece(rows, cols, board, column, 'X');
//! if (row >= 0 && check_win(rows, cols, board, row, column - 1, 'X')) ...
//! ```
//!
//! Any positive size works. A null board or a size below 1 touches nothing, and gives 0, or -1
//! from drop_piece.

use std::ffi::{c_char, c_int};

use crate::zap::boundary::{grid, grid_filled, grid_mut, guard, index_from_1};
use zapgames_games::course::connect_four::{self as rules, EMPTY};
use zapgames_terminal::board_text;
use zapgames_terminal::sys::stdio::print;

/// Writes '.' to every cell of a board that need not be initialised.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn initialize_board(rows: c_int, cols: c_int, board: *mut c_char) {
    // SAFETY: the prototype gives the array's size.
    guard((), || unsafe { grid_filled(rows, cols, board, EMPTY) }.map(drop));
}

/// Prints the board with its column numbers on stdout, in colour on a terminal.
/// Inside a curses session it draws on stdscr, from the cursor.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn print_board(rows: c_int, cols: c_int, board: *const c_char) {
    guard((), || {
        // SAFETY: the prototype gives the array's size.
        let board = unsafe { grid(rows, cols, board) }?;
        print(|page| board_text::print_board(page, board)).ok()
    });
}

/// 1 if column `col`, COUNTED FROM 1, exists and its top cell is free. Otherwise 0.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn is_valid_move(
    rows: c_int,
    cols: c_int,
    board: *const c_char,
    col: c_int,
) -> c_int {
    guard(0, || {
        // SAFETY: the prototype gives the array's size.
        let board = unsafe { grid(rows, cols, board) }?;
        Some(rules::is_open(board, index_from_1(col)).into())
    })
}

/// Puts the piece in the lowest free cell of column `col`, COUNTED FROM 1, and returns that
/// cell's row, COUNTED FROM 0 at the top. A move that is not valid changes nothing, and gives -1.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drop_piece(
    rows: c_int,
    cols: c_int,
    board: *mut c_char,
    col: c_int,
    player_piece: c_char,
) -> c_int {
    guard(-1, || {
        // SAFETY: the prototype gives the array's size.
        let board = unsafe { grid_mut(rows, cols, board) }?;
        rules::drop_piece(board, index_from_1(col), player_piece as u8).map(|row| row as c_int)
    })
}

/// 1 if four of `player_piece` stand together anywhere on the row, the column or a diagonal
/// through board[row][col], BOTH COUNTED FROM 0. That cell need not be one of the four.
/// Otherwise 0, also for a cell outside the board.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn check_win(
    rows: c_int,
    cols: c_int,
    board: *const c_char,
    row: c_int,
    col: c_int,
    player_piece: c_char,
) -> c_int {
    guard(0, || {
        // SAFETY: the prototype gives the array's size.
        let board = unsafe { grid(rows, cols, board) }?;
        Some(rules::has_four(board, row as usize, col as usize, player_piece as u8).into())
    })
}

/// 1 if no cell is free. Otherwise 0. Ask check_win first: the last piece can win.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn is_board_full(rows: c_int, cols: c_int, board: *const c_char) -> c_int {
    // SAFETY: the prototype gives the array's size.
    guard(0, || unsafe { grid(rows, cols, board) }.map(|board| rules::is_full(board).into()))
}
