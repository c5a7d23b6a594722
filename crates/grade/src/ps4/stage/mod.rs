//! Building a student's game so that it can be played: by the grader, or by a person.
//!
//! Its memory errors go into a log, where c/stage.c has them written.

pub mod ours;
pub mod pty;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;

use super::MAIN;
use crate::build::names::STUDENT;
use crate::build::toolchain::test_command;
use crate::build::{BuildFolder, Built, Symbols, instrumented};
use crate::outcome::{Advice, Frame, Verdict};
use crate::process::{Command, write_file};
use crate::run::{self, sanitizer};

const MAX_FILE_SIZE: u64 = 16 << 20;
const MAX_FAULTS: usize = 3;
/// A program that needs one of these draws through curses.
pub const CURSES: [&str; 5] = ["stdscr", "printw", "mvprintw", "refresh", "newwin"];
pub const OPENS_CURSES: [&str; 2] = ["initscr", "newterm"];

pub struct Object {
    pub source: &'static str,
    pub symbols: Symbols,
    path: PathBuf,
}

impl Object {
    pub fn needs_any(&self, names: &[&str]) -> bool {
        self.symbols.needed().any(|name| names.contains(&name))
    }
}

/// The C files that were handed in.
pub struct Stage<'a> {
    pub folder: &'a BuildFolder<'a>,
    /// Where two of them define `main`, the first counts.
    pub objects: Vec<Object>,
    /// Those that do not compile, with the compiler's messages.
    pub refused: Vec<(&'static str, String)>,
}

pub struct LogFile(PathBuf);

impl LogFile {
    pub fn read(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.0).unwrap_or_default()).into_owned()
    }
}

/// A crash or a memory error.
pub struct Fault {
    pub is_crash: bool,
    pub advice: Advice,
    /// Where in the log its report ends.
    pub at: usize,
}

impl<'a> Stage<'a> {
    pub fn compile(folder: &'a BuildFolder) -> Result<Self> {
        let modules = folder.suite.assignment.modules.iter().rev();
        let sources = [MAIN].into_iter().chain(modules.map(|module| &*module.source));
        let sources: Vec<_> = sources.filter(|source| folder.sources.has(source)).collect();
        let built: Vec<_> = sources.par_iter().map(|source| compile(folder, source)).collect();
        let mut stage = Self { folder, objects: Vec::new(), refused: Vec::new() };
        for (source, built) in sources.into_iter().zip(built) {
            match built? {
                Ok(object) => stage.objects.push(object),
                Err(messages) => stage.refused.push((source, messages)),
            }
        }
        Ok(stage)
    }

    pub fn object(&self, source: &str) -> Option<&Object> {
        self.objects.iter().find(|object| object.source == source)
    }

    pub fn defines(&self, function: &str) -> bool {
        self.objects.iter().any(|object| object.symbols.has_function(function))
    }

    /// Lets other functions take the place of those `replaced`, which keep a longer name. Where two
    /// files have a helper of one name, each uses its own.
    pub fn make_way(&self, replaced: &[&str]) -> Result<()> {
        let mut taken = BTreeSet::new();
        for Object { symbols, path, .. } in &self.objects {
            let mut objcopy = self.folder.scratch.tool("objcopy");
            objcopy.arg("--redefine-sym=__asan_alloca_poison=zap_fake___asan_alloca_poison");
            objcopy.arg("--redefine-sym=__fentry__=zap_leave_stack");
            for name in symbols.public() {
                if !taken.insert(name) {
                    objcopy.arg(format!("--localize-symbol={name}"));
                } else if replaced.contains(&name) && symbols.has_function(name) {
                    objcopy.arg(format!("--weaken-symbol={name}"));
                    objcopy.arg(format!(
                        "--add-symbol={STUDENT}{name}=.text.{name}:0,global,function"
                    ));
                }
            }
            self.folder.scratch.output(objcopy.arg(path))?;
        }
        Ok(())
    }

    /// Links them with an object from [`ours::compile`].
    pub fn link(&self, ours: &[u8], options: &[&str]) -> Result<Built<()>> {
        let path = self.folder.scratch.file("ours.o");
        write_file(&path, ours)?;
        let mut inputs: Vec<_> = self.objects.iter().map(|object| &*object.path).collect();
        inputs.push(&path);
        let BuildFolder { suite, scratch, .. } = self.folder;
        let mut gcc = suite.toolchain.linker(scratch, &inputs, &self.program());
        gcc.arg("-Wl,--wrap=main,--wrap=setlocale");
        gcc.args(["-Wl,-z,muldefs", "-lcurses"]).args(options);
        self.folder.run(&mut gcc, MAIN)
    }

    /// Games that run at the same time need logs of different names.
    pub fn empty_log(&self, name: &str) -> LogFile {
        let path = self.folder.product(name, "log");
        fs::remove_file(&path).ok();
        LogFile(path)
    }

    /// Runs beside the sources. Unless it `halts`, it outlives a memory error.
    pub fn command(&self, log: &LogFile, halts: bool, seconds: u64) -> Command {
        let mut command = test_command(&self.folder.scratch, &self.program(), halts);
        command.env("LOG", &log.0);
        if let Some(first) = self.objects.first() {
            command.current_dir(self.folder.folder_of(first.source));
        }
        command.limit(seconds, MAX_FILE_SIZE, u64::MAX);
        command
    }

    /// Those in a log, in their order. Only the last can be a crash.
    pub fn faults(&self, log: &str) -> Result<Vec<Fault>> {
        let ends = log.split_inclusive("SUMMARY: ").scan(0, |end, report| {
            *end += report.len();
            Some((report, *end))
        });
        let mut reports: Vec<_> = ends.filter(|(it, _)| sanitizer::cause(it).is_some()).collect();
        if reports.len() > MAX_FAULTS {
            reports.drain(MAX_FAULTS - 1..reports.len() - 1);
        }
        let mut faults = Vec::new();
        for (report, at) in reports {
            let Some((verdict, cause)) = sanitizer::cause(report) else { continue };
            let advice = Advice { message: sentence(&cause), stack: self.stack(report)? };
            faults.push(Fault { is_crash: verdict == Verdict::Crash, advice, at });
        }
        Ok(faults)
    }

    /// The student's lines in a part of the log.
    pub fn stack(&self, trace: &str) -> Result<Vec<Frame>> {
        run::stack(self.folder, &self.program(), trace)
    }

    fn program(&self) -> PathBuf {
        self.folder.scratch.file("game")
    }
}

fn compile(folder: &BuildFolder, source: &'static str) -> Result<Built<Object>> {
    let path = folder.product(source, "game.o");
    if let Err(messages) = instrumented::copy(folder, source, &path)? {
        return Ok(Err(messages));
    }
    let symbols = Symbols::read(&fs::read(&path)?)?;
    Ok(Ok(Object { source, symbols, path }))
}

fn sentence(words: &str) -> String {
    let mut rest = words.chars();
    let first = rest.next().unwrap_or_default().to_ascii_uppercase();
    format!("{first}{}.", rest.as_str())
}
