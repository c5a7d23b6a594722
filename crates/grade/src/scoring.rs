//! From the results of a task's cases to the rules that it breaks.

use std::collections::BTreeSet;

use zapgames_assignment::{Assignment, Fault, Rule};

use crate::outcome::{Charging, Verdict};
use crate::run::{Case, Kind};

/// The cases of one task.
pub struct Results {
    /// Each stops at its first memory error.
    pub strict: Vec<Case>,
    /// The same cases, run on past memory errors. None where that could show nothing new.
    tolerant: Option<Vec<Case>>,
    /// The first call that lost memory.
    pub leak: Option<Case>,
}

/// A rule, and the cases that break it.
pub struct Broken<'a> {
    pub rule: String,
    pub charging: Charging,
    /// As in a breach.
    pub within: BTreeSet<String>,
    pub cases: Vec<&'a Case>,
}

pub fn demanded(cases: &[Case]) -> impl Iterator<Item = &Case> {
    cases.iter().filter(|case| case.kind != Kind::Advice)
}

pub fn is_flawless(cases: &[Case]) -> bool {
    demanded(cases).all(Case::passed)
}

/// Whether a tolerant run could show that a failure is harmless, or rare.
pub fn needs_tolerance(assignment: &Assignment, case: &Case) -> bool {
    let is_counted = |rule: &Rule| rule.up_to.is_some() && names(rule, case);
    // A hang ends the counting at once, but other cases may have been left only to save time.
    let may_be_rare = case.may_be_rare || case.finding.verdict != Verdict::Hang;
    harmless_fault(case).is_some()
        || case.finding.incomplete && may_be_rare && assignment.rules.iter().any(is_counted)
}

fn harmless_fault(case: &Case) -> Option<Fault> {
    match case.finding.verdict {
        Verdict::ReadOutside => Some(Fault::HarmlessRead),
        Verdict::WriteOutside => Some(Fault::HarmlessWrite),
        _ => None,
    }
}

fn names(rule: &Rule, case: &Case) -> bool {
    rule.cases.contains(&case.finding.rule)
}

/// The name of a fault's rule, and how it is charged.
pub fn rule_of_fault(assignment: &Assignment, fault: Fault) -> (String, Charging) {
    match assignment.rules.iter().find(|rule| rule.fault == Some(fault)) {
        Some(rule) => (rule.name.clone(), charging(rule.adds_up)),
        None => (fault.rule_name().into(), charging(fault.adds_up())),
    }
}

fn charging(adds_up: bool) -> Charging {
    if adds_up { Charging::AddsUp } else { Charging::Dearest }
}

/// The first rule that applies to a failed case, among the `all` of its task.
fn rule_of_case(assignment: &Assignment, case: &Case, all: &[Case]) -> (String, Charging) {
    let applies = |rule: &&Rule| {
        let together: Vec<_> = all.iter().filter(|other| names(rule, other)).collect();
        let is_rare = |limit| is_within(&[case], limit) || is_within(&together, limit);
        let is_total = case.finding.failed_calls == case.finding.calls;
        names(rule, case) && rule.up_to.is_none_or(|limit| !is_total && is_rare(limit))
    };
    match assignment.rules.iter().find(applies) {
        Some(rule) => (rule.name.clone(), charging(rule.adds_up)),
        None => (case.finding.rule.clone(), Charging::Dearest),
    }
}

fn is_within(cases: &[&Case], per_cent: f64) -> bool {
    let calls: u64 = cases.iter().map(|case| case.finding.calls).sum();
    let failed: u64 = cases.iter().map(|case| case.finding.failed_calls).sum();
    let is_known = cases.iter().all(|case| !case.finding.incomplete);
    is_known && 100.0 * failed as f64 <= per_cent * calls as f64
}

impl Results {
    pub fn new(cases: impl IntoIterator<Item = Case>) -> Self {
        let is_leak = |case: &Case| case.finding.verdict == Verdict::Leak;
        let (mut leaks, strict): (Vec<_>, _) = cases.into_iter().partition(is_leak);
        Self { strict, tolerant: None, leak: leaks.pop() }
    }

    /// Takes the cases that were run `again`. The others stand as they are.
    pub fn take_tolerant(&mut self, again: Vec<Case>) {
        let mut tolerant = self.strict.clone();
        for case in Self::new(again).strict {
            match tolerant.iter_mut().find(|earlier| earlier.is_same_as(&case)) {
                Some(earlier) => *earlier = case,
                None => tolerant.push(case),
            }
        }
        self.tolerant = Some(tolerant);
    }

    /// Those that say whether the results are right.
    pub fn judged(&self) -> &[Case] {
        self.tolerant.as_ref().unwrap_or(&self.strict)
    }

    pub fn broken(&self, assignment: &Assignment) -> Vec<Broken<'_>> {
        let mut broken = Vec::new();
        let judged = self.judged();
        for case in judged {
            let strict = self.strict.iter().find(|other| other.is_same_as(case) && !other.passed());
            let memory_error = strict.and_then(|strict| Some((harmless_fault(strict)?, strict)));
            if case.kind == Kind::Advice {
                if let Some(failed) = strict.or((!case.passed()).then_some(case)) {
                    add(&mut broken, (case.finding.rule.clone(), Charging::Never), failed);
                }
                continue;
            }
            let own_rule = rule_of_case(assignment, case, judged);
            match memory_error {
                Some((fault, strict)) if case.passed() => {
                    // `own_rule` may be one for rare failures, which this case does not have.
                    let rule = assignment
                        .rules
                        .iter()
                        .find(|rule| rule.up_to.is_none() && names(rule, case));
                    let within = rule.map_or(&case.finding.rule, |rule| &rule.name);
                    add(&mut broken, rule_of_fault(assignment, fault), strict)
                        .within
                        .insert(within.clone());
                }
                // The error is the likely cause of the wrong result.
                Some((_, strict)) => _ = add(&mut broken, own_rule, strict),
                None if !case.passed() => _ = add(&mut broken, own_rule, case),
                None => {}
            }
            if case.ended_the_task {
                add(&mut broken, rule_of_fault(assignment, Fault::Hang), case);
            }
        }
        if let Some(leak) = &self.leak {
            add(&mut broken, rule_of_fault(assignment, Fault::Leak), leak);
        }
        broken
    }
}

/// Of each verdict a rule keeps its first case, which is the most specific.
fn add<'a, 'b>(
    broken: &'b mut Vec<Broken<'a>>,
    (rule, charging): (String, Charging),
    case: &'a Case,
) -> &'b mut Broken<'a> {
    let place = broken.iter().position(|each| each.rule == rule).unwrap_or(broken.len());
    if place == broken.len() {
        broken.push(Broken { rule, charging, within: BTreeSet::new(), cases: Vec::new() });
    }
    let cases = &mut broken[place].cases;
    if cases.iter().all(|other| other.finding.verdict != case.finding.verdict) {
        cases.push(case);
        cases.sort_by_key(|case| case.finding.verdict == Verdict::Wrong);
    }
    &mut broken[place]
}
