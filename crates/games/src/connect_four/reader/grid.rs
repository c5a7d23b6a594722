//! A grid of text, top row first. It may have walls, rules and column numbers.

use std::io::BufRead;

use crate::connect_four::rules::EMPTY;
use crate::connect_four::{Game, Player};
use crate::text::{Line, Lines, QUOTES, ReadError, Result, Setting, quoted, refusal};

/// Fewer cells than this make no row.
pub const MIN_CELLS: usize = 4;
/// No board has more rows, or a longer one.
const MAX_ROWS: usize = 10_000;
const MAX_ROW_BYTES: usize = 16 << 10;
const BETWEEN_CELLS: [char; 3] = ['|', ',', ';'];
/// An emoji of a number is a digit and this mark.
const KEYCAP: char = '\u{20E3}';

pub fn cell(symbol: &str) -> Option<u8> {
    match symbol {
        "X" | "x" | "R" | "r" | "1" | "🔴" | "🟥" => Some(Player::First.piece()),
        "O" | "o" | "Y" | "y" | "2" | "🟡" | "🟨" => Some(Player::Second.piece()),
        "." | "_" | "0" | "" | "⚪" | "⚫" | "⬜" | "⬛" => Some(EMPTY),
        _ => None,
    }
}

/// Any line, as a row of a grid.
pub struct Row<'a> {
    text: &'a str,
    /// What stands in each cell. Between walls, a cell may be blank.
    symbols: Vec<&'a str>,
    has_separators: bool,
    /// Whether it has only digits and no walls, as a line of moves does.
    pub is_bare_digits: bool,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a Line) -> Self {
        let is_padding = |c: char| c.is_whitespace() || QUOTES.contains(&c) || c == KEYCAP;
        let text = if line.text.len() > MAX_ROW_BYTES { "" } else { line.data() };
        let text = text.trim_matches(is_padding);
        let inside = text.trim_start_matches(['[', ' ']).trim_end_matches([']', ',', ';', ' ']);
        let inside = inside.strip_prefix('|').and_then(|it| it.strip_suffix('|')).unwrap_or(inside);
        let symbol = |text: &'a str| match text.trim_matches(is_padding) {
            float @ ("0.0" | "1.0" | "2.0") => &float[..1],
            symbol => symbol,
        };
        let symbols: Vec<_> = if inside.contains(BETWEEN_CELLS) {
            inside.split(BETWEEN_CELLS).map(symbol).collect()
        } else if inside.trim().contains(char::is_whitespace) {
            inside.split_whitespace().map(symbol).collect()
        } else {
            inside.matches(|c| !is_padding(c)).collect()
        };
        let is_bare_digits =
            !text.contains('|') && symbols.iter().all(|it| it.parse::<u8>().is_ok());
        Self { text, symbols, has_separators: text.contains([' ', '\t', ',', ';']), is_bare_digits }
    }

    pub fn width(&self) -> usize {
        self.symbols.len()
    }

    fn wrong_symbols(&self) -> usize {
        self.symbols.iter().filter(|symbol| cell(symbol).is_none()).count()
    }

    pub fn may_be_top(&self) -> bool {
        let is_moves = self.is_bare_digits && !(self.has_separators && self.symbols.contains(&"0"));
        let is_row = self.text.starts_with('|') || !is_moves && self.wrong_symbols() == 0;
        // `]]` ends a whole board of JSON on one line.
        self.width() >= MIN_CELLS && is_row && !self.text.ends_with("]]")
    }

    /// One wrong symbol is allowed, so that the error can name it.
    fn may_be_under(&self, top: &Self) -> bool {
        let is_moves = self.is_bare_digits && !(self.has_separators && top.is_bare_digits);
        let is_row = !is_moves && self.wrong_symbols() <= usize::from(self.width() == top.width());
        self.width() >= MIN_CELLS && is_row && self.numbered_columns().is_none()
    }

    /// How many columns it counts, from 0 or from 1.
    pub fn numbered_columns(&self) -> Option<usize> {
        let counts_from =
            |first: usize| (first..).zip(&self.symbols).all(|(n, it)| it.parse() == Ok(n));
        (self.width() >= MIN_CELLS && (counts_from(0) || counts_from(1))).then_some(self.width())
    }
}

/// A blank line, a spreadsheet's empty row, or a rule.
pub fn is_gap(line: &Line) -> bool {
    let text = line.data().trim_matches(QUOTES);
    let has_only = |marks: &str| text.chars().all(|mark| marks.contains(mark));
    has_only(",; ") || has_only("-=+|: \t") && text.matches(['-', '=']).count() >= MIN_CELLS
}

/// Once a grid has all its rows, it ends at a wider gap than there was between the last two.
pub fn read_under(top: &Row, lines: &mut Lines<impl BufRead>, height: usize) -> Vec<Line> {
    let mut rows = Vec::new();
    let mut gap = 0;
    loop {
        let widest = if 1 + rows.len() < height { usize::MAX } else { gap };
        gap = (0..widest).map_while(|_| lines.next_if(is_gap)).count();
        let Some(row) = lines.next_if(|row| Row::new(row).may_be_under(top)) else { return rows };
        if rows.len() < MAX_ROWS {
            rows.push(row);
        }
    }
}

/// The board's cells, row by row from the top.
pub fn cells(rows: &[Line], empty: &Game) -> Result<Vec<u8>> {
    let top = Row::new(&rows[0]);
    let is_zero_free = !top.symbols.iter().any(|&it| it != "0" && cell(it) == Some(EMPTY));
    let mut cells = Vec::new();
    for line in rows {
        let row = Row::new(line);
        if row.width() != top.width() {
            let found = format!("a row of {} cells", row.width());
            return Err(refusal(line.number, found, top.width()));
        }
        for symbol in row.symbols {
            // Among other marks for a free cell, a zero may be the letter O.
            let cell = cell(symbol).filter(|_| symbol != "0" || is_zero_free);
            let expected = "X, O or . in each cell";
            cells.push(cell.ok_or_else(|| refusal(line.number, quoted(symbol), expected))?);
        }
    }
    if (rows.len(), top.width()) != (empty.rows(), empty.columns()) {
        let found = format!("a grid of {} rows and {} columns", rows.len(), top.width());
        return Err(wrong_size(rows[0].number, found, empty));
    }
    Ok(cells)
}

pub fn wrong_size(line: usize, found: String, empty: &Game) -> ReadError {
    let size = format!("{} rows and {} columns", empty.rows(), empty.columns());
    refusal(line, found, size).suggest([Setting::BoardSize])
}
