//! Positions as people write them. There are five forms: moves, a link, a grid, JSON, and a row of
//! the UCI data. This file tells which of them starts on a line, and where it ends.

mod format;
mod line;
mod order;
mod picture;

use std::io::BufRead;
use std::mem;

pub use self::format::{PositionFormat, Record};
use super::Game;
use crate::text::{self, Forms, Found, Line, Lines, ReadError, Setting, json};

/// Rows past this many are not kept. No board has so many.
const MAX_ROWS: usize = 10_000;

impl PositionFormat {
    /// Reads an input that holds one position.
    ///
    /// # Errors
    /// If the reader fails, the position is not valid, or there is not exactly one.
    pub fn read(&self, reader: impl BufRead) -> Result<Record, ReadError> {
        text::read_one(PositionForms { format: self, follows_grid: false }, reader)
    }

    /// Yields each position as soon as no later line can belong to it. It goes on after a
    /// [`ReadError::Invalid`].
    pub fn read_all(
        &self,
        reader: impl BufRead,
    ) -> impl Iterator<Item = Result<Record, ReadError>> {
        text::read_all(PositionForms { format: self, follows_grid: false }, reader)
    }
}

struct PositionForms<'a> {
    format: &'a PositionFormat,
    /// A grid is answered before the numbers under it have arrived.
    follows_grid: bool,
}

impl Forms for PositionForms<'_> {
    type Question = Record;
    const NAME: &'static str = "position";
    const TOGETHER: Option<Setting> = None;
    const APART: &'static str = "leave out the spaces; for a grid, write X, O and .";

    fn read(&mut self, first: Line, lines: &mut Lines<impl BufRead>) -> Found<Record> {
        let empty = &self.format.empty;
        let line = first.number;
        let text = first.bare();
        if picture::is_rule(&text) || first.data().chars().all(|mark| ",; ".contains(mark)) {
            return Found::Nothing;
        }
        let reach = |cells: Vec<u8>| reach(empty, &cells, line);
        let follows_grid = mem::take(&mut self.follows_grid);
        if picture::is_column_numbers(&text) && (follows_grid || is_on_grid(lines)) {
            Found::Nothing
        } else if picture::is_uci(&text) {
            Found::One(picture::from_uci(&text, empty, line).and_then(reach))
        } else if picture::is_top_row(&text) {
            self.follows_grid = true;
            self.read_grid(first, lines)
        } else if json::starts(&first) {
            let json = json::read(&first, lines);
            let cells = json.and_then(|json| picture::from_json(&json.value, empty, line));
            Found::One(cells.and_then(reach))
        } else {
            Found::One(self.read_line(&first))
        }
    }

    fn read_line(&self, line: &Line) -> Result<Record, ReadError> {
        Ok(Record { game: line::read(line, self.format)?, line: line.number })
    }
}

impl PositionForms<'_> {
    /// Once a grid has all its rows, it ends at a wider gap than there was between the last two.
    fn read_grid(&self, first: Line, lines: &mut Lines<impl BufRead>) -> Found<Record> {
        let empty = &self.format.empty;
        let top = first.bare();
        let line = first.number;
        let mut rows = vec![first];
        let mut gap = 0;
        loop {
            let widest = if rows.len() < empty.rows() { usize::MAX } else { gap };
            let passed = (0..widest).map_while(|_| lines.next_if(is_gap)).count();
            let Some(row) = lines.next_if(|row| picture::is_row(&row.bare(), &top)) else {
                break;
            };
            gap = passed;
            if rows.len() < MAX_ROWS {
                rows.push(row);
            }
        }
        let cells = picture::from_grid(&rows, empty);
        let record = cells.and_then(|cells| reach(empty, &cells, line));
        match &rows[..] {
            [row] if picture::is_bare_digits(&top) => Found::One(self.read_line(row)),
            _ if rows.len() == MAX_ROWS => Found::One(record),
            _ => Found::Block(rows, record),
        }
    }
}

fn is_gap(line: &Line) -> bool {
    line.text.is_empty() || picture::is_rule(&line.bare())
}

/// `1 2 3 4 5 6 7` is moves, unless the next thing is a grid.
fn is_on_grid(lines: &mut Lines<impl BufRead>) -> bool {
    while lines.next_if(is_gap).is_some() {}
    lines.peek().is_some_and(|below| picture::is_top_row(&below.bare()))
}

fn reach(empty: &Game, cells: &[u8], line: usize) -> Result<Record, ReadError> {
    let game = order::find(empty, cells).map_err(|reason| ReadError::invalid(line, reason))?;
    Ok(Record { game, line })
}
