//! Starting the two course games: full screen where that can be had, else as the dialogue.

use std::io::{self, Write};
use std::time::Instant;

use crate::background::Budget;
use crate::dialogue::Dialogue;
use crate::sys::session::Session;
use crate::sys::stdio::{Standard, print};
use crate::sys::terminal::{NoTerminal, Terminal};
use zapgames_games::ball_sort::{Puzzle, Rule};
use zapgames_games::connect_four::Game;
use zapgames_games::course::ball_sort::SYMBOLS;
use zapgames_games::course::ball_sort::{LETTERS, rename};
use zapgames_games::grid::Grid;
use zapgames_play::connect_four::Computer;

/// `None` if the game is to be a dialogue. If the user would not expect that, stderr says why.
pub fn full_screen(wants_plain: bool) -> Option<Terminal> {
    if wants_plain
        || std::env::var_os("ZAPGAMES_PLAIN").is_some_and(|value| !value.is_empty() && value != "0")
    {
        return None;
    }
    let opened = Terminal::open();
    if let Err(reason) = &opened
        && !matches!(reason, NoTerminal::Redirected)
    {
        let _ = writeln!(Standard::Error, "Playing line by line: {reason}");
    }
    opened.ok()
}

/// The balls are the course's symbols, unless the level's own letters are to be kept.
pub fn sorting_dialogue(puzzle: &Puzzle, rule: Rule, keeps_letters: bool) -> io::Result<()> {
    let mut field = Grid::new(puzzle.rows(), puzzle.columns(), puzzle.field().cells().to_vec());
    if !keeps_letters || !field.cells().is_ascii() {
        rename(field.cells_mut(), LETTERS, SYMBOLS);
    }
    converse(|mut dialogue| dialogue.ball_sort(&mut (field.view_mut(), rule)))
}

pub fn connect_four_dialogue(game: Game, computer: Computer, budget: Budget) -> io::Result<()> {
    let mut solver = budget.board_solver().map_err(io::Error::other)?;
    let reply = |game: &Game| {
        let start = Instant::now();
        let stop = || start.elapsed() >= budget.time;
        let column = computer
            .opponent_to_move(game)
            .map(|opponent| opponent.choose(&mut solver, game, &stop));
        column.transpose().map_err(io::Error::other)
    };
    converse(|mut dialogue| dialogue.connect_four(game, reply))
}

/// Holds a dialogue on C's own streams.
pub fn converse(play: impl FnOnce(Dialogue) -> io::Result<()>) -> io::Result<()> {
    Session::set_aside(|| print(|page| play(Dialogue { input: &mut Standard::Input, page })))
}
