//! The assignment's line dialogues.

use std::fmt::Display;
use std::io::{self, Read};

use super::board_text::{NO_SUCH_COLUMN, Page, print_board, print_field, print_refusal};
use zapgames_games::ball_sort::{Move, Rule};
use zapgames_games::connect_four::{Game, Outcome};
use zapgames_games::course::ball_sort as rules;
use zapgames_games::grid::GridMut;

/// Both ends of a dialogue. Input is read a byte at a time, so that none is taken in advance.
pub struct Dialogue<'a> {
    pub input: &'a mut dyn Read,
    pub page: &'a mut dyn Page,
}

/// What the Ball Sort dialogue plays on: our field, or one that a C client's functions keep.
pub trait Tubes {
    fn count(&self) -> usize;

    fn show(&mut self, page: &mut dyn Page) -> io::Result<()>;

    fn is_solved(&mut self) -> bool;

    /// Makes the move, or says why not. Both tubes exist.
    fn play(&mut self, page: &mut dyn Page, step: Move) -> io::Result<()>;
}

impl Tubes for (GridMut<'_>, Rule) {
    fn count(&self) -> usize {
        self.0.columns()
    }

    fn show(&mut self, page: &mut dyn Page) -> io::Result<()> {
        print_field(page, self.0.view())
    }

    fn is_solved(&mut self) -> bool {
        rules::is_solved(self.0.view())
    }

    fn play(&mut self, page: &mut dyn Page, step: Move) -> io::Result<()> {
        let (field, rule) = self;
        let outcome = match rule {
            Rule::Ball => rules::move_ball(field.view_mut(), step),
            Rule::Pour => rules::pour(field.view_mut(), step).map(drop),
        };
        outcome.or_else(|error| print_refusal(page, field.view(), step, error))
    }
}

enum Word {
    /// Counted from 0. What cannot be a column is `usize::MAX`.
    Column(usize),
    Quit,
    Other,
}

impl Dialogue<'_> {
    /// Plays until the field is solved, the player quits or input ends.
    pub fn ball_sort(&mut self, tubes: &mut dyn Tubes) -> io::Result<()> {
        let count = tubes.count();
        loop {
            tubes.show(self.page)?;
            if tubes.is_solved() {
                return self.say("\n YOU WON");
            }
            let Some(from) = self.ask(" ", "Enter what: ", count)? else { return Ok(()) };
            let Some(to) = self.ask(" ", "Enter where: ", count)? else { return Ok(()) };
            if from.max(to) < count {
                tubes.play(self.page, Move { from, to })?;
            } else {
                self.page.write_all(NO_SUCH_COLUMN.as_bytes())?;
            }
            writeln!(self.page)?;
        }
    }

    /// Plays until the game ends, a player quits or input ends. `computer` may take any turn.
    pub fn connect_four(
        &mut self,
        mut game: Game,
        mut computer: impl FnMut(&Game) -> io::Result<Option<usize>>,
    ) -> io::Result<()> {
        loop {
            print_board(self.page, game.board())?;
            match game.outcome() {
                Some(Outcome::Win(winner)) => {
                    return self.say(format_args!("\nPlayer {} wins!", winner as usize + 1));
                }
                Some(Outcome::Draw) => return self.say("\nIt's a draw!"),
                None => self.page.flush()?,
            }
            let player = game.to_move() as usize + 1;
            let columns = game.columns();
            if let Some(column) = computer(&game)?.filter(|&column| game.play(column).is_ok()) {
                self.say(format_args!("\nPlayer {player} plays {}.\n", column + 1))?;
                continue;
            }
            let prompt = format!("Player {player}, enter your move (1-{columns}): ");
            loop {
                let Some(column) = self.ask("", &prompt, columns)? else { return Ok(()) };
                match game.play(column) {
                    Ok(_) => break,
                    Err(error) => self.say(format_args!("Invalid move: {error}."))?,
                }
            }
            writeln!(self.page)?;
        }
    }

    fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.page, "{line}")?;
        self.page.flush()
    }

    /// `None` when the player quits or input ends.
    fn ask(&mut self, indent: &str, prompt: &str, columns: usize) -> io::Result<Option<usize>> {
        loop {
            write!(self.page, "\n{indent}{prompt}")?;
            self.page.flush()?;
            match self.read_word() {
                Word::Column(column) => return Ok(Some(column)),
                Word::Quit => return self.say("").map(|()| None),
                Word::Other => self.say(format_args!(
                    "{indent}Type a number from 1 to {columns}, or q to quit."
                ))?,
            }
        }
    }

    /// Takes a word and the one byte after it, or the whole line if the word means nothing.
    fn read_word(&mut self) -> Word {
        const LONGEST: usize = 40;
        let mut word = Vec::new();
        let end = loop {
            match self.read_byte() {
                Some(byte) if byte.is_ascii_whitespace() && word.is_empty() => {}
                Some(byte) if !byte.is_ascii_whitespace() && word.len() < LONGEST => {
                    word.push(byte)
                }
                end => break end,
            }
        };
        let digits = word.strip_prefix(b"-").or(word.strip_prefix(b"+")).unwrap_or(&word);
        if word.is_empty() || word.eq_ignore_ascii_case(b"q") || word.eq_ignore_ascii_case(b"quit")
        {
            Word::Quit
        } else if word.len() < LONGEST
            && !digits.is_empty()
            && digits.iter().all(u8::is_ascii_digit)
        {
            let number = str::from_utf8(&word).ok().and_then(|word| word.parse::<usize>().ok());
            Word::Column(number.unwrap_or(0).wrapping_sub(1))
        } else {
            let mut byte = end;
            while byte.is_some_and(|byte| byte != b'\n' && byte != b'\r') {
                byte = self.read_byte();
            }
            Word::Other
        }
    }

    fn read_byte(&mut self) -> Option<u8> {
        let mut byte = [0];
        self.input.read_exact(&mut byte).ok().map(|()| byte[0])
    }
}
