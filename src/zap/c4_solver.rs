//! Connect Four: exact scores, best moves and computer opponents, on the course's own boards.
//!
//! ```text
//! zap_c4_solver *solver = zap_c4_solver_new(0, 0, true, NULL);
//! zap_c4_move best;
//! if (zap_c4_best_move(solver, rows, cols, board, 'X', 1000, &best, NULL) == ZAP_OK)
//!     drop_piece(rows, cols, board, best.col, 'X');
//! zap_c4_solver_free(solver);
//! ```
//!
//! A board has 4 to 1000 rows and columns of '.', 'X' and 'O', with row 0 on top. `piece` is the
//! side to move; either may have begun. Another size is ZAP_BAD_ARGUMENT. A board with a floating
//! piece, with counts that do not fit the turn, or with four of `piece` in a line is ZAP_BAD_INPUT.
//!
//! A score is for the side to move. 0 is a draw. A win on the game's m-th move is worth
//! (rows * cols + 2 - m) / 2, and a loss the negative of that. Scores are found where
//! (rows + 1) * cols is at most 128, and within `milliseconds`, for which 0 is no limit. Early
//! positions on boards larger than 6 by 7 can take hours.

use std::ffi::{c_char, c_int};
use std::ptr::NonNull;

use super::boundary::{deadline, grid, report};
use super::core::{zap_error, zap_status};
use super::failure::Failure;
use super::handle::{create, required};
use zapgames_games::connect_four::Player;
use zapgames_games::connect_four::solver::{Opponent, Options, Position, Solver, Strength};

/// In place of a score that was not found: the time ended, or the board is too large.
pub const ZAP_C4_UNKNOWN: c_int = -1000;
/// In place of the score of a column that is full, or of any column once the game is over.
pub const ZAP_C4_UNPLAYABLE: c_int = -1001;

/// A table of positions that speeds up later calls. One thread may use it at a time.
pub struct zap_c4_solver(Solver);

/// A move to play.
#[repr(C)]
pub struct zap_c4_move {
    /// COUNTED FROM 1, as drop_piece takes it.
    pub col: c_int,
    /// Whether no move is better. If not, this is just the best that was found.
    pub proven: bool,
    /// The position's score, or ZAP_C4_UNKNOWN if the move is not proven.
    pub score: c_int,
}

/// How well an opponent plays. None passes over a move that wins at once.
#[repr(C)]
pub enum zap_c4_strength {
    ZAP_C4_EASY = 0,
    ZAP_C4_MEDIUM = 1,
    ZAP_C4_HARD = 2,
    ZAP_C4_PERFECT = 3,
}

/// Makes a solver, for you to free with zap_c4_solver_free, or gives NULL.
///
/// `memory` is the most bytes for its table, from 1 MiB, or 0 for 64 MiB. The first search takes
/// them, and gives ZAP_NO_MEMORY if it cannot. `threads` is at most 256, and 0 is 1. `book` says
/// whether to use the opening book of the 6 by 7 board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_c4_solver_new(
    memory: usize,
    threads: u32,
    book: bool,
    error: *mut zap_error,
) -> *mut zap_c4_solver {
    let memory = if memory == 0 { Options::DEFAULT_MEMORY } else { memory };
    let options = Options::default().memory(memory).threads(threads.max(1) as usize).book(book);
    let make = || Ok(zap_c4_solver(Solver::new(options)?));
    // SAFETY: the header states what each pointer must be.
    unsafe { create(error, make) }
}

/// NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn zap_c4_solver_free(solver: Option<Box<zap_c4_solver>>) {
    drop(solver);
}

/// Writes the exact score, of a finished game too, or ZAP_C4_UNKNOWN.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_c4_score(
    solver: Option<&mut zap_c4_solver>,
    rows: c_int,
    cols: c_int,
    board: *const c_char,
    piece: c_char,
    milliseconds: u32,
    score: *mut c_int,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let zap_c4_solver(solver) = required(solver)?;
            let position = position(rows, cols, board, piece)?;
            let score = required(NonNull::new(score))?;
            let found = solver.score(position, &deadline(milliseconds))?;
            score.write(found.unwrap_or(ZAP_C4_UNKNOWN));
            Ok(())
        })
    }
}

/// Writes `cols` numbers: the score of playing in each column, or ZAP_C4_UNPLAYABLE. If any is not
/// found, all are ZAP_C4_UNKNOWN.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_c4_column_scores(
    solver: Option<&mut zap_c4_solver>,
    rows: c_int,
    cols: c_int,
    board: *const c_char,
    piece: c_char,
    milliseconds: u32,
    scores: *mut c_int,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let zap_c4_solver(solver) = required(solver)?;
            let position = position(rows, cols, board, piece)?;
            let scores = required(NonNull::new(scores))?;
            let found = solver.column_scores(position, &deadline(milliseconds))?;
            for column in 0..cols as usize {
                let score = found.as_ref().map(|found| found[column].unwrap_or(ZAP_C4_UNPLAYABLE));
                scores.add(column).write(score.unwrap_or(ZAP_C4_UNKNOWN));
            }
            Ok(())
        })
    }
}

/// Writes the quickest win, else a draw, else the slowest loss; or, where that is not found, a good
/// move that is not proven. A finished game is ZAP_BAD_INPUT.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_c4_best_move(
    solver: Option<&mut zap_c4_solver>,
    rows: c_int,
    cols: c_int,
    board: *const c_char,
    piece: c_char,
    milliseconds: u32,
    best: *mut zap_c4_move,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let zap_c4_solver(solver) = required(solver)?;
            let position = position(rows, cols, board, piece)?;
            let best = required(NonNull::new(best))?;
            let found = solver.best_move(position, &deadline(milliseconds))?;
            let col = found.column as c_int + 1;
            let score = found.score.unwrap_or(ZAP_C4_UNKNOWN);
            best.write(zap_c4_move { col, proven: found.is_proven(), score });
            Ok(())
        })
    }
}

/// Writes the column, COUNTED FROM 1, that an opponent of this zap_c4_strength plays. The seed
/// varies the play of all but the perfect one. A finished game is ZAP_BAD_INPUT.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_c4_opponent_move(
    solver: Option<&mut zap_c4_solver>,
    rows: c_int,
    cols: c_int,
    board: *const c_char,
    piece: c_char,
    milliseconds: u32,
    strength: c_int,
    seed: u64,
    col: *mut c_int,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let zap_c4_solver(solver) = required(solver)?;
            let position = position(rows, cols, board, piece)?;
            let col = required(NonNull::new(col))?;
            let opponent = Opponent::new(strength_of(strength)?, seed);
            let column = opponent.choose(solver, position, &deadline(milliseconds))?;
            col.write(column as c_int + 1);
            Ok(())
        })
    }
}

/// C can pass any number as an enum, so a strength arrives as an `int`.
pub(super) fn strength_of(number: c_int) -> Result<Strength, Failure> {
    let strengths = [
        (zap_c4_strength::ZAP_C4_EASY as c_int, Strength::Easy),
        (zap_c4_strength::ZAP_C4_MEDIUM as c_int, Strength::Medium),
        (zap_c4_strength::ZAP_C4_HARD as c_int, Strength::Hard),
        (zap_c4_strength::ZAP_C4_PERFECT as c_int, Strength::Perfect),
    ];
    let found =
        strengths.into_iter().find_map(|(code, strength)| (code == number).then_some(strength));
    found.ok_or_else(|| Failure::argument(format!("{number} is no zap_c4_strength")))
}

/// # Safety
/// `board` is as [`grid`] needs it.
unsafe fn position(
    rows: c_int,
    cols: c_int,
    board: *const c_char,
    piece: c_char,
) -> Result<Position, Failure> {
    // SAFETY: the caller's promise.
    let board = unsafe { grid(rows, cols, board) }.ok_or_else(Failure::no_grid)?;
    let to_move =
        [Player::First, Player::Second].into_iter().find(|side| side.piece() == piece as u8);
    let to_move =
        to_move.ok_or_else(|| Failure::argument("the piece to move must be 'X' or 'O'"))?;
    Ok(Position::from_board(board.rows(), board.columns(), board.cells(), to_move)?)
}
