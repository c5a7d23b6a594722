//! Playing a student's game by its keyboard, with no knowledge of its menus.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::terminal::Terminal;
use crate::outcome::{Screen, Span};

const MAX_MENU_ANSWERS: usize = 10;
/// Starts of words in English and Slovak prompts.
const ROWS: [&str; 4] = ["row", "height", "riadk", "vysk"];
const COLUMNS: [&str; 5] = ["col", "width", "stlp", "stĺp", "sirk"];
const PAUSE: [&str; 6] = ["press enter", "any key", "to continue", "stlac", "stlač", "pokra"];
const BALL_SORT: [&str; 2] = ["ball", "sort"];
const START: [&str; 3] = ["start", "play", "hra"];
const CONNECT_FOUR: [&str; 3] = ["connect", "four", "c4"];

pub struct Player<'a> {
    pub terminal: Terminal<'a>,
    /// The file that show.c makes when the game has started.
    pub marker: PathBuf,
    /// Whether the program may want Enter even where the terminal passes on each key.
    pub reads_lines: bool,
    pub screens: &'a mut Vec<Screen>,
    pub last_lines: Vec<Vec<Span>>,
}

impl Player<'_> {
    /// show.c ends the program after the first call of the function that draws.
    pub fn watch_one_call(mut self, is_ball_sort: bool) -> Result<()> {
        self.pass_menus(if is_ball_sort { &BALL_SORT } else { &CONNECT_FOUR })?;
        self.capture("One call");
        self.terminal.check_crash()
    }

    pub fn try_forbidden_move(mut self) -> Result<()> {
        self.pass_menus(&BALL_SORT)?;
        self.capture("At the start");
        self.play("12", "After a move from 1 to 2, which is forbidden")
    }

    pub fn win_ball_sort(mut self) -> Result<()> {
        self.pass_menus(&BALL_SORT)?;
        self.play("132132", "After 1 to 3, 2 to 1 and 3 to 2, which should win")
    }

    pub fn win_connect_four(mut self) -> Result<()> {
        self.capture("At the start");
        self.pass_menus(&CONNECT_FOUR)?;
        self.play("121223", "After the columns 1, 2, 1, 2, 2 and 3")?;
        self.play("121", "After 1, 2 and 1, which should win")
    }

    fn pass_menus(&mut self, wanted: &[&str]) -> Result<()> {
        for attempt in 0..MAX_MENU_ANSWERS {
            if self.marker.exists() || self.terminal.has_ended() {
                break;
            }
            for key in self.menu_answer(wanted, attempt).chars() {
                self.answer(key)?;
            }
        }
        self.terminal.check_crash()?;
        ensure!(self.marker.exists(), "The grader found no way to start the game.");
        Ok(())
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
        let text = self
            .terminal
            .text()
            .to_lowercase()
            .replace("connect 4", "connect")
            .replace("c4", "connect");
        let number_of = |words: &[&str]| {
            text.lines().rev().find_map(|line| {
                let word = words.iter().filter_map(|word| line.find(word)).min()?;
                let before = line[..word].chars().rfind(char::is_ascii_digit);
                before.or(line[word..].chars().find(char::is_ascii_digit))
            })
        };
        let entry = number_of(wanted).or_else(|| number_of(&START));
        let guesses = ['1', '\r', 'y', '2', '5'];
        entry.filter(|_| attempt < 3).unwrap_or(guesses[attempt % guesses.len()]).into()
    }

    fn play(&mut self, keys: &str, caption: &'static str) -> Result<()> {
        for key in keys.chars() {
            if mentions(&self.prompt(), &PAUSE) {
                self.terminal.press("\r")?;
            }
            self.answer(key)?;
        }
        self.capture(caption);
        self.terminal.check_crash()
    }

    fn answer(&mut self, key: char) -> Result<()> {
        let needs_enter = key != '\r' && (self.reads_lines || self.terminal.waits_for_lines());
        self.terminal.press(&format!("{key}{}", if needs_enter { "\r" } else { "" }))
    }

    /// The last line with any text.
    fn prompt(&self) -> String {
        self.terminal.text().trim_end().lines().last().unwrap_or_default().to_lowercase()
    }

    /// Of a dialogue that goes on below the last screen, only the new part is kept.
    fn capture(&mut self, caption: &'static str) {
        let lines = self.terminal.lines();
        if lines.is_empty() || lines == self.last_lines {
            return;
        }
        let above_prompt = &self.last_lines[..self.last_lines.len().saturating_sub(1)];
        let new = lines.strip_prefix(above_prompt).filter(|new| new.len() > 3).unwrap_or(&lines);
        self.screens.push(Screen { caption: caption.into(), lines: new.into() });
        self.last_lines = lines;
    }
}

fn mentions(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}
