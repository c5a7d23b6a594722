//! The embedded autograder, compiled once for all submissions.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::process::{Interrupt, Scratch};
use super::sanitizer;

macro_rules! embed {
    ($($folder:literal: $($name:literal)*;)*) => {
        &[$($(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name))),)*)*]
    };
}

const SOURCES: &[(&str, &str)] = embed! {
    "include": "ballsortpuzzle.h" "c4.h";
    "c_tests/autograder": "board.h" "harness.h" "runner.h" "ball_sort_cases.c" "board.c" "c4_cases.c" "capture.c"
        "check_win_cases.c" "generator_cases.c" "isolate.c" "main.c" "model.c" "report.c" "solver.c" "trial.c";
    "src/bin/zapgames/grade/c": "adapter.c" "surroundings.c" "surroundings.h";
};

/// The prefixes of symbols in adapter.c and surroundings.c.
pub const STUDENT: &str = "zap_student_";
pub const CORRECT: &str = "zap_correct_";
const FAKE: &str = "zap_fake_";

const OBJECT: &str = "suite.o";
const RENAMES: &str = "renames";
const COUNT_STEPS: &str = "-fsanitize-coverage=trace-pc";
const SANITIZE: &str = "-fsanitize=address";
/// Gives a variable that was never set the same wrong value in every run.
const POISON_LOCALS: &str = "-ftrivial-auto-var-init=pattern";
pub const ZERO_LOCALS: &str = "-ftrivial-auto-var-init=zero";

pub struct Suite {
    scratch: Scratch,
    /// Those of the optional flags that work on this machine.
    pub flags: Vec<&'static str>,
    symbols: String,
}

impl Suite {
    pub fn build(interrupt: &Interrupt) -> Result<Self> {
        let scratch = Scratch::new(interrupt)?;
        for (name, text) in SOURCES {
            fs::write(scratch.file(name), text).context("cannot write in the scratch folder")?;
        }
        let flags = working_flags(&scratch)?;
        let sources: Vec<_> =
            SOURCES.iter().filter_map(|(name, _)| name.strip_suffix(".c")).collect();
        sources.par_iter().try_for_each(|name| {
            let mut gcc = scratch.tool("gcc");
            gcc.args(["-std=c11", "-w", "-DGRADED_ONLY", "-c", &format!("{name}.c")]);
            gcc.args(flags.contains(&SANITIZE).then_some("-DARRAY_MARGIN=0"));
            // The rest would take longer to optimise than to run.
            gcc.args((*name == "solver").then_some("-O2"));
            scratch.output(&mut gcc).map(drop)
        })?;
        let objects = sources.iter().map(|name| format!("{name}.o"));
        scratch
            .output(scratch.tool("gcc").args(["-r", "-nostdlib", "-o", OBJECT]).args(objects))?;

        let symbols = scratch.output(scratch.tool("nm").arg(OBJECT))?;
        let rename = |symbol: &str| {
            let own = symbol.strip_prefix(STUDENT).or(symbol.strip_prefix(CORRECT));
            let (prefix, name) = own
                .map(|name| (STUDENT, name))
                .or(symbol.strip_prefix(FAKE).map(|name| (FAKE, name)))?;
            Some(format!("{name} {prefix}{name}\n"))
        };
        let renames: BTreeSet<_> = symbols.split_whitespace().filter_map(rename).collect();
        fs::write(scratch.file(RENAMES), String::from_iter(renames))?;
        Ok(Self { scratch, flags, symbols })
    }

    pub fn sanitizes(&self) -> bool {
        self.flags.contains(&SANITIZE)
    }

    pub fn poisons_locals(&self) -> bool {
        self.flags.contains(&POISON_LOCALS)
    }

    pub fn has_correct(&self, function: &str) -> bool {
        self.symbols.split_whitespace().any(|symbol| symbol.strip_prefix(CORRECT) == Some(function))
    }

    /// The course's own header.
    pub fn header(&self, name: &str) -> PathBuf {
        self.scratch.file(name)
    }

    /// For `objcopy --redefine-syms`: what a module's symbols are called in a test program.
    pub fn renames(&self) -> PathBuf {
        self.scratch.file(RENAMES)
    }

    pub fn linker(&self, scratch: &Scratch, module: &Path, program: &Path) -> Command {
        let mut gcc = linker(scratch, &[&self.scratch.file(OBJECT), module], program);
        gcc.args(self.sanitizes().then_some(SANITIZE));
        gcc
    }
}

/// At a fixed address, which addr2line needs. Code that no test reaches is dropped, with its
/// calls of functions in other files.
fn linker(scratch: &Scratch, inputs: &[&Path], program: &Path) -> Command {
    let mut gcc = scratch.tool("gcc");
    gcc.args(inputs)
        .args(["-no-pie", "-Wl,--gc-sections", "-Wl,--as-needed", "-lcurses", "-lm", "-o"])
        .arg(program);
    gcc
}

/// Tries the toolchain on an empty program, with every optional flag and then with each alone.
fn working_flags(scratch: &Scratch) -> Result<Vec<&'static str>> {
    let (source, program) = (scratch.file("empty.c"), scratch.file("empty"));
    let text = "#include <curses.h>\n\
        __attribute__((no_sanitize_coverage)) void __sanitizer_cov_trace_pc(void) {}\n\
        int main(void) { return 0; }\n";
    fs::write(&source, text)?;
    let failure = |flags: &[&str]| -> Result<Option<String>> {
        let mut ran = scratch.run(linker(scratch, &[&source], &program).args(flags))?;
        if ran.succeeded() {
            ran = scratch.run(scratch.program(&program).envs(sanitizer::OPTIONS))?;
        }
        Ok((!ran.succeeded()).then_some(ran.output))
    };

    let optional = [SANITIZE, COUNT_STEPS, POISON_LOCALS];
    if failure(&optional)?.is_none() {
        return Ok(optional.into());
    }
    if let Some(words) = failure(&[])? {
        bail!(
            "grading needs gcc and curses (on Debian or Ubuntu: sudo apt install gcc libncurses-dev)\n{}",
            words.trim()
        );
    }
    optional
        .into_iter()
        .filter_map(|flag| failure(&[flag]).map(|no| no.is_none().then_some(flag)).transpose())
        .collect()
}
