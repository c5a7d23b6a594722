//! Where a submission keeps its files, and how that differs from what the course asks for.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::tree::Folder;
use crate::course::{FOLDER, MAIN, MODULES, Module, README, SCREENSHOTS};
use crate::outcome::{Problem, ProblemKind};
use crate::policy::Selection;

const IMAGES: [&str; 7] = ["png", "jpg", "jpeg", "bmp", "gif", "webp", "heic"];

/// The names of a submission's files.
pub struct Listing {
    /// The top of the repository. The other paths start there.
    pub root: PathBuf,
    files: BTreeSet<PathBuf>,
    /// The folder that is graded.
    home: PathBuf,
    /// Other folders with sources, which are not.
    ignored: Vec<PathBuf>,
    unopened: Vec<String>,
}

impl Listing {
    /// Gives none if no selected module was handed in.
    pub fn new(given: &Folder, selection: &Selection) -> Option<Self> {
        let chain = best_chain(given, selection)?;
        let home = chain[chain.len() - 1];
        let top = repository(&chain);
        let mut root = top.on_disk.canonicalize().ok()?;
        let mut files = BTreeSet::new();
        let mut prefix = PathBuf::new();
        // The user named ps4 itself. Of the folder above, only the README is this student's.
        if top.is_ps4() && !top.has_git && std::ptr::eq(top, given) {
            prefix = root.file_name()?.into();
            root.pop();
            let above = fs::read_dir(&root).into_iter().flatten().flatten();
            let names = above.map(|entry| entry.file_name().to_string_lossy().into_owned());
            files.extend(names.filter(|name| resembles(name, README)).map(PathBuf::from));
        }
        let relative =
            |folder: &Folder| Some(prefix.join(folder.on_disk.strip_prefix(&top.on_disk).ok()?));
        for folder in top.descendants() {
            let Some(path) = relative(folder) else { continue };
            files.extend(folder.files.iter().map(|name| path.join(name)));
        }
        let others = given.descendants().into_iter().filter(|folder| folder.shown != home.shown);
        let copies = others.filter(|other| {
            MODULES.iter().any(|module| other.has_module(module) && home.has_module(module))
        });
        let ignored =
            copies.filter_map(|folder| Some(folder.shown.strip_prefix(&given.shown).ok()?.into()));
        Some(Self {
            root,
            files,
            home: relative(home)?.components().collect(),
            ignored: ignored.collect(),
            unopened: given
                .archives()
                .filter(|_| !given.is_repository())
                .filter(|name| given.folders.iter().all(|folder| folder.name != **name))
                .cloned()
                .collect(),
        })
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.contains(path)
    }

    /// A C file is looked for in the graded folder. A module may also have a folder of its own.
    pub fn locate(&self, source: &str) -> Option<PathBuf> {
        let usual = self.home.join(source);
        if self.has(&usual) {
            return Some(usual);
        }
        if source == MAIN {
            return None;
        }
        let is_own_folder = |path: &&PathBuf| {
            let modules =
                MODULES.iter().filter(|module| self.has(&path.with_file_name(module.source)));
            modules.count() == 1
        };
        self.files.iter().filter(|path| path.ends_with(source)).find(is_own_folder).cloned()
    }

    /// The README, or else the file that was meant as one.
    pub fn readme(&self) -> Option<&Path> {
        self.files
            .get(Path::new(README))
            .or_else(|| self.near_miss(README, Path::new("")))
            .map(PathBuf::as_path)
    }

    pub fn problems(&self, selection: &Selection) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.home != Path::new(FOLDER) {
            problems.push(format!(
                "the sources belong in a folder named {FOLDER}, at the top of the repository"
            ));
        }
        let modules = selection.modules().flat_map(|module| [module.source, module.header]);
        let screenshots = SCREENSHOTS
            .iter()
            .filter(|(number, _)| selection.teacher_tasks().any(|task| task.number == *number));
        for file in modules.chain([MAIN]).chain(screenshots.map(|(_, file)| *file)) {
            problems.extend(self.missing(file, &self.home, &format!("{FOLDER}/{file}")));
        }
        problems.extend(self.missing(README, Path::new(""), README));
        problems.extend(self.ignored.iter().map(|folder| {
            format!(
                "there are more sources in {}, which were not graded",
                Path::new(".").join(folder).display()
            )
        }));
        problems.extend(
            self.unopened
                .iter()
                .map(|name| format!("the archive {name} was not opened; name it to grade it")),
        );
        problems.into_iter().map(problem).collect()
    }

    fn missing(&self, file: &str, folder: &Path, shown: &str) -> Option<String> {
        if self.has(&folder.join(file)) {
            return None;
        }
        Some(match self.near_miss(file, folder) {
            Some(path) if path.parent() == Some(folder) => {
                format!(
                    "{shown} is missing; there is {}, but the name must be exact",
                    path.file_name()?.display()
                )
            }
            Some(path) => format!(
                "{shown} is missing; there is {}, but it is in another folder",
                path.display()
            ),
            None => format!("{shown} is missing"),
        })
    }

    /// The file that was probably meant as `file` in `folder`.
    fn near_miss(&self, file: &str, folder: &Path) -> Option<&PathBuf> {
        let is_meant = |path: &&PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // Other problem sets have a main.c and pictures too, so look for those only nearby.
            let is_near = path.starts_with(&self.home) || path.parent() == Some(Path::new(""));
            let is_unique = MODULES.iter().any(|module| module.source == file);
            (is_near || is_unique) && (resembles(&name, file) || is_same_screenshot(&name, file))
        };
        self.files.iter().filter(is_meant).min_by_key(|path| path.parent() != Some(folder))
    }
}

/// The folders from `given` down to the one that is graded: `ps4` before other names, the one
/// with more modules next, and then the nearest.
fn best_chain<'a>(given: &'a Folder, selection: &Selection) -> Option<Vec<&'a Folder>> {
    let modules = |folder: &Folder| {
        selection.modules().filter(|module: &&Module| folder.has_module(module)).count()
    };
    let mut chains: Vec<_> =
        given.folders.iter().filter_map(|folder| best_chain(folder, selection)).collect();
    chains.extend((modules(given) > 0).then(Vec::new));
    for chain in &mut chains {
        chain.insert(0, given);
    }
    chains.into_iter().min_by_key(|chain| {
        let last = chain[chain.len() - 1];
        let is_packed = chain[1..].iter().any(|folder| folder.is_archive);
        let in_ps4 = chain.iter().any(|folder| folder.is_ps4());
        (
            is_packed,
            !in_ps4,
            chain.len() > 2 || !last.is_ps4(),
            MODULES.len() - modules(last),
            chain.len(),
        )
    })
}

/// The folder in `chain` that is, or stands for, the top of the student's repository.
fn repository<'a>(chain: &[&'a Folder]) -> &'a Folder {
    let chain = &chain[chain.iter().rposition(|folder| folder.is_archive).unwrap_or(0)..];
    let by_git = chain.iter().rfind(|folder| folder.has_git);
    let above_ps4 = chain.windows(2).rfind(|pair| pair[1].is_ps4()).map(|pair| &pair[0]);
    let by_readme = chain.iter().find(|folder| folder.is_repository());
    by_git.or(above_ps4).or(by_readme).unwrap_or(&chain[0])
}

/// Whether `name` is `wanted`, perhaps in other capitals or with a further extension.
pub fn resembles(name: &str, wanted: &str) -> bool {
    name.eq_ignore_ascii_case(wanted)
        || name.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(wanted))
}

pub fn is_image(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| IMAGES.iter().any(|image| ending.eq_ignore_ascii_case(image)))
}

/// Whether both are pictures of one task, as `Task04.jpg` and `task_4.png` are.
fn is_same_screenshot(name: &str, wanted: &str) -> bool {
    let task = |name: &str| {
        let name = name.to_lowercase().replace(FOLDER, "").replace("c4", "");
        name.trim_matches(|character: char| !character.is_ascii_digit()).parse::<u8>().ok()
    };
    let is_picture = is_image(name.as_ref()) || name.to_lowercase().starts_with("task");
    is_picture && is_image(wanted.as_ref()) && task(name) == task(wanted)
}

/// The group that a README names, and what is wrong with its line.
pub fn group(readme: &str) -> (Option<String>, Option<Problem>) {
    let find = |line: &str| {
        let start = line.to_ascii_lowercase().find("group")?;
        let is_first_word = !line[..start].contains(char::is_alphanumeric);
        let rest = line[start + "group".len()..]
            .trim_start_matches(|character: char| !character.is_alphanumeric());
        let group = rest
            .split(|character: char| character.is_whitespace() || "*`".contains(character))
            .next()?;
        (is_first_word && !group.is_empty()).then(|| (group.to_string(), line.trim().to_string()))
    };
    let Some((group, line)) = readme.split(['\n', '\r']).find_map(find) else {
        return (
            None,
            Some(problem(format!(
                "{README} must name your group, in a line such as \"GROUP : C1\""
            ))),
        );
    };
    let exact = format!("GROUP : {group}");
    let message =
        format!("{README} has the line \"{line}\", but the course wants exactly \"{exact}\"");
    (Some(group), (line != exact).then(|| problem(message)))
}

fn problem(message: String) -> Problem {
    Problem::new(ProblemKind::Layout, message)
}
