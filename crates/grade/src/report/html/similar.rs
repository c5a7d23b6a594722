//! Modules that are alike, with their matching parts side by side.

use maud::{Markup, html};

use super::Page;
use super::source::code;
use crate::report::plain;
use crate::similarity::{Group, Likeness, Line, Pair};

const MAX_GROUPS: usize = 40;
const MAX_PAIRS_OF_GROUP: usize = 3;
const MAX_LINES: usize = 300;

pub fn pairs(page: &Page) -> Markup {
    let originality = &page.class.originality;
    let groups = &originality.groups;
    let runners_up = &originality.pairs[originality.pairs.partition_point(Pair::is_alike)..];
    html! {
        section.card {
            h2 { "Modules that are alike" }
            p.muted {
                "This changes no grade. It cannot tell who wrote the code, or whether both took it from elsewhere."
                @if groups.len() > MAX_GROUPS {
                    " These are the closest " (MAX_GROUPS) " of " (groups.len()) " pairs and groups; --json lists all."
                }
            }
            @if groups.is_empty() { p { "None are." } }
            div.pairs { @for each in groups.iter().take(MAX_GROUPS) { (group(page, each)) } }
            @if !runners_up.is_empty() {
                h3 { "The closest that are not alike" }
                div.pairs { @for pair in runners_up { (side_by_side(page, pair)) } }
            }
            @if !originality.left_out.is_empty() {
                h3 { "Not compared" }
                ul { @for each in &originality.left_out {
                    li { code { (each.module) } " of " (link(page, each.author)) ": " (plain(&each.reason)) }
                } }
            }
        }
    }
}

fn group(page: &Page, group: &Group) -> Markup {
    let pairs = group.pairs.iter().take(MAX_PAIRS_OF_GROUP);
    let pairs =
        html! { @for &pair in pairs { (side_by_side(page, &page.class.originality.pairs[pair])) } };
    if group.authors.len() == 2 {
        return pairs;
    }
    html! {
        div.group {
            p {
                b { "A group of " (group.authors.len()) } ", in " code { (group.module) } ": "
                @for (place, &author) in group.authors.iter().enumerate() {
                    @if place > 0 { ", " }
                    (link(page, author))
                }
                @if group.pairs.len() > MAX_PAIRS_OF_GROUP {
                    ". These are its closest " (MAX_PAIRS_OF_GROUP) " of " (group.pairs.len()) " pairs."
                }
            }
            (pairs)
        }
    }
}

fn side_by_side(page: &Page, pair: &Pair) -> Markup {
    let [first, second] = pair.authors;
    let parts = page.class.originality.matching_parts(pair);
    html! {
        details.pair {
            summary {
                b { (format!("{:.2}", pair.score)) }
                span {
                    (name(page, first)) " and " (name(page, second)) ", in " code { (pair.module) }
                    @if let Likeness::Function(function) = &pair.likeness { ": only " code { (plain(function)) } }
                }
            }
            div.sides {
                (link(page, first))
                (link(page, second))
                @for function in parts.iter().flatten() { (listing(function)) }
            }
        }
    }
}

fn name(page: &Page, author: usize) -> String {
    page.names.get(author).cloned().unwrap_or_else(|| plain(&page.class.originality.name(author)))
}

/// An earlier submission has no report to link to.
fn link(page: &Page, author: usize) -> Markup {
    match author < page.names.len() {
        true => page.link(author),
        false => html! { span { (name(page, author)) } },
    }
}

fn listing(lines: &[Line]) -> Markup {
    html! {
        pre.listing {
            @for line in lines.iter().take(MAX_LINES) {
                span.shared[line.is_shared] data-line=(line.number) { (code(&line.text)) "\n" }
            }
        }
    }
}
