//! The computer's part in a game of Connect Four.

use zapgames_games::Stop;
use zapgames_games::connect_four::solver::{BestMove, Opponent, Solver, Strength};
use zapgames_games::connect_four::{Game, Player};

use crate::Question;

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
}

impl Computer {
    pub fn name(&self) -> &'static str {
        OPPONENTS[self.index()].0
    }

    /// The next of [`OPPONENTS`], and after the last the first.
    pub(super) fn next_strength(&self) -> Option<Strength> {
        OPPONENTS[(self.index() + 1) % OPPONENTS.len()].1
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

#[derive(Clone)]
pub enum BoardQuestion {
    /// It is this computer's turn.
    Move(Game, Computer),
    Hint(Game),
    Score(Game),
}

pub enum BoardAnswer {
    Move(usize),
    Hint(BestMove),
    Score(Option<i32>),
}

impl Question for BoardQuestion {
    type Solver = Solver;
    type Answer = BoardAnswer;

    fn answer(self, solver: &mut Solver, stop: Stop) -> Result<BoardAnswer, String> {
        let answer = match self {
            Self::Move(game, computer) => {
                let opponent = computer.opponent_to_move(&game).ok_or("a person is to move")?;
                opponent.choose(solver, &game, stop).map(BoardAnswer::Move)
            }
            Self::Hint(game) => solver.best_move(&game, stop).map(BoardAnswer::Hint),
            Self::Score(game) => solver.score(&game, stop).map(BoardAnswer::Score),
        };
        answer.map_err(|error| error.to_string())
    }
}
