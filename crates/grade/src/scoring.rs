//! Which results earn a task's points, and which of them a report shows.

use std::collections::HashSet;

use super::outcome::Verdict;
use super::run::{Case, Kind};

/// Under `--lenient`, one deal in this many may be wrong.
const DEALS_PER_MISTAKE: u64 = 20;

pub fn demanded(cases: &[Case]) -> impl Iterator<Item = &Case> {
    cases.iter().filter(|case| case.kind != Kind::Advice)
}

pub fn is_flawless(cases: &[Case]) -> bool {
    demanded(cases).all(Case::passed)
}

/// The rule of `--lenient`, for the cases of a tolerant run.
pub fn is_good_enough(cases: &[Case]) -> bool {
    unforgiven(cases).into_iter().all(Case::passed)
}

/// The cases of a tolerant run, without those whose failure `--lenient` forgives.
pub fn unforgiven(cases: &[Case]) -> Vec<&Case> {
    let required = || cases.iter().filter(|case| case.kind == Kind::Required);
    let deals: Vec<_> = required().filter(|case| case.are_deals).collect();
    let is_forgiven = |case: &Case| match case.are_deals {
        _ if case.passed() => false,
        true => are_few_wrong(&deals) || are_few_wrong(&[case]),
        // A generator's crashes are judged by their share of the deals.
        false => !deals.is_empty() && case.finding.verdict != Verdict::Wrong,
    };
    required().filter(|case| !is_forgiven(case)).collect()
}

fn are_few_wrong(deals: &[&Case]) -> bool {
    let dealt: u64 = deals.iter().map(|case| case.finding.calls).sum();
    let wrong: u64 = deals.iter().map(|case| case.finding.failed_calls).sum();
    wrong * DEALS_PER_MISTAKE <= dealt && deals.iter().all(|case| !case.finding.incomplete)
}

/// For each verdict the first case, whose rule is the most specific. The gravest comes first.
pub fn failures<'a>(cases: impl Iterator<Item = &'a Case>) -> Vec<&'a Case> {
    let mut seen = HashSet::from([Verdict::Passed]);
    let mut failed: Vec<_> = cases.filter(|case| seen.insert(case.finding.verdict)).collect();
    failed.sort_by_key(|case| case.finding.verdict == Verdict::Wrong);
    failed
}

pub fn advice(cases: &[Case]) -> Vec<&Case> {
    let failed = cases.iter().filter(|case| case.kind == Kind::Advice && !case.passed());
    // Of two rules that one call breaks in one way, the second says nothing new.
    let mut seen = HashSet::new();
    failed.filter(|case| seen.insert((&case.finding.call, &case.finding.actual))).collect()
}
