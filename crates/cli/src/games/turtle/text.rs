//! A drawing as JSON, and as a picture made of characters.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use zapgames_games::turtle::{Command, Group};
use zapgames_play::turtles::Moment;
use zapgames_terminal::sys::{has_unicode, lines, wants_colour};
use zapgames_terminal::tui::frame::Cell;
use zapgames_terminal::tui::{Capabilities, Frame, Size, Sketch};

/// A JSON array that is computed while it is written: 20,000,000 points would not fit in memory.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct DrawingJson<C, T> {
    commands: C,
    turtles: T,
}

#[derive(Serialize)]
struct CommandJson {
    right: f64,
    forward: f64,
}

#[derive(Serialize)]
struct TurtleJson<P> {
    colour: [u8; 3],
    points: P,
}

pub fn write_json(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    // Six places hide the rounding of the arithmetic, and adding 0 turns -0 into 0.
    let tidy = |number: f64| (number * 1e6).round() / 1e6 + 0.0;
    let command = |command: &Command| CommandJson {
        right: tidy(command.right),
        forward: tidy(command.forward),
    };
    let turtles = || {
        group.turtles().iter().map(|turtle| TurtleJson {
            colour: turtle.colour(),
            points: Streamed(move || {
                group.path(turtle).map(move |point| [point.x, point.y].map(tidy))
            }),
        })
    };
    let commands = || group.commands().iter().map(command);
    let drawing = DrawingJson { commands: Streamed(commands), turtles: Streamed(turtles) };
    serde_json::to_writer(&mut *out, &drawing)?;
    writeln!(out)
}

pub fn write_picture(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    let terminal = console::Term::stdout().size_checked();
    let (height, width) = terminal.unwrap_or((42, 80));
    let has_colour = terminal.is_some() && wants_colour();
    let capabilities = Capabilities::new(if has_colour { 256 } else { 0 }, has_unicode());
    let size = Size { width: width.into(), height: (i32::from(height) - 2).max(1) };
    let mut frame = Frame::new(size, capabilities);
    let finished = Moment { steps: group.progress().1, ..Moment::default() };
    Sketch::new(group.clone()).draw(&mut frame, finished);
    // The ink stands on the terminal's own background.
    let cells: Vec<_> = frame.cells().iter().map(|&it| Cell { background: None, ..it }).collect();
    writeln!(out, "{}", lines(&cells, width.into(), has_colour).trim_matches('\n'))
}
