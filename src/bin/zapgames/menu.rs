//! `zapgames` alone: a menu of the games.

use anyhow::Result;
use clap::Parser;
use zapgames::program::{Exit, Menu, Terminal};

use crate::playing::{Session, Unsaved, say_last_words};
use crate::{ballsort_play, bowling, c4_play, river, turtle};

struct Game {
    name: &'static str,
    about: &'static str,
    open: fn() -> Result<Box<dyn Session>>,
}

/// A new game needs one entry here to appear in the menu.
const GAMES: &[Game] = &[
    Game {
        name: "Ball Sort",
        about: "Sort the balls until each tube holds one colour",
        open: || Ok(Box::new(options::<ballsort_play::Args>(&[]).resume())),
    },
    Game {
        name: "Connect Four",
        about: "Four in a line, against the computer or a friend",
        open: || Ok(Box::new(options::<c4_play::Args>(&["--opponent=medium"]).view()?)),
    },
    Game {
        name: "Bowling",
        about: "One ball among pins, bombs and reflectors",
        open: || Ok(Box::new(Unsaved(options::<bowling::Play>(&[]).view()?))),
    },
    Game {
        name: "The River",
        about: "Get Jánošík across on floating logs",
        open: || Ok(Box::new(Unsaved(options::<river::Play>(&[]).view()?))),
    },
    Game {
        name: "Turtles",
        about: "Watch them draw, in turn and then all at once",
        open: || Ok(Box::new(Unsaved(options::<turtle::Play>(&[]).view()?))),
    },
    Game {
        name: "Water Sort",
        about: "Ball Sort, but a move pours a whole colour",
        open: || Ok(Box::new(options::<ballsort_play::Args>(&["--pour"]).resume())),
    },
];

/// What a game's `play` command makes of these arguments.
fn options<Args: Parser>(arguments: &[&str]) -> Args {
    Args::parse_from(["zapgames"].iter().chain(arguments))
}

/// A game that the player leaves stays open, so that coming back finds it as it was.
pub fn run(mut terminal: Terminal) -> Result<()> {
    let mut menu = Menu::new(GAMES.iter().map(|game| (game.name, game.about)).collect());
    let mut sessions: Vec<Option<Box<dyn Session>>> = GAMES.iter().map(|_| None).collect();
    while terminal.play(&mut menu) == Exit::Quit
        && let Some(index) = menu.choice.take()
    {
        let session = match &mut sessions[index] {
            Some(session) => session,
            unopened => unopened.insert((GAMES[index].open)()?),
        };
        terminal.play(session.view());
    }
    drop(terminal);
    sessions.iter().flatten().try_for_each(|session| say_last_words(session.as_ref()))
}
