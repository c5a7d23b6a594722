//! The fewest moves from any position, or a proof that it cannot be solved.
//!
//! ```
//! use zapgames::ball_sort::solver::{Solver, Verdict};
//!
//! let mut solver = Solver::new();
//! let verdict = solver.solve_to_end(&"ABAB,BABA,-,-".parse()?);
//! assert!(matches!(verdict, Verdict::Shortest(moves) if moves.len() == 8));
//! assert_eq!(solver.solve_to_end(&"AB,BA".parse()?), Verdict::Unsolvable);
//! # Ok::<(), zapgames::ball_sort::PuzzleError>(())
//! ```
//!
//! # How it works
//!
//! A *run* is neighbouring balls of one colour, and a *border* is where a run lies on another
//! colour. A tube is *mixed* if it has a border, and *pure* if it holds one colour. No move makes a
//! border, so the positions fall into layers by their number of borders. Two searches go through
//! those layers:
//!
//! 1. `order` finds an order in which the `borders` can go, or proves that there is none.
//!    `solution` turns that order into a first solution. In a game, `guide` steers the search by
//!    the last solution. Where the seed of a deal is known, `dealer` gives the order with no search.
//! 2. `sweep` finds shorter solutions until one is proven shortest. `steps` gives it the moves
//!    worth trying under each [`Rule`], and a lower bound on the moves left.
//!
//! Both are beam searches: `beam` keeps the cheapest positions of a layer, and `tree` stores them
//! as the moves that reach them. Under the pour rule, `deepening` has a depth-first try between
//! them, which settles most levels.
//!
//! In a level of a phone's size, `outline` plays a simpler game. That gives the order, a close
//! bound on the pours, and the dead ends.
//!
//! Before all that, `parts` splits a level whose tubes fall into groups that share no colour.
//!
//! `uncover` uses the same borders to choose moves in a level with hidden balls.
//!
//! `level` holds the puzzle as runs, `position` the tubes at one moment, and `budget` the limits of
//! memory and time. docs/ball-sort-solver.md gives the reasons behind the method.

mod beam;
mod borders;
mod budget;
mod dealer;
mod deepening;
mod guide;
mod level;
mod order;
mod outline;
mod parts;
mod position;
mod solution;
mod steps;
mod sweep;
mod symmetry;
mod tree;
pub(super) mod uncover;

use std::cell::Cell;

use super::{Move, Puzzle, Rule};
pub use crate::Stop;
use budget::{Budget, OutOfBudget};
use guide::Guide;
use level::RunLevel;
use outline::Outlines;

/// A few milliseconds of work, so that a level of the usual size gets a solution under any limit.
const HEAD_START: usize = 1 << 18;
/// How often a [brief](Effort::Brief) search asks whether to stop, before it does so by itself.
const BRIEF_POLLS: usize = 350;

/// How a search goes about its proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Effort {
    /// It goes on until it has one.
    #[default]
    Full,
    /// It gives up after about a tenth of a second's work, but not before it has a solution.
    Brief,
    /// It goes on, and takes no shortcut that could change which of the shortest solutions it finds.
    /// Use it where a solution is stored only as its level.
    Plain,
}

/// What the solver found out about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A solution, and none has fewer moves. It is empty for a solved position.
    Shortest(Vec<Move>),
    /// The best solution found before time or memory ran out.
    Unproven(Vec<Move>),
    /// No sequence of moves solves it.
    Unsolvable,
    /// Time or memory ran out before a solution or a proof was found.
    Unknown,
}

impl Verdict {
    /// The solution, proven shortest or not. Its first move is a hint.
    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Self::Shortest(moves) | Self::Unproven(moves) => Some(moves),
            Self::Unsolvable | Self::Unknown => None,
        }
    }
}

/// Solves positions within a budget of memory, which it holds only during a call.
///
/// It remembers its last solution. Asked about that position again, or about the one after the
/// solution's first move, it never answers with more moves than are left of it. So keep one solver
/// for a game: its hints then always lead to the end, however little time each is given. After
/// other moves, that solution still helps it to find a new one.
///
/// ```
/// use std::time::{Duration, Instant};
/// use zapgames::ball_sort::{Puzzle, solver::Solver};
///
/// let mut puzzle = Puzzle::deal(4, 8, 1)?;
/// let deadline = Instant::now() + Duration::from_secs(1);
/// let verdict = Solver::new().solve(&puzzle, &|| Instant::now() >= deadline);
/// if let Some([hint, ..]) = verdict.moves() {
///     puzzle.play(*hint)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    memory: usize,
    rule: Rule,
    effort: Effort,
    last: Option<(Puzzle, Verdict)>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The bytes that a search may use unless told otherwise: 200 MiB.
    pub const DEFAULT_MEMORY: usize = 200 << 20;

    /// A solver with the default budget of memory.
    pub fn new() -> Self {
        Self { memory: Self::DEFAULT_MEMORY, rule: Rule::Ball, effort: Effort::Full, last: None }
    }

    /// Sets the most bytes that a search may use. It takes only as much as it needs.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets what a move is: one ball, which is the default, or one pour as in Water Sort.
    ///
    /// ```
    /// use zapgames::ball_sort::{Rule, solver::Solver};
    ///
    /// let puzzle = "BBAB,ACDC,-,CAAD,-,DCDB".parse()?;
    /// let verdict = Solver::new().rule(Rule::Pour).solve_to_end(&puzzle);
    /// assert_eq!(verdict.moves().map(|pours| pours.len()), Some(12));
    /// # Ok::<(), zapgames::ball_sort::PuzzleError>(())
    /// ```
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, last: None, ..self }
    }

    /// Sets how long it works on a proof, and how.
    #[must_use]
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Searches until it has a proof or memory runs out. A large level can take minutes.
    pub fn solve_to_end(&mut self, puzzle: &Puzzle) -> Verdict {
        self.solve(puzzle, &|| false)
    }

    /// Searches until it has a proof, memory runs out, or `stop` returns true.
    ///
    /// `stop` is called thousands of times a second, on this thread. Small positions are answered
    /// without a call. Some solution, or a dead end, is found long before a proof.
    pub fn solve(&mut self, puzzle: &Puzzle, stop: Stop) -> Verdict {
        let verdict = match self.recall(puzzle) {
            Verdict::Unproven(known) => self.search(puzzle, Some(known), stop),
            Verdict::Unknown => self.search(puzzle, None, stop),
            proven => proven,
        };
        if verdict.moves().is_some() {
            self.last = Some((puzzle.clone(), verdict.clone()));
        }
        verdict
    }

    /// As [`solve`](Self::solve), but starts from the dealer's solution if `seed` deals the puzzle.
    pub fn solve_deal(&mut self, puzzle: &Puzzle, seed: u64, stop: Stop) -> Verdict {
        let budget = Budget::new(self.memory, stop).with_head_start(HEAD_START);
        if let Ok(Some(moves)) = dealer::solution(puzzle, seed, self.rule, budget) {
            self.last = Some((puzzle.clone(), Verdict::Unproven(moves)));
        }
        self.solve(puzzle, stop)
    }

    /// What the last solution says about this position.
    fn recall(&self, puzzle: &Puzzle) -> Verdict {
        let Some((mut position, mut verdict)) = self.last.clone() else { return Verdict::Unknown };
        if position != *puzzle
            && let Verdict::Shortest(moves) | Verdict::Unproven(moves) = &mut verdict
            && !moves.is_empty()
        {
            position.play_by(self.rule, moves.remove(0)).expect("a solution's moves are legal");
        }
        if position == *puzzle { verdict } else { Verdict::Unknown }
    }

    /// The last solution and its start, if that may be from the same game as this position.
    fn similar(&self, puzzle: &Puzzle) -> Option<(&Puzzle, &[Move])> {
        let (last, verdict) = self.last.as_ref()?;
        let is_same_size = last.rows() == puzzle.rows() && last.columns() == puzzle.columns();
        is_same_size.then_some((last, verdict.moves()?))
    }

    /// Improves on the best solution known, if there is one.
    fn search(&self, puzzle: &Puzzle, mut best: Option<Vec<Move>>, stop: Stop) -> Verdict {
        let parts = parts::split(puzzle);
        if parts.len() > 1 && self.effort != Effort::Plain {
            let solve_part = |part: &Puzzle| Self { last: None, ..*self }.solve(part, stop);
            let found = parts::solve(puzzle, parts, self.rule, solve_part);
            let is_better = |known: &Vec<_>| found.moves().is_none_or(|it| known.len() < it.len());
            return best.filter(is_better).map_or(found, Verdict::Unproven);
        }
        let is_solvable = Cell::new(best.is_some());
        let polls = Cell::new(0);
        let stop = || {
            polls.set(polls.get() + 1);
            stop()
                || (self.effort == Effort::Brief && polls.get() > BRIEF_POLLS && is_solvable.get())
        };
        let mut budget = Budget::new(self.memory, &stop);
        let is_proven = RunLevel::new(puzzle, self.rule, &mut budget)
            .and_then(|level| self.run_searches(puzzle, &level, &mut best, &is_solvable, budget))
            .unwrap_or(false);
        match (best, is_proven) {
            (Some(moves), true) => Verdict::Shortest(moves),
            (Some(moves), false) => Verdict::Unproven(moves),
            (None, true) => Verdict::Unsolvable,
            (None, false) => Verdict::Unknown,
        }
    }

    /// Improves `best`, and tells whether it is then proven: the shortest, or `None` as there is none.
    fn run_searches<'a>(
        &self,
        puzzle: &Puzzle,
        level: &'a RunLevel,
        best: &mut Option<Vec<Move>>,
        is_solvable: &Cell<bool>,
        mut budget: Budget<'a>,
    ) -> Result<bool, OutOfBudget> {
        let takes_shortcuts = self.effort != Effort::Plain;
        let mut outlines = takes_shortcuts.then(|| Outlines::new(level, &mut budget)).flatten();
        let first_budget = budget.with_head_start(HEAD_START);
        let mut order = None;
        if best.is_none() {
            let similar = self.similar(puzzle);
            match removal_order(level, similar, outlines.as_mut(), first_budget.clone()) {
                Ok(None) => return Ok(true),
                Ok(found) => order = found,
                Err(OutOfBudget) => budget.poll()?,
            }
            is_solvable.set(order.is_some());
        }
        if level.rule == Rule::Pour
            && let Ok(Some(shortest)) = deepening::shortest(level, outlines.as_mut(), budget)
        {
            *best = Some(shortest);
            return Ok(true);
        }
        if let Some(order) = order {
            // In tall tubes, this solution can be too long to hold, and the sweep's is not.
            *best = solution::from_removal_order(level, &order, &first_budget).ok();
        }
        Ok(sweep::shorten(level, outlines, takes_shortcuts, best, first_budget)? && best.is_some())
    }
}

/// An order in which the borders can go, found with the help of a similar puzzle's solution.
fn removal_order(
    level: &RunLevel,
    similar: Option<(&Puzzle, &[Move])>,
    outlines: Option<&mut Outlines>,
    mut budget: Budget,
) -> Result<Option<Vec<u32>>, OutOfBudget> {
    // A narrow beam needs less memory, and has a head start.
    if let Some(Ok(order)) = outlines.map(Outlines::removal_order) {
        return Ok(order);
    }
    let guide = similar.map(|(puzzle, moves)| Guide::new(puzzle, moves, level.rule, &mut budget));
    let guide = guide.and_then(Result::ok);
    order::removal_order(level, guide.as_ref(), &mut budget.with_head_start(HEAD_START))
}
