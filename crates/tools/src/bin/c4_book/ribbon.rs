//! Solving the book's equations, by Gaussian elimination.

use crate::book_format::{MIN_SCORE, PLANES, Picks, WINDOW, parity};

/// An equation whose lowest unknown is the bit at its own index. With no `mask`, there is none.
#[derive(Clone, Copy, Default)]
struct Row {
    mask: u128,
    value: u8,
}

/// The planes from which each key reads its score. They grow until there is a solution.
pub fn build(scores: &[(u64, i32)]) -> Vec<u8> {
    let mut plane_bytes = scores.len() / 8 + WINDOW;
    loop {
        if let Some(rows) = eliminate(scores, plane_bytes) {
            return (0..PLANES).flat_map(|bit| substitute(&rows, bit)).collect();
        }
        plane_bytes += plane_bytes.div_ceil(500);
    }
}

/// `None` if the equations contradict each other.
fn eliminate(scores: &[(u64, i32)], plane_bytes: usize) -> Option<Vec<Row>> {
    let mut rows = vec![Row::default(); 8 * plane_bytes];
    for &(key, score) in scores {
        let mut value = (score - MIN_SCORE) as u8;
        let Picks { first_byte, mut mask } = Picks::new(key, plane_bytes);
        let mut index = 8 * first_byte;
        while mask != 0 {
            index += mask.trailing_zeros() as usize;
            mask >>= mask.trailing_zeros();
            let row = &mut rows[index];
            if row.mask == 0 {
                *row = Row { mask, value };
            }
            mask ^= row.mask;
            value ^= row.value;
        }
        if value != 0 {
            return None;
        }
    }
    Some(rows)
}

/// The plane of one bit of the values, worked out from its end.
fn substitute(rows: &[Row], bit: usize) -> Vec<u8> {
    let mut plane = vec![0; rows.len() / 8];
    let mut window = 0_u128;
    for (index, row) in rows.iter().enumerate().rev() {
        window <<= 1;
        let unknown = parity(window & row.mask) ^ (row.value >> bit & 1);
        window |= u128::from(unknown);
        plane[index / 8] |= unknown << (index % 8);
    }
    plane
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::book_format::read;

    #[test]
    fn every_score_reads_back_from_little_more_than_its_own_bits() {
        for count in [0, 1, 100, 20_000] {
            let scores = Vec::from_iter((0..count).map(|key| (key, MIN_SCORE + key as i32 % 37)));
            let book = build(&scores);
            assert!(scores.iter().all(|&(key, score)| read(&book, key) == score), "{count}");
            assert!(book.len() <= PLANES * (scores.len() / 7 + WINDOW), "{count}: {}", book.len());
        }
    }
}
