//! Which function uses which name, as the relocations of its object say.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;

use super::BuildFolder;

#[derive(Clone)]
pub struct CallGraph(Vec<Use>);

/// A place where a function calls another, or uses a variable.
#[derive(Clone)]
pub struct Use {
    pub function: String,
    pub name: String,
    pub source: &'static str,
    pub object: PathBuf,
    /// In the function's own section, in hexadecimal.
    pub offset: String,
}

impl CallGraph {
    /// The objects have a section for each function and each variable.
    pub fn read(folder: &BuildFolder, objects: Vec<(&'static str, PathBuf)>) -> Result<Self> {
        let mut uses = Vec::new();
        for (source, object) in objects {
            let listing =
                folder.scratch.output(folder.scratch.tool("objdump").arg("-r").arg(&object))?;
            for section in listing.split("RELOCATION RECORDS FOR [.text.").skip(1) {
                let Some((function, rest)) = section.split_once("]:\n") else { continue };
                for line in rest.lines().skip(1).take_while(|line| !line.is_empty()) {
                    let mut words = line.split_whitespace();
                    let (Some(offset), Some(target)) = (words.next(), words.nth(1)) else {
                        continue;
                    };
                    let (function, name) = (function.into(), name_in(target).into());
                    uses.push(Use {
                        function,
                        name,
                        source,
                        object: object.clone(),
                        offset: offset.into(),
                    });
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

/// From `puts-0x04`, or from the section of a static name, as `.text.helper+0x10`.
fn name_in(target: &str) -> &str {
    let symbol = target.split(['+', '-']).next().unwrap_or_default();
    let sections = [".text.", ".bss.", ".data.rel.local.", ".data.rel.", ".data."];
    sections.iter().find_map(|start| symbol.strip_prefix(start)).unwrap_or(symbol)
}
