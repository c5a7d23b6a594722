//! Opening the user's files.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zapgames_games::river::Sprite;
use zapgames_games::{MAX_BYTES, ReadError};
use zapgames_play::river::Sprites;

/// A file that is known to be too large is refused before any of it is read.
pub fn open(path: &Path) -> Result<BufReader<File>, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    Ok(BufReader::new(file))
}

/// A file that could not be loaded, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct LoadError {
    path: PathBuf,
    pub reason: Box<dyn Error + Send + Sync>,
}

pub fn load<T, E: Into<Box<dyn Error + Send + Sync>>>(
    path: &Path,
    parse: impl FnOnce(BufReader<File>) -> Result<T, E>,
) -> Result<T, LoadError> {
    let loaded = open(path).map_err(Box::from).and_then(|file| parse(file).map_err(E::into));
    loaded.map_err(|reason| LoadError { path: path.into(), reason })
}

/// Reads the assignment's three pictures. Their names may be in any case, as they may on Windows.
pub fn load_sprites(folder: &Path) -> Result<Sprites, LoadError> {
    let sprite = |name: &str| {
        let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let found = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name));
        load(&found.map_or(folder.join(name), |entry| entry.path()), |file| {
            let mut bytes = Vec::new();
            file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(ReadError::Io)?;
            Ok::<_, Box<dyn Error + Send + Sync>>(Sprite::from_bmp(&bytes)?)
        })
    };
    Ok(Sprites {
        janosik: sprite("janosik.bmp")?,
        log: sprite("drevo.bmp")?,
        coffin: sprite("truhla.bmp")?,
    })
}
