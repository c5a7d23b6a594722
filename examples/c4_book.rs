//! Writes the Connect Four opening book. From the project's root:
//!
//! ```text
//! cargo run --release --example c4_book
//! ```
//!
//! Every solved position goes to a journal at once, so a run that is interrupted can be resumed.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use zapgames::connect_four::solver::{Options, Solver};
use zapgames::connect_four::{Game, Player};

const BOOK: &str = "src/connect_four/solver/book.txt";
const JOURNAL: &str = "target/c4-book.journal";

/// The book has every position of up to this many moves, for `solve` and for hints.
const ALL_POSITIONS: usize = 4;
/// It has every position of up to this many moves that its own replies can lead to.
const ALL_REACHABLE: usize = 7;
/// Past that, it has those that take more nodes than this from an empty table.
const SLOW: u64 = 1_000_000;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
struct Answer {
    score: i32,
    column: usize,
    nodes: u64,
}

/// A solver that remembers its answers from run to run.
struct Journal {
    solver: Solver,
    answers: HashMap<String, Answer>,
    file: File,
}

impl Journal {
    fn open() -> Result<Self> {
        fs::create_dir_all("target")?;
        let file = File::options().create(true).append(true).open(JOURNAL)?;
        let text = fs::read_to_string(JOURNAL)?;
        let whole_lines = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        file.set_len(whole_lines.len() as u64)?;
        let mut answers = HashMap::new();
        for line in whole_lines.lines() {
            let [moves, score, column, nodes] = line.split(' ').collect::<Vec<_>>()[..] else {
                return Err(format!("{JOURNAL} has a broken line: {line}").into());
            };
            let answer =
                Answer { score: score.parse()?, column: column.parse()?, nodes: nodes.parse()? };
            answers.insert(moves.to_owned(), answer);
        }
        let mut options = Options::default();
        options.book = false;
        Ok(Self { solver: Solver::new(options)?, answers, file })
    }

    fn solve(&mut self, game: &Game) -> Result<Answer> {
        if let Some(&answer) = self.answers.get(&game.to_string()) {
            return Ok(answer);
        }
        self.solver.clear();
        let before = self.solver.progress().nodes();
        let best = self.solver.best_move(game, &|| false)?;
        let (score, column) = (best.score.ok_or("the search ended early")?, best.column);
        let nodes = self.solver.progress().nodes() - before;
        self.file.write_all(format!("{game} {score} {column} {nodes}\n").as_bytes())?;
        Ok(Answer { score, column, nodes })
    }
}

/// Positions with the same number of moves, each with whether the book's replies can lead to it.
/// A position and its mirror image count as one, however they were reached.
#[derive(Default)]
struct Level(BTreeMap<Vec<Option<bool>>, (Game, bool)>);

impl Level {
    fn add(&mut self, game: Game, is_reachable: bool) {
        let cells = |columns: [usize; 7]| -> Vec<_> {
            let cells = (0..6).flat_map(|row| columns.map(|column| game.piece(row, column)));
            cells.map(|piece| piece.map(|player| player == Player::First)).collect()
        };
        let key = cells([0, 1, 2, 3, 4, 5, 6]).min(cells([6, 5, 4, 3, 2, 1, 0]));
        if game.outcome().is_none() {
            self.0.entry(key).or_insert((game, false)).1 |= is_reachable;
        }
    }

    fn add_moves_of(&mut self, game: &Game, is_reachable: bool) {
        for column in game.legal_moves() {
            self.add(after(game, column), is_reachable);
        }
    }
}

fn after(game: &Game, column: usize) -> Game {
    let mut game = game.clone();
    game.play(column).expect("the move is legal");
    game
}

fn main() -> Result<()> {
    fs::metadata(BOOK).map_err(|_| "run this from the project's root")?;
    let (mut journal, mut book) = (Journal::open()?, String::new());
    let mut levels: Vec<Level> = (0..=44).map(|_| Level::default()).collect();
    levels[0].add(Game::new(6, 7)?, true);
    levels[1].add_moves_of(&Game::new(6, 7)?, true);

    for moves in 0..42 {
        let Level(level) = std::mem::take(&mut levels[moves]);
        for (index, (game, is_reachable)) in level.values().enumerate() {
            eprint!("\r{moves} moves: position {} of {}", index + 1, level.len());
            let Answer { score, column, nodes } = journal.solve(game)?;
            if moves > ALL_REACHABLE && nodes <= SLOW {
                continue;
            }
            book += &format!("{game} {score} {}\n", column + 1);
            if *is_reachable {
                levels[moves + 2].add_moves_of(&after(game, column), true);
            }
            if moves < ALL_POSITIONS {
                levels[moves + 1].add_moves_of(game, false);
            }
        }
        if !level.is_empty() {
            eprintln!();
        }
    }
    eprintln!("{BOOK}: {} positions, {} bytes", book.lines().count(), book.len());
    Ok(fs::write(BOOK, book)?)
}
