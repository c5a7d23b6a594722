//! Which function uses which name, as the relocations of its object say.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use object::{
    File, Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolIndex, SymbolKind,
};

#[derive(Clone)]
pub struct CallGraph {
    uses: Vec<Use>,
    /// Each function, after its source.
    functions: BTreeSet<(&'static str, String)>,
}

/// A place where a function calls another, or uses a variable.
#[derive(Clone)]
pub struct Use {
    pub function: String,
    pub name: String,
    pub source: &'static str,
    pub object: PathBuf,
    /// In the function's own section.
    pub offset: u64,
}

impl CallGraph {
    /// The objects have a section for each function and each variable.
    pub fn read(objects: Vec<(&'static str, PathBuf)>) -> Result<Self> {
        let (mut uses, mut functions) = (Vec::new(), BTreeSet::new());
        for (source, object) in objects {
            let bytes = fs::read(&object)?;
            let file = File::parse(&*bytes)?;
            for section in file.sections() {
                let section_name = String::from_utf8_lossy(section.name_bytes()?);
                let Some(function) = section_name.strip_prefix(".text.") else { continue };
                functions.insert((source, function.to_string()));
                for (offset, relocation) in section.relocations() {
                    let RelocationTarget::Symbol(target) = relocation.target() else { continue };
                    let (function, name) = (function.into(), name_of(&file, target)?);
                    uses.push(Use { function, name, source, object: object.clone(), offset });
                }
            }
        }
        Ok(Self { uses, functions })
    }

    pub fn functions(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.functions.iter().map(|(source, function)| (*source, &**function))
    }

    /// Those of a function of `source`, and of all that it calls but the `excepted`.
    pub fn reached_from(&self, source: &str, function: &str, excepted: &[&str]) -> Vec<&Use> {
        let mut waiting = Vec::from_iter(self.resolve(source, function));
        let mut seen = BTreeSet::from_iter(waiting.clone());
        let mut reached = Vec::new();
        while let Some(caller) = waiting.pop() {
            for each in self.uses.iter().filter(|each| (each.source, &*each.function) == caller) {
                reached.push(each);
                let callee = self.resolve(each.source, &each.name);
                waiting.extend(callee.filter(|&it| !excepted.contains(&it.1) && seen.insert(it)));
            }
        }
        reached
    }

    /// A file's own function hides another's of the same name.
    fn resolve(&self, source: &str, name: &str) -> Option<(&'static str, &str)> {
        let named = self.functions().filter(|(_, function)| *function == name);
        named.min_by_key(|(other, _)| *other != source)
    }
}

/// A static function or variable goes by its section, as `.text.helper`.
fn name_of(file: &File, symbol: SymbolIndex) -> Result<String> {
    let symbol = file.symbol_by_index(symbol)?;
    let name = match symbol.section_index().filter(|_| symbol.kind() == SymbolKind::Section) {
        Some(section) => file.section_by_index(section)?.name_bytes()?,
        None => symbol.name_bytes()?,
    };
    let name = String::from_utf8_lossy(name);
    let sections = [".text.", ".bss.", ".data.rel.local.", ".data.rel.", ".data."];
    Ok(sections.iter().find_map(|start| name.strip_prefix(start)).unwrap_or(&name).into())
}
