//! The `FILE` argument.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zapgames_games::ReadError;
use zapgames_games::ball_sort::{Level, LevelFormat};

#[derive(clap::Args)]
pub struct Input {
    /// The file to read [default: standard input]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
}

impl Input {
    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path.as_os_str() != "-")
    }

    pub fn name(&self) -> String {
        self.path().map_or("standard input".into(), |path| path.display().to_string())
    }

    /// Opens the input and parses it. An error names the file.
    pub fn read<T>(
        &self,
        parse: impl FnOnce(Box<dyn BufRead>) -> Result<T, ReadError>,
    ) -> Result<T> {
        let parsed = match self.path() {
            Some(path) => zapgames_terminal::open(path).and_then(|file| parse(Box::new(file))),
            None => parse(Box::new(io::stdin().lock())),
        };
        parsed.with_context(|| self.name())
    }
}

/// The `FILE` of a `play` command, whose standard input is the keyboard.
#[derive(clap::Args)]
pub struct Example {
    /// The file to read [default: an example]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
}

impl Example {
    pub fn read_or<T>(
        &self,
        example: &'static [u8],
        parse: impl FnOnce(Box<dyn BufRead>) -> Result<T, ReadError>,
    ) -> Result<T> {
        let input = Input { file: self.file.clone() };
        if input.path().is_some() { input.read(parse) } else { Ok(parse(Box::new(example))?) }
    }
}

/// Reads the value of `--level`: the name of a file that holds a level, or else a level's text.
pub fn level(value: &str, format: LevelFormat) -> Result<Level> {
    if Path::new(value).exists() {
        return Input { file: Some(value.into()) }.read(|file| format.read(file));
    }
    format.read(value.as_bytes()).context("--level names no file, and is no level")
}
