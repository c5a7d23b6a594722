//! Opening the user's files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::text::{MAX_BYTES, ReadError};

/// A file that is known to be too large is refused before any of it is read.
pub fn open(path: &Path) -> Result<BufReader<File>, ReadError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    Ok(BufReader::new(file))
}
