//! Pictures of a board: grids of text, Kaggle's JSON and the rows of the UCI data. Each becomes the
//! board's cells, row by row from the top.

use serde_json::Value;

use crate::connect_four::rules::EMPTY;
use crate::connect_four::{Game, Player};
use crate::text::{excerpt, is_digits};

/// Fewer cells than this make no row.
const MIN_CELLS: usize = 4;
/// A longer line is no row of any board, and is not worth splitting.
const MAX_ROW_BYTES: usize = 16 << 10;

fn cell(symbol: &str) -> Option<u8> {
    match symbol {
        "X" | "x" | "R" | "r" | "1" | "🔴" | "🟥" => Some(Player::First.piece()),
        "O" | "o" | "Y" | "y" | "2" | "🟡" | "🟨" => Some(Player::Second.piece()),
        "." | "_" | "0" | "" | "⚪" | "⚫" | "⬜" | "⬛" => Some(EMPTY),
        _ => None,
    }
}

/// What stands in each cell of a row. Between walls, a cell may be blank.
fn symbols(row: &str) -> Vec<&str> {
    let row = row.trim_start_matches(['[', ' ']).trim_end_matches([']', ',', ';', ' ']);
    let inside = row.strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row);
    if inside.contains(['|', ',', ';']) {
        inside.split(['|', ',', ';']).map(|symbol| whole(symbol.trim())).collect()
    } else if inside.trim().contains(' ') {
        inside.split_whitespace().map(whole).collect()
    } else {
        inside.trim().split_inclusive(|_| true).collect()
    }
}

/// `1` for the `1.0` or `1.` that a program prints.
fn whole(symbol: &str) -> &str {
    let number = symbol.strip_suffix(".0").or(symbol.strip_suffix('.'));
    number.filter(|number| is_digits(number)).unwrap_or(symbol)
}

/// Whether the row has only digits and no walls, as a line of moves does.
pub fn is_bare_digits(row: &str) -> bool {
    !row.contains('|') && symbols(row).into_iter().all(is_digits)
}

/// Whether the line is the top row of a grid.
pub fn starts_grid(row: &str, empty: &Game) -> bool {
    // `]]` ends a whole board of JSON on one line.
    if row.len() > MAX_ROW_BYTES || row.ends_with("]]") {
        return false;
    }
    let symbols = symbols(row);
    if symbols.len() < MIN_CELLS || symbols.iter().any(|symbol| cell(symbol).is_none()) {
        return row.starts_with('|') && symbols.len() >= MIN_CELLS;
    }
    // `1 0 0 0 0` may be a move, and a score for each of four columns.
    let is_answer = symbols.len() == empty.columns() + 1 && symbols[0] != "0";
    let has_digits_only = symbols.iter().all(|symbol| symbol.is_empty() || is_digits(symbol));
    let is_digit_grid = row.contains([' ', ',', ';']) && symbols.contains(&"0") && !is_answer;
    row.contains('|') || !has_digits_only || is_digit_grid
}

/// Whether the line is another row of the grid that starts with `top`. One wrong symbol is allowed,
/// so that the error can name it.
pub fn is_row(row: &str, top: &str) -> bool {
    if row.len() > MAX_ROW_BYTES {
        return false;
    }
    let found = symbols(row);
    let wrong = found.iter().filter(|symbol| cell(symbol).is_none()).count();
    let is_as_wide = found.len() == symbols(top).len();
    let is_moves = is_bare_digits(row) && !(is_bare_digits(top) && row.contains([' ', ',', ';']));
    found.len() >= MIN_CELLS && wrong <= usize::from(is_as_wide) && !is_moves
}

/// Whether the line is a row with a piece under each piece of the row above.
pub fn holds_up(row: &str, above: &str) -> bool {
    let is_free = |symbol: &str| cell(symbol) == Some(EMPTY);
    let mut pairs = symbols(row).into_iter().zip(symbols(above));
    is_row(row, above) && pairs.all(|(lower, upper)| is_free(upper) || !is_free(lower))
}

pub fn is_rule(line: &str) -> bool {
    line.matches(['-', '=']).count() >= MIN_CELLS
        && line.chars().all(|mark| "-=+|: ".contains(mark))
}

/// Whether the line is a rule, or column numbers that are spaced as the grid's `row` is.
pub fn is_frame(line: &str, row: &str) -> bool {
    if line.len() > MAX_ROW_BYTES {
        return false;
    }
    // A keycap emoji is a digit and this mark.
    let digits = line.replace('\u{20E3}', "");
    let labels = symbols(&digits);
    let counts_from =
        |first: usize| (first..).zip(&labels).all(|(n, label)| label.parse() == Ok(n));
    let is_spaced_alike =
        digits != line || line.contains([' ', ',', '|']) || !row.contains([' ', ',']);
    let is_as_wide =
        labels.len() >= MIN_CELLS && (line == row || labels.len() == symbols(row).len());
    is_rule(line) || (is_as_wide && is_spaced_alike && (counts_from(0) || counts_from(1)))
}

/// `height` counts all the grid's rows, also those that were not kept.
pub fn from_grid(rows: &[String], height: usize, empty: &Game) -> Result<Vec<u8>, String> {
    let width = symbols(&rows[0]).len();
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let symbols = symbols(row);
        if symbols.len() != width {
            let found = symbols.len();
            return Err(format!("row {number} of the grid: found {found} cells, expected {width}"));
        }
        for symbol in symbols {
            cells.push(cell(symbol).ok_or_else(|| {
                let found = excerpt(symbol);
                format!(
                    "row {number} of the grid: found {found:?}, expected X, O or . in each cell"
                )
            })?);
        }
    }
    if (height, width) != (empty.rows(), empty.columns()) {
        return Err(wrong_size(&format!("a grid of {height} rows and {width} columns"), empty));
    }
    Ok(cells)
}

/// `{"board": [...], "mark": 1}`, or the board alone. The board may be an array of rows.
pub fn from_json(json: &Value, empty: &Game) -> Result<Vec<u8>, String> {
    let board = json.get("board").unwrap_or(json).as_array();
    let board = board.ok_or("found JSON with no board, expected {\"board\": [0, 0, ...]}")?;
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let row_text = |row: &[Value]| row.iter().map(text).collect::<Vec<_>>().join(",");
    let rows: Vec<_> = match board.iter().map(Value::as_array).collect::<Option<Vec<_>>>() {
        Some(rows) if !rows.is_empty() => rows.into_iter().map(|row| row_text(row)).collect(),
        _ if board.len() == empty.board().cells().len() => {
            board.chunks(empty.columns()).map(row_text).collect()
        }
        _ => return Err(wrong_size(&format!("a board of {} cells", board.len()), empty)),
    };
    let cells = from_grid(&rows, rows.len(), empty)?;
    let to_move = 1 + cells.iter().filter(|&&cell| cell != EMPTY).count() % 2;
    match json.get("mark") {
        Some(mark) if *mark != to_move => Err(format!(
            "found the mark {:?}, expected {to_move}: that is whose turn it is on this board",
            excerpt(&text(mark))
        )),
        _ => Ok(cells),
    }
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
pub fn from_uci(line: &str, empty: &Game) -> Result<Vec<u8>, String> {
    let listed: Vec<_> = uci_cells(line).collect();
    if listed.len() != empty.board().cells().len() {
        return Err(wrong_size(&format!("a row of {} cells", listed.len()), empty));
    }
    let row = |height| listed.iter().copied().skip(height).step_by(empty.rows());
    Ok((0..empty.rows()).rev().flat_map(row).collect())
}

fn wrong_size(found: &str, empty: &Game) -> String {
    let size = format!("{} rows and {} columns", empty.rows(), empty.columns());
    format!("found {found}, expected {size}; for another size, give --rows and --columns")
}
