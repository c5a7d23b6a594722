//! The pictures that a student hands in for the tasks that are marked by eye.

use std::fs;
use std::path::Path;

use zapgames_assignment::Assignment;

use super::layout::Listing;
use super::names::{self, is_image, spelt};
use crate::words::{folded, words};

pub const MAX_SCREENSHOT: u64 = 8 << 20;
/// Beside those that the assignment asks for.
const MAX_FURTHER: usize = 20;
/// A browser runs nothing in these, as it would in SVG.
const FORMATS: [(&[u8], &str); 2] =
    [(b"\x89PNG\r\n\x1a\n", "image/png"), (b"\xff\xd8\xff", "image/jpeg")];

pub struct Screenshot {
    /// One whose name tells no task is shown with each task that has no picture, or else the first.
    pub tasks: Vec<u8>,
    /// Whether it stands for the one that the assignment asks for.
    pub is_asked_for: bool,
    pub name: String,
    /// Or why it cannot be shown.
    pub image: Result<Image, String>,
    /// Whether that is because the file is no picture.
    pub is_spoilt: bool,
}

pub struct Image {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

/// First those that the assignment asks for, in the order of their tasks.
pub fn screenshots(listing: &Listing) -> Vec<Screenshot> {
    let assignment = listing.assignment;
    let tasks = assignment.tasks().into_iter();
    let wanted: Vec<_> =
        tasks.filter_map(|task| Some((task.number, task.picture.as_deref()?))).collect();
    let find = |&(task, name)| Some((listing.meant_as(name, &listing.home)?, vec![task]));
    let mut found: Vec<_> = wanted.iter().filter_map(find).collect();
    let asked_for = found.len();

    let mut nameless = Vec::new();
    for path in listing.files.keys().filter(|path| is_image(path) && listing.is_near(path)) {
        let name = spelt(path.file_name().unwrap_or_default());
        match wanted.iter().find(|(_, wanted)| is_of_series(&name, wanted, assignment)) {
            _ if found.iter().any(|(other, _)| other == path) => {}
            Some(&(task, _)) => found.push((path, vec![task])),
            None if path.parent() == Some(&listing.home) => nameless.push(&**path),
            None => {}
        }
    }
    let tasks = wanted.iter().map(|(task, _)| *task);
    let mut lacking: Vec<_> =
        tasks.clone().filter(|task| found.iter().all(|(_, own)| !own.contains(task))).collect();
    if lacking.is_empty() {
        lacking.extend(tasks.take(1));
    }
    if !lacking.is_empty() {
        found.extend(nameless.into_iter().map(|path| (path, lacking.clone())));
    }
    found.truncate(asked_for + MAX_FURTHER);
    let load = |(index, (path, tasks))| load(listing, path, tasks, index < asked_for);
    found.into_iter().enumerate().map(load).collect()
}

fn load(listing: &Listing, path: &Path, tasks: Vec<u8>, is_asked_for: bool) -> Screenshot {
    let name = spelt(path.file_name().unwrap_or_default());
    let bytes = read(listing, path);
    let was_read = bytes.is_ok();
    let image = bytes.and_then(|bytes| {
        let format = FORMATS.into_iter().find(|(mark, _)| bytes.starts_with(mark));
        let fault = if bytes.is_empty() { "is empty" } else { "is no PNG or JPEG" };
        Ok(Image { media_type: format.ok_or(fault)?.1, bytes })
    });
    Screenshot { tasks, is_asked_for, name, is_spoilt: was_read && image.is_err(), image }
}

fn read(listing: &Listing, path: &Path) -> Result<Vec<u8>, String> {
    let real = listing.real_file(path).ok_or("is not a file of the submission")?;
    let unreadable = |error| format!("cannot be read: {error}");
    if real.metadata().map_err(unreadable)?.len() > MAX_SCREENSHOT {
        return Err(format!("is past the limit of {} MiB", MAX_SCREENSHOT >> 20));
    }
    fs::read(real).map_err(unreadable)
}

/// Whether a file was meant as that picture, as `Plot04.jpg` was as `plot_4.png`.
pub fn is_meant(name: &str, wanted: &str, assignment: &Assignment) -> bool {
    // A file with no ending may be a picture too.
    let is_picture =
        is_image(name) || !name.contains('.') && first_word(name) == first_word(wanted);
    let is_same = || match numbers(wanted, assignment) {
        other if other.is_empty() => bare(name) == bare(wanted),
        other => numbers(name, assignment) == other,
    };
    is_picture && is_image(wanted) && is_same()
}

/// Whether a picture goes with that one, as `plot_4.1.jpg` and `plot_4 (2).png` do with `plot_4.png`.
pub fn is_of_series(name: &str, wanted: &str, assignment: &Assignment) -> bool {
    match &numbers(wanted, assignment)[..] {
        [] => bare(name).starts_with(&bare(wanted)),
        own => numbers(name, assignment).starts_with(own),
    }
}

fn first_word(name: &str) -> Option<String> {
    words(&folded(name)).first().map(|word| word.text.into())
}

/// Without its ending and its separators.
fn bare(name: &str) -> String {
    let stem = folded(&spelt(Path::new(name).file_stem().unwrap_or_default()));
    words(&stem).iter().map(|word| word.text).collect()
}

/// But for those that belong to the name of a folder or a module.
fn numbers(name: &str, assignment: &Assignment) -> Vec<u64> {
    let name = folded(name);
    let words = words(&name);
    let is_of_project = |index: usize| {
        let pair = [words[index - 1].text, words[index].text].concat();
        names::is_part(&pair, assignment) || names::is_module(&pair, assignment)
    };
    let own = (0..words.len()).filter(|&index| index == 0 || !is_of_project(index));
    own.filter_map(|index| words[index].number()).collect()
}
