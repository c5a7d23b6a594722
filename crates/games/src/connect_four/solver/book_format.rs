//! The format of the opening book. `c4_book` in `crates/tools` includes this file to write it.
//!
//! The book is a ribbon (Dillinger and Walzer, 2021): a solution of linear equations over bits, one
//! for each position. It holds no keys, so it answers with nonsense for any other position.
//!
//! It has a plane of equal length for each bit of a score, the lowest first. A position picks some
//! bits of a plane, and their parity is that bit of its score.

pub const ROWS: usize = 6;
pub const COLUMNS: usize = 7;
/// The book has each position of up to this many moves, unless it is over or won at once.
pub const MAX_MOVES: usize = 10;

pub const PLANES: usize = 6;
/// What the book holds is a score minus this.
pub const MIN_SCORE: i32 = -18;
/// The bits that a position picks lie within this many bytes.
pub const WINDOW: usize = size_of::<u128>();

/// Identifies a position, and is the same for its mirror image. `pieces` gives each piece's column
/// and whether it is the mover's, lower pieces first.
pub fn key(pieces: impl Iterator<Item = (usize, bool)>) -> u64 {
    let mut columns = [1_u8; size_of::<u64>()];
    for (column, is_movers) in pieces {
        columns[column] = columns[column] << 1 | u8::from(is_movers);
    }
    let forward = u64::from_le_bytes(columns);
    columns[..COLUMNS].reverse();
    forward.min(u64::from_le_bytes(columns))
}

/// The score of a position that is in the book.
pub fn read(book: &[u8], key: u64) -> i32 {
    let plane_bytes = book.len() / PLANES;
    let Picks { first_byte, mask } = Picks::new(key, plane_bytes);
    let mut value = 0;
    for (bit, plane) in book.chunks_exact(plane_bytes).enumerate() {
        let window = plane[first_byte..].first_chunk().expect("a window lies within its plane");
        value |= parity(u128::from_le_bytes(*window) & mask) << bit;
    }
    MIN_SCORE + i32::from(value)
}

/// The bits that a key picks in each plane.
pub struct Picks {
    pub first_byte: usize,
    /// Its lowest bit stands for the lowest of that byte.
    pub mask: u128,
}

impl Picks {
    pub fn new(key: u64, plane_bytes: usize) -> Self {
        let place = mix(key);
        let low = mix(place);
        let high = mix(low);
        let windows = (plane_bytes - WINDOW + 1) as u64;
        Self {
            first_byte: (place % windows) as usize,
            mask: u128::from(high) << 64 | u128::from(low),
        }
    }
}

pub fn parity(bits: u128) -> u8 {
    (bits.count_ones() % 2) as u8
}

/// A step of SplitMix64.
fn mix(state: u64) -> u64 {
    let bits = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
