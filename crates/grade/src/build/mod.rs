//! Compiling a submission.
//!
//! A [`BuildFolder`] holds a copy of its sources. There `course_build` builds them as the course
//! does, and `test_program` links one module with the autograder, which the `suite` holds.

mod autograder;
pub mod calls;
pub mod course_build;
pub mod instrumented;
mod libraries;
pub mod names;
pub mod suite;
mod symbols;
pub mod test_program;
pub mod toolchain;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use zapgames_assignment::STARTER;

use super::cache::{Blob, kept};
use super::find::{Sources, related};
use super::process::{Command, Scratch, stderr, write_file};
pub use autograder::ListedCase;
use names::STUDENT;
use suite::Suite;
pub use symbols::Symbols;

const SOURCES: &str = "sources";
const MAX_MESSAGE_LINES: usize = 40;
const MAX_LINE_LENGTH: usize = 200;

/// A thing built, or the messages of the compiler or the linker that refused the student's code.
pub type Built<T> = Result<T, String>;

pub struct BuildFolder<'a> {
    pub suite: &'a Suite,
    pub sources: &'a Sources,
    pub scratch: Scratch,
    /// Where the copy of the sources is.
    copy: PathBuf,
    /// Whether its steps are kept in the cache, as the owner's.
    keeps_steps: bool,
    instrumented: Arc<instrumented::Objects>,
}

impl<'a> BuildFolder<'a> {
    pub fn new(suite: &'a Suite, sources: &'a Sources, keeps_steps: bool) -> Result<Self> {
        let scratch = suite.new_scratch()?;
        let copy = scratch.file(SOURCES);
        for (path, content) in &sources.files {
            write_file(&copy.join(path), content)?;
        }
        let instrumented = Arc::new(instrumented::Objects::new(suite.assignment));
        let folder = Self { suite, sources, scratch, copy, keeps_steps, instrumented };
        // A missing header is listed as a problem. The course gave it, so it costs no points.
        let mut headers = suite.assignment.beside_sources(STARTER);
        headers.retain(|(name, _)| name.extension() == Some("h".as_ref()));
        for source in suite.assignment.sources() {
            for (name, content) in &headers {
                let header = folder.folder_of(source).join(name);
                if !header.exists() {
                    write_file(&header, content)?;
                }
            }
        }
        Ok(folder)
    }

    /// A folder whose programs can read the sources, but change nothing here.
    pub fn apart(&self) -> Result<Self> {
        let scratch = self.scratch.reading(&self.copy)?.sharing_time(&self.scratch);
        let (copy, instrumented) = (self.copy.clone(), self.instrumented.clone());
        Ok(Self { scratch, copy, instrumented, ..*self })
    }

    /// Does `work` on some of the assignment's files, unless they and the `options` are as they were
    /// at the last step of this name. No other code of the student's may have run in this folder.
    pub fn step<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        sources: &[&str],
        options: &str,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let entry =
            || self.suite.own(name, &self.sources.inputs(related(self.sources, sources), options));
        kept(self.keeps_steps.then(entry).flatten(), work)
    }

    /// The step in which `gcc` makes an `object` of `source`. If it was kept, no file is written.
    fn object_step(
        &self,
        kind: &str,
        source: &str,
        object: &Path,
        gcc: impl FnOnce() -> Result<Built<()>>,
    ) -> Result<Built<Blob>> {
        self.step(&format!("{source}.{kind}"), &[source], "", || match gcc()? {
            Ok(()) => Ok(Ok(Blob(fs::read(object)?))),
            Err(messages) => Ok(Err(messages)),
        })
    }

    /// A file made from `source`, such as `words.course.o`.
    pub fn product(&self, source: &str, extension: &str) -> PathBuf {
        self.scratch.file(source).with_extension(extension)
    }

    /// Runs beside the source, so that it finds the student's headers and names files as they do.
    pub fn compiler(&self, source: &str) -> Command {
        let mut gcc = self.scratch.gcc();
        gcc.current_dir(self.folder_of(source)).args(["-fmax-errors=10", "-c", source]);
        // Without this, gcc 9 merges two global variables of one name, which later ones refuse.
        gcc.arg("-fno-common");
        // Newer ncurses hides the fields of a window, which older ones let code read.
        gcc.arg("-DNCURSES_INTERNALS");
        // It would look for links in the path of every header.
        gcc.arg("-fno-canonical-system-headers");
        gcc
    }

    /// Runs a compiler or a linker. A crash, a signal or a full disk is no refusal, but an error.
    pub fn run(&self, tool: &mut Command, source: &str) -> Result<Built<()>> {
        let output = self.scratch.run(tool)?;
        if output.status.success() {
            return Ok(Ok(()));
        }
        self.scratch.check_space()?;
        let messages = stderr(&output);
        ensure!(
            output.status.code() == Some(1) && !messages.is_empty(),
            "gcc could not do its work on {source} ({})\n{}",
            output.status,
            excerpt(&messages)
        );
        Ok(Err(self.without_paths(&messages, source)))
    }

    pub fn folder_of(&self, source: &str) -> PathBuf {
        self.copy.join(self.sources.folder_of(source)).components().collect()
    }

    /// Takes out the names that differ from run to run.
    fn without_paths(&self, messages: &str, source: &str) -> String {
        let strip = |text: &str, folder: &Path| text.replace(&format!("{}/", folder.display()), "");
        let messages = strip(messages, &self.folder_of(source));
        strip(&messages, self.scratch.path()).replace(STUDENT, "")
    }
}

/// The start of a tool's messages, without the long lists of who included whom.
pub fn excerpt(messages: &str) -> String {
    let lines = messages.lines().filter(|line| !line.trim_start().starts_with("from "));
    let mut lines: Vec<_> = lines.take(MAX_MESSAGE_LINES + 1).map(shortened).collect();
    if let Some(surplus) = lines.get_mut(MAX_MESSAGE_LINES) {
        *surplus = "...".into();
    }
    lines.join("\n")
}

/// The names that a linker misses. Unlike a compiler's, its messages quote no source.
pub fn undefined_names(messages: &str) -> BTreeSet<&str> {
    let quoted = messages.lines().filter_map(|line| line.split_once("undefined reference to "));
    quoted.map(|(_, name)| name.trim_matches(['`', '\''])).collect()
}

pub fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_LENGTH) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    }
}
