//! Finding out whether a function fails only because another task's does.

use anyhow::Result;
use zapgames_assignment::Task;

use super::diagnosis::Suspect;
use super::examine::{Tested, test};
use super::outcome::{Breach, Charging, Verdict};
use super::policy::listed;
use super::run::{Case, Setup, TestProgram};
use super::scoring::{demanded, is_flawless};

type Tasks = Vec<&'static Task>;

pub enum Blame<'a> {
    Own,
    /// With correct versions of these it does better, and this is how.
    Others(Tasks, Box<Tested<'a>>),
    /// No correct versions of these work with the student's code, as when they share a private struct.
    Unclear(Tasks),
}

impl<'a> Suspect<'a, '_> {
    /// `faulty` has the tasks of its own module that fail.
    pub fn blame(&self, breaches: &[Breach], faulty: &[&'static Task]) -> Result<Blame<'a>> {
        let mut doubtful = self.doubtful(breaches, faulty)?;
        if doubtful.is_empty() {
            return Ok(Blame::Own);
        }
        if !doubtful.iter().all(|other| self.object.has_correct(other)) {
            return Ok(Blame::Unclear(doubtful));
        }
        // The cases of a doubtful function may call further faulty ones.
        let mut replaced = [&doubtful, faulty].concat();
        replaced.retain(|other| other.name != self.tested.task.name);
        let Some(program) = self.link_with_correct(&replaced)? else {
            return Ok(Blame::Unclear(doubtful));
        };
        // Only a case that calls a second function can show that the two do not fit.
        let mut mixed = doubtful.clone();
        mixed.retain(|other| !self.object.helpers(other).is_empty());
        if !self.all_pass(&program, &mixed)? {
            return Ok(Blame::Unclear(doubtful));
        }
        let mended = self.test_in(&program)?;
        if merit(&mended) <= merit(self.tested) {
            return Ok(Blame::Own);
        }
        for spared in doubtful.clone() {
            let fewer =
                Vec::from_iter(doubtful.iter().copied().filter(|it| it.name != spared.name));
            if !fewer.is_empty()
                && let Some(program) = self.link_with_correct(&fewer)?
                && merit(&self.test_in(&program)?) >= merit(&mended)
            {
                doubtful = fewer;
            }
        }
        Ok(Blame::Others(doubtful, Box::new(mended)))
    }

    /// The tasks that it or its cases call, and that are missing or faulty, or had a failure happen
    /// in them.
    fn doubtful(&self, breaches: &[Breach], faulty: &[&'static Task]) -> Result<Tasks> {
        let Tested { task, program, .. } = self.tested;
        let charged = breaches.iter().filter(|breach| breach.charging != Charging::Never);
        let frames = charged.flat_map(|breach| &breach.findings).flat_map(|each| &each.stack);
        let mut known = Vec::from_iter(frames.map(|frame| &frame.function));
        known.extend(faulty.iter().chain(&program.replaced).map(|other| &other.name));
        let helpers = self.object.helpers(task);
        let missing = helpers.iter().filter(|other| !self.object.has(other));
        known.extend(missing.map(|other| &other.name));

        let mut called = [helpers, self.object.callees(task)?].concat();
        called.sort_by_key(|other| &other.name);
        called.dedup_by_key(|other| &other.name);
        let mut doubtful = Vec::new();
        for other in called {
            if known.contains(&&other.name) || other.module != task.module && self.fails(other)? {
                doubtful.push(other);
            }
        }
        Ok(doubtful)
    }

    /// For a task of another module, whose results are not at hand.
    fn fails(&self, other: &'static Task) -> Result<bool> {
        match TestProgram::link(self.object, &[other], &[])? {
            Ok(program) => Ok(!self.all_pass(&program, &[other])?),
            Err(_) => Ok(false),
        }
    }

    fn all_pass(&self, program: &TestProgram, tasks: &[&Task]) -> Result<bool> {
        let mut tasks = tasks.to_vec();
        tasks.retain(|task| program.cases_of(task).next().is_some());
        let setup = Setup { verdict_only: true, ..self.tested.setup };
        Ok(tasks.is_empty() || is_flawless(&program.run(&tasks, setup, &[])?))
    }

    fn link_with_correct(&self, tasks: &[&'static Task]) -> Result<Option<TestProgram<'a>>> {
        let program = &self.tested.program;
        let mut replaced = [tasks, &program.replaced].concat();
        replaced.retain(|task| self.object.has_correct(task));
        Ok(TestProgram::link(self.object, &program.tasks, &replaced)?.ok())
    }

    fn test_in(&self, program: &TestProgram<'a>) -> Result<Tested<'a>> {
        let mut tested = test(program, &[self.tested.task], self.tested.setup)?.remove(0);
        tested.look_closer()?;
        Ok(tested)
    }
}

/// How many cases have right results, how many no memory error either, and how many did not die
/// in another function that the case called.
fn merit(Tested { task, results, .. }: &Tested) -> [usize; 3] {
    let passing = |cases| demanded(cases).filter(|case| case.passed()).count();
    let is_own = |case: &&Case| {
        let has_returned = matches!(case.finding.verdict, Verdict::Passed | Verdict::Wrong);
        has_returned || case.finding.stack.iter().any(|frame| frame.function == task.entry())
    };
    let own = demanded(&results.strict).filter(is_own).count();
    [passing(results.judged()), passing(&results.strict), own]
}

fn names(tasks: &[&Task]) -> String {
    listed(&Vec::from_iter(tasks.iter().map(|task| task.name.clone())))
}

pub fn unclear_words(others: &[&Task]) -> String {
    format!("It could not be tested apart from {}, so the mistake may be there.", names(others))
}

pub fn excusing_words(others: &[&Task], mended: &Tested) -> String {
    let (name, names) = (&mended.task.name, names(others));
    let (is, both, correct) = match others.len() {
        1 => ("is", "both", "a correct one"),
        _ => ("are", "all of them", "correct ones"),
    };
    match is_flawless(&mended.results.strict) {
        true => format!(
            "{name} is right, but relies on {names}, which {is} not. \
             Until that is mended, the course's grader may fail {both}."
        ),
        false => format!("{name} relies on {names}, so it was tested with {correct}."),
    }
}
