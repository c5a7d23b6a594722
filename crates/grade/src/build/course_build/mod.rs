//! Building a submission as the course does: each file with its flags, and then each program.

mod clashes;
mod errors;
mod headers;
mod places;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::toolchain::EMPTY_PROGRAM;
use super::{BuildFolder, Built, Symbols, excerpt, undefined_names};
use crate::cache::Blob;
use crate::outcome::{Cause, Problem, ProblemKind};
use crate::policy::Selection;
use crate::process::write_file;

const HUGE_ARRAY: u64 = 64 << 20;

/// A file that compiles.
type Compiled<'a> = (&'static str, &'a Symbols);

pub struct CourseBuild {
    /// Each file that was handed in.
    files: BTreeMap<&'static str, Built<Symbols>>,
}

impl CourseBuild {
    pub fn compile(folder: &BuildFolder) -> Result<Self> {
        let present: Vec<_> =
            folder.suite.assignment.sources().filter(|source| folder.sources.has(source)).collect();
        let files = present.into_par_iter().map(|source| Ok((source, compile(folder, source)?)));
        Ok(Self { files: files.collect::<Result<_>>()? })
    }

    /// What `source` defines, or why all its tasks fail.
    pub fn symbols(&self, source: &str) -> Result<&Symbols, Cause> {
        match self.files.get(source) {
            Some(Ok(symbols)) => Ok(symbols),
            Some(Err(_)) => Err(Cause::DoesNotCompile { file: source.into() }),
            None => Err(Cause::FileMissing { file: source.into() }),
        }
    }

    /// All that the course would object to, in the selected modules and in the main file.
    pub fn problems(&self, folder: &BuildFolder, selection: &Selection) -> Result<Vec<Problem>> {
        let assignment = selection.assignment;
        let modules = || selection.modules().map(|module| &*module.source);
        let program = Vec::from_iter(self.compiled().filter(|_| assignment.main.is_some()));
        let mut problems = Vec::new();
        for source in modules().chain(assignment.main.as_deref()) {
            problems.extend(self.compile_problem(folder, source)?);
            let Ok(symbols) = self.symbols(source) else { continue };
            let required = assignment.functions_in(source).into_iter();
            let missing = required.filter(|function| !symbols.has_function(function));
            problems
                .extend(missing.map(|function| undefined((source, symbols), function, &program)));
            let huge = symbols.huge_array(HUGE_ARRAY);
            problems.extend(huge.map(|huge| build_problem(format!("{source}: {huge}"))));
            if assignment.forbidden.globals {
                problems.extend(global_variables(folder, source, symbols)?);
            }
        }
        if assignment.forbidden.helpers_in_headers {
            for module in selection.modules().filter(|it| self.symbols(&it.source).is_ok()) {
                problems.extend(headers::helpers(folder, module)?.map(build_problem));
            }
        }
        if assignment.main.is_some() {
            let is_whole = self.files.values().all(Result::is_ok);
            problems.extend(clashes::find(folder, &program)?.into_iter().map(build_problem));
            problems.extend(link_problems(folder, &program, is_whole)?);
        } else {
            for alone in self.compiled().filter(|(source, _)| modules().any(|it| it == *source)) {
                problems.extend(link_problems(folder, &[alone], true)?);
            }
        }
        Ok(problems)
    }

    /// None for a file that compiles, or was not handed in.
    pub fn compile_problem(&self, folder: &BuildFolder, source: &str) -> Result<Option<Problem>> {
        let Some(Err(messages)) = self.files.get(source) else { return Ok(None) };
        let flags = folder.suite.assignment.flags.join(" ");
        let mut message = format!("{source} does not compile with gcc {flags}");
        if let Some(cycle) = headers::include_cycle(folder, source)? {
            message +=
                &format!("; its headers include each other ({cycle}), so remove one #include");
        }
        let source_line = |file: &str, line: usize| {
            let text = folder.sources.text_beside(source, file);
            text.unwrap_or_default().lines().nth(line.saturating_sub(1)).unwrap_or_default().into()
        };
        let errors = errors::read(messages, source_line);
        Ok(Some(Problem { errors, ..Problem::build(message, excerpt(messages)) }))
    }

    fn compiled(&self) -> impl Iterator<Item = Compiled<'_>> {
        self.files.iter().filter_map(|(source, built)| Some((*source, built.as_ref().ok()?)))
    }
}

/// Says where the function is, if it was written at all. `program` is all that is linked with it.
fn undefined((source, symbols): Compiled, function: &str, program: &[Compiled]) -> Problem {
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    let alike = symbols.functions().find(|name| bare(name) == bare(function));
    let elsewhere = program.iter().find(|(_, symbols)| symbols.has_function(function));
    let cause = match (alike, elsewhere) {
        (Some(name), _) if name == function => " for other files; remove its `static`".into(),
        (Some(name), _) => format!("; there is `{name}`, but the name must be exact"),
        (None, Some((other, _))) => format!("; move it there from {other}"),
        (None, None) => String::new(),
    };
    build_problem(format!("{source} does not define `{function}`{cause}"))
}

fn object(folder: &BuildFolder, source: &str) -> PathBuf {
    folder.product(source, "course.o")
}

fn compile(folder: &BuildFolder, source: &str) -> Result<Built<Symbols>> {
    let object = object(folder, source);
    match folder.object_step("course", source, &object, || run_gcc(folder, source, &object))? {
        Ok(Blob(bytes)) => {
            write_file(&object, &bytes)?;
            Symbols::read(&bytes).map(Ok)
        }
        Err(messages) => Ok(Err(messages)),
    }
}

fn run_gcc(folder: &BuildFolder, source: &str, object: &Path) -> Result<Built<()>> {
    let flags = &folder.suite.assignment.flags;
    let attempt = || {
        let mut gcc = folder.compiler(source);
        // Without -fno-pie, a constant array of pointers lies among the variables.
        gcc.args(flags).args(["-fno-pie", "-o"]).arg(object);
        folder.run(&mut gcc, source)
    };
    // The code is to blame only if gcc refuses it twice, and accepts an empty program.
    if attempt()?.is_err()
        && let Err(messages) = attempt()?
    {
        let mut kinds = messages.lines().filter_map(|line| line.split_once("error: "));
        let has_crashed = kinds.any(|(kind, _)| kind.ends_with(": internal compiler "));
        ensure!(!has_crashed, "gcc crashed on {source}\n{}", excerpt(&messages));
        let mut gcc = folder.scratch.gcc();
        gcc.args(flags).arg("-c").arg(folder.suite.file(EMPTY_PROGRAM)).arg("-o").arg(object);
        folder.scratch.output(&mut gcc)?;
        return Ok(Err(messages));
    }
    Ok(Ok(()))
}

fn build_problem(message: String) -> Problem {
    Problem::new(ProblemKind::Build, message)
}

fn global_variables(folder: &BuildFolder, source: &str, symbols: &Symbols) -> Result<Vec<Problem>> {
    if symbols.global_variables().next().is_none() {
        return Ok(Vec::new());
    }
    let places = places::find(folder, source)?;
    let problems = symbols.global_variables().map(|name| {
        let place = places.get(name).map_or(source, String::as_str);
        let message = format!("{place}: `{name}` is a global variable, which the course forbids");
        Problem::new(ProblemKind::Global, message)
    });
    Ok(problems.collect())
}

/// Unless the program `is_whole`, a file that does not compile may define anything.
fn link_problems(
    folder: &BuildFolder,
    program: &[Compiled],
    is_whole: bool,
) -> Result<Vec<Problem>> {
    if plainly_links(folder, program) {
        return Ok(Vec::new());
    }
    let Err(messages) = link(folder, program, &[])? else { return Ok(Vec::new()) };
    let undefined = undefined_names(&messages);
    if undefined.is_empty() {
        // The linker may fail on any program.
        let empty = [folder.suite.file(EMPTY_PROGRAM)];
        folder
            .scratch
            .output(&mut folder.suite.toolchain.course_linker(&folder.scratch, &empty))?;
        return Ok(vec![Problem::build("the course cannot link the program", excerpt(&messages))]);
    }
    let with_libm = link(folder, program, &["-lm"])?.err().unwrap_or_default();
    let nowhere = undefined_names(&with_libm);
    let assignment = folder.suite.assignment;
    let mut problems = Vec::new();
    for (source, symbols) in program {
        // A missing task is reported by itself.
        let is_task = |name| {
            let mut sources =
                assignment.sources().filter(|it| assignment.main.is_some() || it == source);
            sources.any(|source| assignment.functions_in(source).contains(&name))
        };
        for name in symbols.needed().filter(|name| undefined.contains(name)) {
            if !nowhere.contains(name) {
                problems.push(format!(
                    "{source} calls `{name}`, which needs -lm; the course links without it"
                ));
            } else if is_whole && !is_task(name) {
                let cause = why_undefined(folder, program, name);
                problems
                    .push(format!("{source} uses `{name}`, {cause}, so the course cannot link it"));
            }
        }
    }
    Ok(problems.into_iter().map(build_problem).collect())
}

/// The files share only functions, which are all defined, and their variables are within reach.
/// It overlooks only a library's name that a file declares thread-local or hidden.
fn plainly_links(folder: &BuildFolder, program: &[Compiled]) -> bool {
    let files = || program.iter().map(|(_, symbols)| *symbols);
    let is_defined = |name: &str| {
        folder.suite.toolchain.library_names.contains(name)
            || files().any(|symbols| symbols.has_function(name))
    };
    files().flat_map(Symbols::needed).all(is_defined)
        && files().all(|symbols| symbols.size() < HUGE_ARRAY)
}

fn why_undefined(folder: &BuildFolder, program: &[Compiled], name: &str) -> String {
    let hides = |(_, symbols): &&Compiled| symbols.functions().any(|function| function == name);
    if let Some((source, _)) = program.iter().find(hides) {
        return format!("which is static in {source}");
    }
    let sources = Vec::from_iter(program.iter().map(|(source, _)| *source));
    let mut c_files =
        folder.sources.own_code().filter(|path| path.extension() == Some("c".as_ref()));
    match c_files.all(|path| sources.iter().any(|source| path.ends_with(source))) {
        true => "which no file defines".into(),
        false => {
            format!("which is not defined in {}, and no other file is built", sources.join(" or "))
        }
    }
}

/// Clashes are let through, because `clashes` words them better than the linker does.
fn link(folder: &BuildFolder, program: &[Compiled], more: &[&str]) -> Result<Built<()>> {
    let objects: Vec<_> = program.iter().map(|(source, _)| object(folder, source)).collect();
    let mut gcc = folder.suite.toolchain.course_linker(&folder.scratch, &objects);
    if !program.iter().any(|(_, symbols)| symbols.has_function("main")) {
        gcc.arg("-Wl,--defsym=main=0");
    }
    gcc.args(["-Wl,-z,muldefs", "-o", "course"]).args(more);
    folder.run(&mut gcc, program[0].0)
}
