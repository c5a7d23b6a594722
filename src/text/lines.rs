//! The lines of a file that carry data.

use std::io::BufRead;

use super::ReadError;
use super::decode::Decoder;

const DOS_END: char = '\x1A';

/// A line with every kind of space as `' '`, none at either end, and every dash as `-`.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Never empty.
    pub text: String,
}

/// Yields each line as soon as it ends, less blank lines, `#` comments and code fences.
/// After an error it yields nothing more.
pub struct Lines<R> {
    decoder: Decoder<R>,
    number: usize,
    follows_cr: bool,
    is_done: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads UTF-8, UTF-16 with a byte order mark, or a Windows code page.
    pub fn new(reader: R) -> Self {
        Self { decoder: Decoder::new(reader), number: 0, follows_cr: false, is_done: false }
    }

    fn read_line(&mut self) -> Result<String, ReadError> {
        let mut text = String::new();
        self.number += 1;
        loop {
            let character = self.decoder.next_char()?;
            let follows_cr = std::mem::replace(&mut self.follows_cr, character == Some('\r'));
            text.try_reserve(char::MAX.len_utf8())?;
            match character {
                Some('\n') if follows_cr => {}
                Some('\n' | '\r') => break,
                Some('\u{FEFF}' | '\u{200B}') => {}
                Some(space) if space.is_whitespace() => {
                    text.extend((!text.is_empty()).then_some(' '))
                }
                Some('\u{2010}'..='\u{2014}' | '\u{2212}') => text.push('-'),
                Some(character) => text.push(character),
                None => {
                    self.is_done = true;
                    break;
                }
            }
        }
        text.truncate(text.trim_end_matches([' ', DOS_END]).len());
        Ok(text)
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<Line, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_done {
            match self.read_line() {
                Ok(text)
                    if text.is_empty()
                        || ["#", "```", "~~~"].iter().any(|mark| text.starts_with(mark)) => {}
                Ok(text) => return Some(Ok(Line { number: self.number, text })),
                Err(error) => {
                    self.is_done = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}
