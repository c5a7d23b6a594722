//! The class on one page, which needs no other file. maud escapes all text that goes into it.

mod overview;
mod similar;
mod student;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Class, plain};

/// The page loads nothing, whatever it holds.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The class, with the name under which each submission is shown.
struct Page<'a> {
    class: &'a Class,
    names: Vec<String>,
}

impl Page<'_> {
    fn link(&self, student: usize) -> Markup {
        html! { a href={ "#student-" (student) } { (self.names[student]) } }
    }
}

pub fn html(class: &Class) -> String {
    let page =
        Page { class, names: class.grades.iter().map(|grade| plain(&grade.student)).collect() };
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "Problem Set 4: grades" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main {
                    (overview::summary(&page))
                    (similar::pairs(&page))
                    (overview::table(&page))
                }
                @for index in 0..class.grades.len() { (student::report(&page, index)) }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    markup.into_string()
}
