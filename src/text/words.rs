//! The words of a file of numbers, wherever its lines break.

use std::io::BufRead;
use std::ops::{Range, RangeInclusive};

use super::{Line, Lines, ReadError, excerpt};

const SEPARATORS: &[char] = &[' ', ',', ';', '(', ')', '[', ']', '{', '}', '"'];
const DASHES: &[char] = &['\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}'];

/// Stands on one word, which is empty once the file has ended.
pub(crate) struct Words<R> {
    lines: Lines<R>,
    line: Line,
    word: Range<usize>,
}

impl<R: BufRead> Words<R> {
    /// Stands on the first word under the title line, if there is one.
    pub fn new(reader: R) -> Result<Self, ReadError> {
        let line = Line { number: 1, text: String::new() };
        let mut words = Self { lines: Lines::new(reader), line, word: 0..0 };
        words.advance()?;
        if is_title(&words.line.text) {
            words.line.text.clear();
            words.word = 0..0;
            words.advance()?;
        }
        Ok(words)
    }

    pub fn word(&self) -> &str {
        &self.line.text[self.word.clone()]
    }

    pub fn is_at_end(&self) -> bool {
        self.word.is_empty()
    }

    pub fn line(&self) -> usize {
        self.line.number
    }

    pub fn advance(&mut self) -> Result<(), ReadError> {
        loop {
            let rest = self.line.text[self.word.end..].trim_start_matches(SEPARATORS);
            let start = self.line.text.len() - rest.len();
            self.word = start..start + rest.find(SEPARATORS).unwrap_or(rest.len());
            if !self.word.is_empty() {
                return Ok(());
            }
            let Some(mut line) = self.lines.next().transpose()? else { return Ok(()) };
            if !line.text.is_ascii() {
                line.text = line.text.replace(DASHES, "-");
            }
            (self.line, self.word) = (line, 0..0);
        }
    }

    /// The word as a whole number in `range`, which may be written `12.0`.
    pub fn as_number(&self, range: RangeInclusive<i32>) -> Option<i32> {
        let (whole, fraction) = self.word().split_once('.').unwrap_or((self.word(), ""));
        // `1.000` is a thousand in much of Europe, and is not guessed at.
        let is_whole = fraction.bytes().all(|digit| digit == b'0') && fraction.len() != 3;
        whole.parse().ok().filter(|number| is_whole && range.contains(number))
    }

    /// Takes a number in `range`. `what` names it in the error.
    pub fn take_number(
        &mut self,
        what: &str,
        range: RangeInclusive<i32>,
    ) -> Result<i32, ReadError> {
        let number = self.as_number(range.clone()).ok_or_else(|| {
            self.unexpected(format!(
                "{what}, a whole number from {} to {}",
                range.start(),
                range.end()
            ))
        })?;
        self.advance()?;
        Ok(number)
    }

    pub fn take_any_number(&mut self, what: &str) -> Result<i32, ReadError> {
        self.take_number(what, -1_000_000_000..=1_000_000_000)
    }

    pub fn unexpected(&self, expected: impl Into<String>) -> ReadError {
        let found = match self.word() {
            "" => "the end of the file".into(),
            word => format!("{:?}", excerpt(word)),
        };
        ReadError::Unexpected { line: self.line(), found, expected: expected.into() }
    }
}

/// A mistyped first line of data, such as `1O 10` or `10 abc`, must not be dropped as a title.
fn is_title(line: &str) -> bool {
    let mut words = line.split(SEPARATORS).filter(|word| !word.is_empty());
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let has_name =
        |text: &str| text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 1);
    // `1. Domcek` and `Test1` are titles, but `12`, `-5` and `12.0` start data.
    let starts_with_number = words
        .next()
        .is_some_and(|word| has_digit(word) && !has_name(word) && !word.ends_with(['.', ':']));
    !has_digit(line)
        || (has_name(line)
            && (!starts_with_number || words.filter(|word| has_name(word)).count() > 1))
}
