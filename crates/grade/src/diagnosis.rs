//! Finding out why a function fails, by changing one thing and testing it again.

use anyhow::Result;

use super::build::test_program::TestObject;
use super::examine::{Tested, test};
use super::outcome::{Breach, Charging, Verdict};
use super::run::{Case, Setup, TestProgram};
use super::scoring::{Results, demanded, is_flawless};

const READS_STDIN: &str = "The function reads from stdin, with scanf, getchar or the like. \
    Nobody types during this test: use only the parameters, and let the caller ask the user.";
const UNSET_VARIABLE: &str =
    "A variable is used before it has a value: all passes if variables start at 0.";

/// A share of failed calls that is too small to come from a wrong declaration.
const RARE: f64 = 0.1;

/// A function that fails.
pub struct Suspect<'a, 'b> {
    pub object: &'b TestObject<'a>,
    pub tested: &'b Tested<'a>,
}

impl<'a> Suspect<'a, '_> {
    /// Another function, with a correct version of which this one fails fewer cases, and how it
    /// does then. It is one of the `faulty`, or one in which a failure happened.
    pub fn culprit(
        &self,
        breaches: &[Breach],
        faulty: &[&str],
    ) -> Result<Option<(String, Tested<'a>)>> {
        let Tested { task, setup, results, program } = self.tested;
        let charged = breaches.iter().filter(|breach| breach.charging != Charging::Never);
        let frames = charged.flat_map(|breach| &breach.findings).flat_map(|each| &each.stack);
        let mut others = faulty.to_vec();
        others.extend(frames.map(|frame| &*frame.function).filter(|name| !faulty.contains(name)));
        others.dedup();
        let autograder = &self.object.folder.suite.autograder;
        others.retain(|&other| other != task.name && autograder.correct(other).is_some());
        if !others.is_empty() {
            let graph = self.object.call_graph()?;
            let uses = graph.reached_from(task.entry(), &[]);
            let failed = demanded(&results.strict).filter(|case| !case.passed());
            let calls: String = failed.map(|case| &*case.finding.call).collect();
            let is_called_by_a_case = |other| calls.contains(&format!("{other}("));
            others.retain(|&other| {
                is_called_by_a_case(other) || uses.iter().any(|each| each.name == other)
            });
        }
        for other in others {
            let Ok(mended) = TestProgram::link(self.object, &program.tasks, Some(other))? else {
                continue;
            };
            let mut alone = test(&mended, &[task], *setup)?.remove(0);
            alone.look_closer()?;
            if passing(&alone.results) > passing(results) {
                return Ok(Some((other.into(), alone)));
            }
        }
        Ok(None)
    }

    /// The likely cause of the failures.
    pub fn hint(&self) -> Result<Option<String>> {
        let Tested { task, setup, results, .. } = self.tested;
        let fails_at_once = !self.tested.simplest().passed();
        if fails_at_once
            && setup.reading.is_none()
            && let Some(hint) = self.other_reading()?
        {
            return Ok(Some(hint));
        }
        if self.tested.simplest().wrong_share() > RARE
            && self.object.contradicts_declaration(task)?
        {
            let header = self.object.module.header.as_deref().unwrap_or("assignment");
            return Ok(Some(format!(
                "Its parameters or its result differ from the course's {header}."
            )));
        }
        if demanded(&results.strict).any(|case| case.read_stdin) {
            return Ok(Some(READS_STDIN.into()));
        }
        // A case's own guess is worth nothing for a function that mostly fails the simplest.
        if self.tested.simplest().wrong_share() < 0.5
            && let Some(hint) = demanded(&results.strict).find_map(|case| case.hint.clone())
        {
            return Ok(Some(hint));
        }
        // The cases that failed go first, because they mostly fail again.
        let zeroed = Setup { zero_locals: true, ..*setup };
        let passed = results.strict.iter().filter(|case| case.passed());
        let passed: Vec<_> = passed.map(|case| &*case.finding.rule).collect();
        let is_mended =
            is_flawless(&self.run(zeroed, &passed)?) && is_flawless(&self.run(zeroed, &[])?);
        Ok(is_mended.then(|| UNSET_VARIABLE.into()))
    }

    /// For a function that fails even its simplest case. The hint says only what was seen.
    fn other_reading(&self) -> Result<Option<String>> {
        let readings = self.tested.program.assignment().readings.iter();
        let mut hint = None;
        for reading in readings.filter(|each| each.functions.contains(&self.tested.task.name)) {
            let (guess, wanted) = (&reading.name, &reading.hint);
            let cases = self.run(Setup { reading: Some(reading), ..self.tested.setup }, &[])?;
            if is_flawless(&cases) {
                return Ok(Some(format!("Every test passes if {guess}. {wanted}")));
            }
            if cases.first().is_some_and(Case::passed) {
                hint.get_or_insert(format!(
                    "Perhaps {guess}: the simplest test passes then, but others still fail. {wanted}"
                ));
            }
        }
        Ok(hint)
    }

    fn run(&self, setup: Setup, skipped: &[&str]) -> Result<Vec<Case>> {
        // A hint is not worth waiting for a whole hang again.
        let impatient =
            self.tested.results.strict.iter().any(|it| it.finding.verdict == Verdict::Hang);
        let setup = Setup { verdict_only: true, impatient, ..setup };
        self.tested.program.run(&[self.tested.task], setup, skipped)
    }
}

/// How many cases have right results, and how many of them no memory error either.
fn passing(results: &Results) -> [usize; 2] {
    let count = |cases| demanded(cases).filter(|case| case.passed()).count();
    [count(results.judged()), count(&results.strict)]
}
