//! What an object file defines and needs, as `nm` lists it.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::process::Scratch;

#[derive(Serialize, Deserialize)]
pub struct Symbols(Vec<Symbol>);

#[derive(Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    /// nm's letter.
    kind: char,
    size: u64,
    /// As `words.c:12`.
    pub place: Option<String>,
}

impl Symbols {
    /// Places take long to look up, so only `with_places` gives them.
    pub fn read(scratch: &Scratch, object: &Path, with_places: bool) -> Result<Self> {
        let mut nm = scratch.tool("nm");
        // With no target named, nm loads every linker plugin, which takes longer than its work.
        nm.args(["-P", "--target=default"]).args(with_places.then_some("-l")).arg(object);
        Ok(Self(scratch.output(&mut nm)?.lines().filter_map(parse).collect()))
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.0.iter().any(|symbol| symbol.kind == 'T' && symbol.name == name)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.0.iter().any(|symbol| symbol.kind != 'U' && symbol.name == name)
    }

    /// The static ones too.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.with_kind("Tt")
    }

    pub fn place_of(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|symbol| symbol.name == name)?.place.as_deref()
    }

    /// The names that another file can use, or clash with.
    pub fn public(&self) -> impl Iterator<Item = &str> {
        self.with_kind("BDGRST")
    }

    /// The names that another file must define.
    pub fn needed(&self) -> impl Iterator<Item = &str> {
        self.with_kind("U")
    }

    /// The same, but it links without them.
    pub fn wanted(&self) -> impl Iterator<Item = &str> {
        self.with_kind("w")
    }

    /// Constants are none, and neither are a function's static variables, whose names have a dot.
    pub fn global_variables(&self) -> impl Iterator<Item = &Symbol> {
        let writable = self.0.iter().filter(|symbol| "BbCDdGgSs".contains(symbol.kind));
        writable.filter(|symbol| !symbol.name.contains('.'))
    }

    /// A sentence on its static arrays, if they have more than `limit` bytes together.
    pub fn huge_arrays(&self, limit: u64) -> Option<String> {
        let total = self.0.iter().fold(0, |sum, symbol| symbol.size.saturating_add(sum));
        let largest = self.0.iter().max_by_key(|symbol| symbol.size).filter(|_| total > limit)?;
        let name = largest.name.split('.').next()?;
        Some(match largest.size > limit {
            true => format!("the static array `{name}` is huge: {} MiB", largest.size >> 20),
            false => format!("the static arrays are huge: {} MiB", total >> 20),
        })
    }

    fn with_kind(&self, kinds: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|symbol| kinds.contains(symbol.kind)).map(|symbol| &*symbol.name)
    }
}

/// From `moves B 0 4\t/tmp/words.c:12`: the name, kind, address, size and place.
fn parse(line: &str) -> Option<Symbol> {
    let (entry, path) = line.split_once('\t').unwrap_or((line, ""));
    let mut words = entry.split_whitespace();
    Some(Symbol {
        name: words.next()?.into(),
        kind: words.next()?.parse().ok()?,
        size: words.nth(1).and_then(|hex| u64::from_str_radix(hex, 16).ok()).unwrap_or(0),
        place: path.rsplit('/').next().filter(|place| place.contains(':')).map(String::from),
    })
}
