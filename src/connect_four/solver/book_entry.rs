//! The format of the opening book. `examples/c4_book.rs` includes this file to write it.
//!
//! The book is a sorted list of entries. Each is a number of five bytes, the highest byte first:
//! 31 bits of key, 6 bits of score and 3 bits for the best column.

pub const ROWS: usize = 6;
pub const COLUMNS: usize = 7;
/// A key has room for this many pieces.
pub const MAX_PIECES: usize = 12;
pub const ENTRY_BYTES: usize = 5;

/// Added to a score, so that it is never negative.
const SCORE_OFFSET: i32 = 32;

/// Identifies a position, and is the same for its mirror image.
#[derive(Clone, Copy)]
pub struct Key {
    pub bits: u32,
    /// Whether `bits` describes the mirror image.
    is_mirrored: bool,
}

impl Key {
    /// `pieces` gives each piece's column and whether it is the mover's, lower pieces first. There
    /// are at most [`MAX_PIECES`].
    pub fn new(pieces: impl Iterator<Item = (usize, bool)>) -> Self {
        // A column is written as 11 or 10 for each piece, and then 0.
        let mut codes = [0_u32; COLUMNS];
        for (column, is_movers) in pieces {
            codes[column] = codes[column] << 2 | 0b10 | u32::from(is_movers);
        }
        let append = |bits: u32, code: &u32| (bits << (32 - code.leading_zeros()) | code) << 1;
        let forward = codes.iter().fold(0, append);
        let backward = codes.iter().rev().fold(0, append);
        Self { bits: forward.min(backward), is_mirrored: backward < forward }
    }

    /// Turns a column of the position into a column of its entry, or back.
    pub fn orient(self, column: usize) -> usize {
        if self.is_mirrored { COLUMNS - 1 - column } else { column }
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u32,
    pub score: i32,
    pub column: usize,
}

impl Entry {
    #[allow(dead_code, reason = "only the library reads the book")]
    pub fn from_bytes(bytes: &[u8; ENTRY_BYTES]) -> Self {
        let number = bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        Self {
            key: (number >> 9) as u32,
            score: (number >> 3 & 63) as i32 - SCORE_OFFSET,
            column: (number & 7) as usize,
        }
    }

    #[allow(dead_code, reason = "only the example writes the book")]
    pub fn to_bytes(self) -> [u8; ENTRY_BYTES] {
        let score = (self.score + SCORE_OFFSET) as u64;
        let number = u64::from(self.key) << 9 | score << 3 | self.column as u64;
        let [_, _, _, bytes @ ..] = number.to_be_bytes();
        bytes
    }
}
