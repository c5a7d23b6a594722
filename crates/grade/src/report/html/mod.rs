//! The class's page, which `mark` serves and `--html` saves.
//!
//! `shell` is what stays on the screen, and `data` what the script in ../../../page fills it with.
//! Each student's report is a part, which the script fetches, or finds at the end of the file, only
//! when it is opened. maud escapes all text that goes into the markup.

mod data;
mod failures;
mod screen;
mod shell;
mod similar;
mod source;
mod student;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use rayon::prelude::*;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{Class, csv, feedback, plain, workbook};
use crate::gradebook::Gradebook;
pub use data::saved;

const STYLE: &str = include_str!("../../../page/page.css");
/// Each comes after those that it imports.
const MODULES: [&str; 7] = [
    include_str!("../../../page/data.js"),
    include_str!("../../../page/saving.js"),
    include_str!("../../../page/overview.js"),
    include_str!("../../../page/form.js"),
    include_str!("../../../page/report.js"),
    include_str!("../../../page/paper.js"),
    include_str!("../../../page/main.js"),
];
const SIMILAR: &str = "similar";

type Render = fn(&Gradebook) -> Result<Vec<u8>>;

/// Each file's name, and what it is.
const DOWNLOADS: [(&str, &str, Render); 3] = [
    ("grades.xlsx", "Gradebook for Excel", workbook),
    ("grades.csv", "Gradebook as CSV", csv),
    ("feedback.zip", "Each student's report", feedback),
];
const PAGE_DOWNLOAD: &str = "class.html";

/// What a page that takes marks must know of its server.
#[derive(Clone, Copy, Serialize)]
pub struct Live {
    pub run: u32,
    pub file_id: u32,
}

pub struct Page<'a> {
    book: &'a Gradebook,
    class: &'a Class,
    /// Under which each submission is shown.
    names: Vec<String>,
    live: Option<Live>,
}

/// The page in one file, which only shows the marks.
pub fn html(book: &Gradebook) -> Result<Vec<u8>> {
    Ok(Page::new(book, None).whole()?.into())
}

pub fn download(book: &Gradebook, name: &str) -> Option<Result<Vec<u8>>> {
    let listed = DOWNLOADS.iter().find(|(each, ..)| *each == name).map(|(.., render)| render(book));
    listed.or_else(|| (name == PAGE_DOWNLOAD).then(|| html(book)))
}

impl<'a> Page<'a> {
    pub fn new(book: &'a Gradebook, live: Option<Live>) -> Self {
        let names = book.class.grades.iter().map(|grade| plain(&grade.student)).collect();
        Self { book, class: &book.class, names, live }
    }

    pub fn whole(&self) -> Result<String> {
        let script = script();
        let hash = BASE64_STANDARD.encode(Sha256::digest(&script));
        // No other script runs, and nothing is loaded from elsewhere, whatever the page holds.
        let policy = format!(
            "default-src 'none'; script-src 'sha256-{hash}'; style-src 'unsafe-inline'; \
             img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'"
        );
        let data = data::data(self).to_string().replace('<', "\\u003c");
        let markup = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { "Problem Set 4: grades" }
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    link rel="icon" href="data:,";
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    (shell::overview(self)?)
                    (shell::report(self))
                    script #data type="application/json" { (PreEscaped(data)) }
                    // So the table is there while a large class's parts are still being read.
                    script type="module" async { (PreEscaped(script)) }
                    @for (name, part) in self.embedded_parts() {
                        script id={ "part-" (name) } type="text/html" { (PreEscaped(part)) }
                    }
                }
            }
        };
        Ok(markup.into_string())
    }

    /// The pairs that are alike, or the report of the student with this index.
    pub fn part(&self, name: &str) -> Option<String> {
        let markup = match name {
            SIMILAR => similar::pairs(self),
            _ => {
                student::report(self, name.parse().ok().filter(|&index| index < self.names.len())?)
            }
        };
        Some(markup.into_string())
    }

    fn embedded_parts(&self) -> Vec<(String, String)> {
        if self.live.is_some() {
            return Vec::new();
        }
        let students = (0..self.names.len()).map(|index| index.to_string());
        let names: Vec<_> = students.chain([SIMILAR.into()]).collect();
        names.into_par_iter().filter_map(|name| Some((name.clone(), self.part(&name)?))).collect()
    }

    fn link(&self, student: usize) -> Markup {
        html! { button.link data-student=(student) { (self.names[student]) } }
    }
}

/// The modules as one, which needs none of their imports.
fn script() -> String {
    let without_imports = |mut module: &'static str| {
        while module.starts_with("import ") {
            module = module.split_once(";\n").map_or("", |(_, rest)| rest);
        }
        module
    };
    MODULES.map(without_imports).concat()
}

fn data_address(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}
