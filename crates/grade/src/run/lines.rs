//! From addresses in a program to the student's lines.

use std::path::Path;

use anyhow::Result;

use super::sanitizer;
use crate::build::names::STUDENT;
use crate::build::{BuildFolder, shortened};
use crate::outcome::Frame;

const MAX_FRAMES: usize = 4;

/// The student's lines that were running at the last report in a sanitizer's `log`.
pub fn stack(folder: &BuildFolder, program: &Path, log: &str) -> Result<Vec<Frame>> {
    frames(folder, program, &sanitizer::addresses(log))
}

/// The student's lines at these addresses of a program or an object.
pub fn frames(folder: &BuildFolder, program: &Path, addresses: &[&str]) -> Result<Vec<Frame>> {
    Ok(innermost(places(folder, program, addresses)?))
}

pub(super) fn innermost(places: impl IntoIterator<Item = Option<Frame>>) -> Vec<Frame> {
    let mut stack: Vec<_> = places.into_iter().flatten().collect();
    stack.dedup();
    stack.truncate(MAX_FRAMES);
    stack
}

/// One for each address.
pub(super) fn places(
    folder: &BuildFolder,
    program: &Path,
    addresses: &[&str],
) -> Result<Vec<Option<Frame>>> {
    if addresses.is_empty() {
        return Ok(Vec::new());
    }
    let mut addr2line = folder.scratch.tool("addr2line");
    let names = folder.scratch.output(addr2line.arg("-fse").arg(program).args(addresses))?;
    let lines: Vec<_> = names.lines().collect();
    Ok(lines.chunks_exact(2).map(|pair| frame(folder, pair[0], pair[1])).collect())
}

/// Only the student's code has line numbers.
fn frame(folder: &BuildFolder, function: &str, place: &str) -> Option<Frame> {
    let sources = folder.sources;
    let (file, line) = place.rsplit_once(':')?;
    let line: usize = line.split(' ').next()?.parse().ok()?;
    let beside = |source| sources.text_beside(source, file);
    let text = folder.suite.assignment.sources().find_map(beside)?;
    let code = shortened(text.lines().nth(line.checked_sub(1)?).unwrap_or_default().trim());
    let function = function.trim_start_matches(STUDENT).into();
    Some(Frame { function, file: file.into(), line, code })
}
