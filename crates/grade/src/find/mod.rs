//! Finding what was handed in.
//!
//! `tree` lists a path, with its archives unpacked, and tells a class from one submission. For
//! each submission, `git` may swap in an earlier commit, and `sources` reads the files.

mod archive;
mod git;
mod layout;
mod sources;
mod tree;

use std::path::Path;

use anyhow::anyhow;
use rayon::prelude::*;

use super::policy::Selection;
use super::process::{Interrupt, temporary_folder};
pub use git::Deadline;
pub use sources::Sources;
use tree::Folder;

pub struct Submission {
    /// As the user would write it. An archive counts as a folder.
    pub path: String,
    pub sources: Result<Sources, Unavailable>,
}

/// Why a submission cannot be graded.
#[derive(Clone)]
pub enum Unavailable {
    NotFound(String),
    /// The grader's own failure.
    Error(String),
}

impl From<anyhow::Error> for Unavailable {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(format!("{error:#}"))
    }
}

pub struct Finder<'a> {
    pub selection: &'a Selection,
    pub deadline: Option<&'a Deadline>,
    pub interrupt: &'a Interrupt,
}

impl Finder<'_> {
    /// The submissions at `path`. There is at least one, if only to say that nothing was found.
    pub fn find(&self, path: &Path) -> Vec<Submission> {
        let tree = Folder::read(path, self.interrupt);
        let read = |folder: &&Folder| Submission {
            path: folder.shown.to_string_lossy().into_owned(),
            sources: self.read(folder),
        };
        tree.submissions().par_iter().map(read).collect()
    }

    fn read(&self, folder: &Folder) -> Result<Sources, Unavailable> {
        self.interrupt.check()?;
        let Some(deadline) = self.deadline else {
            let mut sources = Sources::read(folder, self.selection)?;
            sources.commit = git::commit_of(&sources);
            return Ok(sources);
        };
        if let Some(trouble) = &folder.trouble {
            return Err(trouble.clone());
        }
        let scratch = temporary_folder()?;
        let (commit, copy) = git::export(folder, deadline, scratch.path())?;
        let mut sources = Sources::read(&Folder::read(&copy, self.interrupt), self.selection)
            .map_err(|unavailable| match unavailable {
                Unavailable::NotFound(reason) => {
                    Unavailable::NotFound(format!("in the commit {commit}, {reason}"))
                }
                error => error,
            })?;
        sources.commit = Some(commit);
        Ok(sources)
    }
}

fn unreadable(path: &Path, error: std::io::Error) -> Unavailable {
    anyhow!("cannot read {}: {error}", path.file_name().unwrap_or_default().display()).into()
}
