//! Undo and redo, for any game.

use crate::ball_sort::{self, Puzzle};
use crate::connect_four::{self, Game};

pub trait Position: Clone {
    type Move: Copy;
    type Error;

    fn make(&mut self, step: Self::Move) -> Result<(), Self::Error>;
}

impl Position for Puzzle {
    type Move = ball_sort::Move;
    type Error = ball_sort::MoveError;

    fn make(&mut self, step: Self::Move) -> Result<(), Self::Error> {
        self.play(step)
    }
}

impl Position for Game {
    type Move = usize;
    type Error = connect_four::MoveError;

    fn make(&mut self, column: usize) -> Result<(), Self::Error> {
        self.play(column).map(drop)
    }
}

/// The present is always the start with some moves replayed, so nothing in it can go stale.
pub struct History<P: Position> {
    start: P,
    now: P,
    done: Vec<P::Move>,
    undone: Vec<P::Move>,
}

impl<P: Position> History<P> {
    pub fn new(start: P) -> Self {
        Self { now: start.clone(), start, done: Vec::new(), undone: Vec::new() }
    }

    pub fn now(&self) -> &P {
        &self.now
    }

    pub fn moves(&self) -> &[P::Move] {
        &self.done
    }

    pub fn play(&mut self, step: P::Move) -> Result<(), P::Error> {
        self.now.make(step)?;
        self.done.push(step);
        self.undone.clear();
        Ok(())
    }

    /// Keeps the first `count` moves. The others can be redone.
    pub fn rewind(&mut self, count: usize) {
        self.undone.extend(self.done.drain(count.min(self.done.len())..).rev());
        self.now = self.start.clone();
        self.done.retain(|&step| self.now.make(step).is_ok());
    }

    pub fn undo(&mut self) -> Option<P::Move> {
        let last = *self.done.last()?;
        self.rewind(self.done.len() - 1);
        Some(last)
    }

    pub fn redo(&mut self) -> Option<P::Move> {
        let step = self.undone.pop()?;
        self.now.make(step).ok()?;
        self.done.push(step);
        Some(step)
    }
}
