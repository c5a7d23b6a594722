//! Parts of a level that share no colour, and can be solved one after another.
//!
//! A part is *tight* if it lies in no more tubes than it fills. It can then never lend a tube, and
//! needs no spare one while it waits. So it loses nothing by waiting until it can have them all.

use super::Verdict;
use crate::ball_sort::{Move, Puzzle, Rule};

/// Only a small level is split. A large one could have its time used up by the first part.
const MAX_CELLS: usize = 128;

/// The tubes of each part that is not solved. Those that are not tight come first, as one part.
pub(super) fn split(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    if puzzle.field().cells().len() > MAX_CELLS {
        return Vec::new();
    }
    let mut left: Vec<_> = (0..puzzle.columns()).filter(|&tube| !is_empty(puzzle, tube)).collect();
    let mut parts = vec![Vec::new()];
    while let Some(first) = left.pop() {
        let mut part = vec![first];
        let mut has_colour = [false; 256];
        let mut balls = 0;
        for index in 0.. {
            let Some(&tube) = part.get(index) else { break };
            puzzle.tube(tube).for_each(|ball| has_colour[ball as usize] = true);
            balls += puzzle.tube(tube).count();
            part.extend(
                left.extract_if(.., |&mut it| puzzle.tube(it).any(|b| has_colour[b as usize])),
            );
        }
        if part.len() > balls.div_ceil(puzzle.rows()) {
            parts[0].append(&mut part);
        } else if part.len() > 1 {
            parts.push(part);
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

fn is_empty(puzzle: &Puzzle, tube: usize) -> bool {
    puzzle.tube(tube).next().is_none()
}

/// Solves each part with all the tubes that are empty by then.
pub(super) fn solve(
    puzzle: &Puzzle,
    parts: Vec<Vec<usize>>,
    rule: Rule,
    solve_part: impl Fn(&Puzzle) -> Verdict,
) -> Verdict {
    let mut puzzle = puzzle.clone();
    let mut moves = Vec::new();
    let mut is_proven = true;
    for mut tubes in parts {
        tubes.extend((0..puzzle.columns()).filter(|&tube| is_empty(&puzzle, tube)));
        let rows = puzzle.cells().chunks(puzzle.columns());
        let cells: Vec<_> = rows.flat_map(|row| tubes.iter().map(|&tube| row[tube])).collect();
        let part = Puzzle::from_field(puzzle.rows(), tubes.len(), &cells);
        let verdict = part.map_or(Verdict::Unknown, |part| solve_part(&part));
        let Some(steps) = verdict.moves() else { return verdict };
        is_proven &= matches!(verdict, Verdict::Shortest(_));
        for step in steps {
            let step = Move { from: tubes[step.from], to: tubes[step.to] };
            puzzle.play_by(rule, step).expect("a solution's moves are legal");
            moves.push(step);
        }
    }
    if is_proven { Verdict::Shortest(moves) } else { Verdict::Unproven(moves) }
}
