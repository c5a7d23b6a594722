//! Writes the Connect Four opening book. From the project's root:
//!
//! ```text
//! cargo run --release -p zapgames-tools --bin c4_book
//! ```
//!
//! It searches every position of [`MAX_MOVES`] moves, and works out the earlier ones from those.
//! Each search goes to a journal at once, so a run that is interrupted can be resumed.

#[path = "../../../../games/src/connect_four/solver/book_format.rs"]
mod book_format;
mod ribbon;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use book_format::{COLUMNS, MAX_MOVES, ROWS};
use zapgames_games::connect_four::Game;
use zapgames_games::connect_four::solver::{Options, Solver};

const BOOK: &str = "crates/games/src/connect_four/solver/book.bin";
/// A line for each search: `MOVES SCORE`. The name holds the version of this format.
const JOURNAL: &str = "target/c4-book-3.journal";
/// All searches share one table, and a large one saves much of the work.
const MEMORY: usize = 8 << 30;
const CENTRE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Generator {
    solver: Solver,
    journal: File,
    /// By key.
    answers: BTreeMap<u64, Answer>,
}

struct Answer {
    score: i32,
    is_won_at_once: bool,
}

fn key(game: &Game) -> u64 {
    let movers_parity = game.moves().len() % 2;
    let moves = game.moves().iter().enumerate();
    book_format::key(moves.map(|(index, &column)| (column, index % 2 == movers_parity)))
}

impl Generator {
    fn resume() -> Result<Self> {
        fs::create_dir_all("target")?;
        let journal = File::options().create(true).append(true).open(JOURNAL)?;
        let text = fs::read_to_string(JOURNAL)?;
        let whole_lines = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        journal.set_len(whole_lines.len() as u64)?;

        let solver = Solver::new(Options::default().book(false).memory(MEMORY))?;
        let mut generator = Self { solver, journal, answers: BTreeMap::new() };
        for line in whole_lines.lines() {
            let Some((moves, score)) = line.split_once(' ') else {
                return Err(format!("{JOURNAL} has a broken line: {line}").into());
            };
            generator.note(&Game::from_moves(ROWS, COLUMNS, moves)?, score.parse()?);
        }
        Ok(generator)
    }

    fn note(&mut self, game: &Game, score: i32) {
        let free_cells = (ROWS * COLUMNS - game.moves().len()) as i32;
        let is_won_at_once = score == (free_cells + 1) / 2;
        self.answers.insert(key(game), Answer { score, is_won_at_once });
    }

    fn solve(&mut self, game: &Game) -> Result<i32> {
        if game.outcome().is_some() {
            return Ok(self.solver.score_to_end(game)?);
        }
        if let Some(answer) = self.answers.get(&key(game)) {
            return Ok(answer.score);
        }
        let is_last = game.moves().len() == MAX_MOVES;
        let score = if is_last { self.search(game)? } else { self.best_of_moves(game)? };
        self.note(game, score);
        Ok(score)
    }

    fn search(&mut self, game: &Game) -> Result<i32> {
        let score = self.solver.score_to_end(game)?;
        self.journal.write_all(format!("{game} {score}\n").as_bytes())?;
        Ok(score)
    }

    /// Solves the position after each move. Going depth first keeps the table useful.
    fn best_of_moves(&mut self, game: &Game) -> Result<i32> {
        if game.moves().len() == 4 {
            eprint!("\r{} positions solved", self.answers.len());
        }
        let mut best = i32::MIN;
        for column in CENTRE_FIRST {
            let mut next = game.clone();
            if next.play(column).is_ok() {
                best = best.max(-self.solve(&next)?);
            }
        }
        Ok(best)
    }
}

fn main() -> Result<()> {
    fs::metadata(BOOK).map_err(|_| "run this from the project's root")?;
    let mut generator = Generator::resume()?;
    generator.solve(&Game::new(ROWS, COLUMNS)?)?;

    let kept = generator.answers.into_iter().filter(|(_, answer)| !answer.is_won_at_once);
    let scores: Vec<_> = kept.map(|(key, answer)| (key, answer.score)).collect();
    let book = ribbon::build(&scores);
    if scores.iter().any(|&(key, score)| book_format::read(&book, key) != score) {
        return Err("the book does not read back".into());
    }
    eprintln!("\n{BOOK}: {} positions, {} bytes", scores.len(), book.len());
    Ok(fs::write(BOOK, book)?)
}
