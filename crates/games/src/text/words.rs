//! The words of a file of numbers, wherever its lines break.

use std::io::BufRead;
use std::ops::{Range, RangeInclusive};

use super::{Line, Lines, ReadError, excerpt, without_comment};

const SEPARATORS: &[char] = &[' ', '\t', ',', ';', '(', ')', '[', ']', '{', '}', '"', '\'', '`'];
const BETWEEN_CELLS: [char; 2] = [';', '\t'];

/// Two numbers that a format demands. What stands between them shows the file's [`Layout`].
pub(crate) enum KnownPair {
    /// The first two numbers.
    First,
    /// `1000 1000`.
    Thousands,
}

/// What wrote a file, which decides where its words end.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Every separator ends a word.
    Typed,
    /// A spreadsheet with commas between its cells. A cell that holds a comma is in quotes.
    Commas,
    /// A spreadsheet with semicolons or tabs between its cells. Only those end a word.
    Cells,
}

impl Layout {
    /// The layout that a line shows, if it holds a pair of words that both pass the test.
    fn shown_by(line: &str, test: impl Fn(&str) -> bool) -> Option<Self> {
        let has_pair = |between: &[char], around: &[char]| {
            let words = line.split(between).map(|word| word.trim_matches(around));
            let passes = words.filter(|word| !word.is_empty()).map(&test);
            passes.clone().zip(passes.skip(1)).any(|(first, second)| first && second)
        };
        let is_one_quote = |cell: &str| cell.matches('"').count() == 1;
        if has_pair(&BETWEEN_CELLS, SEPARATORS) {
            Some(Self::Cells)
        } else if has_pair(&[','], &['"']) && !line.split(',').any(is_one_quote) {
            Some(Self::Commas)
        } else {
            has_pair(SEPARATORS, &[]).then_some(Self::Typed)
        }
    }
}

/// Stands on one word, which is empty once the file has ended.
pub(crate) struct Words<R> {
    lines: Lines<R>,
    layout: Layout,
    line: Line,
    word: Range<usize>,
}

impl<R: BufRead> Words<R> {
    /// Stands on the first word under the title line, if there is one.
    pub fn new(reader: R, known_pair: KnownPair) -> Result<Self, ReadError> {
        let mut lines = Lines::new(reader);
        let title = lines.next_if(|line| is_title(without_comment(line)));
        let layout = lines.look_ahead(|lines| match known_pair {
            KnownPair::First => layout_of_start(without_comment(&lines.next()?.text)),
            KnownPair::Thousands => {
                lines.find_map(|line| layout_of_thousands(without_comment(&line.text)))
            }
        });
        let line = Line { number: title.map_or(1, |title| title.number), text: String::new() };
        let mut words = Self { lines, layout: layout.unwrap_or(Layout::Typed), line, word: 0..0 };
        words.advance()?;
        Ok(words)
    }

    pub fn word(&self) -> &str {
        &self.line.text[self.word.clone()]
    }

    pub fn is_at_end(&self) -> bool {
        self.word.is_empty()
    }

    pub fn is_spreadsheet(&self) -> bool {
        self.layout == Layout::Cells
    }

    pub fn line(&self) -> usize {
        self.line.number
    }

    pub fn advance(&mut self) -> Result<(), ReadError> {
        loop {
            let rest = self.line.text[self.word.end..].trim_start_matches(is_separator);
            let start = self.line.text.len() - rest.len();
            let opens_quote = || self.line.text[..start].ends_with('"') && rest.contains('"');
            let end = match self.layout {
                Layout::Cells => rest.find(BETWEEN_CELLS),
                Layout::Commas if opens_quote() => rest.find('"'),
                _ => rest.find(is_separator),
            };
            let word = rest[..end.unwrap_or(rest.len())].trim_end_matches(is_separator);
            self.word = start..start + word.len();
            if !self.word.is_empty() {
                return Ok(());
            }
            let Some(mut line) = self.lines.next() else { return self.lines.check() };
            line.text.truncate(without_comment(&line.text).len());
            self.line = line;
            self.word = 0..0;
        }
    }

    /// The word as a whole number in `range`.
    pub fn as_number(&self, range: RangeInclusive<i32>) -> Option<i32> {
        whole_number(self.word()).filter(|number| range.contains(number))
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
            word => format!("{:?}{}", excerpt(word), cause(word)),
        };
        ReadError::Unexpected { line: self.line(), found, expected: expected.into() }
    }
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_digit() && SEPARATORS.contains(&character)
}

/// A whole number, which may be written `12.0`, or `12,0` in a spreadsheet's cell.
fn whole_number(word: &str) -> Option<i32> {
    let (whole, fraction) = word.split_once(['.', ',']).unwrap_or((word, ""));
    // `1.000` is one in some countries and a thousand in others, and is not guessed at.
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

fn layout_of_thousands(line: &str) -> Option<Layout> {
    if !line.contains("000") {
        return None;
    }
    // Forms such as `1,000` are recognised here only so that a later error can name them.
    if line.contains(r#""1,000","1,000""#) {
        return Some(Layout::Commas);
    }
    Layout::shown_by(line, |word| {
        whole_number(word) == Some(1000) || matches!(word, "1 000" | "1,000" | "1.000")
    })
}

fn layout_of_start(line: &str) -> Option<Layout> {
    let end = line.find(BETWEEN_CELLS).unwrap_or(line.len());
    // `10 10; 2; ...` has semicolons too, but not between the first two numbers.
    let first = line[..end].trim_matches(is_separator);
    let line = if whole_number(first).is_some() && end < line.len() { line } else { &line[..end] };
    Layout::shown_by(line, |word| whole_number(word).is_some())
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
    let has_error_value = words().any(|word| word.starts_with('#'));
    !has_digit(line)
        || (!has_pair && !has_error_value && words().filter(has_name).count() >= names_needed)
}
