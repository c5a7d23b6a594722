//! Modules that are alike, with their matching parts side by side.

use maud::{Markup, html};

use super::Page;
use crate::build::shortened;
use crate::report::plain;
use crate::similarity::{Line, Pair};

const MAX_PAIRS: usize = 60;
const MAX_LINES: usize = 300;

pub fn pairs(page: &Page) -> Markup {
    let pairs = &page.class.pairs;
    html! {
        @if !pairs.is_empty() {
            section.card {
                h2 { "Modules that are alike" }
                p.muted {
                    "This changes no grade. It cannot tell who wrote the code, or whether both took it from elsewhere."
                    @if pairs.len() > MAX_PAIRS {
                        " These are the closest " (MAX_PAIRS) " of " (pairs.len()) " pairs; --json lists all."
                    }
                }
                div.pairs { @for pair in pairs.iter().take(MAX_PAIRS) { (side_by_side(page, pair)) } }
            }
        }
    }
}

fn side_by_side(page: &Page, pair: &Pair) -> Markup {
    let [first, second] = pair.submissions;
    let parts =
        page.class.comparisons.iter().flat_map(|comparison| comparison.matching_parts(pair));
    html! {
        details.pair {
            summary {
                b { (format!("{:.2}", pair.score)) }
                span { (page.names[first]) " and " (page.names[second]) ", in " code { (pair.module) } }
            }
            div.sides {
                (page.link(first))
                (page.link(second))
                @for function in parts.flatten() { (listing(&function)) }
            }
        }
    }
}

fn listing(lines: &[Line]) -> Markup {
    html! {
        pre.listing {
            @for line in lines.iter().take(MAX_LINES) {
                span.shared[line.is_shared] data-line=(line.number) { (plain(&shortened(&line.text.replace('\t', "    ")))) "\n" }
            }
        }
    }
}
