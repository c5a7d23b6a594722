//! The opening book of the 7x6 board, which `examples/c4_book.rs` writes.

use std::collections::BTreeMap;

use super::Position;
use super::exact::Verdict;
use super::position::Piece;

/// A line for each position, but none for its mirror image: `MOVES SCORE BEST_COLUMN`.
const TEXT: &str = include_str!("book.txt");
const ROWS: usize = 6;
const COLUMNS: usize = 7;

/// Read on first use.
#[derive(Default)]
pub(super) struct Book(Option<BTreeMap<u64, Verdict>>);

impl Book {
    /// The book's answer for the position, or else the best of its answers for all the moves.
    pub fn look_up(&mut self, position: &Position) -> Option<Verdict> {
        if (position.rows(), position.columns()) != (ROWS, COLUMNS) {
            return None;
        }
        let entries = self.0.get_or_insert_with(|| TEXT.lines().filter_map(parse).collect());
        let find = |position: &Position| {
            let mirrored =
                position.pieces().map(|piece| Piece { column: mirror(piece.column), ..piece });
            entries.get(&key(position.pieces())).copied().or_else(|| {
                let verdict = entries.get(&key(mirrored))?;
                Some(Verdict { column: mirror(verdict.column), ..*verdict })
            })
        };
        find(position).or_else(|| {
            let moves = (0..COLUMNS).filter_map(|column| Some((column, position.after(column)?)));
            let moves =
                moves.map(|(column, next)| Some(Verdict::exact(column, -find(&next)?.lower)));
            moves.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|verdict| verdict.lower)
        })
    }
}

fn mirror(column: usize) -> usize {
    COLUMNS - 1 - column
}

fn key(pieces: impl Iterator<Item = Piece>) -> u64 {
    pieces
        .map(|piece| (1 + u64::from(piece.is_movers)) << (piece.column * (ROWS + 1) + piece.height))
        .sum()
}

fn parse(line: &str) -> Option<(u64, Verdict)> {
    let mut words = line.split(' ');
    let moves = words.next()?.trim_start_matches('-');
    let (score, column) = (words.next()?.parse().ok()?, words.next()?.parse::<usize>().ok()?);
    let mut heights = [0; COLUMNS];
    let pieces = moves.bytes().enumerate().map(|(index, digit)| {
        let column = usize::from(digit - b'1');
        heights[column] += 1;
        let is_movers = (moves.len() - index).is_multiple_of(2);
        Piece { column, height: heights[column] - 1, is_movers }
    });
    Some((key(pieces), Verdict::exact(column - 1, score)))
}
