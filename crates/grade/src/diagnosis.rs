//! Finding out why a function fails, by changing one thing and testing it again.

use anyhow::Result;
use zapgames_assignment::Task;

use super::build::test_program::TestObject;
use super::examine::{Tested, test};
use super::outcome::{Breach, Charging, Verdict};
use super::run::{Case, Setup, TestProgram};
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

impl<'a> Suspect<'a, '_> {
    /// Other functions, with correct versions of which this one does better, and how it does then.
    pub fn culprits(
        &self,
        breaches: &[Breach],
        faulty: &[&str],
    ) -> Result<Option<(Vec<String>, Tested<'a>)>> {
        let mut culprits = self.doubtful(breaches, faulty)?;
        let mut best = self.with_correct(&culprits)?;
        for spared in culprits.clone() {
            let fewer = Vec::from_iter(culprits.iter().filter(|&name| *name != spared).cloned());
            let tested = self.with_correct(&fewer)?;
            if tested.as_ref().map(merit) >= best.as_ref().map(merit) {
                (culprits, best) = (fewer, tested);
            }
        }
        Ok(best.filter(|best| merit(best) > merit(self.tested)).map(|best| (culprits, best)))
    }

    /// The functions that it or its cases call, and that are faulty or had a failure happen in them.
    /// `faulty` has those of its own module.
    fn doubtful(&self, breaches: &[Breach], faulty: &[&str]) -> Result<Vec<String>> {
        let Tested { task, results, program, .. } = self.tested;
        let charged = breaches.iter().filter(|breach| breach.charging != Charging::Never);
        let frames = charged.flat_map(|breach| &breach.findings).flat_map(|each| &each.stack);
        let mut known = faulty.to_vec();
        known.extend(frames.map(|frame| &*frame.function));
        let failed = demanded(&results.strict).filter(|case| !case.passed());
        let calls: String = failed.map(|case| &*case.finding.call).collect();
        let uses = self.object.call_graph()?.reached_from(task.entry(), &[]);

        let mut doubtful = Vec::new();
        for other in program.assignment().tasks() {
            let name = other.entry();
            let is_called =
                calls.contains(&format!("{name}(")) || uses.iter().any(|each| each.name == name);
            let has_stand_in = self.object.folder.suite.autograder.correct(name).is_some();
            if name != task.name
                && is_called
                && has_stand_in
                && (known.contains(&name) || self.fails_in_another_module(other)?)
            {
                doubtful.push(name.into());
            }
        }
        doubtful.sort();
        doubtful.dedup();
        Ok(doubtful)
    }

    fn fails_in_another_module(&self, other: &'static Task) -> Result<bool> {
        let Tested { task, program, .. } = self.tested;
        let is_linked = self.object.sources().contains(&&*other.source);
        if other.module == task.module || !is_linked || program.cases_of(other).next().is_none() {
            return Ok(false);
        }
        let Ok(program) = TestProgram::link(self.object, &[other], &[])? else { return Ok(false) };
        let setup = Setup { verdict_only: true, ..Setup::default() };
        Ok(!is_flawless(&program.run(&[other], setup, &[])?))
    }

    /// None if there are no `functions`, or it does not link.
    fn with_correct(&self, functions: &[String]) -> Result<Option<Tested<'a>>> {
        let Tested { task, setup, program, .. } = self.tested;
        if functions.is_empty() {
            return Ok(None);
        }
        let functions = Vec::from_iter(functions.iter().map(String::as_str));
        let Ok(mended) = TestProgram::link(self.object, &program.tasks, &functions)? else {
            return Ok(None);
        };
        let mut tested = test(&mended, &[task], *setup)?.remove(0);
        tested.look_closer()?;
        Ok(Some(tested))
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

/// How many cases have right results, how many no memory error either, and how many did not fail
/// in a call that the case itself made of another function.
fn merit(Tested { task, results, .. }: &Tested) -> [usize; 3] {
    let passing = |cases| demanded(cases).filter(|case| case.passed()).count();
    let is_own = |case: &&Case| {
        let stack = &case.finding.stack;
        stack.is_empty() || stack.iter().any(|frame| frame.function == task.entry())
    };
    let own = demanded(&results.strict).filter(is_own).count();
    [passing(results.judged()), passing(&results.strict), own]
}
