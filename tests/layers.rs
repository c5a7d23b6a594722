//! The layers of the library use each other in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those of a lower line, and none of its own line.
const LAYERS: &[&[&str]] = &[
    &["grid", "random", "text"],
    &["ball_sort", "bowling", "connect_four", "river", "turtle"],
    &["play", "stored"],
    &["tui"],
    &["sys"],
    &["file", "launch"],
    &["ffi"],
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// The first name of each path that follows `crate::`, such as `grid` in `crate::{grid::Grid}`.
fn used_modules(code: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for rest in code.split("crate::").skip(1) {
        let paths: Vec<&str> = match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        for path in paths {
            modules.extend(path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next());
        }
    }
    modules
}

/// Each file of the library, with its top module and its code without comments.
fn sources() -> Vec<(PathBuf, String, String)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for path in rust_files(&src) {
        let top = Path::new(path.strip_prefix(&src).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap().to_owned();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        if module != "bin" && module != "lib" {
            sources.push((path, module, code));
        }
    }
    sources
}

#[test]
fn a_module_uses_only_lower_layers() {
    for (path, module, code) in sources() {
        let own = layer_of(&module).unwrap_or_else(|| panic!("add {module} to LAYERS"));
        for used in used_modules(&code).into_iter().filter(|&used| used != module) {
            let is_lower = layer_of(used).is_none_or(|layer| layer < own);
            assert!(is_lower, "{} uses {used}", path.display());
        }
    }
}

#[test]
fn nothing_below_sys_touches_files_streams_or_the_environment() {
    for (path, module, code) in sources() {
        let is_test = path.ends_with("tests.rs") || path.ends_with("tuning.rs");
        if layer_of(&module) < layer_of("sys") && !is_test {
            for word in ["fs::", "env::", "stdin()", "stdout()", "stderr()", "println!"] {
                assert!(!code.contains(word), "{} uses {word}", path.display());
            }
        }
    }
}
