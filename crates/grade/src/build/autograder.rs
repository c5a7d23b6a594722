//! Compiling an assignment's cases and its reference with the runner, once for all submissions.
//!
//! Their sources lie in a folder of their own, which is gone before any submission is built.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Result, bail};
use encoding_rs::UTF_8;
use serde::{Deserialize, Serialize};
use zapgames_assignment::{Assignment, Kind, MANIFEST, REFERENCE, TESTS, Task};

use super::calls::CallGraph;
use super::names::{self, FAKE, STAND_IN, STUDENT};
use super::suite::Suite;
use super::{Symbols, excerpt};
use crate::cache::Blob;
use crate::process::{Command, Scratch, stderr, write_file};
use crate::run::Runner;

/// Files that are compiled as one, because starting gcc costs more than most of them do. Only
/// those in which the tests spend their time are optimised.
const UNITS: [(&str, &[&str]); 3] = [
    ("-O1", &["surroundings.c", "memory.c", "chance.c", "leaks.c", "fakes.c", "locale.c"]),
    (
        "-O0",
        &[
            "server.c",
            "command.c",
            "isolate.c",
            "report.c",
            "platform.c",
            "capture.c",
            "trial.c",
            "rounds.c",
        ],
    ),
    ("-O0", &["calls.c", "compare.c", "draws.c", "files.c", "programs.c", "values.c"]),
];
/// The arrays of a case get the sanitizer's guards, but its own accesses are not checked.
const CASE_FLAGS: [&str; 12] = [
    "-O0",
    "-ffunction-sections",
    "-fno-builtin",
    "-fno-pie",
    "-fsanitize=address",
    "-fno-sanitize-address-use-after-scope",
    "--param=asan-instrument-reads=0",
    "--param=asan-instrument-writes=0",
    "-Werror=implicit-function-declaration",
    "-Werror=int-conversion",
    "-ftrack-macro-expansion=0",
    "-fmax-errors=3",
];
/// All other names are made private, so that a student's helpers may have them.
const PUBLIC: [&str; 9] =
    ["main", "zap_*", "stand_in_*", "__*", "rand", "random", "raise", "abort", "malloc"];
const OBJECT: &str = "autograder.o";
const PRELUDE: &str = "zap_prelude.h";
/// Where a teacher declares functions that have no header.
pub const DECLARATIONS: &str = "tests/functions.h";

#[derive(Default, Serialize, Deserialize)]
pub struct Autograder {
    pub object: Blob,
    public: Vec<String>,
    /// What it would call if it were there.
    wanted: Vec<String>,
    pub cases: Vec<ListedCase>,
    /// For each task, the symbols of the student's that its cases call.
    called: BTreeMap<String, BTreeSet<String>>,
}

/// A line of `autograder --list`.
#[derive(Serialize, Deserialize)]
pub struct ListedCase {
    pub function: String,
    pub kind: crate::run::Kind,
    pub rule: String,
    /// As `tests/words.c:12`.
    pub case: String,
}

impl Autograder {
    pub fn compile(suite: &Suite) -> Result<Self> {
        let workshop = Workshop::new(suite)?;
        let scratch = &workshop.scratch;
        let objects = workshop.compile_all()?;
        let mut autograder = Self::default();
        autograder.read_names(&fs::read(scratch.file(&objects[0]))?)?;
        workshop.hide_reference(&autograder.fakes())?;
        autograder.called = workshop.called_by_cases(&objects[UNITS.len()..])?;

        let mut gcc = scratch.gcc();
        workshop.run(gcc.args(["-r", "-nostdlib", "-o", OBJECT]).args(objects))?;
        let kept = PUBLIC.map(|name| format!("--keep-global-symbol={name}"));
        scratch.output(scratch.tool("objcopy").arg("--wildcard").args(kept).arg(OBJECT))?;
        let object = fs::read(scratch.file(OBJECT))?;
        autograder.read_names(&object)?;
        autograder.cases = workshop.list_cases()?;
        autograder.object = Blob(object);
        Ok(autograder)
    }

    fn read_names(&mut self, object: &[u8]) -> Result<()> {
        let symbols = Symbols::read(object)?;
        self.public = symbols.public().map(String::from).collect();
        self.wanted = symbols.wanted().map(String::from).collect();
        Ok(())
    }

    /// The library's functions for which it has one of its own.
    pub fn fakes(&self) -> Vec<String> {
        self.public.iter().filter_map(|name| Some(name.strip_prefix(FAKE)?.into())).collect()
    }

    pub fn lacks_reference(&self, assignment: &Assignment, task: &Task) -> bool {
        self.wanted.contains(&format!("{}{}", names::REFERENCE, names::symbol(assignment, task)))
    }

    /// The other tasks that the cases of `task` call.
    pub fn helpers(&self, assignment: &'static Assignment, task: &Task) -> Vec<&'static Task> {
        let symbol = |task| names::symbol(assignment, task);
        let called = self.called.get(&task.name);
        let mut helpers = assignment.tasks();
        helpers.retain(|other| other.is_tested() && symbol(other) != symbol(task));
        helpers.retain(|other| called.is_some_and(|called| called.contains(&symbol(other))));
        helpers
    }

    /// The symbol of a correct version of a function.
    pub fn correct(&self, function: &str) -> Option<String> {
        let symbols = [STAND_IN, names::REFERENCE].map(|prefix| format!("{prefix}{function}"));
        symbols.into_iter().find(|symbol| self.public.contains(symbol))
    }
}

/// One of the reference's.
struct Program {
    sources: Vec<PathBuf>,
    /// The name of the last, which has its `main`.
    last: &'static str,
    object: PathBuf,
}

struct Workshop<'a> {
    suite: &'a Suite,
    scratch: Scratch,
}

impl<'a> Workshop<'a> {
    fn new(suite: &'a Suite) -> Result<Self> {
        let scratch = suite.new_scratch()?;
        let files = &suite.assignment.files.files;
        let is_needed =
            |path: &Path| [MANIFEST, TESTS, REFERENCE].iter().any(|part| path.starts_with(part));
        for (path, content) in files.iter().filter(|(path, _)| is_needed(path)) {
            write_file(&scratch.file(path), UTF_8.decode(content).0.as_bytes())?;
        }
        write_file(&scratch.file(PRELUDE), prelude(suite))?;
        Ok(Self { suite, scratch })
    }

    /// Runs gcc on the teacher's own files.
    fn run(&self, gcc: &mut Command) -> Result<()> {
        let output = self.scratch.run(gcc)?;
        if output.status.success() {
            return Ok(());
        }
        self.scratch.check_space()?;
        let messages = stderr(&output).replace(&format!("{}/", self.suite.file("").display()), "");
        let advice = match messages.contains("undeclared here") {
            true => format!("; declare each function in its module's header, or in {DECLARATIONS}"),
            false => String::new(),
        };
        let manifest = self.suite.assignment.files.shown("".as_ref());
        bail!(
            "gcc refuses the assignment's own files in {manifest:?}{advice}\n{}",
            excerpt(&messages)
        )
    }

    fn tests(&self) -> impl Iterator<Item = &'static Path> + use<> {
        let files = self.suite.assignment.files.files.keys().map(PathBuf::as_path);
        files.filter(|path| path.starts_with(TESTS) && path.extension() == Some("c".as_ref()))
    }

    /// The first object has the fakes. After the units come the tests, and then the reference.
    fn compile_all(&self) -> Result<Vec<PathBuf>> {
        let mut jobs = Vec::new();
        for (index, (optimisation, files)) in UNITS.iter().enumerate() {
            let unit = format!("unit{index}.c");
            let includes = files.iter().map(|file| format!("#include \"{file}\"\n"));
            write_file(&self.scratch.file(&unit), includes.collect::<String>())?;
            let mut gcc = self.scratch.gcc();
            gcc.args(["-std=c11", "-w", optimisation, "-I"]).arg(self.suite.file("")).arg(unit);
            jobs.push(gcc);
        }
        for test in self.tests() {
            let mut gcc = self.compiler();
            gcc.args(CASE_FLAGS).args(["-iquote", TESTS, "-iquote"]).arg(self.suite.file(""));
            gcc.args(["-include", PRELUDE]).arg(test);
            jobs.push(gcc);
        }
        let mut objects: Vec<_> = (0..jobs.len()).map(|job| format!("job{job}.o").into()).collect();
        for (gcc, object) in jobs.iter_mut().zip(&objects) {
            gcc.args(["-c", "-o"]).arg(object);
        }
        for Program { sources, object, .. } in self.reference() {
            let mut gcc = self.compiler();
            gcc.args(["-w", "-fno-pie", "-ffunction-sections", "-r", "-nostdlib", "-o"]);
            gcc.arg(&object).args(sources);
            jobs.push(gcc);
            objects.push(object);
        }
        // Not rayon's threads, which may all be waiting for the suite.
        thread::scope(|scope| {
            let start = |mut gcc| scope.spawn(move || self.run(&mut gcc));
            let threads: Vec<_> = jobs.into_iter().map(start).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("it does not panic"))
        })?;
        Ok(objects)
    }

    /// With the assignment's language and definitions, but not its warnings.
    fn compiler(&self) -> Command {
        let mut gcc = self.scratch.gcc();
        let flags = self.suite.assignment.flags.iter();
        gcc.args(
            flags.filter(|flag| {
                ["-std=gnu", "-D", "-I"].iter().any(|start| flag.starts_with(start))
            }),
        );
        if !self.suite.assignment.flags.iter().any(|flag| flag.starts_with("-std=gnu")) {
            gcc.arg("-std=c11");
        }
        gcc.arg("-iquote").arg(self.suite.given());
        gcc
    }

    fn reference(&self) -> Vec<Program> {
        let assignment = self.suite.assignment;
        let folder = assignment.sources_folder(REFERENCE);
        let is_there = |source: &&str| self.scratch.file(&folder).join(source).exists();
        let sources: Vec<_> = assignment.sources().filter(is_there).collect();
        let together = if assignment.main.is_some() { sources.len().max(1) } else { 1 };
        let program = |sources: &[&'static str]| {
            let last = sources[sources.len() - 1];
            let sources = sources.iter().map(|source| folder.join(source)).collect();
            Program { sources, last, object: format!("{last}.reference.o").into() }
        };
        sources.chunks(together).map(program).collect()
    }

    /// Leaves only the tasks' functions public, under the reference's names.
    fn hide_reference(&self, fakes: &[String]) -> Result<()> {
        for Program { last, object, .. } in self.reference() {
            let mut objcopy = self.scratch.tool("objcopy");
            objcopy.args(names::renames(self.suite.assignment, last, names::REFERENCE, fakes, &[]));
            objcopy.args(["--wildcard", &format!("--keep-global-symbol={}*", names::REFERENCE)]);
            self.scratch.output(objcopy.arg(object))?;
        }
        Ok(())
    }

    /// `objects` starts with those of the tests. c/runner/case.h names a case `zap_case_NUMBER_TASK`.
    fn called_by_cases(&self, objects: &[PathBuf]) -> Result<BTreeMap<String, BTreeSet<String>>> {
        let objects = objects.iter().map(|object| self.scratch.file(object));
        let graph = CallGraph::read(
            self.tests().map(|test| test.to_str().unwrap_or_default()).zip(objects).collect(),
        )?;
        let mut called = BTreeMap::<_, BTreeSet<_>>::new();
        for (source, function) in graph.functions() {
            let case = function.strip_prefix("zap_case_").and_then(|rest| rest.split_once('_'));
            let Some((_, task)) = case else { continue };
            let uses = graph.reached_from(source, function, &[]).into_iter();
            let symbols = uses.filter_map(|each| each.name.strip_prefix(STUDENT));
            called.entry(task.into()).or_default().extend(symbols.map(String::from));
        }
        Ok(called)
    }

    /// Linking it alone also shows that no submission will be blamed for a name that it lacks.
    fn list_cases(&self) -> Result<Vec<ListedCase>> {
        let program = self.scratch.file("list");
        self.run(&mut self.suite.toolchain.linker(&self.scratch, &[OBJECT.as_ref()], &program))?;
        Ok(Runner::start(&self.scratch, &program, &self.suite.given())?.run(&["--list".into()])?.0)
    }
}

/// What each file of the tests starts with: the functions, and macros that note their calls.
fn prelude(suite: &Suite) -> String {
    let assignment = suite.assignment;
    let tested: Vec<_> = assignment.tasks().into_iter().filter(|task| task.is_tested()).collect();
    let mut lines = vec![
        "__asm__(\".set __asan_alloca_poison, zap_guard_case_array\");".to_string(),
        "#define ZAP_CHECK_TASK(task) (void)a_tested_task_named_##task".into(),
    ];
    for task in tested.iter().filter(|task| task.kind == Kind::Function) {
        lines.push(format!("#pragma redefine_extname {0} {STUDENT}{0}", task.name));
    }
    lines.push(format!("#include {:?}", suite.file("cases.h")));
    let has_declarations = assignment.files.files.contains_key(Path::new(DECLARATIONS));
    for header in assignment.headers().chain(has_declarations.then_some(DECLARATIONS)) {
        lines.push(format!("#include \"{header}\""));
    }
    for task in &tested {
        let name = &task.name;
        let symbol = names::symbol(assignment, task);
        let reference = format!("{}{symbol}", names::REFERENCE);
        lines.push(format!("enum {{ a_tested_task_named_{name} }};"));
        lines.push(format!("__attribute__((weak)) ZapMain {reference};"));
        let (own, of_reference) = if task.kind == Kind::Program {
            lines.push(format!("__attribute__((weak)) ZapMain {STUDENT}{symbol};"));
            (
                format!("ZAP_PROGRAM(\"{name}\", {STUDENT}{symbol}, false"),
                format!("ZAP_PROGRAM(\"{name}\", {reference}, true"),
            )
        } else {
            lines.push(format!("#line {} \"{MANIFEST}\"", task.line));
            lines.push(format!("__attribute__((weak)) __typeof__({name}) {name};"));
            (format!("ZAP_CALL({name}"), format!("ZAP_REFERENCE({name}, {reference}"))
        };
        lines.push(format!("#define {name}(...) {own}, __VA_ARGS__)"));
        lines.push(format!("#define reference_{name}(...) {of_reference}, __VA_ARGS__)"));
    }
    let names: String = tested.iter().map(|task| format!("\"{}\", ", task.name)).collect();
    lines.push(format!("__attribute__((weak)) const char *const zap_tasks[] = {{{names}NULL}};"));
    lines.join("\n") + "\n"
}
