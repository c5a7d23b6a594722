//! Finds moves that reach a picture of a board.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Record;
use crate::connect_four::rules::EMPTY;
use crate::connect_four::{Game, Player};
use crate::grid::{Grid, GridRef};
use crate::random::Random;
use crate::text::{Result, refusal};

/// The most columns that are looked at in all. No 6x7 board comes near it.
const MAX_WORK: usize = 20_000_000;

/// `cells` has the size of `empty`'s board, and starts on `line`.
pub fn find(empty: &Game, cells: &[u8], line: usize) -> Result<Record> {
    let picture = Grid::new(empty.rows(), empty.columns(), cells);
    for column in 0..picture.columns() {
        if picture.column(column).skip_while(|&cell| cell == EMPTY).any(|cell| cell == EMPTY) {
            let found = format!("a floating piece in column {}", column + 1);
            return Err(refusal(line, found, "the top row first, and no gaps"));
        }
    }
    let count = |player: Player| cells.iter().filter(|&&cell| cell == player.piece()).count();
    let first = count(Player::First);
    let second = count(Player::Second);
    if first != second && first != second + 1 {
        let found = format!(
            "wrong counts: {first} pieces of the first player (X, red) and {second} of the second \
             (O, yellow)"
        );
        return Err(refusal(line, found, "as many of the first, or one more"));
    }
    Ok(Record { line, ..search(empty.clone(), picture, first + second, line)?.into() })
}

/// Depth first. A position is known by the heights of its columns, which `key` sums up.
fn search(mut game: Game, picture: GridRef, pieces: usize, line: usize) -> Result<Game> {
    let columns = 0..picture.columns();
    let mut unplayed: Vec<Vec<u8>> = columns
        .clone()
        .map(|column| picture.column(column).filter(|&cell| cell != EMPTY).collect())
        .collect();
    let mut random = Random::new(0);
    let mut draw = || (0..4).fold(0, |bits, _| bits << 16 | random.below(1 << 16) as u64);
    let weights: Vec<u64> = columns.clone().map(|_| draw()).collect();
    let mut key = 0u64;
    let mut dead_ends = HashSet::new();

    for _ in 0..MAX_WORK / picture.columns() {
        if game.moves().len() == pieces {
            return Ok(game);
        }
        let piece = game.to_move().piece();
        let is_open = |&column: &usize| {
            unplayed[column].last() == Some(&piece)
                && !dead_ends.contains(&key.wrapping_add(weights[column]))
        };
        // Keeping the columns level leaves the most choice for the last moves.
        let next = columns.clone().filter(is_open).min_by_key(|&c| Reverse(unplayed[c].len()));
        if let Some(column) = next.filter(|&column| game.play(column).is_ok()) {
            unplayed[column].pop();
            key = key.wrapping_add(weights[column]);
            continue;
        }
        dead_ends.insert(key);
        let Some(column) = game.undo() else {
            let expected = "one where the players took turns, and stopped at four in a line";
            return Err(refusal(line, "a board that no order of play reaches", expected));
        };
        unplayed[column].push(game.to_move().piece());
        key = key.wrapping_sub(weights[column]);
    }
    Err(refusal(line, "no order of play within the limit of the search", "moves instead"))
}
