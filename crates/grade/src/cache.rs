//! Work that is kept between runs, a file each, in the user's cache folder.
//!
//! An entry holds a hash of all that it depends on, so none is ever used out of date. Whatever goes
//! wrong here only makes the work be done again.

use std::fs::{self, DirBuilder, DirEntry, File};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use etcetera::BaseStrategy;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use zapgames_assignment::Assignment;

use super::build::toolchain::Toolchain;
use super::outcome::Confinement;
use super::process::Scratch;

/// It ends with the version of the entries.
const FOLDER: &str = "zapgames/results-1";
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Cache {
    folder: PathBuf,
    /// Has taken in this program, the compiler and the assignment.
    tools: Sha256,
    /// Stands for the run's only submission, and starts the names of its own entries.
    owner: Option<String>,
    /// If not, a submission can write any entry.
    is_confined: bool,
}

pub struct Entry {
    path: PathBuf,
    key: Sha256,
}

/// All that a piece of work depends on, but for the tools.
pub type Inputs<'a> = &'a [&'a [u8]];

impl Cache {
    /// `owner` is the folder of the sources, without links, in a run that has only one submission.
    pub fn open(
        scratch: &Scratch,
        assignment: &Assignment,
        confinement: Confinement,
        owner: Option<&Path>,
    ) -> Option<Self> {
        let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join(FOLDER);
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).ok()?;
        let folder = folder.canonicalize().ok()?;
        if scratch.sandbox().lets_read(&folder) {
            return None;
        }
        let is_confined = confinement == Confinement::Full;
        let (description, files) = Toolchain::identity(scratch, assignment).ok()?;
        let mut tools = Sha256::new_with_prefix([is_confined.into()]);
        add(&mut tools, description);
        add(&mut tools, stamp("/proc/self/exe".as_ref())?);
        for file in files {
            add(&mut tools, stamp(&file).unwrap_or_default());
        }
        for (path, content) in &assignment.files.files {
            add(&mut tools, path.as_os_str().as_encoded_bytes());
            add(&mut tools, content);
        }
        let cache = Self { folder, tools, owner: owner.and_then(name_of_owner), is_confined };
        cache.remove(is_unused);
        Some(cache)
    }

    /// An entry that any run may use. Where nothing is confined, it is the owner's alone.
    pub fn shared(&self, name: &str, inputs: Inputs) -> Option<Entry> {
        if !self.is_confined {
            return self.own(name, inputs);
        }
        let key = self.key(inputs);
        Some(Entry { path: self.folder.join(format!("{}.{name}", hex(key.clone()))), key })
    }

    /// An entry for the owner alone. It takes the place of the last one of this name, so a thousand
    /// saves need no more room than one.
    pub fn own(&self, name: &str, inputs: Inputs) -> Option<Entry> {
        let path = self.folder.join(format!("{}-{name}", self.owner.as_ref()?));
        Some(Entry { path, key: self.key(inputs) })
    }

    fn key(&self, inputs: Inputs) -> Sha256 {
        let mut key = self.tools.clone();
        inputs.iter().for_each(|input| add(&mut key, input));
        key
    }

    fn remove(&self, is_unwanted: impl Fn(&DirEntry) -> bool) {
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten().filter(is_unwanted) {
            fs::remove_file(file.path()).ok();
        }
    }
}

/// What an unconfined submission could have written must not serve another.
impl Drop for Cache {
    fn drop(&mut self) {
        let is_own = |file: &DirEntry| {
            let name = file.file_name();
            self.owner.as_ref().is_some_and(|owner| name.to_string_lossy().starts_with(owner))
        };
        if !self.is_confined {
            self.remove(|file| !is_own(file));
        }
    }
}

/// What `entry` holds, or else the result of `work`, which it holds from then on.
pub fn kept<T: Serialize + DeserializeOwned>(
    entry: Option<Entry>,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let Some(entry) = entry else { return work() };
    if let Some(kept) = entry.read() {
        return Ok(kept);
    }
    let made = work()?;
    entry.write(&made);
    Ok(made)
}

impl Entry {
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs::read(&self.path).ok()?;
        let (checksum, json) = bytes.split_at_checked(Sha256::output_size())?;
        if checksum != self.checksum(json) {
            return None;
        }
        File::open(&self.path).and_then(|file| file.set_modified(SystemTime::now())).ok();
        serde_json::from_slice(json).ok()
    }

    pub fn write(&self, value: &impl Serialize) -> Option<()> {
        let json = serde_json::to_vec(value).ok()?;
        let mut file = NamedTempFile::new_in(self.path.parent()?).ok()?;
        file.write_all(&[self.checksum(&json), json].concat()).ok()?;
        file.persist(&self.path).ok().map(drop)
    }

    /// It covers the key and the name, so one entry cannot stand in for another.
    fn checksum(&self, json: &[u8]) -> Vec<u8> {
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        self.key.clone().chain_update(name).chain_update(json).finalize().to_vec()
    }
}

/// A compiled file, which an entry holds in Base64.
#[derive(Default)]
pub struct Blob(pub Vec<u8>);

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BASE64_STANDARD.encode(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Self).map_err(Error::custom)
    }
}

/// A new folder in the place of an old one is another submission.
fn name_of_owner(path: &Path) -> Option<String> {
    let facts = path.metadata().ok()?;
    let identity = format!("{path:?} {} {:?}", facts.ino(), facts.created().ok());
    Some(hex(Sha256::new_with_prefix(identity)))
}

fn is_unused(file: &DirEntry) -> bool {
    let age = file.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
    age.is_some_and(|age| age > KEPT_UNUSED)
}

fn hex(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// With its length, so that no two lists of parts give the same bytes.
fn add(hash: &mut Sha256, part: impl AsRef<[u8]>) {
    hash.update(part.as_ref().len().to_le_bytes());
    hash.update(part);
}

/// Changes whenever the file does, and takes no time for a large one.
fn stamp(path: &Path) -> Option<String> {
    let file = fs::metadata(path).ok()?;
    Some(format!("{} {} {} {}", file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}
