//! Exact scores, on boards that fit 128 bits.
//!
//! From the top down:
//!
//! - [`Engine`] keeps the memory from one search to the next, and picks the instruction set.
//! - `root` finds a score by probes. A probe asks only whether the score reaches a target.
//! - `search` answers a probe depth first, on one thread or several.
//! - `expand` is one step of that search. It plays all of a position's moves, and leaves them in
//!   `children`. `follow_up` settles some, and so does `table`, which knows a position by its
//!   `essence`. `order` and `history` rank the rest.
//! - `shape` has the rules of the game as operations on bitboards. They are written once, for the
//!   `Lanes` of `bits`: plain words, the vectors of `x86` and `wasm`, or `wide` pairs of vectors.

mod bits;
mod children;
mod essence;
mod expand;
mod follow_up;
mod history;
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
mod intrinsics;
mod order;
mod pages;
mod root;
mod search;
mod shape;
mod table;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tuning;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod wide;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::io;
use std::sync::atomic::AtomicU64;

use self::bits::Word;
use self::children::Children;
use self::expand::{CLASSIC_ROWS, Context, Expander, Expanders};
use self::history::History;
use self::root::Root;
use self::shape::Shape;
use self::table::Memory;
use super::{Position, Stop};

/// On a taller board, two steps along a line are a longer shift than the wide vectors can make.
const MAX_VECTOR_ROWS: usize = 29;

/// What a search has shown, in full or until it was stopped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solved {
    /// A move that scores at least `lower`.
    pub column: usize,
    pub lower: i32,
    pub upper: i32,
}

impl Solved {
    pub fn exact(column: usize, score: i32) -> Self {
        Self { column, lower: score, upper: score }
    }

    pub fn score(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }
}

/// How a caller stops a search, and follows it.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub stop: Stop<'a>,
    pub nodes: &'a AtomicU64,
}

/// The table and the scratch space, which the first search allocates and later ones keep.
pub(super) struct Engine {
    budget: usize,
    threads: usize,
    expanders: Expanders,
    memory: Option<Memory>,
    /// The size of board that the table's entries are for.
    size: (usize, usize),
    history: History,
    narrow_stack: Vec<Children<u64>>,
    wide_stack: Vec<Children<u128>>,
}

fn key_bits(position: &Position) -> u32 {
    ((position.rows() + 1) * position.columns()) as u32
}

/// Whether the board is small enough for an [`Engine`].
pub(super) fn fits(position: &Position) -> bool {
    key_bits(position) <= u128::BITS
}

/// The forms of [`expand`] that this processor can run, best first.
fn expanders() -> impl Iterator<Item = Expanders> {
    #[cfg(target_arch = "x86_64")]
    let vectors = x86::expanders();
    #[cfg(target_feature = "simd128")]
    let vectors = wasm::expanders();
    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    let vectors = std::iter::empty();
    vectors.chain([Expanders::PORTABLE])
}

impl Engine {
    pub fn new(budget: usize, threads: usize) -> Self {
        Self {
            budget,
            threads,
            expanders: expanders().next().expect("the portable form runs anywhere"),
            memory: None,
            size: (0, 0),
            history: History::new(),
            narrow_stack: Vec::new(),
            wide_stack: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.history = History::new();
        if let Some(memory) = &mut self.memory {
            memory.clear();
        }
    }

    /// Searches a position that [`fits`] and whose game is not over.
    ///
    /// `at_least` is a known bound on the score. It saves probes, but then the verdict's column
    /// means nothing.
    pub fn solve(
        &mut self,
        position: &Position,
        at_least: Option<i32>,
        watch: Watch,
    ) -> io::Result<Solved> {
        let size = (position.rows(), position.columns());
        if std::mem::replace(&mut self.size, size) != size {
            self.memory = None;
        }
        let memory = match &mut self.memory {
            Some(memory) => memory,
            none => none.insert(Memory::new(self.budget)?),
        };
        Ok(if key_bits(position) <= u64::BITS {
            let Expanders { classic, narrow, .. } = self.expanders;
            let expand = if position.rows() == CLASSIC_ROWS { classic } else { narrow };
            let context = context(position, memory, expand);
            Root::new(&context, &mut self.history, &mut self.narrow_stack, self.threads, watch)
                .solve(position, at_least)
        } else {
            let is_too_tall = position.rows() > MAX_VECTOR_ROWS;
            let expanders = if is_too_tall { Expanders::PORTABLE } else { self.expanders };
            let context = context(position, memory, expanders.wide);
            Root::new(&context, &mut self.history, &mut self.wide_stack, self.threads, watch)
                .solve(position, at_least)
        })
    }
}

fn context<'a, W: Word>(
    position: &Position,
    memory: &'a mut Memory,
    expand: Expander<W>,
) -> Context<'a, W> {
    let shape = Shape::new(position.rows(), position.columns());
    Context { shape, table: memory.table(), expand, weights: &order::WEIGHTS }
}
