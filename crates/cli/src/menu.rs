//! `zapgames` alone: a menu of the games.

use anyhow::Result;
use clap::Parser;
use zapgames_terminal::sys::{Exit, Terminal};
use zapgames_terminal::tui::Menu;

use crate::playing::{Session, print_closing_lines};

/// A line of the menu.
pub struct Entry {
    pub name: &'static str,
    pub about: &'static str,
    pub open: fn() -> Result<Box<dyn Session>>,
}

/// What a game's `play` command makes of these arguments.
pub fn options<Args: Parser>(arguments: &[&str]) -> Args {
    Args::parse_from(["zapgames"].iter().chain(arguments))
}

/// A game that the player leaves stays open, so that coming back finds it as it was.
pub fn run(mut terminal: Terminal, entries: &[&Entry]) -> Result<()> {
    let mut menu = Menu::new(entries.iter().map(|entry| (entry.name, entry.about)).collect());
    let mut sessions: Vec<Option<Box<dyn Session>>> = entries.iter().map(|_| None).collect();
    while terminal.play(&mut menu) == Exit::Quit
        && let Some(index) = menu.choice.take()
    {
        let session = match &mut sessions[index] {
            Some(session) => session,
            unopened => unopened.insert((entries[index].open)()?),
        };
        terminal.play(session.view());
    }
    drop(terminal);
    sessions.iter().flatten().try_for_each(|session| print_closing_lines(session.as_ref()))
}
