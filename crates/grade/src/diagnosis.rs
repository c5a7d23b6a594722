//! Finding out why a function fails, by changing one thing and testing it again.

use anyhow::Result;

use super::build::test_program::TestObject;
use super::course::Task;
use super::outcome::{Finding, Verdict};
use super::run::{Case, Setup, TestProgram};

/// Another way to number the board.
struct Base {
    functions: &'static [&'static str],
    column_shift: i8,
    row_shift: i8,
    guess: &'static str,
    rule: &'static str,
}

const BASES: [Base; 4] = [
    Base {
        functions: &["down_possible"],
        column_shift: -1,
        row_shift: 0,
        guess: "columns are counted from 0",
        rule: "The course passes this function columns counted from 1: column 1 is index 0.",
    },
    Base {
        functions: &["is_valid_move", "drop_piece"],
        column_shift: -1,
        row_shift: 0,
        guess: "columns are counted from 0",
        rule: "is_valid_move and drop_piece must count alike. The course's example counts from 1.",
    },
    Base {
        functions: &["check_win"],
        column_shift: 1,
        row_shift: 0,
        guess: "columns are counted from 1",
        rule: "The course passes check_win a column counted from 0.",
    },
    Base {
        functions: &["check_win"],
        column_shift: 1,
        row_shift: 1,
        guess: "rows and columns are counted from 1",
        rule: "The course passes check_win a row and a column counted from 0.",
    },
];

const READS_STDIN: &str = "The function reads from stdin, with scanf, getchar or the like. \
    Nobody types during a test: use only the parameters, and ask the player in the game's loop.";
const UNSET_VARIABLE: &str =
    "A variable is used before it has a value: all passes if variables start at 0.";

/// A function that fails.
pub struct Suspect<'a> {
    pub object: &'a TestObject<'a>,
    pub program: &'a TestProgram<'a>,
    pub task: &'static Task,
    pub setup: Setup,
    /// Whether results earn the points.
    pub accepts: fn(&[Case]) -> bool,
}

impl Suspect<'_> {
    /// Another function, with a correct version of which this one passes.
    pub fn culprit(
        &self,
        failures: &[Finding],
        faulty: &[&'static str],
    ) -> Result<Option<&'static str>> {
        let drawing = self.object.module.drawing;
        let mut frames = failures.iter().flat_map(|failure| &failure.stack);
        let drawing = frames.any(|frame| frame.function == drawing).then_some(drawing);
        for other in faulty.iter().copied().chain(drawing) {
            if other == self.task.function || !self.object.folder.suite.has_correct(other) {
                continue;
            }
            if let Ok(program) = TestProgram::link(self.object, &[self.task.function], Some(other))?
                && (self.accepts)(&program.run(&[self.task.function], self.setup)?)
            {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    /// The likely cause of the failures among `cases`.
    pub fn hint(&self, cases: &[&Case]) -> Result<Option<String>> {
        let fails_at_once = !cases[0].passed();
        if fails_at_once
            && self.setup.column_shift == 0
            && let Some(hint) = self.other_base()?
        {
            return Ok(Some(hint));
        }
        if fails_at_once && self.object.contradicts_header(self.task)? {
            let header = self.object.module.header;
            return Ok(Some(format!(
                "Its parameters or its result differ from the course's {header}."
            )));
        }
        if cases.iter().any(|case| case.read_stdin) {
            return Ok(Some(READS_STDIN.into()));
        }
        if let Some(hint) = symbols_needed(cases) {
            return Ok(Some(hint));
        }
        let zeroed = self.run(Setup { zero_locals: true, ..self.setup })?;
        Ok((self.accepts)(&zeroed).then(|| UNSET_VARIABLE.into()))
    }

    /// For a function that fails even its simplest case. The hint says only what was seen.
    fn other_base(&self) -> Result<Option<String>> {
        let mut hint = None;
        for base in BASES.iter().filter(|base| base.functions.contains(&self.task.function)) {
            let Base { column_shift, row_shift, guess, rule, .. } = *base;
            let cases = self.run(Setup { column_shift, row_shift, ..self.setup })?;
            if (self.accepts)(&cases) {
                return Ok(Some(format!("Every test passes if {guess}. {rule}")));
            }
            if cases[0].passed() {
                hint.get_or_insert(format!(
                    "Perhaps {guess}: the simplest test passes then, but others still fail. {rule}"
                ));
            }
        }
        Ok(hint)
    }

    fn run(&self, setup: Setup) -> Result<Vec<Case>> {
        self.program.run(&[self.task.function], setup)
    }
}

/// For a generator that has the four symbols of the assignment's field in every field.
fn symbols_needed(cases: &[&Case]) -> Option<String> {
    const USUAL_COLUMNS: u32 = 6;
    if !cases[0].passed() && !cases[0].finding.actual.contains("already finished") {
        return None;
    }
    let mut failures = cases.iter().filter(|case| !case.passed()).map(|case| &case.finding);
    let columns = failures.find_map(|Finding { call, verdict, actual, .. }| {
        let columns: u32 = call.strip_prefix("generator(")?.split(", ").nth(1)?.parse().ok()?;
        let runs_out = columns > USUAL_COLUMNS && *verdict != Verdict::Wrong;
        let miscounts = actual.contains(" occurs ") || actual.contains("'\\0'");
        (columns != USUAL_COLUMNS && (runs_out || miscounts)).then_some(columns)
    })?;
    Some(format!(
        "Does it always use the same symbols? A field has one for each column but the two blank \
         ones, so {columns} columns need {} symbols.",
        columns.saturating_sub(2)
    ))
}
