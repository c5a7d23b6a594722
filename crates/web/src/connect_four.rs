//! Connect Four.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use zapgames_games::connect_four::{Game, Player, PositionFormat};
use zapgames_play::connect_four::{BoardAction, Computer, ConnectFour, OPPONENTS, Prospect};

use crate::address::{Address, with_controls};
use crate::host::Remote;
use crate::worker::Job;
use crate::{Fallible, Screen};

/// More columns would be too narrow for a finger on a phone.
const MAX_SIDE: usize = 20;

#[derive(Deserialize)]
#[serde(untagged)]
enum Action {
    Board(BoardAction),
    Choose { opponent: String },
}

pub fn open(address: &Address, seed: u64) -> Fallible<ConnectFour> {
    let rows = address.number("rows")?.unwrap_or(6);
    let columns = address.number("columns")?.unwrap_or(7);
    if rows.max(columns) > MAX_SIDE {
        return Err(format!("a board here has at most {MAX_SIDE} rows and columns").into());
    }
    let mut format = PositionFormat::new(rows, columns)?;
    format.from_zero = address.has("from-zero");
    let moves = address.text("moves").filter(|moves| !moves.is_empty()).unwrap_or(b"-");
    let record = format.read(moves).map_err(with_controls)?;
    let side = if address.has("second") { Player::First } else { Player::Second };
    let computer = computer(address.word("opponent").unwrap_or("medium"), side, seed)?;
    Ok(ConnectFour::new(&record.game, computer, Remote::new(Job::Board)))
}

fn computer(name: &str, side: Player, seed: u64) -> Result<Computer, String> {
    Computer::named(name, side, seed).ok_or_else(|| {
        let names = OPPONENTS.map(|(name, _)| name).join(", ");
        format!("found the opponent {name:?}, expected one of {names}")
    })
}

/// The pieces of a column from the bottom up: 0 is the first player's.
fn pieces(game: &Game, column: usize) -> Vec<usize> {
    let pieces = (0..game.rows()).rev().map_while(|row| game.piece(row, column));
    pieces.map(|player| player as usize).collect()
}

fn outcome(prospect: Prospect) -> Value {
    let (kind, moves) = match prospect {
        Prospect::Wins(moves) => ("win", Some(moves)),
        Prospect::Loses(moves) => ("loss", Some(moves)),
        Prospect::Draw => ("draw", None),
        Prospect::Unknown => ("unknown", None),
        Prospect::Pending => ("pending", None),
    };
    json!({"kind": kind, "moves": moves, "words": prospect.to_string()})
}

impl Screen for ConnectFour {
    fn act(&mut self, action: &str) -> Fallible<()> {
        match serde_json::from_str(action)? {
            Action::Board(action) => self.act(action),
            Action::Choose { opponent } => {
                self.set_strength(computer(&opponent, Player::Second, 0)?.strength)
            }
        }
        Ok(())
    }

    fn tick(&mut self, passed: Duration) {
        self.tick(passed);
    }

    fn view(&mut self) -> Value {
        let game = self.game();
        let review = self.review();
        let shown = review.map_or(game.clone(), |review| review.after());
        let mut outcomes = vec![Value::Null; game.columns()];
        if let Some(analysed) = self.analysed() {
            for column in analysed.legal_moves() {
                outcomes[column] = outcome(self.analysis().prospect(analysed, column));
            }
        }
        json!({
            "address": {
                "rows": game.rows(),
                "columns": game.columns(),
                "opponent": self.computer().name(),
                "second": self.computer().side == Player::First,
                "moves": game.to_string(),
            },
            "rules": Self::RULES,
            "facts": review.map_or(Vec::new(), |_| self.facts()),
            "status": self.status(None),
            "isBusy": self.is_busy(),
            "isWon": self.has_person_won(),
            "columns": Vec::from_iter((0..game.columns()).map(|column| pieces(&shown, column))),
            "turn": (game.outcome().is_none() && !self.is_computers_turn())
                .then(|| game.to_move() as usize),
            "last": shown.last_cell(),
            "four": shown.winning_cells(),
            "mistake": review.and_then(|review| review.losing_cell(self.analysis())),
            "hint": self.hint().map(|hint| hint.column),
            "outcomes": outcomes,
            "showsOutcomes": self.shows_outcomes(),
            "isReview": review.is_some(),
            "opponents": OPPONENTS.map(|(name, _)| name),
        })
    }
}
