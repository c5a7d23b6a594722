//! Bytes to characters, one at a time, so that a line can be answered as it arrives.

use std::io::{BufRead, ErrorKind};

use super::{MAX_BYTES, ReadError};

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Decoder<R> {
    reader: R,
    encoding: Encoding,
    bytes_read: u64,
    /// Bytes that were read as a possible part of a longer character, the next one last.
    pending: Vec<u8>,
}

impl<R: BufRead> Decoder<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, encoding: Encoding::Unknown, bytes_read: 0, pending: Vec::new() }
    }

    #[inline]
    pub fn next_char(&mut self) -> Result<Option<char>, ReadError> {
        let Some(first) = self.next_byte()? else { return Ok(None) };
        match self.encoding {
            Encoding::Bytes if first.is_ascii() => Ok(Some(first.into())),
            Encoding::Bytes => self.finish_utf8(first).map(Some),
            Encoding::Utf16(unit) => {
                // Nothing that a format needs lies outside the basic plane.
                let unit = self.next_byte()?.map(|second| unit([first, second]));
                let character = unit.and_then(|unit| char::from_u32(unit.into()));
                Ok(Some(character.unwrap_or(if first == 0x1A { '\x1A' } else { '\u{FFFD}' })))
            }
            Encoding::Unknown => {
                self.detect_encoding(first)?;
                self.next_char()
            }
        }
    }

    fn detect_encoding(&mut self, first: u8) -> Result<(), ReadError> {
        let second = if first >= 0xFE { self.next_byte()? } else { None };
        self.encoding = match (first, second) {
            (0xFF, Some(0xFE)) => Encoding::Utf16(u16::from_le_bytes),
            (0xFE, Some(0xFF)) => Encoding::Utf16(u16::from_be_bytes),
            _ => {
                self.pending.extend(second.into_iter().chain([first]));
                Encoding::Bytes
            }
        };
        Ok(())
    }

    /// A byte that starts no UTF-8 character is taken from a Windows code page.
    fn finish_utf8(&mut self, first: u8) -> Result<char, ReadError> {
        let mut bytes = vec![first];
        loop {
            match str::from_utf8(&bytes) {
                Ok(text) => return Ok(text.chars().next().unwrap_or_default()),
                Err(error) if error.error_len().is_some() => break,
                Err(_) => match self.next_byte()? {
                    Some(byte) => bytes.push(byte),
                    None => break,
                },
            }
        }
        self.pending.extend(bytes[1..].iter().rev());
        // The Windows code pages agree on dashes and the no-break space; letters are only skipped.
        Ok(match first {
            0x96 => '\u{2013}',
            0x97 => '\u{2014}',
            0x80..=0x9F => '\u{FFFD}',
            _ => first.into(),
        })
    }

    #[inline]
    fn next_byte(&mut self) -> Result<Option<u8>, ReadError> {
        if let Some(byte) = self.pending.pop() {
            return Ok(Some(byte));
        }
        let byte = loop {
            match self.reader.fill_buf() {
                Ok([]) => return Ok(None),
                Ok(&[byte, ..]) => break byte,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        };
        self.reader.consume(1);
        self.bytes_read += 1;
        if self.bytes_read > MAX_BYTES { Err(ReadError::TooLarge) } else { Ok(Some(byte)) }
    }
}
