//! Pictures of a board: grids of text, Kaggle's JSON and the rows of the UCI data. Each becomes the
//! board's cells, row by row from the top.

use serde_json::Value;

use crate::connect_four::rules::EMPTY;
use crate::connect_four::{Game, Player};
use crate::text::{ReadError, Result, Setting, json, quoted, unexpected};

/// Fewer cells than this make no row.
const MIN_CELLS: usize = 4;
/// A longer line is no row of any board.
const MAX_ROW_BYTES: usize = 16 << 10;

/// The number of its line, and its text.
pub type Row = (usize, String);

fn cell(symbol: &str) -> Option<u8> {
    match symbol {
        "X" | "x" | "R" | "r" | "1" | "🔴" | "🟥" => Some(Player::First.piece()),
        "O" | "o" | "Y" | "y" | "2" | "🟡" | "🟨" => Some(Player::Second.piece()),
        "." | "_" | "0" | "" | "⚪" | "⚫" | "⬜" | "⬛" => Some(EMPTY),
        _ => None,
    }
}

/// What stands in each cell of a row. Between walls, a cell may be blank.
pub fn symbols<'a>(row: &'a str) -> Vec<&'a str> {
    if row.len() > MAX_ROW_BYTES {
        return Vec::new();
    }
    let row = row.trim_start_matches(['[', ' ']).trim_end_matches([']', ',', ';', ' ']);
    // A program may print `1` as `1.0`.
    let whole = |cell: &'a str| cell.strip_suffix(".0").filter(|n| n.len() == 1).unwrap_or(cell);
    let inside = row.strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row);
    if inside.contains(['|', ',', ';']) {
        inside.split(['|', ',', ';']).map(|cell| whole(cell.trim())).collect()
    } else if inside.trim().contains(' ') {
        inside.split_whitespace().map(whole).collect()
    } else {
        inside.trim().split_inclusive(|_| true).collect()
    }
}

/// Whether the row has only digits and no walls, as a line of moves does.
pub fn is_bare_digits(row: &str) -> bool {
    !row.contains('|') && symbols(row).iter().all(|symbol| symbol.parse::<u8>().is_ok())
}

pub fn is_top_row(row: &str) -> bool {
    let symbols = symbols(row);
    let has_digit_pattern = row.contains([' ', ',', ';']) && symbols.contains(&"0");
    let is_bare_row = symbols.iter().all(|symbol| cell(symbol).is_some())
        && (has_digit_pattern || !is_bare_digits(row));
    // `]]` ends a whole board of JSON on one line.
    symbols.len() >= MIN_CELLS && !row.ends_with("]]") && (row.starts_with('|') || is_bare_row)
}

/// Whether the line is another row of the grid that starts with `top`. One wrong symbol is allowed,
/// so that the error can name it.
pub fn is_row(row: &str, top: &str) -> bool {
    let found = symbols(row);
    let wrong = found.iter().filter(|symbol| cell(symbol).is_none()).count();
    let is_as_wide = found.len() == symbols(top).len();
    let is_moves = is_bare_digits(row) && !(is_bare_digits(top) && row.contains([' ', ',', ';']));
    let is_frame = is_column_numbers(row);
    found.len() >= MIN_CELLS && wrong <= usize::from(is_as_wide) && !is_moves && !is_frame
}

pub fn is_rule(line: &str) -> bool {
    line.matches(['-', '=']).count() >= MIN_CELLS
        && line.chars().all(|mark| "-=+|: ".contains(mark))
}

pub fn is_column_numbers(line: &str) -> bool {
    // A keycap emoji is a digit and this mark.
    let digits = line.replace('\u{20E3}', "");
    let labels = symbols(&digits);
    let counts_from = |first: usize| (first..).zip(&labels).all(|(n, it)| it.parse() == Ok(n));
    labels.len() >= MIN_CELLS && (counts_from(0) || counts_from(1))
}

pub fn from_rows(rows: &[Row], empty: &Game) -> Result<Vec<u8>> {
    let (first_line, top) = &rows[0];
    let width = symbols(top).len();
    let is_zero_free = !symbols(top).iter().any(|&it| it != "0" && cell(it) == Some(EMPTY));
    let mut cells = Vec::new();
    for (line, row) in rows {
        let symbols = symbols(row);
        if symbols.len() != width {
            let found = format!("a row of {} cells", symbols.len());
            return Err(unexpected(*line, found, width));
        }
        for symbol in symbols {
            // Among other marks for a free cell, a zero may be the letter O.
            let cell = cell(symbol).filter(|_| symbol != "0" || is_zero_free);
            let expected = "X, O or . in each cell";
            cells.push(cell.ok_or_else(|| unexpected(*line, quoted(symbol), expected))?);
        }
    }
    if (rows.len(), width) != (empty.rows(), empty.columns()) {
        let found = format!("a grid of {} rows and {width} columns", rows.len());
        return Err(wrong_size(*first_line, found, empty));
    }
    Ok(cells)
}

/// `{"board": [...], "mark": 1}`, or the board alone. The board may be an array of rows.
pub fn from_json(json: &Value, empty: &Game, line: usize) -> Result<Vec<u8>> {
    let no_board = || unexpected(line, "JSON with no board", "{\"board\": [0, 0, ...]}");
    let board = json.get("board").unwrap_or(json).as_array().ok_or_else(no_board)?;
    let row = |cells: &[Value]| (line, cells.iter().map(json::text).collect::<Vec<_>>().join(","));
    let rows: Vec<_> = match board.iter().map(Value::as_array).collect::<Option<Vec<_>>>() {
        Some(rows) if !rows.is_empty() => rows.into_iter().map(|cells| row(cells)).collect(),
        _ if board.len() == empty.board().cells().len() => {
            board.chunks(empty.columns()).map(row).collect()
        }
        _ => return Err(wrong_size(line, format!("a board of {} cells", board.len()), empty)),
    };
    let cells = from_rows(&rows, empty)?;
    let to_move = 1 + cells.iter().filter(|&&cell| cell != EMPTY).count() % 2;
    if let Some(mark) = json.get("mark").filter(|&mark| *mark != to_move) {
        let found = format!("the mark {}", quoted(&json::text(mark)));
        return Err(unexpected(line, found, format!("{to_move}, whose turn it is")));
    }
    Ok(cells)
}

/// Whether the line starts with `x`, `o` and `b` between commas, and is longer than a grid's row.
pub fn is_uci(line: &str) -> bool {
    uci_cells(line).nth(MIN_CELLS * MIN_CELLS - 1).is_some()
}

fn uci_cells(line: &str) -> impl Iterator<Item = u8> {
    line.split([',', ';', ' ']).filter(|word| !word.is_empty()).map_while(|word| match word {
        "b" | "B" => Some(EMPTY),
        "x" | "X" | "o" | "O" => cell(word),
        _ => None,
    })
}

/// Column by column from the bottom left. The outcome that follows is ignored.
pub fn from_uci(text: &str, empty: &Game, line: usize) -> Result<Vec<u8>> {
    let listed: Vec<_> = uci_cells(text).collect();
    if listed.len() != empty.board().cells().len() {
        return Err(wrong_size(line, format!("a row of {} cells", listed.len()), empty));
    }
    let row = |height| listed.iter().copied().skip(height).step_by(empty.rows());
    Ok((0..empty.rows()).rev().flat_map(row).collect())
}

fn wrong_size(line: usize, found: String, empty: &Game) -> ReadError {
    let size = format!("{} rows and {} columns", empty.rows(), empty.columns());
    unexpected(line, found, size).suggest([Setting::BoardSize])
}
