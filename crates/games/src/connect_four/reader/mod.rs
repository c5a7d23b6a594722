//! Positions as people write them. `line` reads moves and links, `picture` reads boards, and
//! `order` finds moves that reach a board.

mod line;
mod order;
mod picture;

use std::collections::VecDeque;
use std::io::BufRead;

use super::{Game, GameError};
use crate::text::{self, Line, Lines, ReadError, bare, json};

/// Reads positions in any of the forms that docs/formats.md lists: moves, a link or a picture.
///
/// ```
/// use zapgames::connect_four::PositionFormat;
///
/// let picture = "....\n....\n.O..\n.XX.\n";
/// let record = PositionFormat::new(4, 4)?.read(picture.as_bytes())?;
/// assert_eq!(record.game.to_string(), "223");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionFormat {
    /// Whether the columns of moves count from 0.
    pub from_zero: bool,
    empty: Game,
}

/// A position that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// For a picture, this is one of the games that reach it.
    pub game: Game,
    /// The game's move string. It has commas if the text was a move string with commas.
    pub moves: String,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// If the text has a second reading: which was taken, and how to get the other. Show it.
    pub note: Option<String>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { moves: game.to_string(), game, line: 1, note: None }
    }
}

impl PositionFormat {
    /// For a board of this size, with columns that count from 1.
    ///
    /// # Errors
    /// If a side is not 4 to 1000.
    pub fn new(rows: usize, columns: usize) -> Result<Self, GameError> {
        Ok(Self { from_zero: false, empty: Game::new(rows, columns)? })
    }

    /// Reads an input that holds one position.
    ///
    /// # Errors
    /// If the reader fails, the position is not valid, or there is not exactly one.
    pub fn read(&self, reader: impl BufRead) -> Result<Record, ReadError> {
        text::only(self.read_all(reader), "position", |record| record.line)
    }

    /// Yields each position as soon as it has arrived. It goes on after a [`ReadError::Invalid`].
    pub fn read_all(
        &self,
        reader: impl BufRead,
    ) -> impl Iterator<Item = Result<Record, ReadError>> {
        let lines = Lines::new(reader);
        let mut reader = Reader { format: self, lines, put_back: [].into(), last_row: None };
        std::iter::from_fn(move || {
            let next = reader.next_record();
            if let Err(failure) = reader.lines.check() {
                reader.put_back.clear();
                return Some(Err(failure));
            }
            let (line, record) = next?;
            let record = record.map_err(|reason| ReadError::invalid(line, reason));
            Some(record.map(|record| Record { line, ..record }))
        })
    }
}

struct Reader<'a, R> {
    format: &'a PositionFormat,
    lines: Lines<R>,
    /// Lines that looked like rows of a grid, but are moves.
    put_back: VecDeque<Line>,
    /// The bottom row of the grid that was just read, whose frame may still follow.
    last_row: Option<String>,
}

impl<R: BufRead> Reader<'_, R> {
    /// The next position, and the number of its first line.
    fn next_record(&mut self) -> Option<(usize, Result<Record, String>)> {
        // Ruling out every kind of picture would take longer than solving a late position.
        let plain = self.put_back.pop_front();
        if let Some(Line { number, text }) =
            plain.or_else(|| self.lines.next_if(line::starts_with_long_game))
        {
            self.last_row = None;
            return Some((number, line::read(&bare(&text), self.format)));
        }
        if let Some(row) = self.last_row.take() {
            while self.lines.next_if(|text| picture::is_frame(&bare(text), &row)).is_some() {}
        }
        let first = self.next_below_frame()?;
        let number = first.number;
        let text = bare(&first.text);
        let empty = &self.format.empty;
        let cells = if picture::starts_grid(&text, empty) && !picture::is_uci(&text) {
            match self.read_grid(first) {
                Some(cells) => cells,
                None => return Some((number, line::read(&text, self.format))),
            }
        } else if json::starts(&first.text) {
            json::read(&first.text, &mut self.lines)
                .and_then(|json| picture::from_json(&json, empty))
        } else if picture::is_uci(&text) {
            picture::from_uci(&text, empty)
        } else {
            return Some((number, line::read(&text, self.format)));
        };
        Some((number, cells.and_then(|cells| order::find(empty, &cells)).map(Record::from)))
    }

    /// Passes over a spreadsheet's empty rows, and a rule or column numbers on top of a grid.
    fn next_below_frame(&mut self) -> Option<Line> {
        loop {
            let line = self.lines.next()?;
            let text = bare(&line.text);
            if line.text.chars().all(|mark| mark == ',' || mark == ';') {
                continue;
            }
            if !picture::is_frame(&text, &text) || !self.lines.has_arrived() {
                return Some(line);
            }
            let is_on_grid = self.lines.look_ahead(|lines| {
                lines.next_adjacent_if(|below| picture::is_rule(&bare(below)));
                let is_row = |below: &str| picture::starts_grid(&bare(below), &self.format.empty);
                lines.has_arrived() && lines.next_adjacent_if(is_row).is_some()
            });
            if !is_on_grid {
                return Some(line);
            }
        }
    }

    /// The cells of a grid. `None` if its lines turn out to be moves.
    fn read_grid(&mut self, first: Line) -> Option<Result<Vec<u8>, String>> {
        let empty = &self.format.empty;
        let mut rows = vec![first];
        while rows.len() < empty.rows() {
            self.lines.next_if(|text| picture::is_rule(&bare(text)));
            let above = bare(&rows[0].text);
            let Some(row) = self.lines.next_if(|text| picture::is_row(&bare(text), &above)) else {
                break;
            };
            rows.push(row);
        }
        let texts: Vec<_> = rows.iter().map(|row| bare(&row.text)).collect();
        let may_be_moves = rows.len() == 1 || (self.format.from_zero && rows.len() < empty.rows());
        if may_be_moves && texts.iter().all(|text| picture::is_bare_digits(text)) {
            self.put_back.extend(rows.into_iter().skip(1));
            return None;
        }
        // The top rows of a taller grid must not pass for the whole.
        let mut bottom = texts.last()?.clone();
        let mut height = texts.len();
        while self.lines.has_arrived()
            && let Some(row) =
                self.lines.next_adjacent_if(|text| picture::holds_up(&bare(text), &bottom))
        {
            bottom = bare(&row.text);
            height += 1;
        }
        self.last_row = Some(bottom);
        Some(picture::from_grid(&texts, height, empty))
    }
}
