//! Which of a submission's files the compiler can read while it compiles some of them.

use std::collections::BTreeSet;
use std::path::Path;

use super::Sources;
use crate::code::without_comments;

/// The `wanted` files, the headers beside them, and all that has the name of an included file.
pub fn related<'a>(sources: &'a Sources, wanted: &[&str]) -> BTreeSet<&'a Path> {
    let all = || sources.files.keys().map(|path| &**path);
    // The assignment's flags may include a header too.
    let is_header = |path: &Path| path.extension() == Some("h".as_ref());
    let is_wanted = |path: &&Path| {
        wanted.iter().any(|source| sources.path_of(source) == *path)
            || is_header(path) && sources.is_beside_sources(path)
    };
    let mut waiting: Vec<_> = all().filter(is_wanted).collect();
    let mut related = BTreeSet::from_iter(waiting.clone());
    while let Some(path) = waiting.pop() {
        let code = without_comments(&sources.text(path).unwrap_or_default());
        let Some(names) = included_names(&code) else { return all().collect() };
        let is_named =
            |path: &&Path| path.file_name().is_some_and(|it| names.contains(Path::new(it)));
        waiting.extend(all().filter(is_named).filter(|path| related.insert(path)));
    }
    related
}

/// Without their folders. Gives none if a name is not written out, as in `#include TABLE`.
fn included_names(code: &str) -> Option<BTreeSet<&Path>> {
    let directives = code.lines().filter(|line| line.trim_start().starts_with('#'));
    let arguments = directives.filter_map(|line| Some(line.split_once("include")?.1.trim_start()));
    let name = |argument| {
        let (path, _) = str::strip_prefix(argument, ['"', '<'])?.split_once(['"', '>'])?;
        Path::new(path).file_name().map(Path::new)
    };
    arguments.map(name).collect()
}
