//! The line on which each name of a file is defined.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::build::BuildFolder;

/// From a name to a place such as `words.c:12`, for a `source` that compiles.
pub fn find(folder: &BuildFolder, source: &str) -> Result<BTreeMap<String, String>> {
    folder.step(&format!("{source}.places"), &[source], "", || {
        let object = folder.product(source, "debug.o");
        let mut gcc = folder.compiler(source);
        gcc.args(&folder.suite.assignment.flags).args(["-w", "-fno-pie", "-g", "-o"]).arg(&object);
        folder.scratch.output(&mut gcc)?;
        let mut nm = folder.scratch.tool("nm");
        // With no target named, nm loads every linker plugin, which takes longer than its work.
        nm.args(["-P", "--target=default", "-l"]).arg(object);
        Ok(folder.scratch.output(&mut nm)?.lines().filter_map(parse).collect())
    })
}

/// From `moves B 0 4\t/tmp/words.c:12`.
fn parse(line: &str) -> Option<(String, String)> {
    let (entry, path) = line.split_once('\t')?;
    let name = entry.split(' ').next()?;
    let place = path.rsplit('/').next().filter(|place| place.contains(':'))?;
    Some((name.into(), place.into()))
}
