//! Linking one of a student's modules with the autograder.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use zapgames_assignment::{Module, Task};

use super::autograder::DECLARATIONS;
use super::calls::CallGraph;
use super::course_build::CourseBuild;
use super::names::{self, STUDENT};
use super::{BuildFolder, Built, Symbols, excerpt, instrumented, undefined_names};
use crate::code::{is_in_name, without_comments};
use crate::process::write_file;

/// AddressSanitizer needs the addresses from 2 GiB up, so a larger array leaves a program no room.
pub const MAX_STATIC_ARRAY: u64 = 1536 << 20;

/// A module that is compiled for testing, with the other files that it needs.
pub struct TestObject<'a> {
    pub folder: &'a BuildFolder<'a>,
    pub module: &'static Module,
    parts: Vec<Part>,
    /// The tasks that the parts define, of those that the cases call.
    defined: Vec<&'static Task>,
    /// The names that the parts use, and none of them defines.
    needed: Vec<String>,
    /// Of all that they define, in bytes.
    size: u64,
    call_graph: OnceCell<CallGraph>,
    /// How many programs were made of it.
    programs: Cell<usize>,
}

struct Part {
    source: &'static str,
    object: PathBuf,
    /// The names that other parts take from it.
    shared: Vec<String>,
}

impl<'a> TestObject<'a> {
    pub fn new(
        folder: &'a BuildFolder,
        module: &'static Module,
        tasks: &[&'static Task],
        build: &CourseBuild,
    ) -> Self {
        let (parts, defined, needed, size, call_graph, programs) = Default::default();
        let mut object =
            Self { folder, module, parts, defined, needed, size, call_graph, programs };
        let helpers = Vec::from_iter(tasks.iter().flat_map(|task| object.helpers(task)));
        for &task in tasks.iter().chain(&helpers) {
            if build.symbols(&task.source).is_ok_and(|it| it.has_function(task.entry())) {
                object.part(&task.source);
                object.defined.push(task);
            }
        }
        // The course links all files together, so one may use another's helpers.
        let assignment = folder.suite.assignment;
        let others = assignment.modules.iter().filter(|_| assignment.main.is_some());
        let others: Vec<_> = others.map(|other| &*other.source).collect();
        let mut next = 0;
        while let Some(source) = object.parts.get(next).map(|part| part.source) {
            for name in build.symbols(source).into_iter().flat_map(Symbols::needed) {
                let defines =
                    |other: &&&str| build.symbols(other).is_ok_and(|it| it.is_public(name));
                match others.iter().find(defines) {
                    Some(other) => object.part(other).shared.push(name.into()),
                    None => object.needed.push(name.into()),
                }
            }
            object.size =
                object.size.saturating_add(build.symbols(source).map_or(0, Symbols::size));
            next += 1;
        }
        object
    }

    fn part(&mut self, source: &'static str) -> &mut Part {
        let place = self.parts.iter().position(|part| part.source == source);
        let place = place.unwrap_or(self.parts.len());
        if place == self.parts.len() {
            let object = self.folder.product(source, "test.o");
            self.parts.push(Part { source, object, shared: Vec::new() });
        }
        &mut self.parts[place]
    }

    pub fn sources(&self) -> Vec<&'static str> {
        self.parts.iter().map(|part| part.source).collect()
    }

    /// The source from which the other parts take a name.
    pub fn provider(&self, name: &str) -> Option<&'static str> {
        let mut parts = self.parts.iter();
        parts.find(|part| part.shared.iter().any(|shared| shared == name)).map(|part| part.source)
    }

    /// The other tasks that the cases of `task` call.
    pub fn helpers(&self, task: &Task) -> Vec<&'static Task> {
        self.folder.suite.autograder.helpers(self.folder.suite.assignment, task)
    }

    /// Those that the student's own code of `task` calls.
    pub fn callees(&self, task: &Task) -> Result<Vec<&'static Task>> {
        let uses = self.call_graph()?.reached_from(&task.source, task.entry(), &[]);
        let mut callees = self.folder.suite.assignment.tasks();
        callees
            .retain(|other| other.name != task.name && uses.iter().any(|it| it.name == other.name));
        Ok(callees)
    }

    /// Whether a case that calls it can get the student's own.
    pub fn has(&self, task: &Task) -> bool {
        self.defined.iter().any(|own| own.name == task.name) || self.provider(&task.name).is_some()
    }

    pub fn has_correct(&self, task: &Task) -> bool {
        self.folder.suite.autograder.correct(&self.symbol(task)).is_some()
    }

    fn symbol(&self, task: &Task) -> String {
        names::symbol(self.folder.suite.assignment, task)
    }

    pub fn compile(&self) -> Result<()> {
        for Part { source, object, .. } in &self.parts {
            must_compile(source, instrumented::copy(self.folder, source, object)?)?;
        }
        Ok(())
    }

    /// Makes a test program of `tasks` and their helpers. All other symbols become private, so that
    /// they clash with nothing. Correct functions take the place of those missing or `replaced`.
    /// Where the student's code is why it cannot be linked, it gives the reason.
    pub fn link(&self, tasks: &[&Task], replaced: &[&Task]) -> Result<Built<PathBuf>> {
        let BuildFolder { suite, scratch, .. } = self.folder;
        self.programs.update(|count| count + 1);
        let name = format!("test-{}", self.programs.get());
        let program = scratch.file(&name);
        let mut own = tasks.to_vec();
        own.extend(tasks.iter().flat_map(|task| self.helpers(task)).filter(|it| self.has(it)));

        let mut inputs = vec![program.with_extension("o")];
        write_file(&inputs[0], &suite.autograder.object.0)?;
        for part in &self.parts {
            let input = scratch.file(format!("{name}-{}.o", part.source));
            self.prepare(part, &own, replaced, &input)?;
            inputs.push(input);
        }

        let paths: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
        let mut gcc = suite.toolchain.linker(scratch, &paths, &program);
        let own = Vec::from_iter(own.iter().map(|task| self.symbol(task)));
        let tested = suite.assignment.tasks().into_iter().filter(|task| task.is_tested());
        let mut absent = BTreeSet::from_iter(tested.map(|task| self.symbol(task)));
        absent.retain(|name| !own.contains(name) && self.provider(name).is_none());
        absent.extend(replaced.iter().map(|task| self.symbol(task)));
        for name in &absent {
            let correct = suite.autograder.correct(name);
            gcc.args(correct.map(|correct| format!("-Wl,--defsym={STUDENT}{name}={correct}")));
        }
        let linked = self.folder.run(&mut gcc, &self.module.source)?;
        fs::remove_file(&inputs[0])?;
        let Err(messages) = linked else { return Ok(Ok(program)) };
        let lacking = Vec::from_iter(self.lacking(&messages));
        if !lacking.is_empty() {
            Ok(Err(format!("cannot find {}", lacking.join(", "))))
        } else if self.size > MAX_STATIC_ARRAY {
            Ok(Err(format!("its static arrays are too large: {} MiB", self.size >> 20)))
        } else {
            bail!("cannot link {} for testing\n{}", self.module.source, excerpt(&messages))
        }
    }

    /// Writes a copy of the part's object that has the names which the autograder calls.
    fn prepare(&self, part: &Part, own: &[&Task], replaced: &[&Task], copy: &Path) -> Result<()> {
        let BuildFolder { suite, scratch, .. } = self.folder;
        let Part { source, object, shared } = part;
        let is_here = |task: &&&Task| task.source == *source;
        let mut fakes = suite.autograder.fakes();
        fakes.retain(|fake| self.provider(fake).is_none());
        let tasks = own.iter().chain(replaced).filter(is_here).map(|task| self.symbol(task));
        let public = tasks.chain(shared.iter().cloned());

        let mut objcopy = scratch.tool("objcopy");
        objcopy.args(names::renames(suite.assignment, source, STUDENT, &fakes, &self.needed));
        // With no name to keep, objcopy would keep all.
        objcopy.args(["-G", STUDENT]);
        objcopy.args(public.map(|name| format!("--keep-global-symbol={STUDENT}{name}")));
        objcopy.args(shared.iter().map(|name| format!("--keep-global-symbol={name}")));
        for task in replaced.iter().filter(is_here) {
            objcopy.arg(format!("--weaken-symbol={STUDENT}{}", self.symbol(task)));
            // The linker would still look for all that it calls.
            objcopy.arg(format!("--remove-relocations=.text.{}", task.entry()));
        }
        scratch.output(objcopy.arg(object).arg(copy))?;
        Ok(())
    }

    /// The names that the linker misses, or that a library keeps to itself, as it does `errno`.
    fn lacking<'m>(&self, messages: &'m str) -> BTreeSet<&'m str> {
        let offered = &self.folder.suite.toolchain.library_names;
        let lines = messages.lines().filter(|line| !line.contains("undefined reference"));
        let words = lines.flat_map(|line| line.split(|letter| !is_in_name(letter)));
        let needed = words.filter(|word| self.needed.iter().any(|name| name == word));
        needed.filter(|&name| !offered.contains(name)).chain(undefined_names(messages)).collect()
    }

    /// As the tests run it.
    pub fn call_graph(&self) -> Result<&CallGraph> {
        if let Some(graph) = self.call_graph.get() {
            return Ok(graph);
        }
        let parts = self.parts.iter().map(|part| (part.source, part.object.clone()));
        let graph = CallGraph::read(parts.collect())?;
        Ok(self.call_graph.get_or_init(|| graph))
    }

    /// As it is written: gcc turns no call into another, as it may `printf` into `puts`.
    pub fn literal_call_graph(&self) -> Result<CallGraph> {
        let mut objects = Vec::new();
        for Part { source, object, .. } in &self.parts {
            let object = object.with_extension("literal.o");
            let flags = ["-fno-builtin", "-D__NO_CTYPE", "-U_FORTIFY_SOURCE"];
            must_compile(source, instrumented::compile(self.folder, source, &flags, &object)?)?;
            objects.push((*source, object));
        }
        CallGraph::read(objects)
    }

    /// Whether the module declares a function otherwise than the assignment, but for `const`.
    pub fn contradicts_declaration(&self, task: &Task) -> Result<bool> {
        let assignment = self.folder.suite.assignment;
        let Module { source, header, .. } = self.module;
        let declarations = match header {
            Some(header) => assignment.starter_file(header),
            None => assignment.files.files.get(Path::new(DECLARATIONS)).map(Vec::as_slice),
        };
        let given = String::from_utf8_lossy(declarations.unwrap_or_default());
        if self.includes_declaration(&given, &task.name) {
            return Ok(false);
        }
        let file = self.folder.product(source, "declarations.h");
        write_file(&file, &*given)?;
        let mut gcc = self.folder.compiler(source);
        gcc.args(&assignment.flags).args(["-w", "-fsyntax-only", "-Dconst="]);
        gcc.args(["-include", "stdbool.h", "-include", "stdio.h", "-include"]).arg(file);
        let messages = self.folder.run(&mut gcc, source)?.err().unwrap_or_default();
        let is_about =
            |line: &str, name: &str| line.contains(&format!("conflicting types for '{name}'"));
        let errors: Vec<_> = messages.lines().filter(|line| line.contains(" error: ")).collect();
        // A type that is defined twice makes every function conflict that uses it.
        let is_of_function = |line: &&str| self.module.functions().any(|name| is_about(line, name));
        Ok(errors.iter().all(is_of_function)
            && errors.iter().any(|line| is_about(line, &task.name)))
    }

    /// Whether its own header declares `function` in the `given` words, so that gcc has compared them.
    fn includes_declaration(&self, given: &str, function: &str) -> bool {
        let Module { source, header: Some(header), .. } = self.module else { return false };
        let sources = self.folder.sources;
        let code = |file| without_comments(&sources.text_beside(source, file).unwrap_or_default());
        let given = without_comments(given);
        let declares = |line: &&str| line.contains(&format!(" {function}(")) && line.ends_with(';');
        let declaration = given.lines().map(str::trim).find(declares);
        code(source).contains(&format!("#include \"{header}\""))
            && declaration.is_some_and(|declaration| code(header).contains(declaration))
    }
}

/// The course's flags accept the source, so a refusal is the grader's failure.
fn must_compile(source: &str, built: Built<()>) -> Result<()> {
    built.map_err(|messages| anyhow!("cannot compile {source} for testing\n{}", excerpt(&messages)))
}
