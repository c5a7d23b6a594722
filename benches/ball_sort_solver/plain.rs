//! The baseline: A* over single moves, ignoring the order of tubes, with the bound "balls, less
//! each colour's longest run from a tube's bottom". A tube is one `u32`, four bits a ball.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use zapgames::ball_sort::Puzzle;

const MAX_TUBES: usize = 16;

/// Sorted, with the bottom ball in the lowest bits and colours from 1.
type Tubes = [u32; MAX_TUBES];

fn len(tube: u32) -> u32 {
    (u32::BITS - tube.leading_zeros()).div_ceil(4)
}

fn top(tube: u32) -> u32 {
    tube >> (4 * (len(tube) - 1))
}

fn bottom_run(tube: u32) -> u32 {
    (tube ^ ((tube & 15) * 0x1111_1111)).trailing_zeros() / 4
}

fn bound(tubes: &[u32], balls: u32) -> u32 {
    let mut longest = [0; 16];
    for &tube in tubes.iter().filter(|&&tube| tube != 0) {
        let colour = (tube & 15) as usize;
        longest[colour] = bottom_run(tube).max(longest[colour]);
    }
    balls - longest.iter().sum::<u32>()
}

/// The fewest moves, for up to 8 rows, 16 tubes and the colours `A` to `O`.
pub fn fewest_moves(puzzle: &Puzzle) -> Option<usize> {
    let (height, count) = (puzzle.rows() as u32, puzzle.columns());
    let mut start: Tubes = [0; MAX_TUBES];
    for (index, tube) in start[..count].iter_mut().enumerate() {
        let colours = puzzle.tube(index).map(|ball| ball as u32 - 'A' as u32 + 1);
        *tube = colours.enumerate().map(|(row, colour)| colour << (4 * row)).sum();
    }
    start[..count].sort_unstable();
    let balls = start.iter().map(|&tube| len(tube)).sum();

    let mut distances = FxHashMap::from_iter([(start, 0)]);
    let mut queued = vec![start];
    let left = bound(&start, balls);
    // Among equal totals, the position nearest the goal comes first.
    let mut queue = BinaryHeap::from([Reverse((left, left, 0))]);
    while let Some(Reverse((total, left, index))) = queue.pop() {
        let (tubes, distance) = (queued[index], total - left);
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
                child[from] ^= ball << (4 * (len(tubes[from]) - 1));
                child[to] |= ball << (4 * len(tubes[to]));
                child[..count].sort_unstable();
                match distances.entry(child) {
                    Entry::Occupied(known) if *known.get() <= distance + 1 => continue,
                    entry => entry.insert_entry(distance + 1),
                };
                let left = bound(&child[..count], balls);
                queue.push(Reverse((distance + 1 + left, left, queued.len())));
                queued.push(child);
            }
        }
    }
    None
}
