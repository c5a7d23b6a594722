//! The names that the course's libraries define. A program that needs no others is not linked.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::process::{Command, Scratch};

/// Those of the shared libraries that `linker` uses. Any that it misses only cost a link.
pub fn names(scratch: &Scratch, linker: &mut Command) -> Result<BTreeSet<String>> {
    let inputs = scratch.run(linker.args(["-Wl,--trace", "-o", "traced"]))?.stdout;
    let inputs = String::from_utf8_lossy(&inputs);
    let mut nm = scratch.tool("nm");
    nm.args(["-P", "--target=default", "--dynamic", "--defined-only"]);
    // nm complains of those that are linker scripts, and goes on.
    let listing = scratch.run(nm.args(inputs.lines().filter(|path| path.contains(".so"))))?.stdout;
    Ok(String::from_utf8_lossy(&listing)
        .lines()
        .filter_map(public_name)
        .map(String::from)
        .collect())
}

/// From `puts@@GLIBC_2.2.5 W 77980 195`. With a single `@`, a name serves only old programs.
fn public_name(line: &str) -> Option<&str> {
    let (symbol, _) = line.split_once(' ')?;
    let (name, version) = symbol.split_once("@@").unwrap_or((symbol, ""));
    (!name.contains('@') && !version.ends_with("PRIVATE")).then_some(name)
}
