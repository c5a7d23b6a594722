//! The files of one submission, read into memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use sha2::{Digest, Sha256};

use super::layout::Listing;
use super::screenshot::{Screenshot, screenshots};
use super::tree::MAX_FILE;
use super::unavailable::Unavailable;
use super::{names, readme};
use crate::outcome::{Note, Problem, ProblemKind};
use crate::policy::Selection;

/// Of the files that the compiler is offered beside the assignment's.
const MAX_FILES: usize = 500;
const MAX_TOTAL: usize = 8 << 20;

#[derive(Default)]
pub struct Sources {
    /// The top of the student's repository on disk. The other paths start there.
    pub root: Option<PathBuf>,
    /// The assignment's C files and all that they could include. The compiler sees nothing else.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// Where each of the assignment's C files is.
    folders: BTreeMap<&'static str, PathBuf>,
    pub group: Option<String>,
    pub commit: Option<String>,
    /// By the name of each C file, when commits changed it, the oldest first. None without git.
    pub commit_dates: Option<BTreeMap<String, Vec<String>>>,
    pub problems: Vec<Problem>,
    pub notes: Vec<Note>,
    /// Whether every selected module is just as the starter has it.
    pub is_starter: bool,
    pub screenshots: Vec<Screenshot>,
    /// Of the code and the pictures that are asked for. Marks files hold it, so the way to compute it must not change.
    pub digest: String,
}

impl Sources {
    pub(super) fn read(listing: &Listing, selection: &Selection) -> Result<Self, Unavailable> {
        let mut sources = Self {
            root: listing.root.clone(),
            problems: listing.problems(selection),
            notes: listing.pick(selection).into_iter().chain(listing.empty_uploads()).collect(),
            is_starter: listing.is_starter(selection),
            ..Self::default()
        };
        for source in selection.assignment.sources() {
            let Some(path) = listing.locate(source) else { continue };
            sources.folders.insert(source, path.parent().unwrap_or(&path).into());
            match read_file(listing, &path)? {
                Some(bytes) => sources.add(&path, bytes),
                None => sources.complain(format!(
                    "{} is not a file of the submission, so it was not read",
                    path.display()
                )),
            }
        }
        sources.add_includable(listing);
        if let Some(file) = &selection.assignment.group_file
            && let Some(path) = listing.meant_as(file, Path::new(""))
        {
            let bytes = read_file(listing, path)?.unwrap_or_default();
            let (group, problem) = readme::group(file, &UTF_8.decode(&bytes).0);
            sources.group = group;
            problem.into_iter().for_each(|problem| sources.complain(problem));
        }
        let screenshots = screenshots(listing);
        for Screenshot { name, image, is_asked_for, is_spoilt, .. } in &screenshots {
            if let (Err(fault), true) = (image, *is_asked_for && *is_spoilt) {
                sources.complain(format!("{name} {fault}; save the screenshot again"));
            }
        }
        sources.screenshots = screenshots;
        sources.digest = sources.digest();
        Ok(sources)
    }

    /// From files that lie side by side, as an assignment's reference does. It has no problems.
    pub fn from_files(
        files: impl IntoIterator<Item = (PathBuf, impl Into<Vec<u8>>)>,
        selection: &Selection,
    ) -> Self {
        let assignment = selection.assignment;
        let home = Path::new(assignment.folder.as_deref().unwrap_or_default());
        let mut sources = Self::default();
        for (path, content) in files {
            sources.files.insert(home.join(path), as_compiled(content.into()));
        }
        for source in assignment.sources() {
            if sources.files.contains_key(&home.join(source)) {
                sources.folders.insert(source, home.into());
            }
        }
        sources
    }

    /// The C files and headers that lie with the assignment's.
    pub fn own_code(&self) -> impl Iterator<Item = &Path> {
        let paths = self.files.keys().map(PathBuf::as_path);
        paths.filter(|path| names::is_code(path) && self.is_beside_sources(path))
    }

    /// What work on some of its `files` depends on, as the cache takes it.
    pub fn inputs<'a>(
        &'a self,
        files: impl IntoIterator<Item = &'a Path>,
        options: &'a str,
    ) -> Vec<&'a [u8]> {
        let mut inputs = vec![options.as_bytes()];
        inputs.extend(self.folders.values().map(|folder| folder.as_os_str().as_encoded_bytes()));
        for path in files {
            inputs.extend([path.as_os_str().as_encoded_bytes(), &self.files[path]]);
        }
        inputs
    }

    /// The folder in which a student edits them, if that is in `given`. An archive has none.
    pub fn home_in(&self, given: &Path) -> Option<PathBuf> {
        let home = self.root.as_ref()?.join(self.folders.values().next()?).canonicalize().ok()?;
        home.starts_with(given.canonicalize().ok()?).then_some(home)
    }

    fn digest(&self) -> String {
        // git may check a file out with other line ends than it has committed.
        let code = self.own_code().map(|path| {
            let lines = self.files[path].split(|&byte| byte == b'\r');
            Sha256::digest(lines.collect::<Vec<_>>().concat())
        });
        let images = self.screenshots.iter().filter(|screenshot| screenshot.is_asked_for);
        let images = images.flat_map(|screenshot| &screenshot.image);
        let parts = code.chain(images.map(|image| Sha256::digest(&image.bytes)));
        let whole = parts.fold(Sha256::new(), Digest::chain_update).finalize();
        whole[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The compiler finds includes itself, among the text near the sources and all other C files.
    fn add_includable(&mut self, listing: &Listing) {
        let is_near = |path: &Path| self.folders.values().any(|folder| path.starts_with(folder));
        let others = listing.files.keys().filter(|path| !self.files.contains_key(*path));
        let mut others: Vec<_> = others
            .filter(|path| names::is_code(path) || is_near(path) && !names::is_image(path))
            .collect();
        others.sort_by_key(|path| (!names::is_code(path), !is_near(path), path.iter().count()));
        let mut total = 0;
        for path in others.into_iter().take(MAX_FILES) {
            let Ok(Some(bytes)) = read_file(listing, path) else { continue };
            let is_text = names::is_code(path) || is_utf16(&bytes) || !bytes.contains(&0);
            if is_text && total + bytes.len() <= MAX_TOTAL {
                total += bytes.len();
                self.add(path, bytes);
            }
        }
    }

    fn add(&mut self, path: &Path, bytes: Vec<u8>) {
        if is_utf16(&bytes) && names::is_code(path) && self.is_beside_sources(path) {
            self.complain(format!(
                "{} is saved as UTF-16, which the course's gcc cannot read; save it as UTF-8",
                path.display()
            ));
        }
        self.files.insert(path.into(), as_compiled(bytes));
    }

    fn complain(&mut self, message: String) {
        self.problems.push(Problem::new(ProblemKind::Layout, message));
    }

    pub fn is_beside_sources(&self, path: &Path) -> bool {
        self.folders.values().any(|folder| path.parent() == Some(folder))
    }

    /// Whether one of the assignment's C files was handed in.
    pub fn has(&self, source: &str) -> bool {
        self.files.contains_key(&self.path_of(source))
    }

    pub fn folder_of(&self, source: &str) -> &Path {
        self.folders.get(source).map_or(Path::new(""), PathBuf::as_path)
    }

    pub fn path_of(&self, source: &str) -> PathBuf {
        self.folder_of(source).join(source)
    }

    /// Of a file that `source` would name so.
    pub fn text_beside(&self, source: &str, file: &str) -> Option<Cow<'_, str>> {
        self.text(&self.folder_of(source).join(file))
    }

    pub fn text(&self, path: &Path) -> Option<Cow<'_, str>> {
        self.files.get(path).map(|bytes| UTF_8.decode(bytes).0)
    }
}

/// Gives none for a link that leads out of the submission.
fn read_file(listing: &Listing, path: &Path) -> Result<Option<Vec<u8>>, Unavailable> {
    let unreadable = |error| Unavailable::unreadable(path, error);
    let Some(real) = listing.real_file(path) else { return Ok(None) };
    if real.metadata().map_err(unreadable)?.len() > MAX_FILE {
        let reason = format!("{} is past the limit of {} MiB", path.display(), MAX_FILE >> 20);
        return Err(Unavailable::Error(reason));
    }
    fs::read(real).map(Some).map_err(unreadable)
}

fn is_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// gcc takes any bytes but UTF-16, so only that is converted.
pub fn as_compiled(bytes: Vec<u8>) -> Vec<u8> {
    if is_utf16(&bytes) { UTF_8.decode(&bytes).0.into_owned().into() } else { bytes }
}
