//! The perfect opponent against varied play on 6 rows of 7, with the default options.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::Rng;
use zapgames::connect_four::solver::{Opponent, Solver, Strength};
use zapgames::connect_four::{Game, Outcome, Player};

use crate::seed::Random;

const GAMES: u64 = 200;

/// The seed picks up to three random moves, and then one of the four opponents or more random play.
fn varied_move(solver: &mut Solver, game: &Game, seed: u64) -> Result<usize> {
    let strengths = [Strength::Easy, Strength::Medium, Strength::Hard, Strength::Perfect];
    let random_moves = 2 * (seed / 5 % 4) as usize;
    if let Some(&strength) =
        strengths.get(seed as usize % 5).filter(|_| game.moves().len() >= random_moves)
    {
        return Ok(Opponent::new(strength, seed).choose(solver, game, &|| false)?);
    }
    let mut hasher = DefaultHasher::new();
    (seed, game).hash(&mut hasher);
    let columns: Vec<_> = game.legal_moves().collect();
    Ok(columns[hasher.finish() as usize % columns.len()])
}

fn play_as(side: Player, random: &mut Random) -> Result<()> {
    let mut wins = 0;
    let mut draws = 0;
    let mut games = HashSet::new();
    let mut slowest = (Duration::ZERO, String::new());
    let mut rival = Solver::default();
    for _ in 0..GAMES {
        let seed = random.next_u64();
        let mut game = Game::new(6, 7)?;
        let mut solver = Solver::default();
        while game.outcome().is_none() {
            let column = if game.to_move() == side {
                let start = Instant::now();
                let column =
                    Opponent::new(Strength::Perfect, seed).choose(&mut solver, &game, &|| false)?;
                slowest = slowest.max((start.elapsed(), game.to_string()));
                column
            } else {
                varied_move(&mut rival, &game, seed)?
            };
            game.play(column)?;
        }
        wins += u64::from(game.outcome() == Some(Outcome::Win(side)));
        draws += u64::from(game.outcome() == Some(Outcome::Draw));
        games.insert(game);
    }
    let different = games.len();
    let (time, moves) = slowest;
    println!(
        "{side:?}: won {wins} and drew {draws} of {GAMES} games, {different} of them different; slowest reply {time:.0?}, to {moves}"
    );
    ensure!(side == Player::Second || wins == GAMES, "the first player must always win");
    Ok(())
}

pub fn run(random: &mut Random) -> Result<()> {
    println!("\nThe perfect opponent, with a new solver for each game");
    play_as(Player::First, random)?;
    play_as(Player::Second, random)
}
