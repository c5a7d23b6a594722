//! Finding what was handed in.
//!
//! `tree` lists a path, with its archives unpacked, and `students` tells whose work is whose. For
//! each student, `git` may swap in an earlier commit, `layout` picks the files, and `sources`
//! reads them.

mod archive;
mod deadline;
mod git;
mod layout;
mod missing;
mod names;
mod readme;
mod screenshot;
mod sources;
mod students;
mod tree;
mod unavailable;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::identity::Identity;
use super::outcome::{Problem, ProblemKind};
use super::output::resolved;
use super::policy::Selection;
use super::process::{Interrupt, Sandbox, temporary_folder, write_file};
pub use deadline::Deadline;
use git::{Choice, Repository};
use screenshot::Screenshot;
pub use sources::Sources;
use students::Student;
use tree::{Folder, TreeReader};
pub use unavailable::Unavailable;

pub struct Submission {
    pub who: Identity,
    pub sources: Result<Sources, Unavailable>,
}

impl Submission {
    pub fn screenshot(&self, task: u8) -> Option<&Screenshot> {
        self.sources.as_ref().ok()?.screenshots.iter().find(|screenshot| screenshot.task == task)
    }

    /// Changes whenever the code or a screenshot does.
    pub fn digest(&self) -> &str {
        self.sources.as_ref().map_or("none", |sources| &sources.digest)
    }
}

pub struct Finder<'a> {
    pub selection: &'a Selection,
    pub deadline: Option<&'a Deadline>,
    pub own_deadlines: &'a BTreeMap<String, Deadline>,
    pub outputs: &'a [PathBuf],
    pub sandbox: &'a Sandbox,
    pub interrupt: &'a Interrupt,
}

impl Finder<'_> {
    pub fn find(&self, paths: &[PathBuf]) -> Vec<Submission> {
        let outputs = self.outputs.iter().map(PathBuf::as_path).chain([Path::new("/dev/stdout")]);
        let skipped: Vec<_> = outputs.map(resolved).collect();
        let find_at = |path: &PathBuf| {
            let mut reader = TreeReader::new(&skipped, self.interrupt);
            let students = students::students(path, reader.read(path), paths.len() == 1);
            (reader, students)
        };
        // The readers hold the unpacked archives.
        let (_readers, students): (Vec<_>, Vec<_>) = paths.par_iter().map(find_at).unzip();
        let mut class: Vec<_> = students.into_iter().flatten().collect();
        students::tell_apart(&mut class.iter_mut().map(|each| &mut each.who).collect::<Vec<_>>());
        let read = |Student { who, work }| Submission { sources: self.read(&who, &work), who };
        class.into_par_iter().map(read).collect()
    }

    fn read(&self, who: &Identity, work: &Folder) -> Result<Sources, Unavailable> {
        self.interrupt.check()?;
        if let Some(trouble) = &work.trouble {
            return Err(trouble.clone());
        }
        let deadline = self.own_deadlines.get(&who.student).or(self.deadline);
        match (deadline, repository_around(work)) {
            (None, _) => self.read_now(work),
            (Some(deadline), Some(top)) => self.read_at(work, top, deadline),
            (Some(_), None) if self.deadline.is_some() => {
                Err(Unavailable::NotFound("this is no git repository, which --at needs".into()))
            }
            // An extension must not cost a student their grade.
            (Some(_), None) => {
                let mut sources = self.read_now(work)?;
                let remark = "this is no git repository, so its own deadline changes nothing";
                sources.problems.push(Problem::new(ProblemKind::History, remark));
                Ok(sources)
            }
        }
    }

    /// This needs no git, which only adds what it knows.
    fn read_now(&self, work: &Folder) -> Result<Sources, Unavailable> {
        let open = |top: &Path| Repository::open(top, self.sandbox, self.interrupt).ok();
        match Sources::read(work, self.selection) {
            Ok(mut sources) => {
                let top = sources.root.as_deref().filter(|top| top.join(".git").exists());
                sources.commit = top.and_then(open).and_then(|git| git.commit_of(&sources));
                Ok(sources)
            }
            Err(Unavailable::NotFound(reason)) => {
                let hint = repository_in(work).and_then(open).and_then(|git| {
                    git.empty_branch()
                        .ok()?
                        .or_else(|| git.deletion("HEAD", self.selection).ok()?)
                });
                Err(not_found(reason, hint))
            }
            Err(error) => Err(error),
        }
    }

    fn read_at(
        &self,
        work: &Folder,
        top: &Path,
        deadline: &Deadline,
    ) -> Result<Sources, Unavailable> {
        let mut git = Repository::open(top, self.sandbox, self.interrupt)?;
        let Choice { commit, remarks } = git.choose(deadline)?;

        let part = work.on_disk.strip_prefix(top).unwrap_or(Path::new(""));
        // The README stands beside ps4.
        let exported = part.parent().filter(|_| work.is_ps4()).unwrap_or(part);
        let scratch = temporary_folder()?;
        git.export(&commit, exported, scratch.path())?;
        let copy = scratch.path().join(part);
        write_file(&copy.join(".keep"), [])?;

        let mut reader = TreeReader::new(&[], self.interrupt);
        match Sources::read(&reader.read(&copy), self.selection) {
            Ok(mut sources) => {
                sources.commit = Some(commit);
                sources.problems.extend(
                    remarks.iter().map(|remark| Problem::new(ProblemKind::History, remark)),
                );
                Ok(sources)
            }
            Err(Unavailable::NotFound(reason)) => {
                let deletion = git.deletion(&commit, self.selection).ok().flatten();
                Err(not_found(
                    format!("in the commit {commit}, {reason}"),
                    deletion.into_iter().chain(remarks),
                ))
            }
            Err(error) => Err(error),
        }
    }
}

/// The student's own repository, or else one that holds their folder.
fn repository_around(work: &Folder) -> Option<&Path> {
    let mut above = work.on_disk.ancestors().filter(|folder| folder.is_absolute());
    repository_in(work).or_else(|| above.find(|folder| folder.join(".git").exists()))
}

/// The repository around the sources, or else the first.
fn repository_in(work: &Folder) -> Option<&Path> {
    let repositories =
        work.descendants().into_iter().map(|(_, folder)| folder).filter(|folder| folder.has_git);
    let has_sources =
        |top: &Folder| top.descendants().iter().any(|(_, folder)| folder.has_sources());
    repositories.min_by_key(|top| !has_sources(top)).map(|top| &*top.on_disk)
}

fn not_found(reason: String, hints: impl IntoIterator<Item = String>) -> Unavailable {
    Unavailable::NotFound([reason].into_iter().chain(hints).collect::<Vec<_>>().join("; "))
}
