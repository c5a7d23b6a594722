//! Writing a file so that a failure or a signal loses nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

pub fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    write(&mut out).and_then(|()| out.flush())
}

/// An existing file is touched only once the new one is whole. A link keeps leading to it.
pub fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let existing = match fs::metadata(path) {
        // A device or a pipe cannot be replaced.
        Ok(existing) if !existing.is_file() => return buffered(File::create(path)?, write),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Renaming would not ask whether this user may write the file.
        Ok(existing) => File::options().write(true).open(path).map(|_| Some(existing))?,
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = behind_links(path)?;
    let folder = path.parent().unwrap_or(&path);

    // The slow part goes to a file with no name, which the system removes however we end.
    let mut unnamed = tempfile::tempfile_in(folder)?;
    buffered(&unnamed, write)?;
    unnamed.rewind()?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut unnamed, draft.as_file_mut())?;
    draft.as_file().sync_data()?;
    draft.persist(&path)?;
    Ok(())
}

/// Where a chain of links ends, even if there is no file yet. The chain must not be a loop.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    Ok(path)
}
