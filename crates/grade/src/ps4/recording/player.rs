//! Playing a student's game by its keyboard, with no knowledge of its menus.

use super::log::{Board, Log};
use super::terminal::Terminal;
use crate::outcome::{Span, Still};
use crate::ps4::stage::{LogFile, Stage};

const MAX_MENU_ANSWERS: usize = 10;
const MAX_KEYS_NAMED: usize = 16;
/// Starts of words in English and Slovak prompts.
const ROWS: [&str; 4] = ["row", "height", "riadk", "vysk"];
const COLUMNS: [&str; 5] = ["col", "width", "stlp", "stĺp", "sirk"];
const PAUSE: [&str; 6] = ["press enter", "any key", "to continue", "stlac", "stlač", "pokra"];
const BALL_SORT: [&str; 2] = ["ball", "sort"];
const START: [&str; 3] = ["start", "play", "hra"];
const CONNECT_FOUR: [&str; 3] = ["connect", "four", "c4"];

/// Why something was not seen to work, in whole sentences.
pub enum Shortfall {
    Mistake(String),
    Unchecked(String),
    /// The game was played to its end, so the next can be played too.
    NotUnderstood(String),
}

pub type Judged<T = ()> = Result<T, Shortfall>;

pub fn mistake<T>(words: impl Into<String>) -> Judged<T> {
    Err(Shortfall::Mistake(words.into()))
}

pub fn unchecked<T>(words: impl Into<String>) -> Judged<T> {
    Err(Shortfall::Unchecked(words.into()))
}

impl From<anyhow::Error> for Shortfall {
    fn from(error: anyhow::Error) -> Self {
        Self::Unchecked(format!("The grader could not play it: {error}."))
    }
}

/// The names of a game's functions.
pub struct Names {
    pub set_up: &'static str,
    pub moves: &'static str,
    pub draws: &'static str,
}

pub struct Player<'a> {
    pub terminal: Terminal<'a>,
    pub is_ball_sort: bool,
    pub stills: Vec<Still>,
    /// Whether the two columns of a move go on one line.
    pub joins_columns: bool,
    /// Whether a menu had an entry for each game.
    pub has_chosen_game: bool,
    log: LogFile,
    /// Whether the program may want Enter even where the terminal passes on each key.
    reads_lines: bool,
    /// Each answer, after the length that the log had before it.
    typed: Vec<(usize, String)>,
    last_lines: Vec<Vec<Span>>,
}

impl<'a> Player<'a> {
    pub fn new(terminal: Terminal<'a>, stage: &Stage, log: LogFile, is_ball_sort: bool) -> Self {
        let reads_a_line =
            |name: &str| ["scanw", "getstr", "getnstr"].iter().any(|end| name.ends_with(end));
        let reads_lines = stage.objects.iter().any(|it| it.symbols.needed().any(reads_a_line));
        let (stills, joins_columns, has_chosen_game, typed, last_lines) = Default::default();
        Self {
            terminal,
            is_ball_sort,
            stills,
            joins_columns,
            has_chosen_game,
            log,
            reads_lines,
            typed,
            last_lines,
        }
    }

    pub fn names(&self) -> Names {
        match self.is_ball_sort {
            true => Names { set_up: "generator", moves: "down_possible", draws: "game_field" },
            false => {
                Names { set_up: "initialize_board", moves: "drop_piece", draws: "print_board" }
            }
        }
    }

    pub fn log(&self) -> Log {
        Log(self.log.read())
    }

    pub fn has_ended(&mut self) -> bool {
        self.terminal.has_ended() || self.log().has("returned@")
    }

    /// A sentence on what was typed until the log had this `length`.
    pub fn keys_until(&self, length: usize) -> String {
        let typed = self.typed.iter().take_while(|(before, _)| *before <= length);
        let keys: Vec<_> = typed.map(|(_, key)| if key == "\r" { "Enter" } else { key }).collect();
        match keys.len() {
            0 => "No key had been typed.".into(),
            1..=MAX_KEYS_NAMED => format!("The keys were: {}.", keys.join(" ")),
            count => format!("The last keys were: {}.", keys[count - MAX_KEYS_NAMED..].join(" ")),
        }
    }

    pub fn has_typed_letter(&self) -> bool {
        self.typed.last().is_some_and(|(_, key)| key.contains(char::is_alphabetic))
    }

    /// Gives the board with which the game starts.
    pub fn pass_menus(&mut self) -> Judged<Board> {
        let wanted: &[_] = if self.is_ball_sort { &BALL_SORT } else { &CONNECT_FOUR };
        for attempt in 0..MAX_MENU_ANSWERS {
            if self.log().board().is_some() || self.terminal.has_ended() {
                break;
            }
            let entries = self.menu_entry(&BALL_SORT).zip(self.menu_entry(&CONNECT_FOUR));
            self.has_chosen_game |= entries.is_some_and(|(one, other)| one != other);
            for key in self.menu_answer(wanted, attempt).chars() {
                self.answer(&key.to_string())?;
            }
        }
        self.log().board().ok_or_else(|| {
            let ending = if self.terminal.has_ended() { "ended" } else { "still waited" };
            Shortfall::Unchecked(format!(
                "The grader found no way to start the game: the program {ending}, and had made \
                 no board. {}",
                self.keys_until(usize::MAX)
            ))
        })
    }

    /// A size where one is asked for, or the number of the wanted entry, or else a guess.
    fn menu_answer(&self, wanted: &[&str], attempt: usize) -> String {
        let prompt = self.prompt();
        match (mentions(&prompt, &ROWS), mentions(&prompt, &COLUMNS)) {
            (true, true) => return "56".into(),
            (true, false) => return "5".into(),
            (false, true) => return "6".into(),
            (false, false) if mentions(&prompt, &PAUSE) => return "\r".into(),
            (false, false) => {}
        }
        let entry = self.menu_entry(wanted).or_else(|| self.menu_entry(&START));
        let guesses = ['1', '\r', 'y', '2', '5'];
        entry.filter(|_| attempt < 3).unwrap_or(guesses[attempt % guesses.len()]).into()
    }

    /// The number of the last entry on the screen that has one of these words.
    fn menu_entry(&self, words: &[&str]) -> Option<char> {
        let text = self
            .terminal
            .text()
            .to_lowercase()
            .replace("connect 4", "connect")
            .replace("c4", "connect");
        text.lines().rev().find_map(|line| {
            let word = words.iter().filter_map(|word| line.find(word)).min()?;
            let before = line[..word].chars().rfind(char::is_ascii_digit);
            before.or(line[word..].chars().find(char::is_ascii_digit))
        })
    }

    pub fn type_move(&mut self, columns: &[usize]) -> Judged {
        let keys = Vec::from_iter(columns.iter().map(usize::to_string));
        if self.joins_columns {
            self.answer_each(&[keys.join(" ")])
        } else {
            self.answer_each(&keys)
        }
    }

    pub fn answer_each(&mut self, answers: &[impl ToString]) -> Judged {
        for answer in answers {
            self.pass_pause()?;
            self.answer(&answer.to_string())?;
        }
        Ok(())
    }

    pub fn pass_pause(&mut self) -> Judged {
        if mentions(&self.prompt(), &PAUSE) { self.answer("\r") } else { Ok(()) }
    }

    fn answer(&mut self, keys: &str) -> Judged {
        if self.terminal.has_ended() {
            return Ok(());
        }
        self.typed.push((self.log().0.len(), keys.into()));
        let needs_enter = keys != "\r" && (self.reads_lines || self.terminal.waits_for_lines());
        Ok(self.terminal.press(&format!("{keys}{}", if needs_enter { "\r" } else { "" }))?)
    }

    /// The last line with any text, in small letters.
    pub fn prompt(&self) -> String {
        self.terminal.text().trim_end().lines().last().unwrap_or_default().to_lowercase()
    }

    /// Of a dialogue that goes on below the last screen, only the new part is kept.
    pub fn capture(&mut self, caption: &'static str) {
        let lines = self.terminal.lines();
        if lines.is_empty() || lines == self.last_lines {
            return;
        }
        let above_prompt = &self.last_lines[..self.last_lines.len().saturating_sub(1)];
        let new = lines.strip_prefix(above_prompt).filter(|new| new.len() > 3).unwrap_or(&lines);
        self.stills.push(Still { caption: caption.into(), lines: new.into() });
        self.last_lines = lines;
    }
}

fn mentions(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}
