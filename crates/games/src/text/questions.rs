//! A file of levels or of positions. `name` is what one is called in messages.

use std::io::BufRead;
use std::{iter, mem};

use super::error::{Result, refusal};
use super::lines::Lines;

/// Yields what `next` reads. A failure of the input takes the place of the question that it cut.
pub fn all<R: BufRead, T>(
    reader: R,
    name: &str,
    mut next: impl FnMut(&mut Lines<R>) -> Option<Result<T>>,
) -> impl Iterator<Item = Result<T>> {
    let mut lines = Lines::new(reader);
    let mut is_first = true;
    iter::from_fn(move || {
        let question = next(&mut lines);
        let lacks_question = mem::take(&mut is_first) && lines.has_text;
        match lines.check() {
            Ok(()) => question.or_else(|| lacks_question.then(|| nothing(name))),
            Err(failure) => Some(Err(failure)),
        }
    })
}

/// The question of an input that must hold exactly one.
pub fn only<T>(
    mut all: impl Iterator<Item = Result<T>>,
    name: &str,
    line_of: impl Fn(&T) -> usize,
) -> Result<T> {
    let first = all.next().unwrap_or_else(|| nothing(name))?;
    match all.next().transpose()? {
        Some(second) => Err(refusal(line_of(&second), format!("a second {name}"), "only one")),
        None => Ok(first),
    }
}

/// Whether text after a question may be its label. A lone letter, as in `- x2`, is rather a slip.
pub fn may_be_label(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.matches(char::is_alphabetic).nth(1).is_some()
}

fn nothing<T>(name: &str) -> Result<T> {
    Err(refusal(1, "nothing to read", format!("a {name}")))
}
