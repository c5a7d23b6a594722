//! The baseline: A* over single moves, ignoring the order of tubes. A tube is one `u32`, four bits
//! a ball. Of the runs at the tubes' bottoms, one of each colour may stay; the bound counts every
//! other ball, or under the pour rule every other run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use zapgames::ball_sort::{Puzzle, Rule};

const MAX_TUBES: usize = 16;
/// The lowest bit of each ball.
const BALLS: u32 = 0x1111_1111;

/// Sorted, with the bottom ball in the lowest bits and colours from 1.
type Tubes = [u32; MAX_TUBES];

fn len(tube: u32) -> u32 {
    (u32::BITS - tube.leading_zeros()).div_ceil(4)
}

fn top(tube: u32) -> u32 {
    tube >> (4 * (len(tube) - 1))
}

fn bottom_run(tube: u32) -> u32 {
    (tube ^ ((tube & 15) * BALLS)).trailing_zeros() / 4
}

/// Counts the balls that differ from what is above them.
fn runs(tube: u32) -> u32 {
    let changes = tube ^ (tube >> 4);
    ((changes | changes >> 1 | changes >> 2 | changes >> 3) & BALLS).count_ones()
}

fn bound(tubes: &[u32], rule: Rule) -> u32 {
    let mut staying = [0; 16];
    let mut total = 0;
    for &tube in tubes.iter().filter(|&&tube| tube != 0) {
        let (all, bottom) = match rule {
            Rule::Ball => (len(tube), bottom_run(tube)),
            Rule::Pour => (runs(tube), 1),
        };
        let colour = (tube & 15) as usize;
        staying[colour] = bottom.max(staying[colour]);
        total += all;
    }
    total - staying.iter().sum::<u32>()
}

/// The fewest moves, for up to 8 rows, 16 tubes and one tubeful each of the colours `A` to `O`.
pub fn fewest_moves(puzzle: &Puzzle, rule: Rule) -> Option<usize> {
    let height = puzzle.rows() as u32;
    let count = puzzle.columns();
    let mut start: Tubes = [0; MAX_TUBES];
    for (index, tube) in start[..count].iter_mut().enumerate() {
        let colours = puzzle.tube(index).map(|ball| ball as u32 - 'A' as u32 + 1);
        *tube = colours.enumerate().map(|(row, colour)| colour << (4 * row)).sum();
    }
    start[..count].sort_unstable();

    let mut distances = FxHashMap::from_iter([(start, 0)]);
    let mut queued = vec![start];
    let left = bound(&start, rule);
    // Among equal totals, the position nearest the goal comes first.
    let mut queue = BinaryHeap::from([Reverse((left, left, 0))]);
    while let Some(Reverse((total, left, index))) = queue.pop() {
        let tubes = queued[index];
        let distance = total - left;
        if left == 0 {
            return Some(distance as usize);
        }
        if distances[&tubes] < distance {
            continue;
        }
        for from in (0..count).filter(|&from| tubes[from] != 0) {
            let ball = top(tubes[from]);
            for to in (0..count).filter(|&to| to != from) {
                let fits = match tubes[to] {
                    0 => to == 0,
                    tube => len(tube) < height && top(tube) == ball,
                };
                if !fits {
                    continue;
                }
                let mut child = tubes;
                loop {
                    child[from] ^= ball << (4 * (len(child[from]) - 1));
                    child[to] |= ball << (4 * len(child[to]));
                    let is_over = child[from] == 0 || top(child[from]) != ball;
                    if rule == Rule::Ball || is_over || len(child[to]) == height {
                        break;
                    }
                }
                child[..count].sort_unstable();
                match distances.entry(child) {
                    Entry::Occupied(known) if *known.get() <= distance + 1 => continue,
                    entry => entry.insert_entry(distance + 1),
                };
                let left = bound(&child[..count], rule);
                queue.push(Reverse((distance + 1 + left, left, queued.len())));
                queued.push(child);
            }
        }
    }
    None
}
