//! `zapgames` alone: the five games, each as its `play` command starts it with no options.

use anyhow::Result;
use clap::Parser;
use zapgames::program::{Exit, Menu, Terminal, View};

use crate::{ballsort_play, bowling, c4_play, river, turtle};

pub fn run(mut terminal: Terminal) -> Result<()> {
    let (mut menu, no_options) = (Menu::default(), ["zapgames"]);
    while terminal.play(&mut menu) == Exit::Quit {
        let mut view: Box<dyn View> = match menu.choice.take() {
            None => break,
            Some(0) => Box::new(ballsort_play::Args::parse_from(no_options).view()?),
            Some(1) => Box::new(c4_play::Args::parse_from(no_options).view()?),
            Some(2) => Box::new(bowling::Play::parse_from(no_options).view()?),
            Some(3) => Box::new(river::Play::parse_from(no_options).view()?),
            Some(_) => Box::new(turtle::Play::parse_from(no_options).view()?),
        };
        terminal.play(view.as_mut());
    }
    Ok(())
}
