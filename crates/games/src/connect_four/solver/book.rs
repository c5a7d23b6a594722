//! The opening book of the 6x7 board, which `c4_book` in `crates/tools` writes.

use super::Position;
use super::book_format::{self, COLUMNS, MAX_MOVES, ROWS};
use super::exact::Solved;

const CENTRE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

static BOOK: &[u8] = include_bytes!("book.bin");

#[cfg(feature = "late-book")]
static SUPPLIED: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();

/// Hands every solver the bytes of `book.bin`, so that a page can start before they have arrived.
/// Refuses a file of another length, such as a host's error page, and tells whether it took it.
#[cfg(feature = "late-book")]
pub fn supply_book(bytes: Vec<u8>) -> bool {
    const LENGTH: usize = BOOK.len();
    bytes.len() == LENGTH && SUPPLIED.set(bytes).is_ok()
}

fn book() -> Option<&'static [u8]> {
    #[cfg(feature = "late-book")]
    if cfg!(target_family = "wasm") {
        return SUPPLIED.get().map(Vec::as_slice);
    }
    Some(BOOK)
}

/// The score of a game that is not over, if the book has it.
pub(super) fn score(position: &Position) -> Option<i32> {
    if !is_within(position, MAX_MOVES) || !is_reachable(position) {
        return None;
    }
    let win = (0..COLUMNS).find_map(|column| position.after(column)?.final_score());
    win.map(|reply| -reply).or_else(|| read(position))
}

/// The best move of a game that is not over, if the book has the score after each move.
pub(super) fn best_move(position: &Position) -> Option<Solved> {
    if !is_within(position, MAX_MOVES - 1) {
        return None;
    }
    let mut best: Option<Solved> = None;
    for column in CENTRE_FIRST {
        let Some(next) = position.after(column) else { continue };
        let score = -next.final_score().or_else(|| score(&next))?;
        if best.is_none_or(|best| score > best.lower) {
            best = Some(Solved::exact(column, score));
        }
    }
    best
}

/// A bound for a position just past the book. Whichever move was the last, it scored no more than
/// the position that it was played in.
pub(super) fn least_score(position: &Position) -> Option<i32> {
    if !is_within(position, MAX_MOVES + 1) {
        return None;
    }
    earlier(position).filter_map(|earlier| score(&earlier)).map(|score| -score).max()
}

fn is_within(position: &Position, max_moves: usize) -> bool {
    let is_classic = position.rows() == ROWS && position.columns() == COLUMNS;
    is_classic && position.pieces().count() <= max_moves
}

/// A caller's board may be one that no game leads to, such as one with only `O` in the bottom row.
fn is_reachable(position: &Position) -> bool {
    position.pieces().next().is_none() || earlier(position).any(|earlier| is_reachable(&earlier))
}

fn earlier(position: &Position) -> impl Iterator<Item = Position> {
    (0..COLUMNS).filter_map(|column| position.before(column))
}

fn read(position: &Position) -> Option<i32> {
    let key = book_format::key(position.pieces().map(|piece| (piece.column, piece.is_movers)));
    Some(book_format::read(book()?, key))
}
