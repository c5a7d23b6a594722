//! From a folder to its grade.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use rayon::prelude::*;

use super::course::{self, MAIN, MODULES, Module, Task};
use super::outcome::{Finding, Grade, Problem, ProblemKind, TaskGrade, Verdict};
use super::process::Interrupt;
use super::suite::Suite;
use super::workshop::{Case, Symbol, Workshop};
use super::{diagnosis, layout};

/// The build that is graded.
pub const GRADED: &str = "graded";

pub fn grade(suite: &Suite, interrupt: &Interrupt, given: &Path) -> Result<Grade> {
    let path = given.to_string_lossy().into_owned();
    let (folder, mut problems) = match layout::inspect(given) {
        Ok(found) => found,
        Err(problem) => {
            let tasks = course::tasks().map(|task| TaskGrade::failed(task, "no sources")).collect();
            return Ok(Grade::new(path, tasks, vec![problem], suite.sanitizes()));
        }
    };
    let modules = MODULES.par_iter().map(|module| {
        let mut marker = Marker::new(suite, interrupt, &folder, module.source)?;
        Ok((marker.mark(module)?, marker.problems))
    });
    let (tasks, found): (Vec<_>, Vec<_>) = modules.collect::<Result<_>>()?;
    let mut main = Marker::new(suite, interrupt, &folder, MAIN)?;
    main.compile()?.ok();

    for problem in found.into_iter().flatten().chain(main.problems) {
        // A variable in a header turns up in each file that includes it.
        if !problems.contains(&problem) {
            problems.push(problem);
        }
    }
    problems.sort_by_key(|problem| problem.kind);
    Ok(Grade::new(path, tasks.into_iter().flatten().collect(), problems, suite.sanitizes()))
}

/// Marks one source file.
struct Marker<'a> {
    workshop: Workshop<'a>,
    source: &'static str,
    exists: bool,
    problems: Vec<Problem>,
}

impl<'a> Marker<'a> {
    fn new(
        suite: &'a Suite,
        interrupt: &Interrupt,
        folder: &'a Path,
        source: &'static str,
    ) -> Result<Self> {
        let workshop = Workshop::new(suite, interrupt, folder, source)?;
        Ok(Self { workshop, source, exists: folder.join(source).is_file(), problems: Vec::new() })
    }

    /// Gives the file's symbols, or the reason that all its tasks fail.
    fn compile(&mut self) -> Result<Result<Vec<Symbol>, String>> {
        let source = self.source;
        if !self.exists {
            return Ok(Err(format!("{source} is missing")));
        }
        let compiled = self.workshop.compile()?.map_err(|words| {
            let message = format!("{source} does not compile with gcc {}", course::FLAGS.join(" "));
            self.problems.push(Problem::build(message, words));
            format!("{source} does not compile")
        });
        for global in compiled.iter().flatten().filter(|symbol| symbol.is_global_variable()) {
            let (place, name) = (global.place.as_deref().unwrap_or(source), &global.name);
            let message =
                format!("{place}: `{name}` is a global variable, which the course forbids");
            self.problems.push(Problem::new(ProblemKind::Global, message));
        }
        Ok(compiled)
    }

    fn mark(&mut self, module: &Module) -> Result<Vec<TaskGrade>> {
        let symbols = match self.compile()? {
            Ok(symbols) => symbols,
            Err(reason) => {
                return Ok(module
                    .tasks
                    .iter()
                    .map(|task| TaskGrade::failed(task, &reason))
                    .collect());
            }
        };
        let is_defined = |name: &&str| {
            symbols.iter().any(|symbol| symbol.is_public_function() && symbol.name == *name)
        };
        let defined: Vec<_> =
            module.tasks.iter().map(|task| task.function).filter(is_defined).collect();
        let whole = self.workshop.build(GRADED, &[], &defined)?;

        let mut grades = Vec::new();
        for task in module.tasks {
            let function = task.function;
            if !defined.contains(&function) {
                grades.push(TaskGrade::failed(task, format!("not defined in {}", self.source)));
                continue;
            }
            // A call of something that does not exist costs only the functions that make it.
            let program = if whole.is_ok() {
                whole.clone()
            } else {
                self.workshop.link(GRADED, &[function], None)?
            };
            grades.push(match program {
                Ok(program) => test(&self.workshop, &program, task)?,
                Err(words) => {
                    self.problems.push(Problem::build(format!("{function} does not link"), words));
                    TaskGrade::failed(task, "does not link")
                }
            });
        }
        diagnosis::review(&self.workshop, module, &mut grades)?;
        Ok(grades)
    }
}

fn test(workshop: &Workshop, program: &Path, task: &Task) -> Result<TaskGrade> {
    let cases = workshop.cases(program, "required", task.function, &[])?;
    if cases.is_empty() {
        return Ok(TaskGrade::failed(task, "stops the autograder itself"));
    }
    let mut failed: Vec<_> = cases.iter().filter(|case| !case.passed()).collect();
    if failed.is_empty() {
        // Of two rules that one call breaks in one way, the second says nothing new.
        let cases = workshop.cases(program, "advice", task.function, &[])?;
        let mut seen = HashSet::new();
        let failed = cases.iter().filter(|case| !case.passed());
        let advice = failed.filter(|case| {
            seen.insert((case.finding.verdict, &case.finding.call, &case.finding.actual))
        });
        return Ok(TaskGrade::passed(task, located(workshop, program, advice)?));
    }

    // The gravest failure gives the reason, or else the first, whose rule is the most specific.
    let reason = match failed.iter().find(|case| case.finding.verdict != Verdict::Wrong) {
        Some(grave) => grave.finding.actual.clone(),
        None => format!("fails \"{}\"", failed[0].finding.rule),
    };
    failed.sort_by_key(|case| case.size);
    let mut seen = HashSet::new();
    let failures = located(
        workshop,
        program,
        failed.into_iter().filter(|case| seen.insert(case.finding.verdict)),
    )?;
    let (base, hint) = diagnosis::other_base(workshop, program, task.function, &cases)?.unzip();
    let reason = base.map_or(reason, String::from);
    Ok(TaskGrade { failures, hint: hint.map(String::from), ..TaskGrade::failed(task, reason) })
}

fn located<'c>(
    workshop: &Workshop,
    program: &Path,
    cases: impl Iterator<Item = &'c Case>,
) -> Result<Vec<Finding>> {
    cases.map(|case| workshop.locate(program, case)).collect()
}
