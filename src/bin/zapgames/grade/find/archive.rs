//! Unpacking `.zip` and `.tar.gz` files, within limits and within one folder.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{Unavailable, unreadable};
use crate::grade::process::write_file;

const MAX_ARCHIVE: u64 = 64 << 20;
const MAX_UNPACKED: u64 = 256 << 20;
const MAX_ENTRIES: u64 = 50_000;
/// Room for the headers and the padding of a tar file's entries.
const TAR_OVERHEAD: u64 = 2048 * MAX_ENTRIES;

/// What has been unpacked so far.
#[derive(Default)]
pub struct Budget {
    entries: u64,
    bytes: u64,
}

impl Budget {
    /// Counts an entry before it is read.
    pub fn spend(&mut self, bytes: u64) -> Result<(), Unavailable> {
        self.entries += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        if self.entries > MAX_ENTRIES {
            return Err(refused(format!("it has more than {MAX_ENTRIES} files")));
        }
        if self.bytes > MAX_UNPACKED {
            return Err(refused(format!("it unpacks to more than {} MiB", MAX_UNPACKED >> 20)));
        }
        Ok(())
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().to_lowercase().ends_with(ending)
}

/// `.rar` and `.7z` count too, so that a student who hands one in is told.
pub fn is_archive(path: &Path) -> bool {
    [".zip", ".tar.gz", ".tgz", ".tar", ".rar", ".7z"].iter().any(|ending| has_ending(path, ending))
}

fn refused(reason: impl Display) -> Unavailable {
    Unavailable::NotFound(format!("it cannot be unpacked: {reason}"))
}

/// Unpacks only folders and plain files, so no link can lead out of `into`.
pub fn unpack(archive: &Path, into: &Path, budget: &mut Budget) -> Result<(), Unavailable> {
    if has_ending(archive, ".rar") || has_ending(archive, ".7z") || !archive.is_file() {
        return Err(refused("only .zip and .tar.gz files can"));
    }
    let file = File::open(archive).map_err(|error| unreadable(archive, error))?;
    if file.metadata().map_err(|error| unreadable(archive, error))?.len() > MAX_ARCHIVE {
        return Err(refused(format!(
            "it is larger than {} MiB; unpack it yourself",
            MAX_ARCHIVE >> 20
        )));
    }
    let file = BufReader::new(file);
    if has_ending(archive, ".zip") {
        unpack_zip(file, into, budget)
    } else if has_ending(archive, ".tar") {
        unpack_tar(file, into, budget)
    } else {
        unpack_tar(MultiGzDecoder::new(file), into, budget)
    }
}

fn unpack_zip(file: BufReader<File>, into: &Path, budget: &mut Budget) -> Result<(), Unavailable> {
    let mut zip = ZipArchive::new(file).map_err(refused)?;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(refused)?;
        // Some Windows programs write backslashes.
        let name = entry.name().map_err(refused)?.replace('\\', "/");
        let is_folder = name.ends_with('/');
        budget.spend(entry.size())?;
        if !entry.is_symlink() {
            let size = entry.size();
            store(into, name.as_ref(), (!is_folder).then_some(entry.take(size)))?;
        }
    }
    Ok(())
}

fn unpack_tar(file: impl Read, into: &Path, budget: &mut Budget) -> Result<(), Unavailable> {
    let mut tar = tar::Archive::new(file.take(MAX_UNPACKED + TAR_OVERHEAD));
    for entry in tar.entries().map_err(refused)? {
        let entry = entry.map_err(refused)?;
        let name = entry.path().map_err(refused)?.into_owned();
        let kind = entry.header().entry_type();
        budget.spend(entry.size())?;
        if kind.is_file() || kind.is_dir() {
            store(into, &name, kind.is_file().then_some(entry))?;
        }
    }
    Ok(())
}

/// Where `name` lies in `folder`, unless it leads outside.
pub fn inside(folder: &Path, name: &Path) -> Result<PathBuf, Unavailable> {
    if name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        Ok(folder.join(name))
    } else {
        Err(refused(format!("the path {} leads outside it", name.display())))
    }
}

/// Stores a file, or a folder where there is no content.
fn store(into: &Path, name: &Path, content: Option<impl Read>) -> Result<(), Unavailable> {
    let path = inside(into, name)?;
    // A hidden file keeps an empty folder, which stands for a student who has handed in nothing.
    let Some(mut content) = content else { return Ok(write_file(&path.join(".keep"), [])?) };
    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes).map_err(refused)?;
    Ok(write_file(&path, bytes)?)
}
