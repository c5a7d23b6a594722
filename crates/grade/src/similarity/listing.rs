//! The functions that two modules have in common, as lines of their sources.

use std::collections::BTreeSet;

use super::flow::Function;
use super::{Document, Likeness};

/// A function is shown if the other module has one with at least one in so many of its labels.
const LEAST_SHARE: usize = 3;

/// A line of a function, and whether the other side has it too.
pub struct Line {
    pub number: usize,
    pub text: String,
    pub is_shared: bool,
}

pub fn matching_parts(
    left: &Document,
    right: &Document,
    likeness: &Likeness,
) -> Vec<[Vec<Line>; 2]> {
    let others: Vec<_> = right.functions.iter().map(|each| (each, each.labels())).collect();
    let part = |function: &Function| {
        let labels = function.labels();
        let shared = |other: &BTreeSet<u64>| other.intersection(&labels).count();
        let (other, other_labels) = others.iter().max_by_key(|(_, labels)| shared(labels))?;
        let is_wanted = match likeness {
            Likeness::Function(name) => [&function.name, &other.name].contains(&name),
            _ => LEAST_SHARE * shared(other_labels) >= labels.len(),
        };
        (is_wanted && shared(other_labels) > 0)
            .then(|| [lines(left, function, other_labels), lines(right, other, &labels)])
    };
    left.functions.iter().filter_map(part).collect()
}

/// Empty for a function in an included file.
fn lines(document: &Document, function: &Function, others: &BTreeSet<u64>) -> Vec<Line> {
    let texts: Vec<_> = document.text.lines().collect();
    // `#line` can name any number.
    let Some([first, last]) =
        function.lines.filter(|&[first, last]| first > 0 && last <= texts.len())
    else {
        return Vec::new();
    };
    // gcc knows the lines of statements, but not those of the head and the last braces.
    let head = texts[..first].iter().rposition(|text| text.contains(&function.name));
    let closing = texts[last..].iter().take_while(|text| text.trim() == "}").count();
    let shared = function.steps.iter().filter(|step| others.contains(&step.label));
    let shared: BTreeSet<_> = shared.filter_map(|step| step.line).collect();
    let line = |number: usize| Line {
        number,
        text: texts[number - 1].into(),
        is_shared: shared.contains(&number),
    };
    (head.map_or(first, |index| index + 1)..=last + closing).map(line).collect()
}
