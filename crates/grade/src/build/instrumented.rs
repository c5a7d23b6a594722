//! The object of a source that is run under AddressSanitizer, by the tests or as a game.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use zapgames_assignment::Assignment;

use super::{BuildFolder, Built};
use crate::cache::Blob;
use crate::process::write_file;

/// One for each of the assignment's sources. Whoever asks for it first compiles it.
pub struct Objects(BTreeMap<&'static str, Mutex<Option<Built<Blob>>>>);

impl Objects {
    pub fn new(assignment: &'static Assignment) -> Self {
        Self(assignment.sources().map(|source| (source, Mutex::default())).collect())
    }
}

/// Writes a copy of it as `object`.
pub fn copy(folder: &BuildFolder, source: &str, object: &Path) -> Result<Built<()>> {
    let mut slot = folder.instrumented.0[source].lock().unwrap_or_else(PoisonError::into_inner);
    let built = match &mut *slot {
        Some(built) => built,
        None => slot.insert(build(folder, source, object)?),
    };
    match built {
        Ok(Blob(bytes)) => write_file(object, bytes).map(Ok),
        Err(messages) => Ok(Err(messages.clone())),
    }
}

fn build(folder: &BuildFolder, source: &str, object: &Path) -> Result<Built<Blob>> {
    let flags = folder.suite.toolchain.instrumentation();
    folder.object_step("instrumented", source, object, || compile(folder, source, &flags, object))
}

/// Warnings are let through, because a game that would lose its points to one can still be played.
pub fn compile(
    folder: &BuildFolder,
    source: &str,
    flags: &[&str],
    object: &Path,
) -> Result<Built<()>> {
    let mut gcc = folder.compiler(source);
    // From gcc 14, -w alone no longer lets an implicit declaration through.
    gcc.args(&folder.suite.assignment.flags).args(["-w", "-fpermissive"]);
    gcc.args(["-O0", "-fno-pie", "-g1", "-ffunction-sections", "-fdata-sections"]);
    folder.run(gcc.args(flags).arg("-o").arg(object), source)
}
