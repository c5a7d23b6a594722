//! Where a submission keeps its files, and how that differs from what the assignment asks for.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::ptr;

use zapgames_assignment::Assignment;

use super::choice::{self, Chain, last};
use super::missing::misnamed;
use super::names::{self, resembles};
use super::screenshot;
use super::tree::Folder;
use crate::outcome::{Note, Problem, ProblemKind};
use crate::policy::Selection;

/// The names of a submission's files.
pub struct Listing<'a> {
    given: &'a Folder,
    pub assignment: &'static Assignment,
    /// The top of the repository, if it is one folder on disk.
    pub root: Option<PathBuf>,
    /// Each file's path from the top of the repository, and on disk.
    pub files: BTreeMap<PathBuf, PathBuf>,
    /// The folder that is graded, from the top of the repository.
    pub home: PathBuf,
    /// The folders from the given one down to that.
    pub chain: Chain<'a>,
    /// The modules that lie elsewhere, each in a folder of its own.
    apart: Vec<(&'static str, PathBuf, Chain<'a>)>,
}

impl<'a> Listing<'a> {
    /// Gives none if no selected module was handed in.
    pub fn new(given: &'a Folder, selection: &Selection) -> Option<Self> {
        let assignment = selection.assignment;
        let chain = choice::best_chain(given, &Vec::from_iter(selection.modules()), &|_| true)?;
        let top = repository(&chain);
        let mut root = top.on_disk.clone();
        let mut files = BTreeMap::new();
        let mut prefix = PathBuf::new();
        // The user named the sources' own folder. Of the one above, only one file is this student's.
        if top.is_home() && !top.has_git && ptr::eq(top, given) {
            prefix = PathBuf::from(&top.name);
            root.pop();
            let above = fs::read_dir(&root).into_iter().flatten().flatten();
            let group_files = above.filter(|entry| {
                let name = names::spelt(entry.file_name());
                assignment.group_file.as_ref().is_some_and(|file| resembles(&name, file))
            });
            files.extend(group_files.map(|entry| (entry.file_name().into(), entry.path())));
        }
        files.extend(top.leaves().map(|(path, file)| (prefix.join(path), file.on_disk.clone())));

        let mut apart = Vec::new();
        for module in &assignment.modules {
            let is_own_folder = |folder: &Folder| {
                let has = |source: &String| folder.files.iter().any(|file| file.name == *source);
                let sources = assignment.modules.iter().map(|each| &each.source);
                sources.filter(|source| has(source)).eq([&module.source])
            };
            if last(&chain).files.iter().any(|file| file.name == module.source) {
                continue;
            }
            let Some(own) = choice::best_chain(given, &[module], &is_own_folder) else { continue };
            let folder = match path_in(top, last(&own)) {
                Some(path) => prefix.join(path),
                // It came in an upload of its own.
                None => {
                    let path = only_names(&path_in(given, last(&own))?);
                    let leaves = last(&own).leaves();
                    files
                        .extend(leaves.map(|(name, file)| (path.join(name), file.on_disk.clone())));
                    path
                }
            };
            apart.push((&*module.source, folder.join(&module.source), own));
        }
        let home = only_names(&prefix.join(path_in(top, last(&chain))?));
        let root = root.is_absolute().then_some(root);
        Some(Self { given, assignment, root, files, home, chain, apart })
    }

    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    /// A C file is looked for in the graded folder. A module may also have a folder of its own.
    pub fn locate(&self, source: &str) -> Option<PathBuf> {
        let apart = self.apart.iter().find(|(each, ..)| *each == source);
        let path = apart.map_or(self.home.join(source), |(_, path, _)| path.clone());
        self.has(&path).then_some(path)
    }

    /// The file of that name in `folder`, or else the one that was meant as it.
    pub fn meant_as(&self, name: &str, folder: &Path) -> Option<&Path> {
        let exact = self.files.get_key_value(&folder.join(name)).map(|(path, _)| path);
        exact.or_else(|| self.near_miss(name, folder)).map(PathBuf::as_path)
    }

    /// Where a file is on disk. Gives none for a link that leads out of the submission.
    pub fn real_file(&self, path: &Path) -> Option<PathBuf> {
        let real = self.files[path].canonicalize().ok()?;
        (real.is_file() && self.files.values().any(|file| *file == real)).then_some(real)
    }

    /// Other assignments have a main file and pictures too, so those are looked for only here.
    pub fn is_near(&self, path: &Path) -> bool {
        path.starts_with(&self.home) || path.parent() == Some(Path::new(""))
    }

    pub fn problems(&self, selection: &Selection) -> Vec<Problem> {
        let Assignment { folder, main, group_file, .. } = self.assignment;
        let layout = |message| Problem::new(ProblemKind::Layout, message);
        let mut problems = Vec::new();
        if let Some(folder) = folder.as_ref().filter(|folder| self.home != Path::new(folder)) {
            problems.push(layout(format!(
                "the sources belong in a folder named {folder}, at the top of the repository"
            )));
        }
        let modules = selection.modules();
        let code = modules.flat_map(|module| [&module.source].into_iter().chain(&module.header));
        let pictures = selection.shown_tasks().into_iter().flat_map(|task| &task.picture);
        for file in code.chain(main).chain(pictures) {
            let shown = Path::new(folder.as_deref().unwrap_or_default()).join(file);
            // An assignment that names no folder lets each module have its own.
            if folder.is_some() || self.locate(file).is_none() {
                problems.extend(self.missing(file, &self.home, &names::spelt(shown)));
            }
        }
        problems.extend(group_file.iter().filter_map(|file| self.missing(file, "".as_ref(), file)));
        for module in selection.modules() {
            if self.meant_as(&module.source, &self.home).is_none() {
                problems.extend(misnamed(self.given, module).map(layout));
            }
        }
        let note = |message| Problem::note(ProblemKind::Layout, message);
        for (path, other) in self.given.descendants() {
            let shown = shown(&path);
            problems.extend(
                other
                    .trouble
                    .iter()
                    .map(|trouble| note(format!("{shown} was not graded: {}", trouble.reason()))),
            );
        }
        for other in self.passed_over(selection) {
            let shown = shown(&choice::path_of(&other));
            problems
                .push(note(format!("there are more sources in {shown}, which were not graded")));
        }
        problems
    }

    fn graded(&self) -> impl Iterator<Item = &Chain<'a>> {
        [&self.chain].into_iter().chain(self.apart.iter().map(|(.., chain)| chain))
    }

    pub fn is_starter(&self, selection: &Selection) -> bool {
        let is_written = |module| self.graded().any(|chain| last(chain).has_written(module));
        !selection.modules().any(is_written)
    }

    /// The other folders in which the student has written a selected module.
    fn passed_over(&self, selection: &Selection) -> Vec<Chain<'a>> {
        let mut chains = choice::chains(self.given);
        chains.retain(|chain| {
            self.graded().all(|graded| !ptr::eq(last(graded), last(chain)))
                && selection.modules().any(|module| last(chain).has_written(module))
        });
        chains
    }

    pub fn has_rivals(&self, selection: &Selection) -> bool {
        !self.passed_over(selection).is_empty()
    }

    /// Says so if different works were handed in.
    pub fn pick(&self, selection: &Selection) -> Option<Note> {
        let mut others = Vec::new();
        let mut is_by_name = self.given.is_from_roster;
        for other in self.passed_over(selection) {
            let shares_module = |graded: &&Chain| last(graded).shares_module_with(last(&other));
            let graded = self.graded().find(shares_module).unwrap_or(&self.chain);
            if last(&other).differs_from(last(graded)) {
                is_by_name &= choice::is_later(graded, &other);
                others.push(shown(&choice::path_of(&other)));
            }
        }
        let graded = shown(&choice::path_of(&self.chain));
        let has_roster = self.given.is_from_roster;
        (!others.is_empty()).then_some(Note::Picked { graded, others, is_by_name, has_roster })
    }

    /// Those that follow the graded upload by their names, and have no module that is written.
    pub fn empty_uploads(&self) -> Vec<Note> {
        let is_empty = |upload: &Folder| {
            let is_written = |folder: &Folder| {
                self.assignment.modules.iter().any(|module| folder.has_written(module))
            };
            !upload.descendants().iter().any(|(_, folder)| is_written(folder))
        };
        // The folders of one repository are no uploads.
        let is_among_uploads = |&depth: &usize| {
            let (above, graded) = (self.chain[depth - 1], self.chain[depth]);
            self.given.is_from_roster && !above.is_repository() && !graded.is_home()
        };
        let mut notes = Vec::new();
        for depth in (1..self.chain.len()).take_while(is_among_uploads) {
            for upload in &self.chain[depth - 1].folders {
                let other = [&self.chain[..depth], &[upload]].concat();
                if choice::is_later(&other, &self.chain) && is_empty(upload) {
                    notes.push(Note::EmptyUpload { upload: shown(&choice::path_of(&other)) });
                }
            }
        }
        notes
    }

    /// The upload that is graded, as a path from the given folder, if it is one folder or archive.
    pub fn upload(&self) -> PathBuf {
        let top = repository(&self.chain);
        let top =
            if ptr::eq(top, self.given) && !top.is_repository() { last(&self.chain) } else { top };
        path_in(self.given, top).unwrap_or_default()
    }

    fn missing(&self, file: &str, folder: &Path, shown: &str) -> Option<Problem> {
        if self.has(&folder.join(file)) {
            return None;
        }
        let Some(path) = self.near_miss(file, folder) else { return Some(Problem::missing(shown)) };
        let hint = if path.parent() == Some(folder) {
            format!("{}, but the name must be exact", path.file_name()?.display())
        } else {
            format!("{}, but it is in another folder", path.display())
        };
        Some(Problem::new(ProblemKind::Layout, format!("{shown} is missing; there is {hint}")))
    }

    /// The file that was probably meant as `file` in `folder`.
    fn near_miss(&self, file: &str, folder: &Path) -> Option<&PathBuf> {
        let is_module = self.assignment.modules.iter().any(|module| module.source == file);
        let is_meant = |path: &&PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (self.is_near(path) || is_module)
                && (resembles(&name, file) || screenshot::is_meant(&name, file, self.assignment))
        };
        self.files.keys().filter(is_meant).min_by_key(|path| path.parent() != Some(folder))
    }
}

fn shown(path: &Path) -> String {
    names::spelt(Path::new(".").join(path))
}

/// An upload may be named by a path that starts at the root of the disk.
fn only_names(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

fn path_in(top: &Folder, folder: &Folder) -> Option<PathBuf> {
    top.descendants().into_iter().find(|(_, each)| ptr::eq(*each, folder)).map(|(path, _)| path)
}

/// The folder in `chain` that is, or stands for, the top of the student's repository.
fn repository<'a>(chain: &[&'a Folder]) -> &'a Folder {
    let is_gathered = chain[0].is_from_roster && chain[0].is_gathered() && chain.len() > 1;
    let archive = chain.iter().rposition(|folder| folder.packed.is_some());
    let chain = &chain[archive.unwrap_or(is_gathered.into())..];
    let by_git = chain.iter().rfind(|folder| folder.has_git);
    let above_home = chain.windows(2).rfind(|pair| pair[1].is_home()).map(|pair| &pair[0]);
    let by_group = chain.iter().find(|folder| folder.is_repository());
    by_git.or(above_home).or(by_group).unwrap_or(&chain[0])
}
