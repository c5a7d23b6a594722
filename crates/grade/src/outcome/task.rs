//! A tested task: the rules that it breaks, and what they cost.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use zapgames_assignment::{Costs, Task};

use super::{Finding, Verdict};

/// What the tests saw does not depend on the costs. The rest is set by [`TaskGrade::charge`].
#[derive(Serialize, Deserialize)]
pub struct TaskGrade {
    pub task: u8,
    pub function: String,
    /// It breaks no rule that costs anything.
    pub passed: bool,
    pub points: f64,
    pub max_points: f64,
    /// Why it failed, in a line.
    pub reason: Option<String>,
    /// What would mend it, where that could be found out.
    pub hint: Option<String>,
    /// What was taken from `max_points`, the dearest first.
    pub deductions: Vec<Deduction>,
    /// A failure for each deduction, and one of each other kind. `reason` names the first.
    pub failures: Vec<Finding>,
    pub advice: Vec<Finding>,
    /// Why it was not tested.
    pub cause: Option<Cause>,
    /// Every rule that it breaks, whether that is charged or not.
    pub breaches: Vec<Breach>,
}

/// Why a task gets nothing without being tested.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    NoSources,
    FileMissing {
        file: String,
    },
    DoesNotCompile {
        file: String,
    },
    /// The sentence says what is too large.
    TooLarge {
        file: String,
        sentence: String,
    },
    NotDefined {
        file: String,
    },
    DoesNotLink {
        reason: String,
    },
    /// It is still as the starter has it.
    Unwritten,
    /// A student's copy of the assignment lacks them.
    NoCases,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Breach {
    /// The key of its cost.
    pub rule: String,
    pub charging: Charging,
    /// The rules in whose cases a harmless fault showed. It costs no more than the dearest of them.
    pub within: BTreeSet<String>,
    /// A failure of each kind, the gravest first.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Charging {
    /// One mistake may break several of these, so only the dearest is charged.
    Dearest,
    AddsUp,
    Never,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Deduction {
    pub rule: String,
    pub points: f64,
}

impl Breach {
    fn cost(&self, costs: &Costs) -> f64 {
        let own = if self.charging == Charging::Never { 0.0 } else { costs.of(&self.rule) };
        let ceiling = self.within.iter().map(|rule| costs.of(rule)).reduce(f64::max);
        own.min(ceiling.unwrap_or(own))
    }
}

impl Cause {
    /// The file, if the cause is the same for all its tasks.
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::FileMissing { file }
            | Self::DoesNotCompile { file }
            | Self::TooLarge { file, .. } => Some(file),
            _ => None,
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::NoSources => "no sources".into(),
            Self::FileMissing { file } => format!("{file} is missing"),
            Self::DoesNotCompile { file } => format!("{file} does not compile"),
            Self::TooLarge { sentence, .. } => sentence.clone(),
            Self::NotDefined { file } => format!("not defined in {file}"),
            Self::DoesNotLink { reason } => format!("does not link: {reason}"),
            Self::NoCases => "only your teacher has its tests".into(),
            Self::Unwritten => "not written yet".into(),
        }
    }
}

impl TaskGrade {
    pub fn tested(task: &Task, breaches: Vec<Breach>, hint: Option<String>) -> Self {
        Self {
            task: task.number,
            function: task.name.clone(),
            passed: false,
            points: 0.0,
            max_points: task.max_points,
            reason: None,
            hint,
            deductions: Vec::new(),
            failures: Vec::new(),
            advice: Vec::new(),
            cause: None,
            breaches,
        }
    }

    pub fn untested(task: &Task, cause: Cause) -> Self {
        let reason = Some(cause.words());
        Self { reason, cause: Some(cause), ..Self::tested(task, Vec::new(), None) }
    }

    pub fn is_unwritten(&self) -> bool {
        self.cause == Some(Cause::Unwritten)
    }

    /// Whether it was tested, and breaks no rule that any costs could charge.
    pub fn is_flawless(&self) -> bool {
        self.cause.is_none() && self.breaches.iter().all(|each| each.charging != Charging::Dearest)
    }

    pub fn has_details(&self) -> bool {
        !self.failures.is_empty() || !self.advice.is_empty() || self.hint.is_some()
    }

    pub fn charge(&mut self, costs: &Costs) {
        if self.cause.is_some() {
            return;
        }
        let cost = |breach: &Breach| breach.cost(costs);
        let (mut costly, free): (Vec<_>, Vec<_>) =
            self.breaches.iter().partition(|breach| cost(breach) > 0.0);
        costly.sort_by(|first, second| cost(second).total_cmp(&cost(first)));
        let dearest = costly.iter().position(|breach| breach.charging == Charging::Dearest);

        self.points = self.max_points;
        self.deductions.clear();
        self.failures.clear();
        let mut kinds = HashSet::new();
        for (place, breach) in costly.iter().enumerate() {
            let is_charged = Some(place) == dearest || breach.charging == Charging::AddsUp;
            let points = rounded(self.points.min(self.max_points * cost(breach) / 100.0));
            if is_charged && points > 0.0 {
                self.points = rounded(self.points - points);
                self.deductions.push(Deduction { rule: breach.rule.clone(), points });
            }
            let is_news = |finding: &&Finding| kinds.insert(finding.verdict) || is_charged;
            self.failures.extend(breach.findings.iter().filter(is_news).cloned());
        }
        self.passed = costly.is_empty();
        self.reason = costly.first().map(|breach| headline(breach));

        // Of two rules that one call breaks in one way, the second says nothing new.
        let mut seen = HashSet::new();
        let advice = free.iter().flat_map(|breach| &breach.findings);
        // The submission's problems name each global variable already.
        let advice = advice.filter(|finding| finding.verdict != Verdict::Global);
        let advice = advice.filter(|finding| seen.insert((&finding.call, &finding.actual)));
        self.advice = advice.cloned().collect();
    }
}

fn headline(breach: &Breach) -> String {
    match breach.findings.first() {
        Some(Finding { verdict: Verdict::Wrong, rule, .. }) => format!("fails \"{rule}\""),
        Some(finding) => finding.actual.clone(),
        None => format!("fails \"{}\"", breach.rule),
    }
}

/// 0.1 and 0.2 must make 0.3.
pub fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}
