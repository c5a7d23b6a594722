//! Levels as people write them. There are four forms: a line, a line for each tube, JSON, and a
//! printed field. This file tells which of them starts on a line, and where it ends.

mod level;
mod line;
mod printed_field;
mod split;
mod tubes;

use std::io::BufRead;
use std::{iter, mem};

pub use self::level::{Level, LevelFormat};
use self::tubes::MAX_TUBES;
use crate::text::{self, Forms, Found, Line, Lines, ReadError, Setting, json};

impl LevelFormat {
    /// Reads an input that holds one level.
    ///
    /// # Errors
    /// If the reader fails, the level is not valid, or there is not exactly one.
    pub fn read(self, reader: impl BufRead) -> Result<Level, ReadError> {
        text::read_one(LevelForms { format: self, follows_field: false }, reader)
    }

    /// Yields each level as soon as no later line can belong to it. It goes on after a
    /// [`ReadError::Invalid`].
    pub fn read_all(self, reader: impl BufRead) -> impl Iterator<Item = Result<Level, ReadError>> {
        text::read_all(LevelForms { format: self, follows_field: false }, reader)
    }
}

struct LevelForms {
    format: LevelFormat,
    /// A field is answered at its rule, before the numbers under it have arrived.
    follows_field: bool,
}

impl Forms for LevelForms {
    type Question = Level;
    const NAME: &'static str = "level";
    const TOGETHER: Option<Setting> = Some(Setting::TubePerLine);
    const APART: &'static str = "put blank lines between them";

    fn read(&mut self, first: Line, lines: &mut Lines<impl BufRead>) -> Found<Level> {
        let format = self.format;
        if mem::take(&mut self.follows_field) && printed_field::is_column_numbers(&first) {
            Found::Nothing
        } else if json::starts(&first) {
            let tubes = json::read(&first, lines).and_then(|json| split::json(&json, first.number));
            Found::One(tubes.and_then(|tubes| tubes.into_level(format)))
        } else if printed_field::starts(&first) {
            self.follows_field = true;
            Found::One(printed_field::read(first, lines, format))
        } else if format.tube_per_line || line::may_start_list(&first) {
            self.read_list(first, lines)
        } else {
            Found::One(self.read_line(&first))
        }
    }

    fn read_line(&self, line: &Line) -> Result<Level, ReadError> {
        line::read(line, self.format)
    }
}

impl LevelForms {
    fn read_list(&self, first: Line, lines: &mut Lines<impl BufRead>) -> Found<Level> {
        let format = self.format;
        let is_tube = |line: &Line| {
            let is_end = line.text.is_empty() || json::starts(line) || printed_field::starts(line);
            !is_end && (format.tube_per_line || line::may_be_tube(line))
        };
        let mut all = iter::once(first).chain(iter::from_fn(|| lines.next_if(is_tube))).fuse();
        // One past the limit is enough for the error.
        let list: Vec<_> = all.by_ref().take(MAX_TUBES + 1).collect();
        all.for_each(drop);
        let level = || split::list(&list)?.into_level(format);
        match &list[..] {
            _ if format.tube_per_line || list.len() > MAX_TUBES => Found::One(level()),
            [line] => Found::One(self.read_line(line)),
            _ => {
                let level = level();
                Found::Block(list, level)
            }
        }
    }
}
