//! The `FILE` argument.

use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zapgames_games::ball_sort::{Level, LevelFormat};
use zapgames_games::{ReadError, Setting};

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

    /// Tells a person at the keyboard what is waited for.
    pub fn prompt(&self, what: &str) -> &Self {
        if self.path().is_none() && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            crate::complain(format_args!("type or paste {what}. {end} ends the input."));
        }
        self
    }

    /// Opens the input and parses it. An error names the file.
    pub fn read<T>(
        &self,
        parse: impl FnOnce(Box<dyn BufRead>) -> Result<T, ReadError>,
    ) -> Result<T> {
        let parsed = match self.path() {
            Some(path) => {
                zapgames_terminal::file::open(path).and_then(|file| parse(Box::new(file)))
            }
            None => parse(Box::new(io::stdin().lock())),
        };
        parsed.map_err(with_flags).with_context(|| self.name())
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
    let level = format.read(value.as_bytes()).map_err(with_flags);
    level.context("--level names no file, and is no level")
}

/// Adds the flags that may help to the error's message.
pub fn with_flags(error: ReadError) -> ReadError {
    error.with_advice(|setting| match setting {
        Setting::Height(height) => format!("give --rows {height}"),
        Setting::TubePerLine => "add --tube-per-line".into(),
        Setting::FromZero => "add --from-zero".into(),
        Setting::BoardSize => "give --rows and --columns".into(),
    })
}
