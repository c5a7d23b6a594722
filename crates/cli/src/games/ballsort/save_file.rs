//! The file that keeps a player's records and unfinished games.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use zapgames_games::ball_sort::{Move, Rule};
use zapgames_play::{Level, Origin, Progress, Round, Sorting, Store};

const VERSION: u64 = 1;

/// Read first, because the rest of a later version may have any shape.
#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u64,
    /// The fewest moves, by level.
    best: BTreeMap<usize, usize>,
    games: Vec<SavedGame>,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    start: String,
    /// From and to, with tubes counted from 1.
    moves: Vec<(usize, usize)>,
}

impl Saved {
    fn of(progress: &Progress) -> Self {
        let best = progress.records.iter().map(|(level, moves)| (level.number(), moves)).collect();
        Self { version: VERSION, best, games: progress.rounds.iter().map(SavedGame::of).collect() }
    }

    /// `None` if anything in it is impossible.
    fn progress(self, rule: Rule) -> Option<Progress> {
        let mut progress = Progress::default();
        for (level, moves) in self.best {
            progress.records.add(Level::new(level)?, moves);
        }
        for game in self.games {
            progress.rounds.push(game.round(rule)?);
        }
        Some(progress)
    }
}

impl SavedGame {
    fn of(round: &Round<Sorting>) -> Self {
        let Sorting { puzzle, origin, .. } = round.start();
        Self {
            level: round.start().level().map(Level::number),
            seed: if let Origin::Seed(seed) = origin { Some(*seed) } else { None },
            start: puzzle.to_string(),
            moves: round.moves().iter().map(|step| (step.from + 1, step.to + 1)).collect(),
        }
    }

    fn round(self, rule: Rule) -> Option<Round<Sorting>> {
        let puzzle = self.start.parse().ok()?;
        let start = match self.level {
            Some(level) => Some(Level::new(level)?.start(rule)).filter(|it| it.puzzle == puzzle)?,
            None => Sorting { puzzle, rule, origin: Origin::Seed(self.seed?) },
        };
        let step = |(from, to): (usize, usize)| Move {
            from: from.wrapping_sub(1),
            to: to.wrapping_sub(1),
        };
        Round::replay(start, self.moves.into_iter().map(step)).ok()
    }
}

/// Ball Sort and Water Sort have a file each.
#[derive(Clone, Copy)]
pub struct SaveFile(pub Rule);

impl SaveFile {
    fn path(self) -> Result<PathBuf> {
        // etcetera reads this variable only on Unix.
        let chosen = env::var_os("XDG_STATE_HOME").map(PathBuf::from);
        let state = match chosen.filter(|folder| folder.is_absolute()) {
            Some(folder) => folder,
            None => {
                let folders = etcetera::choose_base_strategy()?;
                folders.state_dir().unwrap_or(folders.data_dir())
            }
        };
        let name = if self.0 == Rule::Pour { "watersort.json" } else { "ballsort.json" };
        Ok(state.join("zapgames").join(name))
    }

    /// What is saved, and where a damaged file was moved to.
    pub fn load(self) -> Result<(Progress, Option<PathBuf>)> {
        let path = self.path()?;
        self.read(&path).with_context(|| path.display().to_string())
    }

    fn read(self, path: &Path) -> Result<(Progress, Option<PathBuf>)> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Default::default()),
            read => read?,
        };
        // An editor may have added a byte order mark.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if serde_json::from_str(&text).is_ok_and(|header: Header| header.version > VERSION) {
            bail!("it is from a newer zapgames");
        }
        match serde_json::from_str(&text).ok().and_then(|saved: Saved| saved.progress(self.0)) {
            Some(progress) => Ok((progress, None)),
            None => Ok((Progress::default(), Some(set_aside(path)?))),
        }
    }

    /// Never replaces a file that cannot be read.
    fn write(self, progress: &Progress) -> Result<()> {
        let path = self.path()?;
        // A second copy of the game may have set records since this one began.
        let (mut merged, _) = self.read(&path)?;
        progress.records.iter().for_each(|(level, moves)| merged.records.add(level, moves));
        merged.rounds.clone_from(&progress.rounds);

        let path = fs::canonicalize(&path).unwrap_or(path);
        let folder = path.parent().context("the file has no folder")?;
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        draft.write_all((serde_json::to_string(&Saved::of(&merged))? + "\n").as_bytes())?;
        draft.as_file().sync_data()?;
        draft.persist(path)?;
        Ok(())
    }
}

impl Store for SaveFile {
    fn save(&mut self, progress: &Progress) -> Result<(), String> {
        self.write(progress).map_err(|error| format!("Not saved: {}.", error.root_cause()))
    }
}

/// Moves a file to the first free name that ends in `.damaged-1`, `.damaged-2` and so on.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|number| path.with_extension(format!("damaged-{number}")));
    let free = names.find(|name| name.symlink_metadata().is_err()).context("no name is free")?;
    fs::rename(path, &free)?;
    Ok(free)
}
