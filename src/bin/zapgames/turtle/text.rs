//! A drawing as JSON, and as a picture made of characters.

use std::env;
use std::io::{self, Write};

use zapgames::program::{Frame, Look, Moment, Size, Sketch, wants_colour};
use zapgames::turtle::Group;

/// Written as it is computed: 20,000,000 points would not fit in memory as a tree.
pub fn write_json(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    // Six places hide the rounding of the arithmetic, and adding 0 turns -0 into 0.
    let tidy = |number: f64| (number * 1e6).round() / 1e6 + 0.0;
    let comma = |index| if index == 0 { "" } else { ", " };
    write!(out, r#"{{"commands": ["#)?;
    for (index, command) in group.commands().iter().enumerate() {
        let (right, forward) = (tidy(command.right), tidy(command.forward));
        write!(out, r#"{}{{"right": {right:?}, "forward": {forward:?}}}"#, comma(index))?;
    }
    write!(out, r#"], "turtles": ["#)?;
    for (index, turtle) in group.turtles().iter().enumerate() {
        write!(out, r#"{}{{"colour": {:?}, "points": ["#, comma(index), turtle.colour())?;
        for (index, point) in group.path(turtle).enumerate() {
            write!(out, "{}{:?}", comma(index), [tidy(point.x), tidy(point.y)])?;
        }
        write!(out, "]}}")?;
    }
    writeln!(out, "]}}")
}

pub fn write_picture(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    let terminal = console::Term::stdout().size_checked();
    let (height, width) = terminal.unwrap_or((42, 80));
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .iter()
        .find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
    let has_unicode =
        locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"));
    let look = Look::new(if terminal.is_some() && wants_colour() { 256 } else { 0 }, has_unicode);

    let mut frame =
        Frame::new(Size { width: width.into(), height: (i32::from(height) - 2).max(1) }, look);
    Sketch::new(group.clone())
        .draw(&mut frame, Moment { steps: group.progress().1, ..Moment::default() });
    let rows: Vec<String> = frame
        .cells()
        .chunks(width.into())
        .map(|row| {
            let glyphs = row.iter().map(|cell| match cell.foreground {
                Some(colour) => format!("\x1b[38;5;{colour}m{}\x1b[0m", cell.glyph),
                None => cell.glyph.into(),
            });
            glyphs.collect::<String>().trim_end().into()
        })
        .collect();
    writeln!(out, "{}", rows.join("\n").trim_matches('\n'))
}
