//! The depth-first search for whether a position reaches a target score, on one thread.
//!
//! Threads share the work as in ABDADA: all search the same tree, and each puts off a move that
//! another is already searching.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::bits::Word;
use super::children::{Children, Node, indices};
use super::expand::Context;
use super::history::History;
use super::table::{Finding, Key, UNBOUNDED};

/// The most nodes that pass between looks at whether to go on.
const POLL_INTERVAL: u64 = 256;
/// Positions with fewer empty cells are too quick to be worth sharing.
const SHARED_EMPTY_CELLS: i32 = 25;
/// Where one good move is likely to end the search, threads try this many together before they part.
const MOVES_TOGETHER: u32 = 2;
const CLAIMS: usize = 1024;

/// If `score` is at least the target, move `best` scores at least that. If not, no move scores more.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    pub score: i32,
    pub best: usize,
}

/// The score to reach, and whether the mover is expected to.
#[derive(Clone, Copy)]
struct Goal {
    target: i32,
    is_likely: bool,
}

impl Goal {
    /// A likely goal is expected to be reached by the first move, and by no other.
    fn after_move(self, is_first: bool, same_mover: bool) -> Self {
        Self {
            target: if same_mover { self.target } else { 1 - self.target },
            is_likely: (self.is_likely && is_first) == same_mover,
        }
    }
}

enum Interrupt {
    Stopped,
    /// Another thread has answered a position on this thread's path.
    Overtaken,
}

/// The positions that threads are now searching. A collision only changes the order of moves.
pub(super) struct Claims([AtomicBool; CLAIMS]);

impl Claims {
    pub fn new() -> Self {
        Self([const { AtomicBool::new(false) }; CLAIMS])
    }

    fn of(&self, key: Key) -> &AtomicBool {
        &self.0[key.bucket % CLAIMS]
    }
}

pub(super) struct Worker<'a, W> {
    context: &'a Context<'a, W>,
    history: &'a mut History,
    /// Present when there are other threads.
    claims: Option<&'a Claims>,
    stop: &'a dyn Fn(u64) -> bool,
    total_nodes: &'a AtomicU64,
    nodes: u64,
    /// The value of `nodes` at the last poll.
    last_poll: u64,
    next_poll: u64,
    /// The keys and targets of the shared positions above the current one.
    path: Vec<(Key, i32)>,
}

impl<'a, W: Word> Worker<'a, W> {
    /// `stop` is given the number of nodes that this worker has searched.
    pub fn new(
        context: &'a Context<'a, W>,
        history: &'a mut History,
        claims: Option<&'a Claims>,
        stop: &'a dyn Fn(u64) -> bool,
        total_nodes: &'a AtomicU64,
    ) -> Self {
        Self {
            context,
            history,
            claims,
            stop,
            total_nodes,
            nodes: 0,
            last_poll: 0,
            next_poll: 2,
            path: Vec::new(),
        }
    }

    /// `stack` has an element for each empty cell. Gives `None` if stopped.
    pub fn probe(
        mut self,
        root: &Node<W>,
        target: i32,
        stack: &mut [Children<W>],
    ) -> Option<Bound> {
        let result = loop {
            match self.search(root, Goal { target, is_likely: true }, stack) {
                Ok(score) => break Some(Bound { score, best: stack[0].best }),
                Err(Interrupt::Stopped) => break None,
                Err(Interrupt::Overtaken) => {}
            }
        };
        self.total_nodes.fetch_add(self.nodes - self.last_poll, Relaxed);
        result
    }

    fn search(
        &mut self,
        node: &Node<W>,
        goal: Goal,
        stack: &mut [Children<W>],
    ) -> Result<i32, Interrupt> {
        self.nodes += 1;
        if self.nodes == self.next_poll {
            self.poll()?;
        }
        let (children, deeper) =
            stack.split_first_mut().expect("a position with a move has an empty cell");
        let mut bound =
            (self.context.expand)(self.context, self.history, node, goal.target, children);
        if bound >= goal.target {
            return Ok(bound);
        }
        let claims = self.claims.filter(|_| children.empty_cells >= SHARED_EMPTY_CELLS);
        let mut waiting = children.open;
        let mut put_off = 0;
        while waiting | put_off != 0 {
            let index = children.best_ranked(if waiting == 0 { put_off } else { waiting });
            let tried = children.open & !waiting;
            let may_put_off =
                waiting != 0 && (!goal.is_likely || tried.count_ones() >= MOVES_TOGETHER);
            waiting &= !(1 << index);
            put_off &= !(1 << index);
            let child = children.node(node, index);
            let key = children.key[index];
            let same_mover = children.has_same_mover(index);
            let child_goal = goal.after_move(tried == 0, same_mover);
            let score = match claims {
                None => self.search_and_record(&child, key, child_goal, deeper)?,
                Some(claims) if may_put_off && claims.of(key).load(Relaxed) => {
                    put_off |= 1 << index;
                    continue;
                }
                Some(claims) => self.search_shared(claims, &child, key, child_goal, deeper)?,
            };
            bound = bound.max(if same_mover { score } else { -score });
            if bound >= goal.target {
                children.best = index;
                for other in indices(children.open & !(1 << index)) {
                    let has_failed = tried >> other & 1 == 1;
                    self.history.prefer(children.slots[index], children.slots[other], has_failed);
                }
                break;
            }
        }
        Ok(bound)
    }

    #[inline(always)]
    fn search_and_record(
        &mut self,
        node: &Node<W>,
        key: Key,
        goal: Goal,
        stack: &mut [Children<W>],
    ) -> Result<i32, Interrupt> {
        let nodes_before = self.nodes;
        let score = self.search(node, goal, stack)?;
        let (lower, upper) =
            if score >= goal.target { (score, UNBOUNDED) } else { (-UNBOUNDED, score) };
        self.context.table.put(key, Finding::new(lower, upper, self.nodes - nodes_before));
        Ok(score)
    }

    #[inline(never)]
    fn search_shared(
        &mut self,
        claims: &Claims,
        node: &Node<W>,
        key: Key,
        goal: Goal,
        stack: &mut [Children<W>],
    ) -> Result<i32, Interrupt> {
        if let Some(score) = self.recorded(key, goal.target) {
            return Ok(score);
        }
        claims.of(key).store(true, Relaxed);
        self.path.push((key, goal.target));
        let result = self.search_and_record(node, key, goal, stack);
        self.path.pop();
        claims.of(key).store(false, Relaxed);
        match result {
            Err(Interrupt::Overtaken) => {
                self.recorded(key, goal.target).ok_or(Interrupt::Overtaken)
            }
            result => result,
        }
    }

    fn recorded(&self, key: Key, target: i32) -> Option<i32> {
        let (lower, upper) = self.context.table.get(key).bounds();
        if lower >= target { Some(lower) } else { (upper < target).then_some(upper) }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Interrupt> {
        self.total_nodes.fetch_add(self.nodes - self.last_poll, Relaxed);
        // The first write to a huge page can take milliseconds, so polls start out close together.
        let interval = (self.nodes / (4 * self.context.table.pages())).next_power_of_two();
        let interval = interval.min(POLL_INTERVAL);
        self.last_poll = self.nodes;
        self.next_poll = (self.nodes + 1).next_multiple_of(interval);
        if (self.stop)(self.nodes) {
            Err(Interrupt::Stopped)
        } else if self.path.iter().any(|&(key, target)| self.recorded(key, target).is_some()) {
            Err(Interrupt::Overtaken)
        } else {
            Ok(())
        }
    }
}
