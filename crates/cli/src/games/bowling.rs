//! `zapgames bowling solve` and `zapgames bowling play`.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anyhow::Result;
use zapgames_games::bowling::{Blast, Event, EventKind, Field, Object};
use zapgames_play::bowling::EXAMPLE;
use zapgames_terminal::sys::short_seed;
use zapgames_terminal::tui::BowlingView;

use crate::input::{Example, Input};
use crate::menu::{Entry, options};
use crate::playing::{Unsaved, play};

/// Extended bowling: pins, bombs, reflectors and holes
#[derive(clap::Subcommand)]
pub enum Command {
    Play(Play),
    Solve(Solve),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Play(args) => play(args.view()?),
            Self::Solve(args) => args.run(),
        }
    }
}

pub const MENU: &[Entry] = &[Entry {
    name: "Bowling",
    about: "One ball among pins, bombs and reflectors",
    open: || Ok(Box::new(Unsaved(options::<Play>(&[]).view()?))),
}];

#[derive(Clone, Copy, clap::ValueEnum)]
enum BlastRule {
    /// Its whole row, its column and both its diagonals
    Lines,
    /// The eight cells around it
    Neighbours,
}

#[derive(clap::Args)]
struct Rules {
    /// What a bomb destroys
    #[arg(long, default_value = "lines")]
    blast: BlastRule,
}

impl Rules {
    fn blast(&self) -> Blast {
        match self.blast {
            BlastRule::Lines => Blast::Lines,
            BlastRule::Neighbours => Blast::Neighbours,
        }
    }
}

/// Print the best score
#[derive(clap::Args)]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    rules: Rules,
    /// Add the best launch and its events
    #[arg(long)]
    explain: bool,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let field = self.input.prompt("a bowling field").read(Field::read)?;
        let (launch, score) = field.best_launch(self.rules.blast());
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{score}")?;
        if let Some(run) = self.explain.then(|| field.run(launch, self.rules.blast())).flatten() {
            writeln!(out, "Launch: {launch}")?;
            run.events.iter().try_for_each(|event| explain(&mut out, event))?;
            writeln!(out, "End: {}", run.ending)?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

fn explain(out: &mut impl Write, event: &Event) -> io::Result<()> {
    let (what, object) = match event.kind {
        EventKind::Roll(None) => return Ok(()),
        EventKind::Roll(Some(object)) => ("the ball meets", object),
        EventKind::Explosion => ("an explosion of", Object::Bomb),
        EventKind::Destroyed(object) => ("the blast destroys", object),
    };
    write!(out, "{:>4} {:<4} {what} ", event.x + 1, event.y + 1)?;
    match object {
        Object::Pin(value) => writeln!(out, "a pin of {value}: score {}", event.score),
        Object::Bomb => writeln!(out, "a bomb"),
        Object::Reflector => writeln!(out, "a reflector"),
        Object::Hole => writeln!(out, "a hole"),
    }
}

/// Aim, roll, watch, and compare with the best launch
#[derive(clap::Parser)]
pub struct Play {
    #[command(flatten)]
    input: Example,
    #[command(flatten)]
    rules: Rules,
    /// Play a random field
    #[arg(long, conflicts_with = "file")]
    random: bool,
    /// The width of a random field [default: 15]
    #[arg(long, value_name = "C", conflicts_with = "file")]
    columns: Option<usize>,
    /// The height of a random field [default: 16]
    #[arg(long, value_name = "R", conflicts_with = "file")]
    rows: Option<usize>,
    /// The same seed always gives the same random field
    #[arg(long, value_name = "N", conflicts_with = "file")]
    seed: Option<u64>,
}

impl Play {
    pub fn view(&self) -> Result<BowlingView> {
        let blast = self.rules.blast();
        let seed = self.seed.unwrap_or_else(short_seed);
        let is_random = self.random || self.columns.or(self.rows).is_some() || self.seed.is_some();
        let field = if is_random {
            Field::random(self.columns.unwrap_or(15), self.rows.unwrap_or(16), seed)
                .ok_or_else(|| crate::bad_usage("a field needs 2 to 1000 rows and columns"))?
        } else {
            self.input.read_or(EXAMPLE.as_bytes(), Field::read)?
        };
        Ok(BowlingView::new(field, blast, seed))
    }
}
