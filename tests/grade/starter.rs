//! `zapgames new`.

use std::fs;
use std::process::Command;

use super::{Class, assert_says, common};

fn new(class: &Class) -> common::Ran {
    common::run(common::program("new").arg(class.path().join("my project")), "")
}

#[test]
fn the_starter_builds_runs_and_is_graded_by_its_makefile() {
    let class = Class::new();
    assert_eq!(new(&class).status, Some(0));
    let make = |target| {
        let mut make = Command::new("make");
        make.arg(target).arg(concat!("ZAPGAMES=", env!("CARGO_BIN_EXE_zapgames")));
        common::run(make.current_dir(class.path().join("my project")), "1\n").stdout
    };
    assert_says(&make("run"), "Ball Sort Puzzle is not written yet.");
    let report = make("grade");
    assert_says(&report, "Total             0 of 6");
    assert_says(&report, "README must name your group");
    assert!(!report.contains("Build"), "{report}");
}

#[test]
fn nothing_is_overwritten() {
    let class = Class::new();
    let submission = class.submit_c4("my project");
    submission.write("c4.c", "mine");
    let ran = new(&class);
    assert_says(&ran.stdout, "kept  ps4/c4.c");
    assert_says(&ran.stdout, "wrote ps4/ballsortpuzzle.c");
    assert_eq!(
        (&*submission.read("c4.c"), &*submission.read("../README")),
        ("mine", "GROUP : C1\n")
    );
    assert!(fs::exists(submission.0.join("../Makefile")).unwrap());
}
