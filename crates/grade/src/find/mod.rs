//! Finding what was handed in.
//!
//! `tree` lists a path, with its archives unpacked. `claims` gives each person of a roster their
//! work; with no roster, `students` tells whose work is whose. For each student, `history` may swap
//! in an earlier commit, `choice` and `layout` pick the files, and `sources` reads them.

mod archive;
mod choice;
mod claims;
mod deadline;
mod git;
mod history;
mod includes;
mod layout;
mod missing;
mod names;
mod order;
mod origin;
mod readme;
mod screenshot;
mod sources;
mod students;
#[cfg(test)]
mod tests;
mod tree;
mod unavailable;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::identity::Identity;
use super::output::resolved;
use super::policy::{Selection, listed};
use super::process::{Interrupt, Sandbox};
use super::roster::Roster;
pub use claims::Unclaimed;
pub use deadline::Deadline;
pub use includes::related;
use layout::Listing;
pub use names::{is_branch, moodle as moodle_participant};
pub use order::dates;
pub use screenshot::Screenshot;
pub use sources::Sources;
use students::Student;
use tree::TreeReader;
pub use unavailable::Unavailable;

pub struct Submission {
    pub who: Identity,
    pub sources: Result<Sources, Unavailable>,
}

impl Submission {
    /// Every picture for a task, starting with the one that the assignment asks for.
    pub fn screenshots(&self, task: u8) -> impl Iterator<Item = &Screenshot> {
        let all = self.sources.iter().flat_map(|sources| &sources.screenshots);
        all.filter(move |screenshot| screenshot.tasks.contains(&task))
    }

    /// Of its code, in bytes.
    pub fn size(&self) -> usize {
        let files = self.sources.iter().flat_map(|sources| &sources.files);
        files.filter(|(path, _)| names::is_code(path)).map(|(_, content)| content.len()).sum()
    }

    /// Changes whenever the code or a screenshot does.
    pub fn digest(&self) -> &str {
        self.sources.as_ref().map_or("none", |sources| &sources.digest)
    }
}

pub struct Found {
    pub submissions: Vec<Submission>,
    /// There are none without a roster, where each such thing gets a row.
    pub unclaimed: Vec<Unclaimed>,
}

pub struct Finder<'a> {
    pub selection: &'a Selection,
    pub deadline: Option<&'a Deadline>,
    pub own_deadlines: &'a BTreeMap<String, Deadline>,
    /// The run's own files, which are nobody's work wherever they lie.
    pub outputs: &'a [PathBuf],
    pub sandbox: &'a Sandbox,
    pub interrupt: &'a Interrupt,
}

impl Finder<'_> {
    pub fn find(&self, paths: &[PathBuf]) -> Vec<Submission> {
        self.find_class(paths, None).submissions
    }

    pub fn find_class(&self, paths: &[PathBuf], roster: Option<&Roster>) -> Found {
        let assignment = self.selection.assignment;
        let skipped = self.skipped();
        let list = |path| {
            let mut reader = TreeReader::new(assignment, &skipped, self.interrupt);
            ((path, reader.read(PathBuf::as_path(path))), reader)
        };
        // The readers hold the unpacked archives.
        let (given, _readers): (Vec<_>, Vec<_>) = paths.par_iter().map(list).unzip();
        let (class, unclaimed) = match roster {
            Some(roster) => claims::share_out(roster, given, assignment),
            None => (students::guess(given), Vec::new()),
        };
        let is_class = roster.is_some() || class.len() > 1;
        let submissions = class.into_par_iter().map(|each| self.submission(each, is_class));
        Found { submissions: submissions.collect(), unclaimed }
    }

    /// A path that lies in one of these is still read, as the assignment's reference is.
    fn skipped(&self) -> Vec<PathBuf> {
        let outputs = self.outputs.iter().chain(&self.selection.assignment.files.path);
        outputs.map(PathBuf::as_path).chain([Path::new("/dev/stdout")]).map(resolved).collect()
    }

    fn submission(&self, Student { mut who, work }: Student, is_class: bool) -> Submission {
        let listing = Listing::new(&work, self.selection);
        if let Some(listing) = &listing {
            let repository = listing.chain.iter().rfind(|folder| folder.has_git);
            who.keys.repository = repository.and_then(|top| origin::origin(&top.on_disk));
            let upload = listing.upload();
            if work.is_from_roster && (work.is_gathered() || listing.has_rivals(self.selection)) {
                who.path =
                    names::spelt(PathBuf::from_iter(Path::new(&who.path).join(upload).iter()));
            }
        }
        let deadline = self.own_deadlines.get(&who.student).or(self.deadline);
        let sources = match self.read(&work, listing.as_ref(), deadline) {
            // Somebody who grades only their own starter is shown what is left to write.
            Ok(sources) if sources.is_starter && is_class => Err(self.untouched(&sources)),
            sources => sources,
        };
        Submission { who, sources }
    }

    fn untouched(&self, sources: &Sources) -> Unavailable {
        let modules = self.selection.modules().map(|module| module.source.clone());
        let files = listed(&Vec::from_iter(modules.filter(|source| sources.has(source))));
        let reason = format!("nothing was written: this is the starter's {files}, unchanged");
        Unavailable::NotFound(reason).with_hints(sources.notes.iter().map(ToString::to_string))
    }
}
