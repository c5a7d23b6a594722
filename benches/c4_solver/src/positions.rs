//! Random positions.

use anyhow::Result;
use rand::seq::IteratorRandom;
use zapgames::connect_four::Game;

use crate::seed::Random;
use crate::solvers::ours;

/// Positions of one size and length.
#[derive(Clone, Copy)]
pub struct Set {
    pub rows: usize,
    pub columns: usize,
    pub moves: usize,
    pub count: usize,
}

/// A score within this is a game that goes on until at most 8 cells are free.
const LONG_GAME: i32 = 4;

impl Set {
    pub const fn classic(moves: usize, count: usize) -> Self {
        Self { rows: 6, columns: 7, moves, count }
    }

    pub fn draw(self, random: &mut Random) -> Vec<Game> {
        std::iter::repeat_with(|| self.play(random)).flatten().take(self.count).collect()
    }

    /// Most random positions are soon won, and take no work. These are chosen by their score, which
    /// is the same for every solver.
    pub fn draw_long_games(self, random: &mut Random) -> Result<Vec<Game>> {
        let mut solver = ours(1)?;
        let mut games = Vec::new();
        while games.len() < self.count {
            let Some(game) = self.play(random) else { continue };
            if solver.score_to_end(&game)?.abs() <= LONG_GAME {
                games.push(game);
            }
        }
        Ok(games)
    }

    /// Each move is any that does not let the other player win at once.
    fn play(self, random: &mut Random) -> Option<Game> {
        let mut game = Game::new(self.rows, self.columns).ok()?;
        for _ in 0..self.moves {
            let is_safe = |game: &Game| successors(game).all(|next| next.outcome().is_none());
            game = successors(&game).filter(is_safe).choose(random)?;
        }
        Some(game)
    }
}

fn successors(game: &Game) -> impl Iterator<Item = Game> {
    game.legal_moves().map(|column| {
        let mut next = game.clone();
        next.play(column).expect("the move is legal");
        next
    })
}
