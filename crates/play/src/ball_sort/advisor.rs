//! What the solver makes of a Ball Sort game's start, and of where it stands now.

use std::time::Duration;

use zapgames_games::Stop;
use zapgames_games::ball_sort::solver::{Solver, Verdict};
use zapgames_games::ball_sort::{Move, Puzzle};

use super::sorting::{Origin, Sorting};
use crate::history::Round;
use crate::{Question, Search};

/// Asks for the fewest moves.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SortQuestion {
    pub puzzle: Puzzle,
    /// The seed that dealt it. The dealer knows a solution.
    pub seed: Option<u64>,
}

impl Question for SortQuestion {
    type Solver = Solver;
    type Answer = Verdict;

    fn answer(self, solver: &mut Solver, stop: Stop) -> Result<Verdict, String> {
        Ok(match self.seed {
            Some(seed) => solver.solve_deal(&self.puzzle, seed, stop),
            None => solver.solve(&self.puzzle, stop),
        })
    }
}

pub struct Advisor {
    search: Box<dyn Search<SortQuestion>>,
    start: Sorting,
    now: Puzzle,
    played: Vec<Move>,
    /// The last solution that was found, from the game's start. It serves where a search fails.
    known_solution: Vec<Move>,
    on_start: Option<Verdict>,
    on_now: Option<Verdict>,
}

impl Advisor {
    pub fn new(start: &Sorting, search: Box<dyn Search<SortQuestion>>) -> Self {
        Self {
            search,
            start: start.clone(),
            now: start.puzzle.clone(),
            played: Vec::new(),
            known_solution: Vec::new(),
            on_start: None,
            on_now: None,
        }
    }

    pub fn move_to(&mut self, round: &Round<Sorting>) {
        if *round.start() != self.start {
            self.search.cancel();
            self.start = round.start().clone();
            self.known_solution.clear();
            self.on_start = None;
        }
        self.now = round.now().puzzle.clone();
        self.played = round.moves().to_vec();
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

    /// How many moves the player must undo to be back on a known solution, if there is one.
    pub fn moves_to_undo(&self) -> Option<usize> {
        let pairs = self.played.iter().zip(&self.known_solution);
        let followed = pairs.take_while(|(played, known)| played == known).count();
        (!self.known_solution.is_empty()).then_some(self.played.len() - followed)
    }

    pub fn has_work(&self, wants_verdict: bool) -> bool {
        self.on_start.is_none() || (wants_verdict && self.on_now.is_none())
    }

    /// Collects an answer if one is ready, and asks the next question: the start comes first.
    pub fn work(&mut self, wants_verdict: bool) {
        if let Some(answer) = self.search.take_answer() {
            let verdict = answer.unwrap_or(Verdict::Unknown);
            match self.on_start {
                None => self.learn_about_start(verdict),
                Some(_) => self.learn_about_now(verdict),
            }
        }
        if self.has_work(wants_verdict) && self.elapsed().is_none() {
            self.ask();
        }
    }

    pub fn hurry(&mut self) {
        self.search.hurry();
    }

    pub fn elapsed(&self) -> Option<Duration> {
        self.search.elapsed()
    }

    fn ask(&mut self) {
        let puzzle = if self.on_start.is_none() { &self.start.puzzle } else { &self.now }.clone();
        let seed = match self.start.origin {
            Origin::Seed(seed) if self.on_start.is_none() => Some(seed),
            _ => None,
        };
        self.search.ask(SortQuestion { puzzle, seed });
    }

    fn learn_about_start(&mut self, verdict: Verdict) {
        self.known_solution = verdict.moves().unwrap_or_default().to_vec();
        if self.played.is_empty() {
            self.on_now = Some(verdict.clone());
        }
        self.on_start = Some(verdict);
    }

    fn learn_about_now(&mut self, mut verdict: Verdict) {
        if let Some(moves) = verdict.moves() {
            self.known_solution = [&self.played, moves].concat();
        } else if self.moves_to_undo() == Some(0) {
            verdict = Verdict::Unproven(self.known_solution[self.played.len()..].to_vec());
        }
        self.on_now = Some(verdict);
    }
}
