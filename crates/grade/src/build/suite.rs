//! What all submissions of a run share: the compiler, the starter's files, and the compiled cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zapgames_assignment::{Assignment, STARTER};

use super::autograder::Autograder;
use super::toolchain::Toolchain;
use crate::cache::{Cache, Entry, Inputs, kept};
use crate::outcome::Confinement;
use crate::process::{Interrupt, Sandbox, Scratch, write_file};

macro_rules! embed {
    ($($folder:literal: $($name:literal)*;)*) => {
        &[$($(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name))),)*)*]
    };
}

const FILES: &[(&str, &str)] = embed! {
    "c/runner": "array.h" "capture.c" "case.h" "command.c" "isolate.c" "platform.c" "platform.h"
        "report.c" "rounds.c" "runner.h" "trial.c" "trial.h";
    "c/cases": "calls.c" "cases.h" "compare.c" "draws.c" "files.c" "programs.c" "round.h" "values.c";
    "c": "chance.c" "empty_main.c" "fakes.c" "leaks.c" "locale.c" "memory.c" "memory_hooks.h"
        "server.c" "surroundings.c" "surroundings.h";
};

/// The folder with the starter's files that stand beside its sources, but for the sources.
const GIVEN: &str = "given";

/// Its folder holds nothing secret, because every submission can read it.
pub struct Suite {
    scratch: Scratch,
    pub assignment: &'static Assignment,
    pub toolchain: Toolchain,
    pub confinement: Confinement,
    pub autograder: Autograder,
    cache: Option<Cache>,
}

impl Suite {
    /// `owner` is the folder of the sources, in a run that has only one submission.
    pub fn build(
        assignment: &'static Assignment,
        sandbox: Sandbox,
        interrupt: &Interrupt,
        owner: Option<&Path>,
    ) -> Result<Self> {
        let mut suite = Self::uncompiled(assignment, sandbox, interrupt, owner)?;
        suite.autograder = kept(suite.shared("cases", &[]), || Autograder::compile(&suite))?;
        Ok(suite)
    }

    /// Enough to build a student's program, but not to test it.
    pub fn uncompiled(
        assignment: &'static Assignment,
        sandbox: Sandbox,
        interrupt: &Interrupt,
        owner: Option<&Path>,
    ) -> Result<Self> {
        let mut scratch = Scratch::new(sandbox, interrupt)?;
        let confinement = scratch.sandbox().confinement(scratch.path())?;
        Toolchain::locate(&mut scratch)?;
        if let Some(folder) = &assignment.files.path {
            ensure!(
                !scratch.sandbox().lets_read(&folder.canonicalize()?),
                "a submission could read {}, which lies among the system's files; keep it elsewhere",
                folder.display()
            );
        }
        for (name, text) in FILES {
            write_file(&scratch.file(name), text)?;
        }
        std::fs::create_dir(scratch.file(GIVEN))?;
        for (name, content) in assignment.beside_sources(STARTER) {
            if name.extension() != Some("c".as_ref()) {
                write_file(&scratch.file(GIVEN).join(name), content)?;
            }
        }
        let cache = Cache::open(&scratch, assignment, confinement, owner);
        let entry = cache.as_ref().and_then(|cache| cache.shared("toolchain", &[]));
        let toolchain = kept(entry, || Toolchain::probe(&scratch, assignment))?;
        let autograder = Autograder::default();
        Ok(Self { scratch, assignment, toolchain, confinement, autograder, cache })
    }

    /// As [`Cache::shared`].
    pub fn shared(&self, name: &str, inputs: Inputs) -> Option<Entry> {
        self.cache.as_ref()?.shared(name, inputs)
    }

    /// As [`Cache::own`].
    pub fn own(&self, name: &str, inputs: Inputs) -> Option<Entry> {
        self.cache.as_ref()?.own(name, inputs)
    }

    /// A folder for one submission, from which the suite's files can be read.
    pub fn new_scratch(&self) -> Result<Scratch> {
        self.scratch.reading(self.scratch.path())
    }

    /// One of the grader's own C files.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.file(name)
    }

    /// The starter's headers and data.
    pub fn given(&self) -> PathBuf {
        self.scratch.file(GIVEN)
    }
}
