//! Compiling one of a student's files, linking it with the autograder, and running that.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::course;
use super::outcome::{Finding, Frame, Verdict};
use super::process::{Interrupt, Ran, Scratch};
use super::sanitizer;
use super::suite::{CORRECT, STUDENT, Suite};

const MOST_WORDS: usize = 40;
const MOST_FRAMES: usize = 4;

/// A thing built, or the words of the compiler or the linker.
pub type Built<T> = Result<T, String>;

pub struct Workshop<'a> {
    pub suite: &'a Suite,
    scratch: Scratch,
    folder: &'a Path,
    source: &'static str,
}

pub struct Symbol {
    pub name: String,
    /// nm's letter.
    kind: char,
    /// As `c4.c:12`.
    pub place: Option<String>,
}

impl Symbol {
    pub fn is_public_function(&self) -> bool {
        self.kind == 'T'
    }

    /// Constants are none, and neither are a function's static variables, whose names have a dot.
    pub fn is_global_variable(&self) -> bool {
        "BbCDdGgSs".contains(self.kind) && !self.name.contains('.')
    }
}

/// A line of `autograder --json`.
#[derive(Deserialize)]
pub struct Case {
    #[serde(flatten)]
    pub finding: Finding,
    /// The board's cells, and how many are filled.
    #[serde(default)]
    pub size: (usize, usize),
    #[serde(default)]
    log: String,
}

impl Case {
    pub fn passed(&self) -> bool {
        self.finding.verdict == Verdict::Passed
    }
}

impl<'a> Workshop<'a> {
    pub fn new(
        suite: &'a Suite,
        interrupt: &Interrupt,
        folder: &'a Path,
        source: &'static str,
    ) -> Result<Self> {
        Ok(Self { suite, scratch: Scratch::new(interrupt)?, folder, source })
    }

    /// Runs in the student's folder, so that it finds their headers and names files as they do.
    fn compiler(&self) -> Command {
        let mut gcc = self.scratch.tool("gcc");
        gcc.current_dir(self.folder).args(["-fmax-errors=10", "-fno-pie", "-g", "-c", self.source]);
        gcc
    }

    /// Compiles with the course's flags, and gives what the file defines.
    pub fn compile(&self) -> Result<Built<Vec<Symbol>>> {
        let object = self.scratch.file("course.o");
        let ran = self.scratch.run(self.compiler().args(course::FLAGS).arg("-o").arg(&object))?;
        if !ran.succeeded() {
            return Ok(Err(self.words(&ran)));
        }
        let listing = self
            .scratch
            .output(self.scratch.tool("nm").args(["-l", "--defined-only"]).arg(&object))?;
        Ok(Ok(listing.lines().filter_map(symbol).collect()))
    }

    /// Whether the file declares `function` otherwise than the course's `header`, but for `const`.
    pub fn contradicts(&self, header: &str, function: &str) -> Result<bool> {
        let mut gcc = self.compiler();
        gcc.args(["-std=c11", "-w", "-fsyntax-only", "-Dconst=", "-include"])
            .arg(self.suite.header(header));
        Ok(self
            .scratch
            .run(&mut gcc)?
            .output
            .contains(&format!("conflicting types for '{function}'")))
    }

    /// Compiles for testing, and links as `link` does.
    pub fn build(&self, name: &str, flags: &[&str], functions: &[&str]) -> Result<Built<PathBuf>> {
        let mut gcc = self.compiler();
        gcc.args(["-std=c11", "-w", "-ffunction-sections", "-fdata-sections"])
            .args(&self.suite.flags)
            .args(flags);
        let ran =
            self.scratch.run(gcc.arg("-o").arg(self.scratch.file(name).with_extension("o")))?;
        if ran.succeeded() { self.link(name, functions, None) } else { Ok(Err(self.words(&ran))) }
    }

    /// Makes a test program of `functions` in the object of an earlier `build`. All its other
    /// symbols become private, so that they clash with nothing. A correct function can take the
    /// place of the one that is `replaced`.
    pub fn link(
        &self,
        build: &str,
        functions: &[&str],
        replaced: Option<&str>,
    ) -> Result<Built<PathBuf>> {
        let program =
            self.scratch.file(&[&[build], functions, replaced.as_slice()].concat().join("-"));
        let object = program.with_extension("o");
        let mut objcopy = self.scratch.tool("objcopy");
        objcopy.arg("--redefine-syms").arg(self.suite.renames());
        objcopy.args(
            functions
                .iter()
                .chain(&replaced)
                .map(|name| format!("--keep-global-symbol={STUDENT}{name}")),
        );
        objcopy.args(replaced.map(|name| format!("--weaken-symbol={STUDENT}{name}")));
        let mut ran = self.scratch.run(objcopy.arg(format!("{build}.o")).arg(&object))?;
        if ran.succeeded() {
            let mut gcc = self.suite.linker(&self.scratch, &object, &program);
            gcc.args(replaced.map(|name| format!("-Wl,--defsym={STUDENT}{name}={CORRECT}{name}")));
            ran = self.scratch.run(&mut gcc)?;
        }
        Ok(if ran.succeeded() { Ok(program) } else { Err(self.words(&ran)) })
    }

    /// The start of what a tool said, without the paths that differ from run to run.
    fn words(&self, ran: &Ran) -> String {
        let without =
            |text: &str, folder: &Path| text.replace(&format!("{}/", folder.display()), "");
        let text =
            without(&without(&ran.output, self.scratch.path()), self.folder).replace(STUDENT, "");
        let mut lines: Vec<_> = text.lines().take(MOST_WORDS + 1).map(shortened).collect();
        if let Some(surplus) = lines.get_mut(MOST_WORDS) {
            *surplus = "...".into();
        }
        lines.join("\n")
    }

    /// Runs a function's cases of one kind. A program that cannot report gives none.
    pub fn cases(
        &self,
        program: &Path,
        kind: &str,
        function: &str,
        variables: &[(&str, &str)],
    ) -> Result<Vec<Case>> {
        let mut command = self.scratch.program(program);
        command
            .args(["--json", "--hurry", kind, function])
            .envs(sanitizer::OPTIONS)
            .envs(variables.iter().copied());
        let ran = self.scratch.run(&mut command)?;
        if let Some(trouble) =
            ran.output.lines().find(|line| line.starts_with("autograder: cannot"))
        {
            bail!("{trouble}");
        }
        let lines = ran.output.lines().filter(|_| matches!(ran.code, Some(0 | 1)));
        let mut cases: Vec<Case> =
            lines.filter_map(|line| serde_json::from_str(line).ok()).collect();
        for case in &mut cases {
            sanitizer::explain(&mut case.finding, &case.log);
        }
        Ok(cases)
    }

    /// A failed case, with the student's lines that were running.
    pub fn locate(&self, program: &Path, case: &Case) -> Result<Finding> {
        let mut finding = case.finding.clone();
        let addresses = sanitizer::addresses(&case.log);
        if !addresses.is_empty() {
            let names = self
                .scratch
                .run(self.scratch.tool("addr2line").arg("-fse").arg(program).args(addresses))?;
            let lines: Vec<_> = names.output.lines().collect();
            finding.stack =
                lines.chunks_exact(2).filter_map(|pair| self.frame(pair[0], pair[1])).collect();
            finding.stack.dedup();
            finding.stack.truncate(MOST_FRAMES);
        }
        Ok(finding)
    }

    /// Only the student's code has line numbers.
    fn frame(&self, function: &str, place: &str) -> Option<Frame> {
        let (file, line) = place.rsplit_once(':')?;
        let line: usize = line.split(' ').next()?.parse().ok()?;
        let code = BufReader::new(File::open(self.folder.join(file)).ok()?)
            .split(b'\n')
            .nth(line.checked_sub(1)?);
        let code = shortened(
            String::from_utf8_lossy(&code.and_then(Result::ok).unwrap_or_default()).trim(),
        );
        Some(Frame { function: function.into(), file: file.into(), line, code })
    }
}

fn shortened(line: &str) -> String {
    const LONGEST: usize = 200;
    line.char_indices().nth(LONGEST).map_or(line.into(), |(end, _)| format!("{}...", &line[..end]))
}

/// From `0000000000000004 B moves\t/home/jan/ps4/c4.c:12`.
fn symbol(line: &str) -> Option<Symbol> {
    let (entry, path) = line.split_once('\t').unwrap_or((line, ""));
    let mut words = entry.split(' ').skip(1);
    let (kind, name) = (words.next()?.parse().ok()?, words.next()?.into());
    let place = path.rsplit('/').next().filter(|place| place.contains(':')).map(String::from);
    Some(Symbol { name, kind, place })
}
