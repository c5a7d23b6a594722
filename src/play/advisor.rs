//! What the solver makes of a Ball Sort game's start, and of where it stands now.

use std::time::Duration;

use super::background::{BackgroundSearch, Budget};
use super::sorting::Sorting;
use crate::ball_sort::Puzzle;
use crate::ball_sort::solver::{Solver, Verdict};

pub struct Advisor {
    search: BackgroundSearch<Solver, Verdict>,
    start: Puzzle,
    now: Puzzle,
    on_start: Option<Verdict>,
    on_now: Option<Verdict>,
}

impl Advisor {
    pub fn new(start: &Sorting, budget: Budget) -> Self {
        let solver = budget.memory.map_or_else(Solver::new, Solver::with_memory).rule(start.rule);
        Self {
            search: BackgroundSearch::new(solver, budget.time),
            start: start.puzzle.clone(),
            now: start.puzzle.clone(),
            on_start: None,
            on_now: None,
        }
    }

    pub fn start(&self) -> &Puzzle {
        &self.start
    }

    pub fn move_to(&mut self, puzzle: &Puzzle) {
        self.now = puzzle.clone();
        self.on_now = None;
        if self.on_start.is_some() {
            self.search.cancel();
        }
    }

    pub fn verdict_on_start(&self) -> Option<&Verdict> {
        self.on_start.as_ref()
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.on_now.as_ref()
    }

    pub fn has_work(&self, wants_verdict: bool) -> bool {
        self.on_start.is_none() || (wants_verdict && self.on_now.is_none())
    }

    /// Collects an answer if one is ready, and asks the next question: the start comes first.
    pub fn work(&mut self, wants_verdict: bool) {
        if let Some(answer) = self.search.take_answer() {
            let verdict = answer.unwrap_or(Verdict::Unknown);
            if self.on_start.is_some() || self.now == self.start {
                self.on_now = Some(verdict.clone());
            }
            self.on_start.get_or_insert(verdict);
        }
        if self.has_work(wants_verdict) && self.elapsed().is_none() {
            let puzzle = if self.on_start.is_none() { &self.start } else { &self.now }.clone();
            self.search.ask(move |solver, stop| solver.solve(&puzzle, stop));
        }
    }

    pub fn hurry(&self) {
        self.search.hurry();
    }

    pub fn elapsed(&self) -> Option<Duration> {
        self.search.elapsed()
    }
}
