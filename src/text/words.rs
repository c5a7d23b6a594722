//! The words of a file of numbers, wherever its lines break.

use std::io::BufRead;
use std::ops::{Range, RangeInclusive};

use super::{Line, Lines, ReadError, excerpt};

const SEPARATORS: &[char] = &[' ', ',', ';', '(', ')', '[', ']', '{', '}', '"'];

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
            let Some(line) = self.lines.next().transpose()? else { return Ok(()) };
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

/// A first line that may hold data, such as `1O 10`, `10 abc` or `0 0 start`, must not be dropped.
fn is_title(line: &str) -> bool {
    let words = || line.split(SEPARATORS).filter(|word| !word.is_empty());
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let has_name = |text: &&str| {
        text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().nth(1).is_some())
    };
    let is_number =
        |word: &str| has_digit(word) && !word.ends_with('.') && word.parse::<f64>().is_ok();
    let has_pair = words().zip(words().skip(1)).any(|(a, b)| is_number(a) && is_number(b));
    let names_needed = if words().next().is_some_and(is_number) { 2 } else { 1 };
    !has_digit(line) || (!has_pair && words().filter(has_name).count() >= names_needed)
}
