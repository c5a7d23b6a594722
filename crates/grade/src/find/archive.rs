//! Unpacking `.zip` and `.tar.gz` files, within limits and within one folder.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{Unavailable, unreadable};
use crate::process::write_file;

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
pub const ENDINGS: [&str; 6] = [".zip", ".tar.gz", ".tgz", ".tar", ".rar", ".7z"];

pub fn is_archive(path: &Path) -> bool {
    ENDINGS.iter().any(|ending| has_ending(path, ending))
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
    if has_ending(archive, ".zip") {
        return unpack_zip(file, into, budget);
    }
    // A first pass only counts, so that nothing is written of an archive that is past a limit.
    let is_compressed = !has_ending(archive, ".tar");
    for entry in open_tar(&file, is_compressed)?.entries().map_err(refused)? {
        budget.spend(entry.map_err(refused)?.size())?;
    }
    unpack_tar(open_tar(&file, is_compressed)?, into)
}

fn unpack_zip(file: File, into: &Path, budget: &mut Budget) -> Result<(), Unavailable> {
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(refused)?;
    for index in 0..zip.len() {
        budget.spend(zip.by_index_raw(index).map_err(refused)?.size())?;
    }
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(refused)?;
        // Some Windows programs write backslashes.
        let name = entry.name().map_err(refused)?.replace('\\', "/");
        let is_folder = name.ends_with('/');
        if !entry.is_symlink() {
            let size = entry.size();
            store(into, name.as_ref(), (!is_folder).then_some(entry.take(size)))?;
        }
    }
    Ok(())
}

fn open_tar(mut file: &File, is_compressed: bool) -> Result<tar::Archive<impl Read>, Unavailable> {
    file.rewind().map_err(refused)?;
    let file = BufReader::new(file);
    let bytes: Box<dyn Read> =
        if is_compressed { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    Ok(tar::Archive::new(bytes.take(MAX_UNPACKED + TAR_OVERHEAD)))
}

fn unpack_tar(mut tar: tar::Archive<impl Read>, into: &Path) -> Result<(), Unavailable> {
    for entry in tar.entries().map_err(refused)? {
        let entry = entry.map_err(refused)?;
        let name = entry.path().map_err(refused)?.into_owned();
        let kind = entry.header().entry_type();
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
