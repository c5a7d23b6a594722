//! The files of one submission, read into memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::layout::{self, Listing};
use super::tree::Folder;
use super::{Unavailable, unreadable};
use crate::course::{self, FOLDER};
use crate::outcome::{Problem, ProblemKind};
use crate::policy::Selection;

pub const MAX_FILE: u64 = 2 << 20;
const MAX_FILES: usize = 100;

#[derive(Default)]
pub struct Sources {
    /// The top of the student's repository. The other paths start there.
    pub root: PathBuf,
    /// The three C files and all that they include. The compiler sees nothing else.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Where each of the three C files is.
    folders: BTreeMap<&'static str, PathBuf>,
    pub group: Option<String>,
    pub commit: Option<String>,
    pub problems: Vec<Problem>,
}

impl Sources {
    pub fn read(folder: &Folder, selection: &Selection) -> Result<Self, Unavailable> {
        let Some(listing) = Listing::new(folder, selection) else {
            let trouble =
                folder.descendants().into_iter().find_map(|folder| folder.trouble.clone());
            let wanted: Vec<_> = selection.modules().map(|module| module.source).collect();
            let reason = format!(
                "there is no {} here, in a {FOLDER} folder or elsewhere",
                wanted.join(" or ")
            );
            return Err(trouble.unwrap_or(Unavailable::NotFound(reason)));
        };
        let mut sources = Self { root: listing.root.clone(), ..Self::default() };
        sources.problems = listing.problems(selection);
        for source in course::sources() {
            if let Some(path) = listing.locate(source) {
                sources.add(&listing, &path)?;
                sources.folders.insert(source, path.parent().unwrap_or(&path).into());
            }
        }
        if let Some(readme) = listing.readme() {
            let bytes = sources.read_file(&listing, readme)?.unwrap_or_default();
            let (group, problem) = layout::group(&UTF_8.decode(&bytes).0);
            sources.group = group;
            sources.problems.extend(problem);
        }
        Ok(sources)
    }

    /// Reads a file, and those that it includes.
    fn add(&mut self, listing: &Listing, path: &Path) -> Result<(), Unavailable> {
        if self.files.contains_key(path) || !listing.has(path) {
            return Ok(());
        }
        if self.files.len() == MAX_FILES {
            return Err(Unavailable::Error(format!(
                "the sources include more than {MAX_FILES} files"
            )));
        }
        let Some(bytes) = self.read_file(listing, path)? else { return Ok(()) };
        if is_utf16(&bytes) {
            self.note(format!(
                "{} is saved as UTF-16, which the course's gcc cannot read; save it as UTF-8",
                path.display()
            ));
        }
        self.files.insert(path.into(), as_compiled(bytes));
        self.includes(path).iter().try_for_each(|included| self.add(listing, included))
    }

    /// Gives none for a link that leads out of the submission.
    fn read_file(
        &mut self,
        listing: &Listing,
        path: &Path,
    ) -> Result<Option<Vec<u8>>, Unavailable> {
        let real = self.root.join(path).canonicalize().unwrap_or_default();
        if !real.is_file() || !real.strip_prefix(&self.root).is_ok_and(|path| listing.has(path)) {
            self.note(format!(
                "{} is not a file of the submission, so it was not read",
                path.display()
            ));
            return Ok(None);
        }
        if real.metadata().map_err(|error| unreadable(path, error))?.len() > MAX_FILE {
            let reason = format!("{} is past the limit of {} MiB", path.display(), MAX_FILE >> 20);
            return Err(Unavailable::Error(reason));
        }
        fs::read(real).map(Some).map_err(|error| unreadable(path, error))
    }

    fn note(&mut self, message: String) {
        self.problems.push(Problem::new(ProblemKind::Layout, message));
    }

    /// Whether one of the three C files was handed in.
    pub fn has(&self, source: &str) -> bool {
        self.files.contains_key(&self.path_of(source))
    }

    pub fn folder_of(&self, source: &str) -> &Path {
        self.folders.get(source).map_or(Path::new(""), PathBuf::as_path)
    }

    pub fn path_of(&self, source: &str) -> PathBuf {
        self.folder_of(source).join(source)
    }

    pub fn text(&self, path: &Path) -> Option<Cow<'_, str>> {
        self.files.get(path).map(|bytes| UTF_8.decode(bytes).0)
    }

    /// The files that `path` names in `#include "..."`.
    fn includes(&self, path: &Path) -> Vec<PathBuf> {
        let text = self.text(path).unwrap_or_default();
        let names = text.split(['\n', '\r']).filter_map(|line| {
            let directive = line.split_once('#')?.1.trim_start();
            directive.strip_prefix("include")?.split('"').nth(1)
        });
        names.filter_map(|name| resolve(path.parent()?, name)).collect()
    }

    /// A chain of files by which one comes to include itself, as `a.h, b.h, a.h`.
    pub fn include_cycle(&self, source: &str) -> Option<String> {
        let mut chain = vec![self.path_of(source)];
        let mut visited = chain.clone();
        while let Some(last) = chain.last() {
            let includes = self.includes(last);
            if let Some(start) = chain.iter().position(|earlier| includes.contains(earlier)) {
                let cycle = chain[start..].iter().chain([&chain[start]]);
                let names: Vec<_> = cycle.filter_map(|path| path.file_name()?.to_str()).collect();
                return Some(names.join(", "));
            }
            match includes.into_iter().find(|next| !visited.contains(next)) {
                Some(next) => {
                    visited.push(next.clone());
                    chain.push(next);
                }
                None => drop(chain.pop()),
            }
        }
        None
    }
}

/// `name` as seen from `folder`, unless it leaves the submission.
fn resolve(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut path = folder.to_path_buf();
    for part in Path::new(name).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
}

fn is_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// gcc takes any bytes but UTF-16, so only that is converted.
pub fn as_compiled(bytes: Vec<u8>) -> Vec<u8> {
    if is_utf16(&bytes) { UTF_8.decode(&bytes).0.into_owned().into() } else { bytes }
}
