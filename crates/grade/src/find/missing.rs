//! Saying where a module is that was not found under its name.

use encoding_rs::UTF_8;

use super::names;
use super::sources::as_compiled;
use super::tree::Folder;
use super::unavailable::Unavailable;
use crate::policy::Selection;
use zapgames_assignment::Module;

const MAX_NAMED: usize = 3;

/// Why there is nothing to grade in `work`.
pub fn no_sources(work: &Folder, selection: &Selection) -> Unavailable {
    if let Some(trouble) = work.descendants().iter().find_map(|(_, folder)| folder.trouble.clone())
    {
        return trouble;
    }
    let wanted: Vec<_> = selection.modules().map(|module| &*module.source).collect();
    let home = selection.assignment.folder.as_ref();
    let home = home.map(|folder| format!(", in a {folder} folder or elsewhere"));
    let mut parts =
        vec![format!("there is no {} here{}", wanted.join(" or "), home.unwrap_or_default())];
    parts.extend(selection.modules().filter_map(|module| misnamed(work, module)));
    let files: Vec<_> = work.leaves().map(|(path, _)| path.display().to_string()).collect();
    if parts.len() == 1 && (1..=MAX_NAMED).contains(&files.len()) {
        parts.push(format!("there is only {}", files.join(", ")));
    }
    Unavailable::NotFound(parts.join("; "))
}

/// Names the file that defines the most of a module's functions, if that is more than one or all.
pub fn misnamed(work: &Folder, module: &Module) -> Option<String> {
    let files = work.leaves().filter(|(path, _)| !names::is_image(path));
    let counted = files.filter_map(|(path, file)| {
        let content = as_compiled(file.content()?);
        // A repository may have megabytes of programs.
        if content.contains(&0) {
            return None;
        }
        let text = UTF_8.decode(&content).0;
        let defined = module.functions().filter(|function| defines(&text, function)).count();
        let is_all =
            defined > 0 && module.functions().filter(|name| *name != "main").count() == defined;
        (defined > 1 || is_all).then_some((defined, names::is_code(&path), path))
    });
    let (.., path) = counted.max()?;
    Some(format!(
        "{} has the functions of {}, but the name must be exact",
        path.display(),
        module.source
    ))
}

/// Whether a brace follows the function's name and parameters.
fn defines(text: &str, function: &str) -> bool {
    text.split(function).skip(1).any(|rest| {
        let after = rest.trim_start().strip_prefix('(').and_then(|rest| rest.split_once(')'));
        after.is_some_and(|(_, after)| after.trim_start().starts_with('{'))
    })
}
