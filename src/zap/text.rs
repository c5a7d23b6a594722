//! Reading a Ball Sort level or a Connect Four position from text, into the course's own arrays.
//!
//! The text is `length` bytes, in any form that `zapgames ballsort solve` or `zapgames c4 solve`
//! reads, and holds just one level or position. Text that can be read in two ways is
//! ZAP_BAD_INPUT, and the message says how to get each.

use std::ffi::{c_char, c_int};
use std::ptr::NonNull;

use super::boundary::{grid_filled, report};
use super::core::{zap_error, zap_status};
use super::failure::Failure;
use super::handle::{bytes, give, required};
use zapgames_games::ball_sort::LevelFormat;
use zapgames_games::connect_four::PositionFormat;
use zapgames_games::course::connect_four::EMPTY;
use zapgames_games::{ReadError, Setting};

/// A flag of zap_ballsort_read: each tube is written from its top down.
pub const ZAP_TOP_FIRST: c_int = 1;
/// A flag of zap_ballsort_read: each line is one tube.
pub const ZAP_TUBE_PER_LINE: c_int = 2;

/// Reads a level into `field`, which has room for `capacity` chars. Afterwards `field` is a
/// char[*rows][*columns] for the course's functions, with a letter or a digit for each colour.
///
/// `height` is that of a tube, or 0 for the count of the rarest colour. `flags` is 0, or flags
/// joined by |. A level that does not fit is ZAP_BAD_ARGUMENT, and the message gives its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_ballsort_read(
    text: *const c_char,
    length: usize,
    height: c_int,
    flags: c_int,
    field: *mut c_char,
    capacity: usize,
    rows: *mut c_int,
    columns: *mut c_int,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let field = required(NonNull::new(field))?;
            let rows = required(NonNull::new(rows))?;
            let columns = required(NonNull::new(columns))?;
            let level =
                level_format(height, flags)?.read(bytes(text, length)?).map_err(with_arguments)?;
            let grid = level.puzzle.field();
            let cells = grid.cells();
            if cells.len() > capacity {
                let reason = format!("the level needs {} chars, not {capacity}", cells.len());
                return Err(Failure::argument(reason));
            }
            field.as_ptr().copy_from(cells.as_ptr().cast(), cells.len());
            rows.write(level.puzzle.rows() as c_int);
            columns.write(level.puzzle.columns() as c_int);
            Ok(())
        })
    }
}

/// Reads moves, a link or a picture onto a board that need not be initialised. Moves count from 1,
/// unless `from_zero` is true. 'X' or 'O', whichever is to move, is written to `piece` if that is
/// not NULL.
///
/// cbindgen:ptrs-as-arrays=[[board; rows][cols]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_c4_read(
    text: *const c_char,
    length: usize,
    from_zero: bool,
    rows: c_int,
    cols: c_int,
    board: *mut c_char,
    piece: *mut c_char,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let mut format = PositionFormat::new(rows.max(0) as usize, cols.max(0) as usize)?;
            format.from_zero = from_zero;
            let record = format.read(bytes(text, length)?).map_err(with_arguments)?;
            let mut board = grid_filled(rows, cols, board, EMPTY).ok_or_else(Failure::no_grid)?;
            board.cells_mut().copy_from_slice(record.game.board().cells());
            give(piece, record.game.to_move().piece() as c_char);
            Ok(())
        })
    }
}

fn level_format(height: c_int, flags: c_int) -> Result<LevelFormat, Failure> {
    if height < 0 || flags & !(ZAP_TOP_FIRST | ZAP_TUBE_PER_LINE) != 0 {
        return Err(Failure::argument("the height is below 0, or a flag is unknown"));
    }
    let mut format = LevelFormat::default();
    format.rows = (height > 0).then_some(height as usize);
    format.top_first = flags & ZAP_TOP_FIRST != 0;
    format.tube_per_line = flags & ZAP_TUBE_PER_LINE != 0;
    Ok(format)
}

/// Adds the arguments that may help to the error's message.
fn with_arguments(error: ReadError) -> ReadError {
    error.with_advice(|setting| match setting {
        Setting::Height(height) => format!("pass a height of {height}"),
        Setting::TubePerLine => "pass ZAP_TUBE_PER_LINE".into(),
        Setting::FromZero => "pass true as from_zero".into(),
        Setting::BoardSize => "pass its rows and cols".into(),
    })
}
