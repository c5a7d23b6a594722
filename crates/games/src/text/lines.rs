//! The lines of a file, each as soon as it has arrived.

use std::borrow::Cow;
use std::io::{self, BufRead, ErrorKind};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, WINDOWS_1252};

use super::{MAX_BYTES, ReadError, is_comment};

const DOS_END: char = '\x1A';

/// A line with no space at either end, and with the ASCII form of every space, dash and quote.
/// Tabs are kept, because they show where a spreadsheet's cells end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Never empty.
    pub text: String,
}

/// A place in the decoded text.
#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines_passed: usize,
    follows_cr: bool,
}

/// Yields the lines that carry data: no blank lines, `#` comment lines or code fences.
///
/// A failure of the reader ends the lines, and [`Lines::check`] then reports it.
pub(crate) struct Lines<R> {
    /// `None` once the input has ended.
    reader: Option<io::Take<R>>,
    failure: Option<ReadError>,
    /// Whole lines only.
    decoded: String,
    /// Whether the start of one more line has arrived.
    has_partial_line: bool,
    cursor: Cursor,
    is_looking_ahead: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads UTF-8, UTF-16 with a byte order mark, or a Windows code page.
    pub fn new(reader: R) -> Self {
        Self {
            reader: Some(reader.take(MAX_BYTES + 1)),
            failure: None,
            decoded: String::new(),
            has_partial_line: false,
            cursor: Cursor::default(),
            is_looking_ahead: false,
        }
    }

    /// Fails, once, if the lines ended early.
    pub fn check(&mut self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Lets `look` read lines, and then goes back to where it started.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.cursor;
        let was_looking_ahead = std::mem::replace(&mut self.is_looking_ahead, true);
        let seen = look(self);
        self.is_looking_ahead = was_looking_ahead;
        self.cursor = start;
        seen
    }

    /// Takes the next line if it passes the test.
    pub fn next_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<Line> {
        let (line, after) = self.look_ahead(|lines| Some((lines.next()?, lines.cursor)))?;
        test(&line.text).then(|| {
            self.cursor = after;
            line
        })
    }

    /// Like `next_if`, but a blank line or a code fence is not passed.
    pub fn next_adjacent_if(&mut self, test: impl FnOnce(&str) -> bool) -> Option<Line> {
        self.look_ahead(Self::next_or_blank).filter(|text| !text.is_empty() && test(text))?;
        self.next()
    }

    /// Whether more has arrived already. If not, reading on might wait for a person to type.
    pub fn has_arrived(&self) -> bool {
        let rest = self.decoded.get(self.cursor.offset..).unwrap_or_default();
        self.has_partial_line || !rest.trim_start().is_empty()
    }

    /// The text of the next line that is no comment. A code fence counts as blank.
    fn next_or_blank(&mut self) -> Option<String> {
        loop {
            let text = self.next_text().unwrap_or_else(|failure| {
                self.failure = Some(failure);
                self.reader = None;
                self.decoded.clear();
                None
            })?;
            if text.starts_with("```") || text.starts_with("~~~") {
                // A Markdown code fence is skipped, unless it ends on the same line and so holds
                // data.
                return Some(if text.len() > 6 && text.ends_with("```") {
                    text
                } else {
                    "".into()
                });
            }
            if !is_comment(&text) {
                return Some(text);
            }
        }
    }

    fn next_text(&mut self) -> Result<Option<String>, ReadError> {
        loop {
            if self.cursor.offset >= self.decoded.len() && !self.decode_more()? {
                return Ok(None);
            }
            let rest = &self.decoded[self.cursor.offset..];
            let length = rest.bytes().position(is_line_end).map_or(rest.len(), |end| end + 1);
            let line = &rest[..length];
            let ends_crlf = self.cursor.follows_cr && line == "\n";
            self.cursor.offset += length;
            self.cursor.follows_cr = line.ends_with('\r');
            if !ends_crlf {
                self.cursor.lines_passed += 1;
                return normalise(line).map(Some);
            }
        }
    }

    /// Returns false at the end of the input.
    fn decode_more(&mut self) -> Result<bool, ReadError> {
        let Some(reader) = &mut self.reader else { return Ok(false) };
        let (bytes, has_partial_line) = read_whole_lines(reader)?;
        self.has_partial_line = has_partial_line;
        if reader.limit() == 0 {
            return Err(ReadError::TooLarge);
        }
        if !bytes.last().is_some_and(|&last| is_line_end(last)) {
            self.reader = None;
        }
        if !self.is_looking_ahead {
            self.decoded.clear();
            self.cursor.offset = 0;
        }
        let text = decode(&bytes);
        self.decoded.try_reserve(text.len())?;
        self.decoded.push_str(&text);
        Ok(!text.is_empty())
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        let text = std::iter::from_fn(|| self.next_or_blank()).find(|text| !text.is_empty())?;
        Some(Line { number: self.cursor.lines_passed, text })
    }
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Allow);
    // Among numbers, a row of dashes or of no-break spaces is guessed to be Japanese or Chinese.
    let is_supported = guess == UTF_8 || guess.name().starts_with("windows-");
    if is_supported { guess } else { WINDOWS_1252 }.decode(bytes).0
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Waits for one line, and takes the others that came with it. UTF-16 is read to its end, because
/// its lines cannot be told by their bytes. Also tells whether part of a line is left.
fn read_whole_lines(reader: &mut impl BufRead) -> Result<(Vec<u8>, bool), ReadError> {
    let mut bytes = Vec::new();
    loop {
        let arrived = match reader.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            arrived => arrived?,
        };
        let start = bytes.len();
        bytes.try_reserve(arrived.len())?;
        bytes.extend_from_slice(arrived);
        let is_utf16 = matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        let last_end = arrived.iter().rposition(|&byte| is_line_end(byte)).filter(|_| !is_utf16);
        let taken = last_end.map_or(arrived.len(), |end| end + 1);
        let has_partial_line = taken < arrived.len();
        reader.consume(taken);
        bytes.truncate(start + taken);
        // DOS ends a file with one byte, which is half a character in UTF-16.
        if taken == 0 && is_utf16 && start % 2 == 1 {
            bytes.pop_if(|last| char::from(*last) == DOS_END);
        }
        if taken == 0 || last_end.is_some() {
            return Ok((bytes, has_partial_line));
        }
    }
}

fn normalise(line: &str) -> Result<String, ReadError> {
    // Byte order marks, zero-width spaces, and the selectors of an emoji's style.
    let is_invisible = |c| matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}');
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
    let line =
        line.trim_end_matches(|c: char| c.is_whitespace() || is_invisible(c) || c == DOS_END);
    let mut text = String::new();
    text.try_reserve_exact(line.len())?;
    // Most lines are plain, and copying is much quicker than mapping.
    if line.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic()) {
        return Ok(text + line);
    }
    text.extend(line.chars().filter(|&c| !is_invisible(c)).map(|character| match character {
        '\t' => '\t',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201B}' => '\'',
        '\u{201C}'..='\u{201F}' | '«' | '»' => '"',
        space if space.is_whitespace() => ' ',
        other => other,
    }));
    Ok(text)
}
