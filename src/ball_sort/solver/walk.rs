//! Turns what a search found into single moves.

use std::iter::repeat_n;

use super::budget::{Budget, Spent};
use super::level::{Level, Pour, Tube};
use super::steps::Cursor;
use super::survey::Survey;
use crate::ball_sort::{Move, Rule};

/// The most bytes for one solution. Up to three are held: remembered, being improved, and improved.
pub(super) fn longest_solution(budget: &Budget) -> usize {
    budget.bytes_left() / 8
}

/// Plays steps from the start, and records their moves.
pub(super) struct Walk<'a, 'b> {
    level: &'a Level,
    tubes: Vec<Tube>,
    survey: Survey<'a>,
    cursor: Cursor<'b>,
    moves: Vec<Move>,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(level: &'a Level, budget: Budget<'b>) -> Self {
        let cursor = Cursor::new(budget);
        Self {
            level,
            tubes: level.start.clone(),
            survey: Survey::new(level),
            cursor,
            moves: Vec::new(),
        }
    }

    /// Plays the step with this number, in the order of [`Survey::steps`] for this limit.
    pub fn take_step(&mut self, number: u32, limit: u32) -> Result<(), Spent> {
        let slack = limit - self.moves.len() as u32 - self.survey.bound();
        let mut found = None;
        _ = self.survey.steps(slack, &mut self.cursor, &mut pick(number, &mut found));
        self.play(found.ok_or(Spent)?)
    }

    /// Plays the first step that removes this tube's top border.
    pub fn remove_border(&mut self, tube: usize) -> Result<(), Spent> {
        let mut found = None;
        _ = self.survey.steps_from(tube as u32, &mut self.cursor, &mut pick(0, &mut found));
        self.play(found.ok_or(Spent)?)
    }

    /// All the moves, once no border is left.
    pub fn finish(mut self) -> Result<Vec<Move>, Spent> {
        while !self.survey.is_solved() {
            let mut found = None;
            _ = self.survey.merges(&mut self.cursor, &mut pick(0, &mut found));
            self.play(found.ok_or(Spent)?)?;
        }
        self.moves.shrink_to_fit();
        Ok(self.moves)
    }

    fn play(&mut self, pours: Vec<Pour>) -> Result<(), Spent> {
        let budget = &mut self.cursor.budget;
        for pour in pours {
            let step = Move { from: pour.from as usize, to: pour.to as usize };
            let count = match self.level.rule {
                Rule::Ball => pour.balls as usize,
                Rule::Pour => 1,
            };
            budget.reserve(&mut self.moves, count)?;
            for step in repeat_n(step, count) {
                budget.work(1)?;
                self.moves.push(step);
            }
            self.level.pour(pour, &mut self.tubes);
        }
        self.cursor.pours.clear();
        self.survey.load(&self.tubes);
        self.cursor.budget.work(self.tubes.len())
    }
}

/// A visitor that passes over `skip` steps, keeps the next, and ends the visit.
fn pick(
    mut skip: u32,
    found: &mut Option<Vec<Pour>>,
) -> impl FnMut(&mut Cursor, u32) -> Result<(), Spent> {
    move |cursor, _| {
        if skip == 0 {
            *found = Some(cursor.pours.clone());
            return Err(Spent);
        }
        skip -= 1;
        Ok(())
    }
}
