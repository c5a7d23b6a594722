//! Levels as people write them. This file finds where each level starts and ends. `line` reads one
//! that stands on a single line, `printed_field` a picture, and `tubes` turns balls into a puzzle.

mod line;
mod printed_field;
mod tubes;

use std::collections::VecDeque;
use std::io::BufRead;
use std::str::FromStr;

use self::tubes::{Tubes, unexpected};
use super::{Puzzle, PuzzleError};
use crate::text::{self, Line, Lines, ReadError, bare, json};

/// The most tubes of a level that has a line for each.
const MAX_LISTED_TUBES: usize = 10_000;

/// Reads levels in any of the forms that docs/formats.md lists. Start from the default.
///
/// ```
/// use zapgames::ball_sort::LevelFormat;
///
/// let mut format = LevelFormat::default();
/// format.top_first = true;
/// let level = format.read("red blue\nblue red\nempty\n".as_bytes())?;
/// assert_eq!(level.puzzle.to_string(), "BA,AB,-");
/// assert_eq!(level.colour_name('A'), "red");
/// # Ok::<(), zapgames::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelFormat {
    /// The height of a tube. By default it is the count of the rarest colour.
    pub rows: Option<usize>,
    /// Whether each tube is written from the top down. A printed field is not affected.
    pub top_first: bool,
    /// Whether each line is one tube, even a line such as `1,2,1,2` that is also a whole level.
    pub tube_per_line: bool,
}

/// A level that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The tubes, with a letter or a digit for each colour.
    pub puzzle: Puzzle,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// If the text has a second reading: which was taken, and how to get the other. Show it.
    pub note: Option<String>,
    names: Vec<(char, String)>,
}

impl Level {
    /// What the text called one of the puzzle's colours: a word, an emoji, or the letter itself.
    pub fn colour_name(&self, colour: char) -> String {
        let named = self.names.iter().find(|(letter, _)| *letter == colour);
        named.map_or(colour.into(), |(_, name)| name.clone())
    }
}

impl LevelFormat {
    /// Reads an input that holds one level.
    ///
    /// # Errors
    /// If the reader fails, the level is not valid, or there is not exactly one.
    pub fn read(self, reader: impl BufRead) -> Result<Level, ReadError> {
        text::only(self.read_all(reader), "level", |level| level.line)
    }

    /// Yields each level as soon as it has arrived. It goes on after a [`ReadError::Invalid`].
    pub fn read_all(self, reader: impl BufRead) -> impl Iterator<Item = Result<Level, ReadError>> {
        let lines = Lines::new(reader);
        let mut reader = Reader { format: self, lines, put_back: [].into(), follows_field: false };
        std::iter::from_fn(move || {
            let next = reader.next_level();
            if let Err(failure) = reader.lines.check() {
                reader.put_back.clear();
                return Some(Err(failure));
            }
            let (line, level) = next?;
            let level = level.map_err(|reason| ReadError::invalid(line, reason));
            Some(level.map(|level| Level { line, ..level }))
        })
    }
}

/// Reads one bare line of tubes. [`LevelFormat`] also reads labels, pictures and whole files.
impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(level: &str) -> Result<Self, PuzzleError> {
        Ok(Tubes::from_line(level)?.into_level(LevelFormat::default())?.puzzle)
    }
}

struct Reader<R> {
    format: LevelFormat,
    lines: Lines<R>,
    /// Lines that looked like tubes of one level, but are a level each.
    put_back: VecDeque<Line>,
    follows_field: bool,
}

impl<R: BufRead> Reader<R> {
    /// The next level, and the number of its first line.
    fn next_level(&mut self) -> Option<(usize, Result<Level, PuzzleError>)> {
        if let Some(Line { number, text }) = self.put_back.pop_front() {
            return Some((number, line::read(&bare(&text), self.format)));
        }
        // A field is answered at its rule, before the numbers under it have arrived.
        if std::mem::take(&mut self.follows_field) {
            self.lines.next_if(printed_field::is_column_numbers);
        }
        let first = self.lines.next()?;
        let number = first.number;
        let level = if json::starts(&first.text) {
            let value = json::read(&first.text, &mut self.lines).map_err(PuzzleError::Text);
            value.and_then(|value| Tubes::from_json(&value)?.into_level(self.format))
        } else if printed_field::starts(&first.text) {
            self.follows_field = true;
            printed_field::read(first.text, &mut self.lines, self.format)
        } else {
            let text = bare(&first.text);
            let alone = line::read(&text, self.format);
            if self.format.tube_per_line || line::starts_list(&text, &alone) {
                self.read_list(first).unwrap_or(alone)
            } else {
                alone
            }
        };
        Some((number, level))
    }

    /// Reads a level with a line for each tube. `None` if the lines turn out to be a level each.
    fn read_list(&mut self, first: Line) -> Option<Result<Level, PuzzleError>> {
        let format = self.format;
        let is_tube = |text: &str| {
            let is_other_form = json::starts(text) || printed_field::starts(text);
            !is_other_form && (format.tube_per_line || line::continues_list(&bare(text), format))
        };
        let mut rest = std::iter::from_fn(|| self.lines.next_adjacent_if(is_tube)).fuse();
        let mut list = vec![first];
        list.extend(rest.by_ref().take(MAX_LISTED_TUBES - 1));
        if rest.count() > 0 {
            let expected = format!("no more than the limit of {MAX_LISTED_TUBES}");
            return Some(Err(unexpected("too many lines of tubes", &expected)));
        }

        let texts: Vec<_> = list.iter().map(|line| bare(&line.text)).collect();
        let tubes = Tubes::from_list(&texts);
        let has_unrelated_lines = tubes.as_ref().is_ok_and(Tubes::has_few_repeats);
        let level = tubes.and_then(|tubes| tubes.into_level(format));
        let is_level_alone = |text: &String| {
            line::read(text, format).is_ok() && (level.is_err() || line::is_own_notation(text))
        };
        let is_level_each = list.len() == 1
            || texts.iter().all(is_level_alone)
            || (level.is_err() && has_unrelated_lines);
        if is_level_each && !format.tube_per_line {
            self.put_back.extend(list.into_iter().skip(1));
            return None;
        }
        Some(level)
    }
}
