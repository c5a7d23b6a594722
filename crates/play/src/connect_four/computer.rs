//! The computer's part in a game of Connect Four.

use std::thread;

use super::background::Budget;
use zapgames_games::connect_four::solver::{Opponent, Options, Solver, SolverError, Strength};
use zapgames_games::connect_four::{Game, Player};

pub const OPPONENTS: [(&str, Option<Strength>); 5] = [
    ("human", None),
    ("easy", Some(Strength::Easy)),
    ("medium", Some(Strength::Medium)),
    ("hard", Some(Strength::Hard)),
    ("perfect", Some(Strength::Perfect)),
];

#[derive(Clone, Copy)]
pub struct Computer {
    /// `None` while two people play.
    pub strength: Option<Strength>,
    pub side: Player,
    pub seed: u64,
    pub budget: Budget,
}

impl Computer {
    /// Its memory is taken only when it first searches.
    pub fn solver(&self) -> Result<Solver, SolverError> {
        let mut options = Options::default();
        options.memory = self.budget.memory.unwrap_or(options.memory);
        options.threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
        Solver::new(options)
    }

    pub fn name(&self) -> &'static str {
        OPPONENTS[self.index()].0
    }

    /// Goes on to the next of [`OPPONENTS`], and after the last to the first.
    pub fn change_strength(&mut self) {
        self.strength = OPPONENTS[(self.index() + 1) % OPPONENTS.len()].1;
    }

    fn index(&self) -> usize {
        OPPONENTS.iter().position(|&(_, strength)| strength == self.strength).unwrap_or(0)
    }

    pub fn plays(&self, player: Player) -> bool {
        self.strength.is_some() && player == self.side
    }

    /// Who is to choose a column, if it is the computer's turn.
    pub fn opponent_to_move(&self, game: &Game) -> Option<Opponent> {
        let is_its_turn = game.outcome().is_none() && game.to_move() == self.side;
        self.strength.filter(|_| is_its_turn).map(|strength| Opponent::new(strength, self.seed))
    }
}
