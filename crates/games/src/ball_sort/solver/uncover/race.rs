//! The ways race over random fillings of the hidden balls. Those that fall behind drop out.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::ways::Way;
use crate::ball_sort::Rule;
use crate::ball_sort::hidden::{HIDDEN, HiddenPuzzle};
use crate::ball_sort::solver::borders::Borders;
use crate::ball_sort::solver::budget::{Budget, OutOfBudget};
use crate::ball_sort::solver::level::RunLevel;
use crate::ball_sort::solver::tree::Undoable;
use crate::random::Random;

const MAX_FILLINGS: usize = 1000;
/// In tubes looked at. Work is counted, and not time, so that the advice is the same everywhere.
const MAX_WORK: usize = 6_000_000;
/// A filling that takes more is left out.
const MAX_WORK_PER_FILLING: usize = MAX_WORK / 8;
/// The search recurses once for each border.
const MAX_BORDERS: usize = 1000;
/// An entry of a map that has just doubled.
const BYTES_PER_POSITION: usize = 64;

struct Runner<'a> {
    way: &'a Way,
    /// The fillings that can be solved after it.
    wins: u32,
    /// Over the other fillings, the borders that can never go. With fewer, a lost try shows more.
    borders_left: u32,
}

/// The best of the ways, and the first among equals. When the budget ends, it is the best so far.
pub fn winner<'a>(start: &HiddenPuzzle, ways: &'a [Way], budget: Budget) -> Option<&'a Way> {
    let mut runners: Vec<_> =
        ways.iter().map(|way| Runner { way, wins: 0, borders_left: 0 }).collect();
    let mut balls = start.likely_balls();
    let mut random = Random::new(0);
    let mut work = 0;
    for _ in 0..MAX_FILLINGS {
        if runners.len() < 2 || work > MAX_WORK || (work > 0 && budget.poll().is_err()) {
            break;
        }
        random.shuffle(&mut balls);
        work += start.field().cells().len();
        let _ = run(start, &balls, &mut runners, &mut work, budget.clone());
        let most = runners.iter().map(|runner| runner.wins).max()?;
        // The lead is then well past what chance gives.
        runners.retain(|runner| most - runner.wins <= 3 + most.isqrt());
    }
    let best = runners.iter().min_by_key(|runner| (Reverse(runner.wins), runner.borders_left));
    best.map(|runner| runner.way)
}

/// Scores all the runners on one filling, or none of them.
fn run(
    start: &HiddenPuzzle,
    balls: &[u8],
    runners: &mut [Runner],
    work: &mut usize,
    mut budget: Budget,
) -> Result<(), OutOfBudget> {
    let mut filled = start.0.clone();
    let hidden = filled.cells_mut().iter_mut().filter(|cell| **cell == HIDDEN);
    hidden.zip(balls).for_each(|(cell, &ball)| *cell = ball);
    // What can be solved is the same under both rules.
    let level = RunLevel::new(&filled, Rule::Ball, &mut budget)?;
    if level.borders() > MAX_BORDERS {
        return Err(OutOfBudget);
    }
    let borders = Borders::start(&level);
    let mut filling = Filling { borders, known: FxHashMap::default(), work: 0, budget };
    let scores: Result<Vec<_>, _> = runners.iter().map(|it| filling.after(it.way)).collect();
    *work += filling.work;
    for (runner, left) in runners.iter_mut().zip(scores?) {
        runner.wins += u32::from(left == 0);
        runner.borders_left += left;
    }
    Ok(())
}

/// A depth-first search of one filling, which all the ways share.
struct Filling<'a> {
    borders: Borders<'a>,
    /// By a position's key, the fewest borders that can be left.
    known: FxHashMap<u64, u32>,
    work: usize,
    budget: Budget<'a>,
}

impl Filling<'_> {
    /// The fewest borders that can be left after the way.
    fn after(&mut self, way: &Way) -> Result<u32, OutOfBudget> {
        let level = self.borders.level;
        self.borders = Borders::start(level);
        let mut left = level.borders() as u32;
        for (tube, &untouched) in (0..).zip(&way.untouched) {
            while level.balls_under(self.borders.tops[tube as usize]) >= untouched.max(1) {
                self.borders.play(tube);
                left -= 1;
            }
        }
        self.work += 4 * way.untouched.len();
        let keys = self.borders.tops.iter().map(|top| top.key());
        self.fewest_left(keys.fold(0, u64::wrapping_add), left)
    }

    fn fewest_left(&mut self, key: u64, left: u32) -> Result<u32, OutOfBudget> {
        if let Some(&fewest) = self.known.get(&key) {
            return Ok(fewest);
        }
        let level = self.borders.level;
        self.work += level.start.len();
        self.budget.work(level.start.len())?;
        self.budget.set_aside(BYTES_PER_POSITION)?;
        if self.work > MAX_WORK_PER_FILLING {
            return Err(OutOfBudget);
        }
        let tops = (0..).zip(self.borders.tops.iter().copied());
        let mut removable: Vec<_> = tops.filter(|&(_, top)| self.borders.can_go(top)).collect();
        removable.sort_by_key(|&(_, top)| Reverse((level.run(top).cells, self.borders.fits(top))));
        let mut fewest = left;
        for (tube, top) in removable {
            let key = key.wrapping_sub(top.key()).wrapping_add(level.run(top).below.key());
            self.borders.play(tube);
            fewest = fewest.min(self.fewest_left(key, left - 1)?);
            self.borders.undo(tube);
            if fewest == 0 {
                break;
            }
        }
        self.known.insert(key, fewest);
        Ok(fewest)
    }
}
