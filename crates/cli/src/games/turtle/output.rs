//! Writing a file so that a failure or a signal loses nothing, and leaves nothing behind.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
const SIGNALS: &[i32] = &[consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: &[i32] = consts::TERM_SIGNALS;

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
    with_signals_delayed(|| {
        let mut draft =
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        io::copy(&mut unnamed, draft.as_file_mut())?;
        draft.persist(&path)?;
        Ok(())
    })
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

/// A signal that comes during `work` ends the program after it.
fn with_signals_delayed(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let is_done = Arc::new(AtomicBool::new(false));
    let caught = Arc::new(AtomicUsize::new(0));
    for &signal in SIGNALS {
        flag::register_conditional_default(signal, Arc::clone(&is_done))?;
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    let result = work();
    is_done.store(true, Ordering::SeqCst);
    match caught.load(Ordering::SeqCst) {
        0 => result,
        signal => low_level::emulate_default_handler(signal as i32),
    }
}
