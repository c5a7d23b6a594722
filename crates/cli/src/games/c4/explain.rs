//! `c4 solve --explain`: the board, with what comes of each column written under it.

use anyhow::Result;
use zapgames_games::connect_four::solver::Solver;
use zapgames_games::connect_four::{Game, Outcome, Player};

use crate::solving::{Stop, counted};

/// The width of a column, without its wall. Seven of them fit in 80 characters.
const WIDTH: usize = 10;

/// The score, and then lines for a person. The last line is blank, to part it from the next answer.
pub fn explain(solver: &mut Solver, game: &Game, stop: Stop) -> Result<String> {
    let columns = 0..game.columns();
    let mut scores = vec![None; game.columns()];
    // One at a time, so that a time limit keeps the columns that were finished.
    for column in game.legal_moves() {
        let mut next = game.clone();
        next.play(column)?;
        scores[column] = solver.score(&next, stop)?.map(|reply| -reply);
    }
    let is_complete = game.legal_moves().all(|column| scores[column].is_some());
    let score = match game.outcome() {
        Some(_) => solver.score(game, stop)?,
        None => scores.iter().copied().max().flatten().filter(|_| is_complete),
    };

    let mut lines = vec![score.map_or("unknown".into(), |score| score.to_string())];
    for row in 0..game.rows() {
        let cells =
            columns.clone().map(|column| game.piece(row, column).map_or(".", symbol).into());
        lines.push(table_row(cells, "|"));
    }
    lines.push("-".repeat(game.columns() * (WIDTH + 1) + 1));
    lines.push(table_row(columns.clone().map(|column| (column + 1).to_string()), " "));
    if game.outcome().is_none() {
        let outcomes: Vec<_> =
            columns.map(|column| outcome(game, column, scores[column])).collect();
        for part in 0..2 {
            lines.push(table_row(outcomes.iter().map(|outcome| outcome[part].clone()), " "));
        }
        lines.retain(|line| !line.is_empty());
    }
    lines.push(summary(game, score, &scores));
    Ok(lines.join("\n") + "\n")
}

fn symbol(player: Player) -> &'static str {
    match player {
        Player::First => "X",
        Player::Second => "O",
    }
}

fn table_row(cells: impl Iterator<Item = String>, wall: &str) -> String {
    let row: String = cells.map(|cell| format!("{wall}{cell:^WIDTH$}")).collect();
    (row + wall).trim_end().into()
}

/// The two lines under a column.
fn outcome(game: &Game, column: usize, score: Option<i32>) -> [String; 2] {
    match score.map(|score| game.moves_to_win(score)) {
        Some(Some((winner, moves))) => {
            [format!("{} wins in", symbol(winner)), counted(moves, "move")]
        }
        Some(None) => ["draw".into(), String::new()],
        None if game.piece(0, column).is_some() => ["full".into(), String::new()],
        None => ["unknown".into(), String::new()],
    }
}

fn summary(game: &Game, score: Option<i32>, scores: &[Option<i32>]) -> String {
    let mover = symbol(game.to_move());
    let result = match (game.outcome(), score.map(|score| game.moves_to_win(score))) {
        (Some(Outcome::Win(winner)), _) => return format!("{} has won.", symbol(winner)),
        (Some(Outcome::Draw), _) => return "The game ended in a draw.".into(),
        (None, None) => return format!("{mover} to move. The result is unknown."),
        (None, Some(None)) => "it is a draw".into(),
        (None, Some(Some((winner, moves)))) => {
            format!("{} wins in {}", symbol(winner), counted(moves, "move"))
        }
    };
    let best = (1..).zip(scores).filter(|&(_, &other)| other == score);
    let best: Vec<_> = best.map(|(column, _): (usize, _)| column.to_string()).collect();
    format!("{mover} to move. With best play {result}. Play column {}.", best.join(" or "))
}
