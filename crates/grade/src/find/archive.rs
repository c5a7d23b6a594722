//! Unpacking archives, within limits and within one folder.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::num::NonZeroUsize;
use std::os::unix::ffi::OsStringExt;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use xz4rust::{DICT_SIZE_MIN, XzDecoder, XzReader};
use zip::ZipArchive;

use super::names;
use super::unavailable::Unavailable;
use crate::process::write_file;

const MAX_ARCHIVE: u64 = 64 << 20;
pub const MAX_UNPACKED: u64 = 256 << 20;
const MAX_ENTRIES: u64 = 50_000;
const XZ_BUFFER: NonZeroUsize = NonZeroUsize::new(8192).unwrap();
/// Room for the headers and the padding of a tar file's entries.
const TAR_OVERHEAD: u64 = 2048 * MAX_ENTRIES;

/// What has been unpacked so far.
#[derive(Default)]
pub struct Unpacked {
    entries: u64,
    bytes: u64,
}

impl Unpacked {
    /// Counts an entry before it is read.
    pub fn count(&mut self, bytes: u64) -> Result<(), Unavailable> {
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

#[derive(Clone, Copy, PartialEq)]
enum Packing {
    Zip,
    Tar,
    Gzip,
    Xz,
    Bzip2,
    /// Known only so that a student who hands one in is told.
    Unsupported,
}

/// Where each kind of archive has its mark.
const MARKS: [(usize, &[u8], Packing); 9] = [
    (257, b"ustar", Packing::Tar),
    (0, b"PK\x03\x04", Packing::Zip),
    (0, b"PK\x05\x06", Packing::Zip),
    (0, b"\x1f\x8b", Packing::Gzip),
    (0, b"\xfd7zXZ\0", Packing::Xz),
    (4, b"1AY&SY", Packing::Bzip2),
    (0, b"Rar!\x1a\x07", Packing::Unsupported),
    (0, b"7z\xbc\xaf\x27\x1c", Packing::Unsupported),
    (0, b"\x28\xb5\x2f\xfd", Packing::Unsupported),
];

fn packing(path: &Path) -> Option<Packing> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(512).read_to_end(&mut start).ok()?;
    let has = |offset: usize, mark| start.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    MARKS.into_iter().find(|&(offset, mark, _)| has(offset, mark)).map(|(.., packing)| packing)
}

/// By its content, or by its name where it is damaged.
pub fn is_archive(path: &Path) -> bool {
    path.is_file() && (names::is_archive(path) || packing(path).is_some())
}

fn refused(reason: impl Display) -> Unavailable {
    Unavailable::NotFound(format!("it cannot be unpacked: {reason}"))
}

/// Unpacks only folders and plain files, so no link can lead out of `into`.
pub fn unpack(archive: &Path, into: &Path, unpacked: &mut Unpacked) -> Result<(), Unavailable> {
    let unreadable = |error| Unavailable::unreadable(archive, error);
    let file = File::open(archive).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > MAX_ARCHIVE {
        return Err(refused(format!(
            "it is larger than {} MiB; unpack it yourself",
            MAX_ARCHIVE >> 20
        )));
    }
    // The oldest tar files have no mark.
    let packing = packing(archive).or(names::has_ending(archive, &["tar"]).then_some(Packing::Tar));
    match packing {
        None | Some(Packing::Unsupported) => {
            Err(refused("it is no .zip, .tar, .tar.gz, .tar.xz or .tar.bz2 file"))
        }
        Some(Packing::Zip) => unpack_zip(file, into, unpacked),
        Some(packing) => {
            // A first pass only counts, so that nothing is written of an archive past a limit.
            for entry in open_tar(&file, packing)?.entries().map_err(refused)? {
                unpacked.count(entry.map_err(refused)?.size())?;
            }
            unpack_tar(open_tar(&file, packing)?, into)
        }
    }
}

fn unpack_zip(file: File, into: &Path, unpacked: &mut Unpacked) -> Result<(), Unavailable> {
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(refused)?;
    for index in 0..zip.len() {
        unpacked.count(zip.by_index_raw(index).map_err(refused)?.size())?;
    }
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(refused)?;
        // A name in an unknown code page keeps its bytes. Some Windows programs write backslashes.
        let name = match entry.name() {
            Ok(name) if !name.contains(char::REPLACEMENT_CHARACTER) => {
                name.replace('\\', "/").into_bytes()
            }
            _ => entry.name_raw().into(),
        };
        let is_folder = name.ends_with(b"/");
        if !entry.is_symlink() && name != b"/" {
            let (size, modified) = (entry.size(), entry.last_modified().and_then(seconds_of));
            let content = (!is_folder).then_some(entry.take(size));
            store(into, OsString::from_vec(name).as_ref(), modified, content)?;
        }
    }
    Ok(())
}

/// A zip names no time zone, which does not matter for telling the newer of its files.
fn seconds_of(time: zip::DateTime) -> Option<u64> {
    let parts = [time.month(), time.day(), time.hour(), time.minute(), time.second()];
    let [month, day, hour, minute, second] = parts.map(u8::cast_signed);
    let time =
        DateTime::new(time.year().cast_signed(), month, day, hour, minute, second, 0).ok()?;
    time.to_zoned_datetime(TimeZone::UTC).ok()?.timestamp().as_second().try_into().ok()
}

fn open_tar(file: &File, packing: Packing) -> Result<tar::Archive<impl Read>, Unavailable> {
    let mut file = file.try_clone().map_err(refused)?;
    file.rewind().map_err(refused)?;
    let file = BufReader::new(file);
    let bytes: Box<dyn Read> = match packing {
        Packing::Gzip => Box::new(MultiGzDecoder::new(file)),
        Packing::Bzip2 => Box::new(MultiBzDecoder::new(file)),
        Packing::Xz => {
            let decoder =
                XzDecoder::in_heap_with_alloc_dict_size(DICT_SIZE_MIN, MAX_UNPACKED as usize);
            Box::new(XzReader::new_with_buffer_size_and_decoder(file, XZ_BUFFER, decoder))
        }
        _ => Box::new(file),
    };
    Ok(tar::Archive::new(bytes.take(MAX_UNPACKED + TAR_OVERHEAD)))
}

fn unpack_tar(mut tar: tar::Archive<impl Read>, into: &Path) -> Result<(), Unavailable> {
    for entry in tar.entries().map_err(refused)? {
        let entry = entry.map_err(refused)?;
        let name = entry.path().map_err(refused)?.into_owned();
        let kind = entry.header().entry_type();
        if kind.is_file() || kind.is_dir() {
            store(into, &name, entry.header().mtime().ok(), kind.is_file().then_some(entry))?;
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
fn store(
    into: &Path,
    name: &Path,
    modified: Option<u64>,
    content: Option<impl Read>,
) -> Result<(), Unavailable> {
    let path = inside(into, name)?;
    // A hidden file keeps an empty folder, which stands for a student who has handed in nothing.
    let Some(mut content) = content else { return Ok(write_file(&path.join(".keep"), [])?) };
    let mut bytes = Vec::new();
    content.read_to_end(&mut bytes).map_err(refused)?;
    write_file(&path, bytes)?;
    if let Some(time) = UNIX_EPOCH.checked_add(Duration::from_secs(modified.unwrap_or(0))) {
        File::open(&path).and_then(|file| file.set_modified(time)).ok();
    }
    Ok(())
}
