//! Perfect play, and computer opponents.
//!
//! ```
//! use zapgames::connect_four::Game;
//! use zapgames::connect_four::solver::Solver;
//!
//! let mut solver = Solver::default();
//! let game = Game::from_moves(6, 7, "226744515337")?;
//! assert_eq!(solver.score_to_end(&game)?, 7);
//!
//! let start = std::time::Instant::now();
//! let hint = solver.best_move(&game, &|| start.elapsed().as_secs() >= 1)?;
//! println!("column {}, proven: {}", hint.column + 1, hint.is_proven());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A score is for the side to move. 0 is a draw. A win on the game's m-th move is worth
//! `(cells + 2 - m) / 2`, and a loss the negative of that. Scores are found on boards where
//! `(rows + 1) * columns` is at most 128.
//!
//! # How the parts fit together
//!
//! A [`Solver`] takes a [`Position`], and asks up to three parts in turn:
//!
//! 1. `book` has the answers for early positions on 6 rows of 7 columns.
//! 2. `exact` searches to the end of the game, and so proves a score.
//! 3. `lookahead` searches a few moves ahead, and proves nothing. It gives the move when the exact
//!    search is stopped or the board is too large.
//!
//! An [`Opponent`] asks the solver if it plays perfectly, and otherwise only `lookahead`.

mod book;
mod book_format;
mod exact;
mod lookahead;
mod opponent;
mod position;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, io};

#[cfg(feature = "late-book")]
pub use self::book::supply_book;
use self::exact::{Engine, Solved, Watch};
use self::lookahead::Effort;
pub use self::opponent::{Opponent, Strength};
pub use self::position::{Position, PositionError};
pub use crate::Stop;

const NEVER: Stop = &|| false;
const MIN_MEMORY: usize = 1 << 20;
const MAX_THREADS: usize = 256;

/// How a [`Solver`] is set up. Start from [`Options::default`].
///
/// ```
/// use zapgames::connect_four::solver::{Options, Solver};
///
/// let solver = Solver::new(Options::default().memory(256 << 20).threads(4))?;
/// # Ok::<(), zapgames::connect_four::solver::SolverError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    memory: usize,
    threads: usize,
    book: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { memory: Self::DEFAULT_MEMORY, threads: 1, book: true }
    }
}

impl Options {
    /// The bytes for the table of positions unless told otherwise: 64 MiB.
    pub const DEFAULT_MEMORY: usize = 64 << 20;

    /// Sets the most bytes for the table of positions, from 1 MiB. It takes the largest power of
    /// two within this.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets how many threads share a search, from 1 to 256. The default is 1.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets whether the opening book of the usual board is used. The default is to use it.
    #[must_use]
    pub fn book(self, book: bool) -> Self {
        Self { book, ..self }
    }
}

/// Why a solver could not be set up, or could not answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum SolverError {
    #[error("the solver needs at least 1 MiB of memory, not {0} bytes")]
    TooLittleMemory(usize),
    #[error("the solver takes 1 to {MAX_THREADS} threads, not {0}")]
    Threads(usize),
    #[error("could not get {} MiB for the solver's table: {reason}", bytes >> 20)]
    OutOfMemory { bytes: usize, reason: io::Error },
    #[error("the game is already over")]
    GameOver,
    #[error("the board is too large for a score: (rows + 1) x columns must be at most 128")]
    TooLarge,
}

/// A move to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestMove {
    /// Counted from 0.
    pub column: usize,
    /// The position's score, if the move is proven to be the best.
    pub score: Option<i32>,
}

impl BestMove {
    /// Whether no move is better. If not, this is just the best that was found.
    pub fn is_proven(&self) -> bool {
        self.score.is_some()
    }
}

/// Follows a solver's work, from any thread.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    /// How many positions the solver has searched since it was made.
    pub fn nodes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Solves positions: a [`&Game`](super::Game) or a [`Position`], of any size from call to call.
///
/// Its table is allocated by the first search, and speeds up later ones on the same size of board.
///
/// ```
/// use zapgames::connect_four::Game;
/// use zapgames::connect_four::solver::Solver;
///
/// let scores = Solver::default().column_scores_to_end(&Game::new(6, 7)?)?;
/// assert_eq!(scores, [-2, -1, 0, 1, 0, -1, -2].map(Some));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    options: Options,
    engine: Engine,
    progress: Progress,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Options::default()).expect("the default options are in range")
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with these options. It takes no memory for its table yet.
    ///
    /// # Errors
    ///
    /// If the memory or the number of threads is out of range.
    pub fn new(options: Options) -> Result<Self, SolverError> {
        if options.memory < MIN_MEMORY {
            return Err(SolverError::TooLittleMemory(options.memory));
        }
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(SolverError::Threads(options.threads));
        }
        let engine = Engine::new(options.memory, options.threads);
        Ok(Self { options, engine, progress: Progress::default() })
    }

    /// The exact score, of a finished game too. `None` if stopped, or if the board is too large.
    ///
    /// # Errors
    ///
    /// If there is no memory for the table.
    pub fn score(
        &mut self,
        position: impl Into<Position>,
        stop: Stop,
    ) -> Result<Option<i32>, SolverError> {
        let range = self.score_range(position, stop)?;
        Ok(range.filter(|range| range.start() == range.end()).map(|range| *range.start()))
    }

    /// The range that the score is proven to lie in. Unless the search is stopped, that is one
    /// score. `None` if the board is too large.
    ///
    /// The search settles who wins before it settles how soon. A later call reuses its work.
    ///
    /// # Errors
    ///
    /// If there is no memory for the table.
    pub fn score_range(
        &mut self,
        position: impl Into<Position>,
        stop: Stop,
    ) -> Result<Option<RangeInclusive<i32>>, SolverError> {
        let position = position.into();
        let known = position.final_score().or_else(|| self.look_up(book::score, &position));
        if let Some(score) = known {
            return Ok(Some(score..=score));
        }
        let at_least = self.look_up(book::least_score, &position);
        Ok(self.search(&position, at_least, stop)?.map(|solved| solved.lower..=solved.upper))
    }

    /// The score of playing in each column, with `None` for those that cannot be played. The whole
    /// is `None` where [`score`](Self::score) would be.
    ///
    /// # Errors
    ///
    /// If there is no memory for the table.
    pub fn column_scores(
        &mut self,
        position: impl Into<Position>,
        stop: Stop,
    ) -> Result<Option<Vec<Option<i32>>>, SolverError> {
        let position = position.into();
        let mut scores = vec![None; position.columns()];
        for (column, score) in scores.iter_mut().enumerate() {
            if let Some(next) = position.after(column) {
                let Some(reply) = self.score(next, stop)? else { return Ok(None) };
                *score = Some(-reply);
            }
        }
        Ok(Some(scores))
    }

    /// The quickest win, else a draw, else the slowest loss. If stopped, or if the board is too
    /// large, the best move found: that is never one that passes over a win at once.
    ///
    /// # Errors
    ///
    /// If the game is over, or there is no memory for the table.
    pub fn best_move(
        &mut self,
        position: impl Into<Position>,
        stop: Stop,
    ) -> Result<BestMove, SolverError> {
        let position = position.into();
        if position.final_score().is_some() {
            return Err(SolverError::GameOver);
        }
        let verdict = match self.look_up(book::best_move, &position) {
            None => self.search(&position, None, stop)?,
            known => known,
        };
        let score = verdict.and_then(Solved::score);
        let column = match verdict {
            Some(verdict) if score.is_some() || verdict.lower >= 0 => verdict.column,
            Some(_) => lookahead::best_column(&position, Effort::QUICK, || 0, NEVER),
            None => lookahead::best_column(&position, Effort::FULL, || 0, stop),
        };
        Ok(BestMove { column, score })
    }

    /// [`score`](Self::score), however long it takes. On a large board that can be hours.
    ///
    /// # Errors
    ///
    /// If the board is too large, or there is no memory for the table.
    pub fn score_to_end(&mut self, position: impl Into<Position>) -> Result<i32, SolverError> {
        self.score(position, NEVER)?.ok_or(SolverError::TooLarge)
    }

    /// [`column_scores`](Self::column_scores), however long it takes.
    ///
    /// # Errors
    ///
    /// If the board is too large, or there is no memory for the table.
    pub fn column_scores_to_end(
        &mut self,
        position: impl Into<Position>,
    ) -> Result<Vec<Option<i32>>, SolverError> {
        self.column_scores(position, NEVER)?.ok_or(SolverError::TooLarge)
    }

    /// [`best_move`](Self::best_move), however long it takes.
    ///
    /// # Errors
    ///
    /// If the game is over, or there is no memory for the table.
    pub fn best_move_to_end(
        &mut self,
        position: impl Into<Position>,
    ) -> Result<BestMove, SolverError> {
        self.best_move(position, NEVER)
    }

    /// A handle that counts this solver's work, also while a search runs.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Forgets what earlier searches found. Only measurements need this: scores never depend on it.
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    fn look_up<T>(&self, question: fn(&Position) -> Option<T>, position: &Position) -> Option<T> {
        self.options.book.then(|| question(position)).flatten()
    }

    /// `None` if the board is too large. `at_least` is as for [`Engine::solve`].
    fn search(
        &mut self,
        position: &Position,
        at_least: Option<i32>,
        stop: Stop,
    ) -> Result<Option<Solved>, SolverError> {
        if !exact::fits(position) {
            return Ok(None);
        }
        let watch = Watch { stop, nodes: &self.progress.0 };
        let verdict = self.engine.solve(position, at_least, watch);
        verdict
            .map(Some)
            .map_err(|reason| SolverError::OutOfMemory { bytes: self.options.memory, reason })
    }
}
