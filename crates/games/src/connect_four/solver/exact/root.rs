//! Closes in on a position's score with a series of probes, each shared between the threads.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;
use std::thread::{self, JoinHandle};

use super::bits::Word;
use super::children::{Children, Node};
use super::expand::Context;
use super::history::History;
use super::pages::room_for_threads;
use super::search::{Bound, Claims, Worker};
use super::{Position, Solved, Watch};

/// A probe that ends within this many nodes is not worth starting threads for.
const SOLO_NODES: u64 = 4096;

pub(super) struct Root<'a, W> {
    context: &'a Context<'a, W>,
    history: &'a mut History,
    stack: &'a mut [Children<W>],
    threads: usize,
    watch: Watch<'a>,
}

impl<'a, W: Word> Root<'a, W> {
    pub fn new(
        context: &'a Context<'a, W>,
        history: &'a mut History,
        stack: &'a mut Vec<Children<W>>,
        threads: usize,
        watch: Watch<'a>,
    ) -> Self {
        stack.resize(context.shape.cells as usize, Children::BLANK);
        Self { context, history, stack, threads, watch }
    }

    pub fn solve(&mut self, position: &Position, at_least: Option<i32>) -> Solved {
        let shape = &self.context.shape;
        let masks = &shape.masks;
        let (mover, occupied) = shape.encode(position);
        let empty_cells = shape.cells - occupied.ones();
        let first_column = |cells: W| shape.columns_with(cells).next();

        let playable = masks.playable(occupied);
        if let Some(column) = first_column(playable & masks.threats(mover, occupied)) {
            return Solved::exact(column, (empty_cells + 1) / 2);
        }
        let dangers = masks.threats(mover ^ occupied, occupied);
        let moves = masks.safe_moves(occupied, dangers);
        let Some(column) = first_column(moves) else {
            // A block loses no later than any other move, but looks less like giving up.
            let column = first_column(playable & dangers).or(first_column(playable));
            return Solved::exact(column.expect("the game is not over"), -(empty_cells / 2));
        };
        let verdict =
            Solved { column, lower: -((empty_cells - 2) / 2), upper: (empty_cells - 1) / 2 };
        self.narrow(&Node { mover, occupied, dangers, moves, latest: W::ZERO }, verdict, at_least)
    }

    /// Looks for an early win and an early loss, which costs little, and then works outward from 0.
    fn narrow(&mut self, root: &Node<W>, mut verdict: Solved, at_least: Option<i32>) -> Solved {
        let early_moves = (verdict.upper * 3 / 8).min(6);
        let win_and_loss = |moves| [verdict.upper - moves, verdict.lower + 1 + moves];
        let mut early = [early_moves.min(4), early_moves].map(win_and_loss).into_iter().flatten();
        verdict.lower = verdict.lower.max(at_least.unwrap_or(i32::MIN));
        while verdict.lower < verdict.upper {
            let Solved { lower, upper, .. } = verdict;
            let target = early.find(|&target| lower < target && target <= upper);
            let target = target.unwrap_or(0.clamp(lower + 1, upper));
            match self.probe(root, target) {
                Some(Bound { score, best }) if score >= target => {
                    let column = self.context.shape.columns_with(root.moves).nth(best);
                    let column = column.expect("the best move is one of the moves");
                    verdict = Solved { column, lower: score, upper };
                }
                Some(Bound { score, .. }) => verdict.upper = score,
                None => break,
            }
        }
        verdict
    }

    fn probe(&mut self, root: &Node<W>, target: i32) -> Option<Bound> {
        let context = self.context;
        let Watch { stop, nodes } = self.watch;
        let wants_help = Cell::new(false);
        let stop_solo = |searched| {
            wants_help.set(self.threads > 1 && searched >= SOLO_NODES);
            wants_help.get() || stop()
        };
        let solo = Worker::new(context, self.history, None, &stop_solo, nodes)
            .probe(root, target, self.stack);
        if !wants_help.get() {
            return solo;
        }

        // The first thread to end, with an answer or without, ends them all.
        let claims = Claims::new();
        let answer = OnceLock::new();
        let work = |thread, history: &mut History, stack: &mut [Children<W>]| {
            let context = Context { table: context.table.for_thread(thread), ..*context };
            let stop = |_| answer.get().is_some() || stop();
            let worker = Worker::new(&context, history, Some(&claims), &stop, nodes);
            let _ = answer.set(worker.probe(root, target, stack));
        };
        let learnt = &self.history.clone();
        let help = |thread| {
            let mut stack = vec![Children::BLANK; context.shape.cells as usize];
            work(thread, &mut learnt.clone(), &mut stack);
        };
        // `thread::scope` would leave a record of a C caller's thread, which valgrind calls a leak.
        // SAFETY: every helper is joined below, after a panic too.
        let spawn =
            |thread| unsafe { thread::Builder::new().spawn_unchecked(move || help(thread)) };
        // If the system refuses a thread, the others do its share.
        let helpers: Vec<_> = (1..=room_for_threads(self.threads - 1)).flat_map(spawn).collect();
        let led = catch_unwind(AssertUnwindSafe(|| work(0, self.history, self.stack)));
        let helped: Vec<_> = helpers.into_iter().map(JoinHandle::join).collect();
        if let Some(panic) = helped.into_iter().chain([led]).find_map(Result::err) {
            resume_unwind(panic);
        }
        answer.into_inner().flatten()
    }
}
