//! A file of levels or positions, and the rule for lines that have two readings.

use std::io::BufRead;
use std::{iter, mem, vec};

use super::error::{ReadError, Result, Setting};
use super::lines::{Line, Lines};

/// The forms in which one game's questions are written.
pub(crate) trait Forms {
    type Question;
    /// What a question is called in messages.
    const NAME: &'static str;
    /// What makes the lines of a block one question, if anything does.
    const TOGETHER: Option<Setting>;
    /// How to write them so that they are a question each.
    const APART: &'static str;

    /// Reads the form that starts on `first`, and takes no line that cannot belong to it.
    fn read(&mut self, first: Line, lines: &mut Lines<impl BufRead>) -> Found<Self::Question>;

    /// Reads a line as a whole question.
    fn read_line(&self, line: &Line) -> Result<Self::Question>;
}

pub(crate) enum Found<T> {
    /// Part of a picture's frame, or the like.
    Nothing,
    One(Result<T>),
    /// Lines that may be a question each, and their reading as one question.
    Block(Vec<Line>, Result<T>),
}

/// Yields each question, or what is wrong with it.
pub(crate) fn read_all<F: Forms>(
    forms: F,
    reader: impl BufRead,
) -> impl Iterator<Item = Result<F::Question>> {
    let mut questions = Questions::new(forms, reader);
    iter::from_fn(move || questions.next())
}

/// The question of an input that must hold exactly one.
pub(crate) fn read_one<F: Forms>(forms: F, reader: impl BufRead) -> Result<F::Question> {
    let mut questions = Questions::new(forms, reader);
    let first = questions.next().ok_or_else(nothing::<F>)??;
    if questions.next().transpose()?.is_some() {
        let found = format!("a second {}", F::NAME);
        return Err(ReadError::unexpected(questions.line, found, "only one"));
    }
    Ok(first)
}

struct Questions<F, R> {
    forms: F,
    lines: Lines<R>,
    /// The lines of a block that are a question each.
    apart: vec::IntoIter<Line>,
    /// Where the last question started.
    line: usize,
    has_started: bool,
}

impl<F: Forms, R: BufRead> Questions<F, R> {
    fn new(forms: F, reader: R) -> Self {
        let lines = Lines::new(reader);
        Self { forms, lines, apart: vec::IntoIter::default(), line: 1, has_started: false }
    }

    fn next(&mut self) -> Option<Result<F::Question>> {
        let is_first = !mem::replace(&mut self.has_started, true);
        loop {
            if let Some(line) = self.apart.next() {
                self.line = line.number;
                return Some(self.forms.read_line(&line));
            }
            let found = self.lines.next_filled_if(|_| true).map(|first| {
                self.line = first.number;
                self.forms.read(first, &mut self.lines)
            });
            if let Err(failure) = self.lines.check() {
                return Some(Err(failure));
            }
            match found {
                None => return (is_first && self.lines.has_text).then(|| Err(nothing::<F>())),
                Some(Found::Nothing) => {}
                Some(Found::One(question)) => return Some(question),
                Some(Found::Block(block, together)) => {
                    match choose(&self.forms, &block, together) {
                        Some(question) => return Some(question),
                        None => self.apart = block.into_iter(),
                    }
                }
            }
        }
    }
}

/// The block as one question, or `None` if its lines are a question each.
fn choose<F: Forms>(
    forms: &F,
    block: &[Line],
    together: Result<F::Question>,
) -> Option<Result<F::Question>> {
    let is_valid_apart = block.iter().all(|line| forms.read_line(line).is_ok());
    match (together.is_ok(), is_valid_apart) {
        (true, true) => {
            let name = F::NAME;
            let found =
                format!("{} lines that are one {name}, and also a {name} each", block.len());
            let expected = format!("one meaning; for a {name} each, {}", F::APART);
            Some(Err(ReadError::unexpected(block[0].number, found, expected).suggest(F::TOGETHER)))
        }
        (false, true) => None,
        (_, false) => Some(together),
    }
}

fn nothing<F: Forms>() -> ReadError {
    ReadError::unexpected(1, "nothing to read", format!("a {}", F::NAME))
}
