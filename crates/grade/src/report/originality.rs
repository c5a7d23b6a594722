//! The modules that are alike, as text for the teacher.

use console::style;

use super::plain;
use crate::similarity::{Likeness, Originality, Pair};

const MAX_GROUPS: usize = 20;
const MAX_PAIRS_OF_GROUP: usize = 6;
const MAX_RUNNERS_UP: usize = 3;

pub fn lines(originality: &Originality) -> Vec<String> {
    let Originality { pairs, groups, left_out, .. } = originality;
    let name = |author| plain(&originality.name(author));
    let mut lines = Vec::new();
    if !groups.is_empty() {
        let heading = "Alike, which changes no grade (--html shows the matching parts)";
        lines.push(style(heading).yellow().bold().to_string());
    }
    for group in groups.iter().take(MAX_GROUPS) {
        let is_pair = group.authors.len() == 2;
        if !is_pair {
            let names: Vec<_> = group.authors.iter().map(|&author| name(author)).collect();
            lines.push(format!("  A group of {}: {}", names.len(), names.join(", ")));
        }
        let indent = if is_pair { "  " } else { "    " };
        for &pair in group.pairs.iter().take(MAX_PAIRS_OF_GROUP) {
            lines.push(format!("{indent}{}", line(originality, &pairs[pair])));
        }
        lines.extend(more(indent, group.pairs.len(), MAX_PAIRS_OF_GROUP, "pairs"));
    }
    lines.extend(more("  ", groups.len(), MAX_GROUPS, "pairs or groups"));

    let runners_up = &pairs[pairs.partition_point(Pair::is_alike)..];
    if !runners_up.is_empty() {
        lines.push(style("The closest that are not alike").bold().to_string());
    }
    for pair in runners_up.iter().take(MAX_RUNNERS_UP) {
        lines.push(format!("  {}", line(originality, pair)));
    }

    if !left_out.is_empty() {
        lines.push(style("Not compared").bold().to_string());
    }
    for each in left_out {
        lines.push(format!("  {} of {}: {}", each.module, name(each.author), plain(&each.reason)));
    }
    lines
}

fn line(originality: &Originality, pair: &Pair) -> String {
    let [first, second] = pair.authors.map(|author| plain(&originality.name(author)));
    let part = match &pair.likeness {
        Likeness::Function(function) => format!(", in {} only", plain(function)),
        _ => String::new(),
    };
    format!("{:.2}  {:16}  {first} and {second}{part}", pair.score, pair.module)
}

fn more(indent: &str, count: usize, shown: usize, what: &str) -> Option<String> {
    (count > shown)
        .then(|| format!("{indent}... and {} more {what}, which --json lists", count - shown))
}
