//! What a task's code may not do, and what each such fault costs.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::Assignment;

/// The cost of a rule that has no other, in per cent of its task.
pub const WHOLE: f64 = 100.0;
/// The set by which a rule is waived where any other costs its whole task.
const ALL_OR_NOTHING: &str = "all-or-nothing";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Forbidden {
    pub functions: Vec<String>,
    /// Forbids every library function that is not listed.
    pub functions_except: Option<Vec<String>>,
    pub globals: bool,
    pub leaks: bool,
    /// A student may declare no function in a header that the starter gives.
    pub helpers_in_headers: bool,
}

/// A price for some cases, or for one fault. Any other case is a rule by itself.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    /// With no fault either, the case of the rule's own name.
    #[serde(default)]
    pub cases: Vec<String>,
    pub fault: Option<Fault>,
    /// It applies only if at most this per cent of its cases' calls fail.
    pub up_to: Option<f64>,
    /// In per cent of the task.
    pub cost: f64,
    /// Its cost in each named set that changes it.
    #[serde(default)]
    pub sets: BTreeMap<String, f64>,
    /// It is a mistake of its own, and is charged beside the dearest of the others.
    #[serde(default)]
    pub adds_up: bool,
    /// In the manifest.
    #[serde(skip)]
    pub line: usize,
}

/// What the grader finds by itself, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// Outside an array, in a case whose results are right all the same.
    HarmlessRead,
    HarmlessWrite,
    /// It kept later cases from being run.
    Hang,
    Leak,
    ForbiddenFunction,
    GlobalVariable,
}

/// Another way to understand the assignment's text, under which a function is tested again.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reading {
    /// It ends the sentence "Every test passes if".
    pub name: String,
    pub functions: Vec<String>,
    /// What the assignment wants instead.
    pub hint: String,
    /// With this advice, a module keeps its points if all the functions follow the reading.
    pub allowed: Option<String>,
    /// In the manifest.
    #[serde(skip)]
    pub line: usize,
}

/// What each rule costs, in per cent of its task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    pub by_rule: BTreeMap<String, f64>,
    /// A rule that costs anything costs the whole task.
    pub all_or_nothing: bool,
}

impl Costs {
    pub fn of(&self, rule: &str) -> f64 {
        let cost = self.by_rule.get(rule).copied().unwrap_or(WHOLE);
        if self.all_or_nothing && cost > 0.0 { WHOLE } else { cost }
    }
}

impl Forbidden {
    pub fn has_functions(&self) -> bool {
        !self.functions.is_empty() || self.functions_except.is_some()
    }

    pub fn includes(&self, function: &str) -> bool {
        let is_in = |list: &Vec<String>| list.iter().any(|name| name == function);
        is_in(&self.functions) || self.functions_except.as_ref().is_some_and(|list| !is_in(list))
    }
}

impl Fault {
    /// The name of its rule, where the assignment gives it none.
    pub fn rule_name(self) -> &'static str {
        match self {
            Self::HarmlessRead => "nothing is read outside an array",
            Self::HarmlessWrite => "nothing is written outside an array",
            Self::Hang => "every call returns",
            Self::Leak => "all memory is freed",
            Self::ForbiddenFunction => "no forbidden function is called",
            Self::GlobalVariable => "there is no global variable",
        }
    }

    /// A memory error or a hang may well come from the mistake that also fails a case.
    pub fn adds_up(self) -> bool {
        matches!(self, Self::Leak | Self::ForbiddenFunction | Self::GlobalVariable)
    }
}

impl Assignment {
    /// The usual costs, or those of a named set.
    pub fn costs(&self, set: Option<&str>, all_or_nothing: bool) -> Result<Costs> {
        if let Some(set) = set {
            let is_known = self.rules.iter().any(|rule| rule.sets.contains_key(set));
            ensure!(is_known, "no rule of {} has a cost in a set named {set:?}", self.name);
        }
        let sets = [all_or_nothing.then_some(ALL_OR_NOTHING), set];
        let entry = |rule: &Rule| {
            let in_set = sets.iter().flatten().find_map(|&set| rule.sets.get(set));
            (rule.name.clone(), *in_set.unwrap_or(&rule.cost))
        };
        Ok(Costs { by_rule: self.rules.iter().map(entry).collect(), all_or_nothing })
    }
}
