//! The file that keeps a player's records and unfinished games.

use std::any::Any;
use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use etcetera::BaseStrategy;
use zapgames_games::ball_sort::Rule;
use zapgames_play::Storage;

use crate::output::replace_file;

/// Ball Sort and Water Sort have a file each.
pub struct SaveFile(pub Rule);

impl SaveFile {
    fn folder() -> io::Result<PathBuf> {
        // etcetera reads this variable only on Unix.
        let chosen = env::var_os("XDG_STATE_HOME").map(PathBuf::from);
        let state = match chosen.filter(|folder| folder.is_absolute()) {
            Some(folder) => folder,
            None => {
                let folders = etcetera::choose_base_strategy().map_err(io::Error::other)?;
                folders.state_dir().unwrap_or(folders.data_dir())
            }
        };
        Ok(state.join("zapgames"))
    }

    fn path(&self, extension: &str) -> io::Result<PathBuf> {
        let name = if self.0 == Rule::Pour { "watersort" } else { "ballsort" };
        Ok(Self::folder()?.join(name).with_extension(extension))
    }
}

impl Storage for SaveFile {
    /// The save file itself is replaced at each write, so it cannot hold the lock.
    fn lock(&mut self) -> io::Result<Box<dyn Any>> {
        fs::create_dir_all(Self::folder()?)?;
        let file = File::create(self.path("lock")?)?;
        // Some network folders have no locks, and saving without one is better than not saving.
        let _ = file.lock();
        Ok(Box::new(file))
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.path("json")?) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        replace_file(&self.path("json")?, |out| out.write_all(text.as_bytes()))
    }

    /// Takes the first free name that ends in `.damaged-1`, `.damaged-2` and so on.
    fn keep_copy(&mut self, bytes: &[u8]) -> io::Result<String> {
        let mut number = 1;
        loop {
            let path = self.path(&format!("damaged-{number}"))?;
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                file => return file?.write_all(bytes).map(|()| format!("{path:?}")),
            }
        }
    }
}
