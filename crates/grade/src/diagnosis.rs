//! Finding out why a function fails, by changing one thing and testing it again.

use anyhow::Result;

use super::build::test_program::TestObject;
use super::examine::Tested;
use super::outcome::Verdict;
use super::run::{Case, Setup};
use super::scoring::{demanded, is_flawless};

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

impl Suspect<'_, '_> {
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
