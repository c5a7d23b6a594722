//! The words of a file of numbers, wherever its lines break.

use std::fmt::Display;
use std::io::BufRead;
use std::ops::{Range, RangeInclusive};

use super::error::{ReadError, Result, quoted};
use super::lines::{Line, Lines};

const SEPARATORS: &[char] = &[' ', '\t', ',', ';', '(', ')', '[', ']', '{', '}', '"', '\'', '`'];
const BETWEEN_CELLS: &[char] = &[';', '\t'];

/// Two numbers that a format demands. What stands between them shows what wrote the file.
pub(crate) enum KnownPair {
    /// The first two numbers.
    First,
    /// `1000 1000`.
    Thousands,
}

/// Stands on one word, which is empty once the file has ended.
pub(crate) struct Words {
    /// The data of all lines, with a newline for each line of the file.
    text: String,
    word: Range<usize>,
    line: usize,
    /// Whether only a semicolon or a tab ends a word.
    pub is_spreadsheet: bool,
    /// The lines on which a `#` may as well start a colour as a comment.
    pub colour_code_lines: Vec<usize>,
    /// The first line such as `12,5 30,5`, unless `1000,1000` shows what commas are for.
    pub decimal_comma_line: Option<usize>,
}

impl Words {
    /// Stands on the first word under the title line, if there is one.
    pub fn new(reader: impl BufRead, pair: KnownPair) -> Result<Self> {
        let mut lines = Lines::new(reader);
        let mut words = Self {
            text: String::new(),
            word: 0..0,
            line: 1,
            is_spreadsheet: false,
            colour_code_lines: Vec::new(),
            decimal_comma_line: None,
        };
        let mut filled =
            lines.by_ref().filter(|line| split(line.data()).next().is_some()).peekable();
        filled.next_if(|line| is_title(line.data()));
        let mut last_number = 1;
        for line in filled {
            words.text.try_reserve(line.number - last_number + line.text.len())?;
            words.text.extend((last_number..line.number).map(|_| '\n'));
            words.add(&line);
            last_number = line.number;
        }
        lines.check()?;
        words.is_spreadsheet = is_spreadsheet(&words.text, pair);
        words.decimal_comma_line.take_if(|_| words.text.contains("1000,1000"));
        words.advance();
        Ok(words)
    }

    fn add(&mut self, line: &Line) {
        let data = line.data();
        let comment = line.text[data.len()..].trim_start().trim_start_matches('#');
        if split(comment).next().is_some_and(|word| comment.starts_with(word) && is_hex(word)) {
            self.colour_code_lines.push(line.number);
        }
        if self.decimal_comma_line.is_none() && has_decimal_comma(data) {
            self.decimal_comma_line = Some(line.number);
        }
        self.text.push_str(data);
    }

    pub fn word(&self) -> &str {
        &self.text[self.word.clone()]
    }

    pub fn is_at_end(&self) -> bool {
        self.word.is_empty()
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn advance(&mut self) {
        let after = &self.text[self.word.end..];
        let rest = after.trim_start_matches(|c| c == '\n' || SEPARATORS.contains(&c));
        let start = self.text.len() - rest.len();
        let between = &self.text[self.word.end..start];
        self.line += between.matches('\n').count();
        let ends = if self.is_spreadsheet { BETWEEN_CELLS } else { SEPARATORS };
        let end = rest.find(|c| c == '\n' || ends.contains(&c)).unwrap_or(rest.len());
        let end = quoted_cell(between, rest).unwrap_or(end);
        self.word = start..start + rest[..end].trim_end_matches(SEPARATORS).len();
    }

    /// The word as a whole number in `range`.
    pub fn as_number(&self, range: RangeInclusive<i32>) -> Option<i32> {
        whole_number(self.word()).filter(|number| range.contains(number))
    }

    /// Takes a number in `range`. `what` names it in the error.
    pub fn take_number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32> {
        let (low, high) = (range.start(), range.end());
        let error = || self.unexpected(format!("{what}, a whole number from {low} to {high}"));
        let number = self.as_number(range.clone()).ok_or_else(error)?;
        self.advance();
        Ok(number)
    }

    pub fn take_any_number(&mut self, what: &str) -> Result<i32> {
        self.take_number(what, -1_000_000_000..=1_000_000_000)
    }

    pub fn unexpected(&self, expected: impl Display) -> ReadError {
        let found = match self.word() {
            "" => "the end of the file".into(),
            word => quoted(word) + cause(word),
        };
        ReadError::unexpected(self.line, found, expected)
    }
}

fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(SEPARATORS).filter(|word| !word.is_empty())
}

/// The length of a cell such as `"12,5"` that has a comma beside it, and so is one of several.
fn quoted_cell(before: &str, rest: &str) -> Option<usize> {
    let before = before.strip_suffix('"')?;
    let end = rest.find(['"', '\n']).filter(|&end| rest[end..].starts_with('"'))?;
    let is_one_of_several = before.ends_with(',') || rest[end + 1..].starts_with(',');
    (is_one_of_several && !rest.starts_with(SEPARATORS)).then_some(end)
}

/// Whether a semicolon or a tab splits the known pair. If `1000 1000` is missing, the file will be
/// refused, and its cells are kept whole so that the error can name one such as `1 000`.
fn is_spreadsheet(text: &str, pair: KnownPair) -> bool {
    let number = |cell: &str| whole_number(cell.trim_matches(SEPARATORS));
    let has_thousands = |between: &[char]| {
        text.lines().any(|line| {
            let numbers = line.split(between).filter(|cell| !cell.is_empty()).map(number);
            numbers.clone().zip(numbers.skip(1)).any(|pair| pair == (Some(1000), Some(1000)))
        })
    };
    match pair {
        KnownPair::First => {
            let size = text.trim_start().lines().next().unwrap_or_default();
            let first = size.trim_matches(SEPARATORS).split_once(BETWEEN_CELLS);
            first.is_some_and(|(cell, _)| number(cell).is_some())
        }
        KnownPair::Thousands => {
            text.contains(BETWEEN_CELLS)
                && (has_thousands(BETWEEN_CELLS) || !has_thousands(SEPARATORS))
        }
    }
}

/// Whether the line is two numbers, if a comma can be a decimal point.
fn has_decimal_comma(line: &str) -> bool {
    let cells = line.split([' ', '\t', ';']).map(|cell| cell.trim_end_matches(','));
    let cells = cells.filter(|cell| !cell.is_empty());
    let is_number = |cell: &str| cell.replacen(',', ".", 1).parse::<f64>().is_ok();
    cells.clone().any(|cell| cell.contains(','))
        && cells.clone().count() == 2
        && cells.clone().all(is_number)
}

fn is_hex(word: &str) -> bool {
    word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A whole number, which may be written `12.0`, or `12,0` in a spreadsheet's cell.
fn whole_number(word: &str) -> Option<i32> {
    let (whole, fraction) = word.split_once(['.', ',']).unwrap_or((word, ""));
    // `1.000` is one in some countries and a thousand in others.
    let is_whole = fraction.bytes().all(|digit| digit == b'0') && fraction.len() != 3;
    whole.parse().ok().filter(|_| is_whole)
}

/// Why a word that looks like a number is no whole number, to follow it in a message.
fn cause(word: &str) -> &'static str {
    let is_numeric = word.chars().all(|c| c.is_ascii_digit() || "-., ".contains(c));
    if !is_numeric || whole_number(word).is_some() {
        return "";
    }
    match word.rfind(['.', ',', ' ']).map(|mark| (&word[mark..=mark], word.len() - mark - 1)) {
        Some((" ", _)) => " with a space inside a spreadsheet's cell, as a thousands separator",
        Some((",", 3)) => " with a decimal comma or a thousands separator",
        Some((",", _)) => " with a decimal comma",
        Some((".", 3)) => " with a decimal point or a thousands separator",
        _ => "",
    }
}

/// A title has no number, or one number and a word. A date or a time is no number. A line of two
/// words that starts with a digit, such as `10 abc`, may be a mistyped pair.
fn is_title(line: &str) -> bool {
    let has_digit = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_date =
        |word: &str| word.split(['-', '/', '.']).filter(|part| is_digits(part)).count() == 3;
    let is_time = |word: &str| word.contains(':') && word.split(':').all(is_digits);
    let is_name = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let words = split(line);
    let numbers = words.clone().filter(has_digit).filter(|word| !is_date(word) && !is_time(word));
    let first = words.clone().next().unwrap_or_default();
    let is_pair =
        whole_number(first).is_some() && !first.ends_with('.') && words.clone().count() == 2;
    match numbers.take(2).count() {
        _ if words.clone().any(|word| word.starts_with('#')) => false,
        0 => true,
        1 => !is_pair && words.clone().any(is_name),
        _ => false,
    }
}
