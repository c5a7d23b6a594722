//! `zapgames turtle draw` and `zapgames turtle play`.

mod image;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use zapgames_games::turtle::Group;
use zapgames_play::turtles::{EXAMPLE, Page};
use zapgames_terminal::tui::TurtleView;

use self::image::StyleArgs;
use crate::input::{Example, Input};
use crate::menu::{Entry, options};
use crate::output::{buffered, replace_file};
use crate::playing::{Unsaved, play};

/// Turtles draw the picture of a body.txt
#[derive(clap::Subcommand)]
pub enum Command {
    Play(Play),
    Draw(Draw),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Play(args) => play(args.view()?),
            Self::Draw(args) => args.run(),
        }
    }
}

pub const MENU: &[Entry] = &[Entry {
    name: "Turtles",
    about: "Watch them draw, in turn and then all at once",
    open: || Ok(Box::new(Unsaved(options::<Play>(&[]).view()?))),
}];

type Writer = fn(&mut dyn Write, &Group, &Page) -> io::Result<()>;

/// Draw to a file, or else as text
#[derive(clap::Args)]
pub struct Draw {
    #[command(flatten)]
    input: Input,
    /// The picture to write: OUT.svg or OUT.png
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: StyleArgs,
    /// Print the commands and each turtle's points as JSON
    #[arg(long)]
    json: bool,
}

impl Draw {
    pub fn run(self) -> Result<ExitCode> {
        let image = self
            .output
            .as_deref()
            .map(|path| writer_for(path).map(|write| (path, write)))
            .transpose()?;
        let group = self.input.prompt("a body.txt").read(Group::read)?;
        if group.progress().1 == 0 {
            crate::complain(format_args!(
                "{}: the picture is blank: it takes two points and a turtle",
                self.input.name()
            ));
        }
        if let Some((path, write)) = image {
            let page = self.style.page(&group).map_err(crate::bad_usage)?;
            replace_file(path, |out| write(out, &group, &page))
                .with_context(|| path.display().to_string())?;
        }
        if self.json || image.is_none() {
            let write = if self.json { text::write_json } else { text::write_picture };
            buffered(io::stdout().lock(), |out| write(out, &group))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn writer_for(path: &Path) -> Result<Writer> {
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => Ok(image::write_svg),
        Some(extension) if extension == "png" => Ok(image::write_png),
        _ => Err(crate::bad_usage(format!(
            "{}: the output's name must end in .svg or .png",
            path.display()
        ))),
    }
}

/// Animate the turtles: one after another, then all at once
#[derive(clap::Parser)]
pub struct Play {
    #[command(flatten)]
    input: Example,
}

impl Play {
    pub fn view(&self) -> Result<TurtleView> {
        Ok(TurtleView::new(self.input.read_or(EXAMPLE.as_bytes(), Group::read)?))
    }
}
