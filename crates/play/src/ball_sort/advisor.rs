//! What the solver makes of a Ball Sort game's start, and of where it stands now.

use std::time::Duration;

use zapgames_games::Stop;
use zapgames_games::ball_sort::solver::{Effort, Solver, Verdict};
use zapgames_games::ball_sort::{Move, Puzzle};

use super::question::{LevelQuestion, after, followed};
use super::sorting::{Origin, Sorting};
use crate::history::Round;
use crate::{Question, Search};

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SortQuestion {
    /// Asks for the fewest moves.
    Known {
        puzzle: Puzzle,
        /// The seed that dealt it. The dealer knows a solution.
        seed: Option<u64>,
    },
    /// It holds only what the player has seen, so a hint gives nothing away.
    Hidden(LevelQuestion),
}

impl Question for SortQuestion {
    type Solver = Solver;
    type Answer = Verdict;

    fn answer(self, solver: &mut Solver, stop: Stop) -> Result<Verdict, String> {
        match self {
            Self::Known { puzzle, seed: Some(seed) } => Ok(solver.solve_deal(&puzzle, seed, stop)),
            Self::Known { puzzle, seed: None } => Ok(solver.solve(&puzzle, stop)),
            Self::Hidden(question) => question.answer(&mut (), stop),
        }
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
            on_start: unasked(start),
            on_now: None,
        }
    }

    pub fn move_to(&mut self, round: &Round<Sorting>) {
        if *round.start() != self.start {
            self.search.cancel();
            self.known_solution.clear();
            self.on_start = unasked(round.start());
        }
        if round.start().hidden_balls() != self.start.hidden_balls() {
            self.known_solution.clear();
        }
        self.start = round.start().clone();
        self.now = round.now().puzzle.clone();
        self.played = round.moves().to_vec();
        // A guess is followed to its end, since each new one might lead elsewhere.
        self.on_now = self.rest_of_solution().filter(|_| self.start.hides());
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
        let followed = followed(&self.played, &self.known_solution);
        (!self.known_solution.is_empty()).then_some(self.played.len() - followed)
    }

    fn rest_of_solution(&self) -> Option<Verdict> {
        let rest = self.known_solution.strip_prefix(self.played.as_slice())?;
        (!rest.is_empty()).then(|| Verdict::Unproven(rest.to_vec()))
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
        if self.start.hides() {
            match self.start.attempt().and_then(|start| after(start, &self.played)) {
                Some(attempt) => {
                    self.search.ask(SortQuestion::Hidden(LevelQuestion(attempt, Effort::Brief)))
                }
                None => self.on_now = Some(Verdict::Unknown),
            }
            return;
        }
        let puzzle = if self.on_start.is_none() { &self.start.puzzle } else { &self.now }.clone();
        let seed = match self.start.origin {
            Origin::Seed(seed) if self.on_start.is_none() => Some(seed),
            _ => None,
        };
        self.search.ask(SortQuestion::Known { puzzle, seed });
    }

    fn learn_about_start(&mut self, verdict: Verdict) {
        self.known_solution = verdict.moves().unwrap_or_default().to_vec();
        if self.played.is_empty() {
            self.on_now = Some(verdict.clone());
        }
        self.on_start = Some(verdict);
    }

    fn learn_about_now(&mut self, verdict: Verdict) {
        self.on_now = match verdict.moves() {
            Some(route) if self.start.hides() => {
                self.known_solution = route.to_vec();
                self.rest_of_solution().or(Some(Verdict::Unknown))
            }
            Some(moves) => {
                self.known_solution = [&self.played, moves].concat();
                Some(verdict)
            }
            None => self.rest_of_solution().or(Some(verdict)),
        };
    }
}

/// The fewest moves would tell of the hidden balls, so with those the start is not asked about.
fn unasked(start: &Sorting) -> Option<Verdict> {
    start.hides().then_some(Verdict::Unknown)
}
