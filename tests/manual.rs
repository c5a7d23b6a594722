//! The manual's examples are true. Its Rust snippets are doctests, named in `src/lib.rs`.

#![cfg(all(feature = "capi", feature = "cli"))]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{link, root, run};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = root().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn blocks(language: &str) -> Vec<String> {
    let fence = format!("\n```{language}\n");
    let in_page = |(_, text): (_, String)| {
        text.split(&fence)
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let blocks: Vec<_> = pages().flat_map(in_page).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn commands_print_what_is_shown() {
    let program = Path::new(env!("CARGO_BIN_EXE_zapgames"));
    let path = format!("{}:{}", program.parent().unwrap().display(), env::var("PATH").unwrap());
    for block in blocks("console") {
        for example in format!("\n{}", block.trim_end()).split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let ran = run(
                Command::new("sh").args(["-c", command]).env("PATH", &path).current_dir(root()),
                "",
            );
            assert_eq!(ran.stdout.trim_end(), shown, "{command}\n{}", ran.stderr);
        }
    }
}

#[test]
fn c_snippets_compile_and_succeed() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("snippet.c");
    for snippet in blocks("c") {
        fs::write(&source, &snippet).unwrap();
        let ran = run(
            Command::new(link("snippet", &[source.to_str().unwrap()], "-lcurses"))
                .current_dir(root()),
            "",
        );
        assert!(
            ran.status == Some(0) && ran.stderr.is_empty() && !ran.stdout.is_empty(),
            "{snippet}"
        );
    }
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages() {
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.contains("://") || page.with_file_name(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
