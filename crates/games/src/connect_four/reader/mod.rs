//! Positions as people write them. There are five forms: moves, a link, a grid, JSON, and a row of
//! the UCI data. This file tells which of them starts on a line, and where it ends.

mod format;
mod line;
mod order;
mod picture;

use std::io::BufRead;
use std::mem;

pub use self::format::{PositionFormat, Record};
use self::picture::Row;
use crate::text::{Line, Lines, ReadError, Result, json, questions};

/// Rows past this many are not kept. No board has so many.
const MAX_ROWS: usize = 10_000;

impl PositionFormat {
    /// Reads an input that holds one position.
    ///
    /// # Errors
    /// If the reader fails, the position is not valid, or there is not exactly one.
    pub fn read(&self, reader: impl BufRead) -> Result<Record> {
        questions::only(self.read_all(reader), "position", |record| record.line)
    }

    /// Yields each position as soon as no later line can belong to it. It goes on after a
    /// [`ReadError::Invalid`].
    pub fn read_all(&self, reader: impl BufRead) -> impl Iterator<Item = Result<Record>> {
        // A grid is answered before the numbers under it have arrived.
        let mut follows_grid = false;
        questions::all(reader, "position", move |lines| {
            let first = next_below_frame(lines, mem::take(&mut follows_grid))?;
            let (line, text) = (first.number, first.bare());
            let moves = line::read(&first, self);
            // A row of digits may be valid moves. Then only the board's own width makes it a row.
            let is_as_wide = || picture::symbols(&text).len() == self.empty.columns();
            let is_grid = picture::is_top_row(&text) && (moves.is_err() || is_as_wide());
            let cells = if picture::is_uci(&text) {
                picture::from_uci(&text, &self.empty, line)
            } else if is_grid {
                let rows = read_rows((line, text), lines, self.empty.rows());
                follows_grid = true;
                if rows.len() == 1 && picture::is_bare_digits(&rows[0].1) {
                    return Some(moves.map(|game| Record { game, line }));
                }
                picture::from_rows(&rows, &self.empty)
            } else if json::starts(&first) {
                let json = json::read(&first, lines);
                json.and_then(|(value, _)| picture::from_json(&value, &self.empty, line))
            } else {
                return Some(moves.map(|game| Record { game, line }));
            };
            let invalid = |reason| ReadError::invalid(line, reason);
            let game = cells.and_then(|cells| order::find(&self.empty, &cells).map_err(invalid));
            Some(game.map(|game| Record { game, line }))
        })
    }
}

/// `1 2 3 4 5 6 7` is moves, unless a grid comes just before it or after it.
fn next_below_frame(lines: &mut Lines<impl BufRead>, mut follows_grid: bool) -> Option<Line> {
    loop {
        let line = lines.find(|line| !is_gap(line))?;
        let is_frame = picture::is_column_numbers(&line.bare())
            && (mem::take(&mut follows_grid) || {
                while lines.next_if(is_gap).is_some() {}
                lines.peek().is_some_and(|below| picture::is_top_row(&below.bare()))
            });
        if !is_frame {
            return Some(line);
        }
    }
}

/// Once a grid has all its rows, it ends at a wider gap than there was between the last two.
fn read_rows(top: Row, lines: &mut Lines<impl BufRead>, height: usize) -> Vec<Row> {
    let mut rows = vec![top];
    let mut gap = 0;
    loop {
        let widest = if rows.len() < height { usize::MAX } else { gap };
        gap = (0..widest).map_while(|_| lines.next_if(is_gap)).count();
        let Some(row) = lines.next_if(|row| picture::is_row(&row.bare(), &rows[0].1)) else {
            return rows;
        };
        if rows.len() < MAX_ROWS {
            rows.push((row.number, row.bare()));
        }
    }
}

/// A blank line, a spreadsheet's empty row, or a rule.
fn is_gap(line: &Line) -> bool {
    line.data().chars().all(|mark| ",; ".contains(mark)) || picture::is_rule(&line.bare())
}
