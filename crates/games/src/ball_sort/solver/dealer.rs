//! The solution that the dealer followed. No search finds one for the largest deals.

use super::budget::{Budget, OutOfBudget};
use super::level::RunLevel;
use super::solution;
use crate::ball_sort::deal::{MAX_COLUMNS, deal};
use crate::ball_sort::puzzle::LETTERS;
use crate::ball_sort::rules::BLANK;
use crate::ball_sort::{Move, Puzzle, Rule};
use crate::grid::Grid;

/// The deal must be made again, which cannot be interrupted.
const MAX_CELLS: usize = 100_000;

/// `None` if the seed does not deal this puzzle, or the puzzle is too large.
pub(super) fn solution(
    puzzle: &Puzzle,
    seed: u64,
    rule: Rule,
    mut budget: Budget,
) -> Result<Option<Vec<Move>>, OutOfBudget> {
    let Some(order) = removal_order(puzzle, seed) else { return Ok(None) };
    let level = RunLevel::new(puzzle, rule, &mut budget)?;
    solution::from_removal_order(&level, &order, &budget).map(Some)
}

fn removal_order(puzzle: &Puzzle, seed: u64) -> Option<Vec<u32>> {
    let cells = puzzle.rows() * puzzle.columns();
    if cells > MAX_CELLS || puzzle.columns() > MAX_COLUMNS {
        return None;
    }
    let mut field = Grid::new(puzzle.rows(), puzzle.columns(), vec![BLANK; cells]);
    let mut digs = Vec::new();
    deal(field.view_mut(), LETTERS, seed, Some(&mut digs));
    if field.cells() != puzzle.field().cells() {
        return None;
    }
    // A dig takes one ball, so it removes a border only if the next ball differs.
    let mut depths = [0; MAX_COLUMNS];
    let mut order = Vec::new();
    for tube in digs {
        let row = depths[tube];
        depths[tube] += 1;
        if field[(row, tube)] != field[(row + 1, tube)] {
            order.push(tube as u32);
        }
    }
    Some(order)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_solves_the_deal_of_its_seed(
            rows in 1..14_usize,
            columns in 3..=MAX_COLUMNS,
            seed: u64,
            rule in prop_oneof![Just(Rule::Ball), Just(Rule::Pour)],
        ) {
            let mut puzzle = Puzzle::deal(rows, columns, seed).unwrap();
            let budget = Budget::new(200 << 20, &|| false);
            for step in solution(&puzzle, seed, rule, budget).unwrap().unwrap() {
                puzzle.play_by(rule, step).unwrap();
            }
            prop_assert!(puzzle.is_solved());
        }
    }

    #[test]
    fn another_seed_gives_no_order() {
        assert_eq!(removal_order(&Puzzle::deal(4, 6, 1).unwrap(), 2), None);
    }
}
