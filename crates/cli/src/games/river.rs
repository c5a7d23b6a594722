//! `zapgames river play`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use zapgames_games::river::{Lane, River, Settings};
use zapgames_terminal::file::load_sprites;
use zapgames_terminal::tui::{Painter, RiverView};

use crate::menu::{Entry, options};
use crate::playing::{Unsaved, play};

/// Jánošík crosses a river on floating logs
#[derive(clap::Subcommand)]
pub enum Command {
    Play(Play),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Play(args) => play(args.view()?),
        }
    }
}

pub const MENU: &[Entry] = &[Entry {
    name: "The River",
    about: "Get Jánošík across on floating logs",
    open: || Ok(Box::new(Unsaved(options::<Play>(&[]).view()?))),
}];

/// Jump from log to log. Lengths are in points
#[derive(clap::Parser)]
pub struct Play {
    /// A folder with janosik.bmp, drevo.bmp (a log) and truhla.bmp (a coffin)
    #[arg(long, value_name = "DIR")]
    sprites: Option<PathBuf>,
    /// The logs in each lane, from the start bank up [default: 4,3,3,2]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    logs: Vec<i32>,
    /// Each lane's points a step; above 0 is left to right [default: 4,-7,7,-10]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', allow_hyphen_values = true)]
    speeds: Vec<i32>,
    /// The world's width
    #[arg(long, value_name = "N", default_value_t = Settings::default().width)]
    width: i32,
    /// The height of each lane, and of the start bank
    #[arg(long, value_name = "N", default_value_t = Settings::default().lane_height)]
    lane_height: i32,
    /// The height of the goal bank
    #[arg(long, value_name = "N", default_value_t = Settings::default().goal_height)]
    goal_height: i32,
    /// The length of a log
    #[arg(long, value_name = "N", default_value_t = Settings::default().log_length)]
    log_length: i32,
    /// The steps for which he is away after each attempt
    #[arg(long, value_name = "N", default_value_t = Settings::default().pause_steps)]
    pause_steps: i32,
    /// The milliseconds that a step takes
    #[arg(long, value_name = "N", default_value_t = Settings::default().step_ms)]
    step_ms: i32,
}

impl Play {
    pub fn view(&self) -> Result<RiverView> {
        let mut settings = Settings::default();
        settings.lanes = self.lanes(&settings.lanes)?;
        settings.width = self.width;
        settings.log_length = self.log_length;
        settings.lane_height = self.lane_height;
        settings.goal_height = self.goal_height;
        settings.pause_steps = self.pause_steps;
        settings.step_ms = self.step_ms;
        let river = River::new(settings).map_err(crate::bad_usage)?;
        Ok(RiverView::new(
            river,
            Painter::new(self.sprites.as_deref().map(load_sprites).transpose()?),
        ))
    }

    /// A list that is left out repeats the usual one for as many lanes as the other has.
    fn lanes(&self, usual: &[Lane]) -> Result<Vec<Lane>> {
        let count = match (self.logs.len(), self.speeds.len()) {
            (0, 0) => usual.len(),
            (count, 0) | (0, count) => count,
            (logs, speeds) if logs == speeds => logs,
            (logs, speeds) => {
                return Err(crate::bad_usage(format!(
                    "--logs has {logs} lanes, but --speeds has {speeds}"
                )));
            }
        };
        let lane = |(index, usual): (usize, &Lane)| Lane {
            logs: *self.logs.get(index).unwrap_or(&usual.logs),
            speed: *self.speeds.get(index).unwrap_or(&usual.speed),
        };
        Ok(usual.iter().cycle().take(count).enumerate().map(lane).collect())
    }
}
