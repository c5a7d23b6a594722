//! Which function uses which name, as the relocations of its object say.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use object::{
    File, Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolIndex, SymbolKind,
};

#[derive(Clone)]
pub struct CallGraph(Vec<Use>);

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
        let mut uses = Vec::new();
        for (source, object) in objects {
            let bytes = fs::read(&object)?;
            let file = File::parse(&*bytes)?;
            for section in file.sections() {
                let section_name = String::from_utf8_lossy(section.name_bytes()?);
                let Some(function) = section_name.strip_prefix(".text.") else { continue };
                for (offset, relocation) in section.relocations() {
                    let RelocationTarget::Symbol(target) = relocation.target() else { continue };
                    let (function, name) = (function.into(), name_of(&file, target)?);
                    uses.push(Use { function, name, source, object: object.clone(), offset });
                }
            }
        }
        Ok(Self(uses))
    }

    /// Those of `function`, and of all that it calls but the `excepted`.
    pub fn reached_from(&self, function: &str, excepted: &[&str]) -> Vec<&Use> {
        let mut seen = BTreeSet::from([function]);
        let mut waiting = vec![function];
        let mut reached = Vec::new();
        while let Some(caller) = waiting.pop() {
            for each in self.0.iter().filter(|each| each.function == caller) {
                reached.push(each);
                if !excepted.contains(&&*each.name) && seen.insert(&each.name) {
                    waiting.push(&each.name);
                }
            }
        }
        reached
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
