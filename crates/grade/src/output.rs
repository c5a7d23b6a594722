//! Saving reports, without ever losing a file.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::course::{self, FOLDER};
use crate::gradebook::Gradebook;
use crate::report;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Junit,
    Csv,
    Html,
    Workbook,
    /// A zip of the students' reports.
    Feedback,
    Marks,
    /// A folder of text files.
    Reports,
}

/// For each format, its ending, and what the start of the grader's own file holds.
const FORMATS: [(Format, &str, &str); 7] = [
    (Format::Workbook, "xlsx", report::WORKBOOK_SIGNATURE),
    (Format::Feedback, "zip", report::FEEDBACK_SIGNATURE),
    (Format::Junit, "xml", "<testsuites name=\"zapgames grade\""),
    (Format::Csv, "csv", "path,status,group,commit,points,"),
    (Format::Html, "html", "<title>Problem Set 4: grades</title>"),
    (Format::Reports, "txt", " ==\n"),
    (Format::Marks, "json", "\"students\":"),
];
const JSON_START: &str = "[\n  {\n    \"path\": ";

pub struct Output {
    pub format: Format,
    pub path: PathBuf,
}

impl Output {
    /// Gives a result for each file.
    pub fn write(&self, book: &Gradebook) -> Vec<Result<()>> {
        let class = &book.class;
        let content = match self.format {
            Format::Junit => Ok(report::junit(class).into()),
            Format::Csv => report::csv(book),
            Format::Html => report::html(book),
            Format::Workbook => report::workbook(book),
            Format::Feedback => report::feedback(book),
            Format::Reports => return save_reports(&self.path, report::for_each_student(class)),
            // Only an edit writes the marks.
            Format::Marks => return Vec::new(),
        };
        vec![content.and_then(|content| save(&self.path, content))]
    }
}

fn start_of(file: &Path) -> String {
    let mut bytes = Vec::new();
    if file.is_file() {
        File::open(file).and_then(|file| file.take(1024).read_to_end(&mut bytes)).ok();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The format of a file that the grader wrote.
fn format_of(file: &Path) -> Option<Format> {
    let start = start_of(file);
    let (format, ..) = FORMATS.into_iter().find(|(.., mark)| start.contains(mark))?;
    let is_text = !start.contains('\0');
    let is_plausible = match format {
        Format::Workbook | Format::Feedback => start.starts_with("PK"),
        // A text report's mark ends its first line.
        Format::Reports => is_text && start.starts_with("== "),
        _ => is_text,
    };
    is_plausible.then_some(format)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Whether this is a report of the grader's, or a folder of nothing else.
pub fn is_report(path: &Path) -> bool {
    if path.is_dir() {
        let files = entries(path);
        return !files.is_empty() && files.iter().all(|file| format_of(file).is_some());
    }
    format_of(path).is_some() || start_of(path).starts_with(JSON_START)
}

/// The path with its links followed, as far as it exists.
pub fn resolved(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or(path.into());
    let inside_parent = || Some(resolved(path.parent()?).join(path.file_name()?));
    path.canonicalize().ok().or_else(inside_parent).unwrap_or(path)
}

/// Refuses, before anything is graded, outputs that would replace each other or somebody's work.
pub fn check(outputs: &[Output], inputs: &[PathBuf]) -> Result<()> {
    let inputs: Vec<_> = inputs.iter().map(|input| resolved(input)).collect();
    let mut taken = Vec::new();
    for Output { format, path } in outputs {
        let real = resolved(path);
        let shown = path.display();
        ensure!(!taken.contains(&real), "{shown} is named for two outputs");
        ensure!(!inputs.contains(&real), "{shown} is to be graded, so it cannot be an output");
        let is_in_input = inputs.iter().any(|input| real.starts_with(input));
        ensure!(
            may_write(*format, &real, is_in_input),
            "{shown} exists and is no such report, so it is not written over; is the output's name missing?"
        );
        ensure!(
            *format != Format::Csv || !report::has_added_column(&start_of(&real)),
            "{shown} has a column of your own, so it is not written over"
        );
        taken.push(real);
    }
    Ok(())
}

fn may_write(format: Format, path: &Path, is_in_input: bool) -> bool {
    let Ok(existing) = path.metadata() else { return true };
    // A marks file is read before it is written, which refuses any other.
    if format == Format::Marks {
        return true;
    }
    if format == Format::Reports {
        let holds_work = course::sources().chain([FOLDER]).any(|name| path.join(name).exists());
        let is_ours = entries(path).is_empty() || is_report(path);
        return existing.is_dir() && (is_ours || !is_in_input && !holds_work);
    }
    if let Some(written) = format_of(path) {
        return written == format;
    }
    let has_ending = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
    let is_named_so = FORMATS.iter().any(|&(each, ending, _)| each == format && has_ending(ending));
    let is_same_kind = is_named_so && !is_in_input && !start_of(path).contains('\0');
    !existing.is_dir() && (existing.len() == 0 || is_same_kind)
}

/// An old file is replaced only once the new one is whole.
pub fn save(file: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let written = match file.metadata() {
        // Such as /dev/stdout.
        Ok(existing) if !existing.is_file() => fs::write(file, content),
        _ => replace(&resolved(file), content.as_ref()),
    };
    written.with_context(|| format!("cannot write {}", file.display()))
}

fn replace(file: &Path, content: &[u8]) -> io::Result<()> {
    let mode = file.metadata().map_or(Permissions::from_mode(0o666), |old| old.permissions());
    let mut new =
        tempfile::Builder::new().permissions(mode).tempfile_in(file.parent().unwrap_or(file))?;
    new.write_all(content)?;
    new.as_file().sync_data()?;
    new.persist(file)?;
    Ok(())
}

/// Saves each text under its name. One that cannot be saved does not cost the others.
fn save_reports(folder: &Path, reports: Vec<(String, String)>) -> Vec<Result<()>> {
    if let Err(error) = fs::create_dir_all(folder) {
        return vec![Err(error).with_context(|| format!("cannot make {}", folder.display()))];
    }
    let save_one = |(name, text)| {
        let file = folder.join::<String>(name);
        let is_free = !file.exists() || format_of(&file) == Some(Format::Reports);
        ensure!(is_free, "{} exists and is no report, so it is not written over", file.display());
        save(&file, text)
    };
    reports.into_iter().map(save_one).collect()
}
