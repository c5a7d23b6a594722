//! The names, comments and texts that a module's author chose.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::steps::hash;
use super::syntax::{Expression, Function, Role};
use super::tokens::{Kind, Lines, Token, is_letter};

/// A phrase is one match for every so many letters. Two people often choose the same short one.
const LETTERS_A_MATCH: usize = 10;
/// One phrase never decides: it may be a licence, or an editor's greeting.
const MOST_MATCHES: usize = 4;
/// Everybody has an `i` or a `dx`.
const SHORTEST_NAME: usize = 3;

#[derive(Clone, Copy, Hash, PartialEq)]
pub enum Sort {
    /// A statement with a name of the author's own.
    Statement,
    Name,
    Comment,
    Text,
}

pub struct Phrase {
    pub sort: Sort,
    /// As it is first written. A statement has none but that of its lines.
    pub text: String,
    pub lines: Lines,
    pub matches: usize,
}

/// By a hash of what must be the same in both modules.
pub type Wording = BTreeMap<u64, Phrase>;

/// Texts that anybody may quote.
#[derive(Default)]
pub struct Quotable {
    /// Of each run of letters that would be a match.
    runs: FxHashSet<u64>,
    names: FxHashSet<String>,
}

impl Quotable {
    pub fn add(&mut self, text: &str) {
        self.runs.extend(runs(text));
        let names = text.split(|each| !is_letter(each)).filter(|name| !name.is_empty());
        self.names.extend(names.map(String::from));
    }

    fn has(&self, kind: Kind, text: &str) -> bool {
        match kind {
            Kind::Word => self.names.contains(text),
            _ => runs(text).iter().all(|run| self.runs.contains(run)),
        }
    }
}

pub fn wording(tokens: &[Token], functions: &[Function], quotable: [&Quotable; 2]) -> Wording {
    let is_own = |kind, text: &str| !quotable.iter().any(|each| each.has(kind, text));
    let mut names = declared_names(functions);
    names.retain(|name| name.len() >= SHORTEST_NAME && is_own(Kind::Word, name));

    let mut wording = Wording::new();
    for statement in functions.iter().flat_map(|function| &function.statements) {
        let expression = &statement.expression;
        if expression.parts().len() > 2 && expression.names().any(|name| names.contains(name)) {
            let lines = statement.lines.clone();
            let phrase = Phrase { sort: Sort::Statement, text: String::new(), lines, matches: 1 };
            wording.entry(hash(expression)).or_insert(phrase);
        }
    }
    // Comments with no code between them are one.
    for parts in tokens.chunk_by(|one, next| [one.kind, next.kind] == [Kind::Comment; 2]) {
        let (first, last) = (parts[0], parts[parts.len() - 1]);
        let sort = match first.kind {
            Kind::Word if names.remove(first.text) => Sort::Name,
            Kind::Comment => Sort::Comment,
            Kind::Text => Sort::Text,
            _ => continue,
        };
        let own = parts.iter().map(|part| part.text).filter(|text| is_own(first.kind, text));
        let text = own.collect::<Vec<_>>().join("\n");
        let lines = first.line..=last.line + last.text.trim_end().matches('\n').count();
        let phrase = Phrase { sort, lines, matches: matches(sort, &text), text };
        if phrase.matches > 0 {
            wording.entry(hash((sort, letters(&phrase.text)))).or_insert(phrase);
        }
    }
    wording
}

/// A name is also one match for each word after its first.
fn matches(sort: Sort, text: &str) -> usize {
    let starts_word = |&(last, next): &(char, char)| {
        last.is_alphabetic() && next == '_' || last.is_lowercase() && next.is_uppercase()
    };
    let words = text.chars().zip(text.chars().skip(1)).filter(starts_word);
    let for_words = if sort == Sort::Name { words.count() } else { 0 };
    let for_letters = letters(text).len() / LETTERS_A_MATCH;
    for_letters.max(for_words).min(MOST_MATCHES)
}

/// Those of functions, and of what is declared or set. A library's names are nobody's choice.
fn declared_names<'a>(functions: &[Function<'a>]) -> HashSet<&'a str> {
    let statements = functions.iter().flat_map(|function| &function.statements);
    let actions = statements.filter(|statement| statement.role == Role::Action);
    let variables = actions.filter_map(|statement| match &statement.expression {
        Expression::Call(..) => None,
        other => other.assignment().map_or(other, |(target, ..)| target).names().next(),
    });
    variables.chain(functions.iter().map(|function| function.name)).collect()
}

fn runs(text: &str) -> Vec<u64> {
    // Numbers are hashed a run at a time, and characters one by one.
    let letters: Vec<_> = letters(text).into_iter().map(u32::from).collect();
    letters.windows(LETTERS_A_MATCH).map(|run| FxBuildHasher.hash_one(run)).collect()
}

/// In lower case, and without those of `\n` or `%d`.
fn letters(text: &str) -> Vec<char> {
    let mut is_code = false;
    let is_kept = |&character: &char| {
        let is_kept = character.is_alphabetic() && !is_code;
        is_code &= !character.is_alphabetic() && character != ' ';
        is_code |= "\\%".contains(character);
        is_kept
    };
    text.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}
