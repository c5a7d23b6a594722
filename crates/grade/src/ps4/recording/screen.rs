//! What a game's screen says between its moves. Only English and Slovak words are understood.

use std::collections::{BTreeSet, HashSet};

use super::log::Log;
use super::player::{Judged, Player, Shortfall, mistake, unchecked};
use crate::outcome::Span;

const WON: [&str; 8] =
    ["won", "wins", "winner", "congratulations", "vyhral", "vyhrava", "vyhráva", "vyhrali"];
const DRAWN: [&str; 4] = ["draw", "tie", "remiza", "remíza"];
const NOBODY: [&str; 5] = ["no", "nobody", "noone", "neither", "nikto"];
/// At the end of a game these tell its result too. Earlier, they may be a part of its rules.
const VICTORY: [&str; 9] =
    ["win", "victory", "congrats", "solved", "vitaz", "víťaz", "vyhra", "výhra", "gratulujem"];
const NO_VICTORY: [&str; 4] = ["nobody", "neither", "nikto", "winner"];
const PLAYER: [&str; 3] = ["player", "hrac", "hráč"];
/// What %d prints for 'X' and 'O'.
const PIECE_CODES: [&str; 2] = ["88", "79"];
/// By then each prompt has been seen.
const OPENING_TURNS: usize = 3;

/// How things stood when the game asked for a move, or had taken the last.
pub struct Turn {
    prompt: String,
    lines: Vec<Vec<Span>>,
    /// The length of the terminal's transcript.
    printed: usize,
    pub log: Log,
}

impl Turn {
    pub fn now(player: &Player) -> Self {
        let (lines, printed) = (player.terminal.lines(), player.terminal.transcript.len());
        Self { prompt: player.prompt(), lines, printed, log: player.log() }
    }

    /// The lines that the `first` turn did not have, with one of these words.
    fn news_with(&self, first: &Self, wanted: &[&str]) -> Vec<String> {
        let known: Vec<_> = first.lines.iter().map(|line| shape(line)).collect();
        let new = self.lines.iter().filter(|line| !known.contains(&shape(line)));
        let texts = new.map(|line| String::from_iter(line.iter().map(|span| &*span.text)));
        texts.filter(|text| has_word(text, wanted)).map(|text| text.trim().into()).collect()
    }

    /// A line that calls the game won.
    pub fn announced_win(&self, first: &Self) -> Option<String> {
        let mut lines = self.news_with(first, &WON).into_iter();
        lines.find(|line| !has_word(line, &NOBODY) && !has_word(line, &DRAWN))
    }

    pub fn announced_draw(&self, first: &Self) -> Option<String> {
        self.news_with(first, &DRAWN).pop()
    }

    /// A line on a win that names the loser, by the words in which the players' prompts differ,
    /// or names a player by the code of a piece.
    pub fn wrong_winner(&self, first: &Self, winner: &Self, loser: &Self) -> Option<String> {
        let (winners, losers) = (words(&winner.prompt), words(&loser.prompt));
        let names = Vec::from_iter(winners.iter().zip(&losers).filter(|(one, other)| one != other));
        let [line] = &self.news_with(first, &WON)[..] else { return None };
        let names_winner = names.iter().any(|(winner, _)| has_word(line, &[winner]));
        let names_loser = names.iter().any(|(_, loser)| has_word(line, &[loser]));
        ((names_loser || has_word(line, &PIECE_CODES)) && !names_winner).then(|| line.clone())
    }

    /// The one player whom this prompt and the `next` both name.
    pub fn repeated_player(&self, next: &Self) -> Option<String> {
        let words = words(&self.prompt);
        let named = Vec::from_iter(words.windows(2).filter(|pair| PLAYER.contains(&&*pair[0])));
        let [pair] = named[..] else { return None };
        let is_name = ["1", "2", "x", "o"].contains(&&*pair[1]);
        (is_name && self.prompt == next.prompt).then(|| pair.join(" "))
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn has_word(text: &str, wanted: &[&str]) -> bool {
    words(text).iter().any(|word| wanted.contains(&&**word))
}

/// A line, without what a counter changes in it.
fn shape(line: &[Span]) -> Vec<Span> {
    let without_numbers = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "0");
    line.iter().map(|span| Span { text: without_numbers(&span.text), ..*span }).collect()
}

#[derive(Clone, Copy)]
pub enum Ending {
    Win,
    Draw,
}

/// Whether the game has told its result since its `last` turn. The screen may have been cleared.
pub fn check_announcement(player: &Player, last: &Turn, ending: Ending, goal: &str) -> Judged {
    let rows = String::from_iter(last.log.boards().flat_map(|board| board.filled_rows()));
    let pieces = BTreeSet::from_iter(rows.chars());
    let changes = |it: char| it.is_ascii_digit() || it.is_whitespace() || it == '.';
    let frame = |line: &str| line.replace(|it| changes(it) || pieces.contains(&it), "");
    let (before, after) = player.terminal.transcript.split_at(last.printed);
    let known = HashSet::<_>::from_iter(before.lines().chain([""]).map(frame));
    let news = Vec::from_iter(after.lines().filter(|line| !known.contains(&frame(line))));
    let (name, wanted) = match ending {
        Ending::Win => ("a win", [&WON[..], &VICTORY].concat()),
        Ending::Draw => ("a draw", [DRAWN, NO_VICTORY].concat()),
    };
    // curses prints only the letters that have changed, so a word may be whole only on the screen.
    let is_on_screen = !Turn::now(player).news_with(last, &wanted).is_empty();
    if is_on_screen || news.iter().any(|line| has_word(line, &wanted)) {
        Ok(())
    } else if news.is_empty() {
        mistake(format!("The game says nothing when {goal}. Tell the player how it has ended."))
    } else {
        Err(Shortfall::NotUnderstood(format!(
            "When {goal}, the grader finds no English or Slovak word for {name} in what the game \
             says. See for yourself that it tells the right result."
        )))
    }
}

/// Of the turns before each move. A game may draw by other means than its function that `draws`,
/// so the screen counts too.
pub fn check_drawing(turns: &[Turn], draws: &str) -> Judged {
    let (opening, rest) = turns.split_at(turns.len().min(OPENING_TURNS));
    let known: Vec<_> = opening.iter().flat_map(|turn| &turn.lines).map(|it| shape(it)).collect();
    let mut later = rest.iter().flat_map(|turn| &turn.lines);
    let shows_news = rest.is_empty() || later.any(|line| !known.contains(&shape(line)));
    let is_called = turns[turns.len() - 1].log.since(&turns[0].log).has("drawn@");
    match turns.iter().position(|turn| !turn.log.is_drawn()) {
        _ if !is_called && shows_news => Ok(()),
        _ if !is_called => mistake(format!(
            "The game does not show what the moves have done. Call {draws} after each move."
        )),
        Some(index) => mistake(format!(
            "The game asks for move {} before {draws} has drawn the array as it is then.",
            index + 1
        )),
        None if shows_news => Ok(()),
        None => unchecked(format!("It calls {draws}, but the grader saw no move on the screen.")),
    }
}
