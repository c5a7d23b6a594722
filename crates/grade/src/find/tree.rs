//! The folders under a path, and which of them are submissions.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::archive::{self, Budget};
use super::sources::MAX_FILE;
use super::{Unavailable, layout, unreadable};
use crate::course::{FOLDER, MODULES, Module, README};
use crate::process::{Interrupt, temporary_folder};

const MAX_DEPTH: usize = 10;
/// A class's archive may hold an archive of each student, and that one a packed `ps4`.
const MAX_ARCHIVE_DEPTH: usize = 3;

const SKELETONS: [&str; 2] = ["ballsortpuzzle", "connectfour"];

/// A folder, or an archive that has been unpacked.
#[derive(Default)]
pub struct Folder {
    pub shown: PathBuf,
    pub on_disk: PathBuf,
    pub name: String,
    pub files: Vec<String>,
    pub folders: Vec<Folder>,
    pub has_git: bool,
    /// Whether it has a student's README.
    names_group: bool,
    pub is_archive: bool,
    /// Why it could not be listed.
    pub trouble: Option<Unavailable>,
    _unpacked: Option<TempDir>,
}

impl Folder {
    pub fn read(path: &Path, interrupt: &Interrupt) -> Self {
        let on_disk = path.canonicalize().unwrap_or(path.into());
        let mut top = Self::new(path, &on_disk);
        if archive::is_archive(path) && path.is_file() {
            top.unpack(&mut Budget::default(), 1, interrupt);
        } else {
            top.list(0, interrupt);
            top.unpack_archives(None, 0, interrupt);
        }
        top
    }

    fn new(shown: &Path, on_disk: &Path) -> Self {
        let name = on_disk.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { shown: shown.into(), on_disk: on_disk.into(), name, ..Self::default() }
    }

    fn list(&mut self, depth: usize, interrupt: &Interrupt) {
        let entries = fs::read_dir(&self.on_disk).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut entries = match entries {
            Ok(entries) => entries,
            Err(error) => return self.trouble = Some(self.not_listed(error)),
        };
        entries.sort_by_key(fs::DirEntry::file_name);
        self.has_git = entries.iter().any(|entry| entry.file_name() == ".git");
        self.names_group = names_group(&self.on_disk.join(README));
        for entry in entries {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || name == "__MACOSX" {
                continue;
            }
            // A teacher may gather a class by links. A student's link could lead to anybody's work.
            let may_be_link = depth == 0 && !self.is_repository() && stem(&name) != FOLDER;
            if !may_be_link && archive::is_archive(name.as_ref()) && entry.path().is_symlink() {
                continue;
            }
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if !(is_folder || may_be_link && entry.path().is_dir()) {
                self.files.push(name);
            } else if depth < MAX_DEPTH && interrupt.check().is_ok() {
                let mut folder = Self::new(&self.shown.join(entry.file_name()), &entry.path());
                folder.list(depth + 1, interrupt);
                self.folders.push(folder);
            }
        }
    }

    fn not_listed(&self, error: io::Error) -> Unavailable {
        match error.kind() {
            ErrorKind::NotFound => {
                Unavailable::NotFound(format!("the folder cannot be read: {error}"))
            }
            ErrorKind::NotADirectory => {
                Unavailable::NotFound(format!("this is no folder, .zip or .tar.gz file: {error}"))
            }
            _ => unreadable(&self.on_disk, error),
        }
    }

    /// Archives within one archive share its `budget`. Those beside sources are left alone: they
    /// are mostly the course's skeleton.
    fn unpack_archives(
        &mut self,
        mut budget: Option<&mut Budget>,
        depth: usize,
        interrupt: &Interrupt,
    ) {
        if self.is_plain_submission() || depth == MAX_ARCHIVE_DEPTH {
            return;
        }
        for folder in &mut self.folders {
            folder.unpack_archives(budget.as_deref_mut(), depth, interrupt);
        }
        for name in self.files.iter().filter(|name| archive::is_archive(name.as_ref())) {
            let mut folder = Self::new(&self.shown.join(name), &self.on_disk.join(name));
            folder.unpack(
                budget.as_deref_mut().unwrap_or(&mut Budget::default()),
                depth + 1,
                interrupt,
            );
            self.folders.push(folder);
        }
        self.folders.sort_by(|first, second| first.name.cmp(&second.name));
    }

    fn unpack(&mut self, budget: &mut Budget, depth: usize, interrupt: &Interrupt) {
        self.is_archive = true;
        let unpacked =
            interrupt.check().and_then(|()| temporary_folder()).map_err(Unavailable::from);
        let unpacked = unpacked
            .and_then(|into| archive::unpack(&self.on_disk, into.path(), budget).map(|()| into));
        match unpacked {
            Ok(unpacked) => {
                self.on_disk = unpacked.path().into();
                self._unpacked = Some(unpacked);
                self.list(0, interrupt);
                self.unpack_archives(Some(budget), depth, interrupt);
            }
            Err(trouble) => self.trouble = Some(trouble),
        }
    }

    /// This folder and all below it, each before its own.
    pub fn descendants(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.folders.iter().flat_map(Self::descendants)).collect()
    }

    /// Whether the module's source is here, even under a name that is slightly wrong.
    pub fn has_module(&self, module: &Module) -> bool {
        self.files.iter().any(|file| layout::resembles(file, module.source))
    }

    pub fn has_sources(&self) -> bool {
        MODULES.iter().any(|module| self.has_module(module))
    }

    pub fn is_ps4(&self) -> bool {
        self.name.eq_ignore_ascii_case(FOLDER)
    }

    /// Whether this is the top of one student's work, by its `.git` or its README.
    pub fn is_repository(&self) -> bool {
        self.has_git || self.names_group
    }

    /// The archives here that are not the course's skeleton.
    pub fn archives(&self) -> impl Iterator<Item = &String> {
        let archives = self.files.iter().filter(|name| archive::is_archive(name.as_ref()));
        archives.filter(|name| !SKELETONS.contains(&&*stem(name)))
    }

    /// A teacher may keep a `ps4` of their own beside the students' work.
    fn is_plain_submission(&self) -> bool {
        let has_ps4 = self.folders.iter().any(|folder| folder.is_ps4() && folder.has_sources());
        let folders =
            self.folders.iter().filter(|folder| !folder.is_archive && folder.is_whole_work());
        let others = self.archives().count() + folders.count();
        self.has_sources() || has_ps4 && (self.is_repository() || others < 2)
    }

    /// Whether somebody has handed in something here, be it unreadable.
    fn holds_work(&self) -> bool {
        self.descendants()
            .iter()
            .any(|folder| folder.has_sources() || folder.has_git || folder.trouble.is_some())
    }

    /// Whether this is plainly a whole student's, and no mere part of one's work.
    fn is_whole_work(&self) -> bool {
        let below = self.descendants();
        below.iter().any(|folder| folder.has_git) || below[1..].iter().any(|folder| folder.is_ps4())
    }

    fn is_class(&self) -> bool {
        if self.is_plain_submission() {
            return false;
        }
        let holders: Vec<_> = self.folders.iter().filter(|folder| folder.holds_work()).collect();
        let whole = holders.iter().filter(|folder| folder.is_whole_work()).count();
        let copies = |module| {
            let has_it =
                |folder: &&&Self| folder.descendants().iter().any(|below| below.has_module(module));
            holders.iter().filter(has_it).count()
        };
        let most_copies = MODULES.iter().map(copies).max().unwrap_or(0);
        let is_one_game =
            |folder: &Self| folder.has_sources() && !folder.is_archive && !folder.is_repository();
        match holders[..] {
            [] => false,
            [only] => !self.is_repository() && only.is_class(),
            // One download, saved twice.
            [first, ..] if holders.iter().all(|other| stem(&other.name) == stem(&first.name)) => {
                false
            }
            _ if whole >= 2 => most_copies >= 3 || !(self.has_git && self.names_group),
            // One student may keep a second copy, or each game in its own folder.
            _ if self.is_repository() => most_copies >= 3,
            _ if self.is_ps4() => most_copies >= 2,
            [first, second] if is_one_game(first) && is_one_game(second) => most_copies >= 2,
            _ => true,
        }
    }

    /// The submissions in a path that the user gave.
    pub fn submissions(&self) -> Vec<&Self> {
        // A class in which only one student has handed in anything.
        let has_one_student = !self.is_repository()
            && !self.is_plain_submission()
            && self.folders.iter().any(|folder| !folder.holds_work())
            && self.folders.iter().any(Self::is_whole_work);
        if self.is_class() || has_one_student { self.students() } else { vec![self] }
    }

    fn students(&self) -> Vec<&Self> {
        let students = self
            .folders
            .iter()
            .map(|folder| if folder.is_class() { folder.students() } else { vec![folder] });
        students.flatten().collect()
    }
}

/// A name without an archive's ending, and without the ` (1)` that a browser adds to a copy.
fn stem(name: &str) -> String {
    let name = name.to_lowercase();
    let name =
        archive::ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
    match name.strip_suffix(')').and_then(|name| name.rsplit_once('(')) {
        Some((original, copy)) if copy.parse::<u8>().is_ok() => original.trim_end().into(),
        _ => name.into(),
    }
}

fn names_group(readme: &Path) -> bool {
    readme.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE)
        && fs::read(readme)
            .is_ok_and(|bytes| layout::group(&encoding_rs::UTF_8.decode(&bytes).0).1.is_none())
}
