//! The functions and the global variables that an assignment forbids.

use std::collections::BTreeSet;

use anyhow::Result;
use zapgames_assignment::{Fault, Task};

use crate::build::Symbols;
use crate::build::calls::{CallGraph, Use};
use crate::build::course_build::CourseBuild;
use crate::build::test_program::TestObject;
use crate::code::{without_comments, words_of};
use crate::find::related;
use crate::outcome::{Breach, Finding, Verdict};
use crate::run;
use crate::scoring::rule_of_fault;

/// What the C library's headers put before the name that a student wrote.
const DECORATIONS: [&str; 2] = ["__isoc99_", "__isoc23_"];
const STREAMS: [&str; 3] = ["stdin", "stdout", "stderr"];

/// What one module's tasks use.
pub struct Inspection<'a> {
    object: &'a TestObject<'a>,
    build: &'a CourseBuild,
    /// The text of the files that are tested together, with what they include.
    code: String,
    graph: CallGraph,
}

impl<'a> Inspection<'a> {
    /// Gives none where there is nothing to find.
    pub fn new(object: &'a TestObject<'a>, build: &'a CourseBuild) -> Result<Option<Self>> {
        let folder = object.folder;
        let assignment = folder.suite.assignment;
        let sources = object.sources().into_iter();
        let mut symbols = sources.flat_map(|source| build.symbols(source));
        let has_globals = symbols.any(|symbols| symbols.global_variables().next().is_some());
        let graph = if assignment.forbidden.has_functions() {
            object.literal_call_graph()?
        } else if assignment.forbidden.globals && has_globals {
            object.call_graph()?.clone()
        } else {
            return Ok(None);
        };
        let texts = related(folder.sources, &object.sources()).into_iter();
        let texts = texts.filter_map(|path| folder.sources.text(path));
        let code = texts.map(|text| without_comments(&text) + "\n").collect();
        Ok(Some(Self { object, build, code, graph }))
    }

    /// What another task's function does is charged to that task alone.
    pub fn breaches(&self, task: &Task) -> Result<Vec<Breach>> {
        let assignment = self.object.folder.suite.assignment;
        let tested = assignment.tasks().into_iter().filter(|other| other.is_tested());
        let others: Vec<_> = tested.filter_map(|other| other.function.as_deref()).collect();
        let uses = self.graph.reached_from(&task.source, task.entry(), &others);
        let breach = |fault, findings| {
            let (rule, charging) = rule_of_fault(assignment, fault);
            Breach { rule, charging, within: BTreeSet::new(), findings }
        };
        let mut breaches = Vec::new();
        if let Some(call) = uses.iter().find(|each| self.is_forbidden_call(each)) {
            breaches.push(breach(Fault::ForbiddenFunction, vec![self.finding_of_call(call)?]));
        }
        let global = uses.iter().find(|each| self.is_global(each));
        if let Some(global) = global.filter(|_| assignment.forbidden.globals) {
            let actual = format!("{} uses the global variable `{}`", global.function, global.name);
            let finding = Finding {
                verdict: Verdict::Global,
                expected: "only parameters, local variables and constants".into(),
                ..self.finding(Fault::GlobalVariable, global, actual)?
            };
            breaches.push(breach(Fault::GlobalVariable, vec![finding]));
        }
        Ok(breaches)
    }

    /// Of the student's file that defines what is used.
    fn home(&self, Use { source, name, .. }: &Use) -> Option<&Symbols> {
        let sources = [*source].into_iter().chain(self.object.provider(name));
        sources.flat_map(|source| self.build.symbols(source)).find(|symbols| symbols.defines(name))
    }

    fn is_global(&self, used: &Use) -> bool {
        self.home(used).is_some_and(|home| home.global_variables().any(|name| name == used.name))
    }

    fn is_forbidden_call(&self, call: &Use) -> bool {
        let name = written_name(&call.name);
        let is_own = self.home(call).is_some();
        // gcc calls some functions by itself, as `memcpy` to copy a struct.
        let is_written = words_of(&self.code).any(|word| word == name);
        self.object.folder.suite.assignment.forbidden.includes(name)
            && !is_own
            && !STREAMS.contains(&name)
            && is_written
    }

    fn finding_of_call(&self, call: &Use) -> Result<Finding> {
        let forbidden = &self.object.folder.suite.assignment.forbidden;
        let expected = match &forbidden.functions_except {
            Some(allowed) => format!("no function of a library but {}", allowed.join(", ")),
            None => format!("no call of {}", forbidden.functions.join(", ")),
        };
        let name = written_name(&call.name);
        let actual = format!("{} calls {name}, which is forbidden", call.source);
        let finding = self.finding(Fault::ForbiddenFunction, call, actual)?;
        Ok(Finding { verdict: Verdict::Forbidden, expected, ..finding })
    }

    fn finding(&self, fault: Fault, place: &Use, actual: String) -> Result<Finding> {
        let section = format!("--section=.text.{}", place.function);
        let offset = format!("{:x}", place.offset);
        Ok(Finding {
            rule: fault.rule_name().into(),
            call: format!("any call of {}", place.function),
            actual,
            calls: 1,
            failed_calls: 1,
            stack: run::frames(self.object.folder, &place.object, &[&section, &offset])?,
            ..Finding::default()
        })
    }
}

fn written_name(symbol: &str) -> &str {
    DECORATIONS.iter().find_map(|start| symbol.strip_prefix(start)).unwrap_or(symbol)
}
