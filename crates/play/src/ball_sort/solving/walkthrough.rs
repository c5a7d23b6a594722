//! A solution that a player follows on the board, forwards and back.

use zapgames_games::ball_sort::{Move, Puzzle, Rule};

/// The same move, made one or more times in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub step: Move,
    pub times: usize,
    /// How many balls it takes in all.
    pub balls: usize,
}

pub struct Walkthrough {
    start: Puzzle,
    rule: Rule,
    steps: Vec<Step>,
    done: usize,
    now: Puzzle,
}

impl Walkthrough {
    pub(super) fn new(start: Puzzle, rule: Rule, moves: &[Move]) -> Self {
        let mut end = start.clone();
        let merge = |same: &[Move]| {
            let balls = play(&mut end, rule, same[0], same.len());
            Step { step: same[0], times: same.len(), balls }
        };
        let steps = moves.chunk_by(Move::eq).map(merge).collect();
        Self { now: start.clone(), start, rule, steps, done: 0 }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn move_count(&self) -> usize {
        self.steps.iter().map(|step| step.times).sum()
    }

    /// How many steps have been made.
    pub fn done(&self) -> usize {
        self.done
    }

    pub fn now(&self) -> &Puzzle {
        &self.now
    }

    pub fn next(&self) -> Option<Step> {
        self.steps.get(self.done).copied()
    }

    pub(super) fn go_to(&mut self, done: usize) {
        self.done = done.min(self.steps.len());
        self.now = self.start.clone();
        for step in &self.steps[..self.done] {
            play(&mut self.now, self.rule, step.step, step.times);
        }
    }
}

/// Returns how many balls moved.
fn play(puzzle: &mut Puzzle, rule: Rule, step: Move, times: usize) -> usize {
    (0..times).map(|_| puzzle.play_by(rule, step).expect("a solution's moves are legal")).sum()
}
