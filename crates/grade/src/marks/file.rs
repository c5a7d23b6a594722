//! The marks file. It is read afresh for each change, so that nobody else's change is lost.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};

use super::{Marks, StudentMarks, without_repeats};
use crate::output;

const VERSION: u64 = 1;
const MAX_FILE: u64 = 64 << 20;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    #[serde(deserialize_with = "without_repeats")]
    students: BTreeMap<String, StudentMarks>,
}

pub struct MarksFile {
    pub path: PathBuf,
    /// What it held when it was last read. These come back if the file is deleted meanwhile.
    pub marks: Marks,
}

impl MarksFile {
    /// Reads the file, if it exists yet.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = Self { path: path.into(), marks: Marks::new() };
        file.reload()?;
        Ok(file)
    }

    /// Reads a file that must exist.
    pub fn read(path: &Path) -> Result<Marks> {
        parse(path).with_context(|| format!("cannot read the marks in {}", path.display()))
    }

    pub fn reload(&mut self) -> Result<()> {
        if !matches!(self.path.try_exists(), Ok(false)) {
            self.marks = Self::read(&self.path)?;
        }
        Ok(())
    }

    /// Returns once the changed marks are on disk.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Marks) -> T) -> Result<T> {
        // Another `mark` may have the same file. That is replaced, so its folder bears the lock.
        let real = output::resolved(&self.path);
        let folder = File::open(real.parent().unwrap_or(&real))
            .with_context(|| format!("cannot write {}", self.path.display()))?;
        // A network's file system may lock or sync no folder.
        folder.lock().ok();

        self.reload()?;
        let mut stored = Stored { version: VERSION, students: self.marks.clone() };
        let result = change(&mut stored.students);
        if stored.students != self.marks || !real.exists() {
            output::save(&self.path, serde_json::to_string_pretty(&stored)? + "\n")?;
            folder.sync_all().ok();
            self.marks = stored.students;
        }
        Ok(result)
    }
}

fn parse(path: &Path) -> Result<Marks> {
    let file = path.metadata()?;
    ensure!(file.is_file(), "it is no file");
    ensure!(file.len() <= MAX_FILE, "it is past the limit of {} MiB", MAX_FILE >> 20);
    let bytes = fs::read(path)?;
    let (text, _, is_garbled) = UTF_8.decode(&bytes);
    ensure!(!is_garbled, "it is not UTF-8; save it as that");
    let text = text.trim_end().trim_end_matches('\x1a');
    ensure!(!text.is_empty(), "it is empty; delete it to start anew");

    let Versioned { version } = serde_json::from_str(text)?;
    ensure!(
        version == VERSION,
        "it has version {version}, and this zapgames knows only {VERSION}; use a newer one"
    );
    let Stored { students, .. } = serde_json::from_str(text)?;
    for (name, marks) in &students {
        marks.check().with_context(|| format!("for {name:?}"))?;
    }
    Ok(students)
}
