//! Our part of a played game: the C files of `ps4/c`, and the grader's memory.c.

use std::fs;

use anyhow::{Context, Result};

use crate::build::suite::Suite;
use crate::cache::{Blob, kept};
use crate::process::write_file;

const FILES: [(&str, &str); 6] = [
    ("drawing.c", include_str!("../c/drawing.c")),
    ("slips.c", include_str!("../c/slips.c")),
    ("show.c", include_str!("../c/show.c")),
    ("stage.c", include_str!("../c/stage.c")),
    ("stand_ins.c", include_str!("../c/stand_ins.c")),
    ("waiting.c", include_str!("../c/waiting.c")),
];
const OBJECT: &str = "ours.o";

/// The object of one of those files. It is made in a folder that no student's code has run in.
pub fn compile(suite: &Suite, source: &str, options: &[&str]) -> Result<Vec<u8>> {
    let entry = suite.shared(&format!("{source}.o"), &[options.join(" ").as_bytes()]);
    kept(entry, || run_gcc(suite, source, options).map(Blob)).map(|Blob(object)| object)
}

fn run_gcc(suite: &Suite, source: &str, options: &[&str]) -> Result<Vec<u8>> {
    let scratch = suite.new_scratch()?;
    for (name, text) in FILES {
        write_file(&scratch.file(name), text)?;
    }
    let mut gcc = scratch.gcc();
    gcc.args(["-std=c11", "-w", "-fno-pie", "-ffunction-sections", "-r", "-nostdlib", "-no-pie"]);
    gcc.arg("-iquote").arg(suite.file("")).arg("-iquote").arg(suite.given());
    gcc.args(options).args(["-o", OBJECT, source]).arg(suite.file("memory.c"));
    scratch.output(&mut gcc)?;
    fs::read(scratch.file(OBJECT)).context("cannot read in the scratch folder")
}
