//! Writes the Connect Four opening book. From the project's root:
//!
//! ```text
//! cargo run --release --no-default-features --example c4_book -- [HARD_POSITIONS]
//! ```
//!
//! Every solved position goes to a journal at once, so a run that is interrupted can be resumed.

#[path = "../src/connect_four/solver/book_entry.rs"]
mod book_entry;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use book_entry::{COLUMNS, Entry, Key, MAX_PIECES, ROWS};
use zapgames::connect_four::solver::{Options, Solver};
use zapgames::connect_four::{Game, Player};

const BOOK: &str = "src/connect_four/solver/book.bin";
const MAX_BOOK_BYTES: usize = 1 << 20;
/// A line for each search: `MOVES SCORE COLUMN NODES`. The name holds the version of this format.
const JOURNAL: &str = "target/c4-book-2.journal";

/// The book has every position of up to this many moves.
const COMPLETE_MOVES: usize = 6;
/// It has those of up to this many moves that the perfect opponent can meet.
const OPPONENT_MOVES: usize = 9;
const _: () = assert!(COMPLETE_MOVES < MAX_PIECES && OPPONENT_MOVES <= MAX_PIECES);
/// A later position is left out if its game ends within this many moves: that search is quick.
const QUICK_MOVES: i32 = 12;
/// By default, this many of the hardest positions get an entry for each of their moves.
const HARD_POSITIONS: usize = 1497;
/// All searches share one table, and a large one saves much of the work.
const MEMORY: usize = 4 << 30;
const CENTRE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A solved position.
#[derive(Clone)]
struct Answer {
    game: Game,
    score: i32,
    column: usize,
    /// What its search took.
    nodes: u64,
}

impl Answer {
    fn entry(&self) -> Entry {
        let key = key(&self.game);
        Entry { key: key.bits, score: self.score, column: key.orient(self.column) }
    }

    fn is_worth_keeping(&self) -> bool {
        let moves = self.game.moves().len();
        let last_move = (ROWS * COLUMNS) as i32 + 2 - 2 * self.score.abs();
        moves <= COMPLETE_MOVES || last_move - moves as i32 > QUICK_MOVES
    }
}

fn key(game: &Game) -> Key {
    let movers_parity = game.moves().len() % 2;
    let moves = game.moves().iter().enumerate();
    Key::new(moves.map(|(index, &column)| (column, index % 2 == movers_parity)))
}

/// Each column that can be played, and the game after it.
fn moves(game: &Game) -> impl Iterator<Item = (usize, Game)> {
    CENTRE_FIRST.into_iter().filter_map(|column| {
        let mut next = game.clone();
        next.play(column).ok()?;
        Some((column, next))
    })
}

struct Generator {
    solver: Solver,
    journal: File,
    /// By key.
    answers: BTreeMap<u32, Answer>,
}

impl Generator {
    fn resume() -> Result<Self> {
        fs::create_dir_all("target")?;
        let journal = File::options().create(true).append(true).open(JOURNAL)?;
        let text = fs::read_to_string(JOURNAL)?;
        let whole_lines = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        journal.set_len(whole_lines.len() as u64)?;

        let mut answers = BTreeMap::new();
        for line in whole_lines.lines() {
            let [moves, score, column, nodes] = line.split(' ').collect::<Vec<_>>()[..] else {
                return Err(format!("{JOURNAL} has a broken line: {line}").into());
            };
            let answer = Answer {
                game: Game::from_moves(ROWS, COLUMNS, moves)?,
                score: score.parse()?,
                column: column.parse()?,
                nodes: nodes.parse()?,
            };
            answers.insert(key(&answer.game).bits, answer);
        }
        let solver = Solver::new(Options::default().book(false).memory(MEMORY))?;
        Ok(Self { solver, journal, answers })
    }

    /// The score and the best column of a game that is not over.
    fn solve(&mut self, game: &Game) -> Result<(i32, usize)> {
        let key = key(game);
        if !self.answers.contains_key(&key.bits) {
            let is_solved = |(_, next)| self.answers.contains_key(&self::key(&next).bits);
            let needs_search = game.moves().len() >= COMPLETE_MOVES && !moves(game).all(is_solved);
            let answer = if needs_search { self.search(game)? } else { self.best_of_moves(game)? };
            self.answers.insert(key.bits, answer);
        }
        let entry = self.answers[&key.bits].entry();
        Ok((entry.score, key.orient(entry.column)))
    }

    fn search(&mut self, game: &Game) -> Result<Answer> {
        let nodes_before = self.solver.progress().nodes();
        let best = self.solver.best_move_to_end(game)?;
        let score = best.score.ok_or("the search ended early")?;
        let nodes = self.solver.progress().nodes() - nodes_before;
        self.journal.write_all(format!("{game} {score} {} {nodes}\n", best.column).as_bytes())?;
        Ok(Answer { game: game.clone(), score, column: best.column, nodes })
    }

    /// Solves the position after each move. Going depth first keeps the table useful.
    fn best_of_moves(&mut self, game: &Game) -> Result<Answer> {
        if game.moves().len() == 3 {
            eprint!("\rpositions that start with {game}");
        }
        let mut best = Answer { game: game.clone(), score: i32::MIN, column: 0, nodes: 0 };
        for (column, next) in moves(game) {
            let reply = match next.outcome() {
                Some(_) => self.solver.score_to_end(&next)?,
                None => self.solve(&next)?.0,
            };
            if -reply > best.score {
                best.score = -reply;
                best.column = column;
            }
        }
        Ok(best)
    }

    /// Solves every position that the perfect opponent can meet when it plays `side`.
    fn add_games_of(&mut self, side: Player, game: &Game, seen: &mut HashSet<u32>) -> Result<()> {
        let is_past_book = game.outcome().is_some() || game.moves().len() > OPPONENT_MOVES;
        if is_past_book || !seen.insert(key(game).bits) {
            return Ok(());
        }
        let reply = if game.to_move() == side { Some(self.solve(game)?.1) } else { None };
        for (column, next) in moves(game) {
            if reply.is_none_or(|reply| reply == column) {
                self.add_games_of(side, &next, seen)?;
            }
        }
        // The replies to all the other player's moves give that player's hint, with no search.
        if reply.is_none() && game.moves().len() < OPPONENT_MOVES {
            let hint = self.best_of_moves(game)?;
            self.answers.entry(key(game).bits).or_insert(hint);
        }
        Ok(())
    }

    /// Solves each move of `count` of the last complete positions. It takes those that cost random
    /// play the most: the nodes of their own search, times the number of games that reach them.
    fn add_moves_of_hardest(&mut self, start: &Game, count: usize) -> Result<()> {
        let mut positions = positions_after(start, COMPLETE_MOVES);
        positions
            .sort_by_cached_key(|(game, ways)| Reverse(self.answers[&key(game).bits].nodes * ways));
        for (index, (game, _)) in positions.iter().take(count).enumerate() {
            eprint!("\rhard position {} of {count}", index + 1);
            self.best_of_moves(game)?;
        }
        Ok(())
    }
}

/// The unfinished positions `length` moves later, each with the number of ways to reach it.
fn positions_after(start: &Game, length: usize) -> Vec<(Game, u64)> {
    let mut level = vec![(start.clone(), 1)];
    for _ in 0..length {
        let mut next_level = BTreeMap::new();
        for (game, ways) in &level {
            for (_, next) in moves(game).filter(|(_, next)| next.outcome().is_none()) {
                next_level.entry(key(&next).bits).or_insert((next, 0)).1 += ways;
            }
        }
        level = next_level.into_values().collect();
    }
    level
}

fn main() -> Result<()> {
    fs::metadata(BOOK).map_err(|_| "run this from the project's root")?;
    let hard_positions = std::env::args().nth(1).map_or(Ok(HARD_POSITIONS), |text| text.parse())?;
    let start = Game::new(ROWS, COLUMNS)?;
    let mut generator = Generator::resume()?;
    generator.solve(&start)?;
    for side in [Player::First, Player::Second] {
        generator.add_games_of(side, &start, &mut HashSet::new())?;
    }
    generator.add_moves_of_hardest(&start, hard_positions)?;

    let kept = generator.answers.values().filter(|answer| answer.is_worth_keeping());
    let entries: Vec<_> = kept.map(|answer| answer.entry().to_bytes()).collect();
    let book = entries.as_flattened();
    eprintln!("\n{BOOK}: {} positions, {} bytes", entries.len(), book.len());
    if book.len() > MAX_BOOK_BYTES {
        return Err("the book would be over 1 MiB, so it was not written".into());
    }
    Ok(fs::write(BOOK, book)?)
}
