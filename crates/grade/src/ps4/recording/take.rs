//! The runs of one task from one start, and all that was seen in them.

use anyhow::Result;
use zapgames_assignment::{Module, Task};

use super::log::Log;
use super::player::{Judged, Player, Shortfall};
use super::slips::Slip;
use super::terminal::{HANG_SECONDS, Hang, Terminal};
use super::{DRAWINGS, Program, UNREACHED, drawing, referee};
use crate::outcome::{Advice, Charging, Still, Verdict};
use crate::ps4::stage::{Fault, OPENS_CURSES};
use crate::ps4::{BALL_SORT, PUZZLE};

const MAX_SECONDS: u64 = 20;
/// A program that needs one of these may look for a key without waiting for it.
const POLLS: [&str; 8] =
    ["nodelay", "wtimeout", "halfdelay", "poll", "select", "fcntl", "ioctl", "tcsetattr"];
const SEEDS: [&str; 2] = ["srand", "srandom"];

/// Where the program is started.
#[derive(Clone, Copy)]
pub struct Start {
    pub function: &'static str,
    pub opens_curses: bool,
}

#[derive(Default)]
pub struct Take {
    pub stills: Vec<Still>,
    pub advice: Vec<Advice>,
    pub note: Option<String>,
    /// If not, a start further in may show more.
    pub is_reached: bool,
}

pub fn is_same_fault(first: &Advice, second: &Advice) -> bool {
    first.stack.first().is_some_and(|frame| second.stack.first() == Some(frame))
}

pub fn runs_into(task: u8, name: &str) -> String {
    format!("It runs into the mistake in {name} (task {task}), so mend that first.")
}

impl Take {
    pub fn unchecked(note: String) -> Self {
        Self { note: Some(note), ..Self::default() }
    }

    pub fn run(program: &Program, module: &Module, task: &Task, start: Start) -> Result<Self> {
        let mut runs = Runs {
            program,
            module,
            task,
            start,
            take: Self::default(),
            deals: Vec::new(),
            count: 0,
        };
        match &*task.name {
            "game_field" => runs.draw([(4, 6), (5, 7)])?,
            "print_board" => runs.draw([(4, 5), (7, 8)])?,
            PUZZLE => runs.play(&referee::BALL_SORT)?,
            _ => runs.play(&referee::CONNECT_FOUR)?,
        }
        if start.opens_curses {
            let caveat = format!("{UNREACHED} It opened curses itself, so colours may be missing.");
            let notes = Vec::from_iter(runs.take.note.take().into_iter().chain([caveat]));
            runs.take.note = Some(notes.join(" "));
        }
        Ok(runs.take)
    }
}

struct Runs<'a> {
    program: &'a Program<'a>,
    module: &'a Module,
    task: &'a Task,
    start: Start,
    take: Take,
    /// What the student's generator dealt first, in each run.
    deals: Vec<Vec<i64>>,
    count: usize,
}

/// Whether a further run could show anything new.
type GoesOn = bool;

impl Runs<'_> {
    /// The size of the assignment's examples, and a larger one.
    fn draw(&mut self, sizes: [(usize, usize); 2]) -> Result<()> {
        let lacks_setup = self.lacks_setup();
        for size in sizes {
            let goes_on =
                self.run(size, |player| drawing::watch(player, size == sizes[0], lacks_setup))?;
            if !goes_on || !self.take.advice.is_empty() {
                return Ok(());
            }
        }
        // The larger drawing is worth showing only with its mistake.
        self.take.stills.truncate(1);
        Ok(())
    }

    fn play(&mut self, games: &[referee::Game]) -> Result<()> {
        for game in games {
            if !self.run((0, 0), game)? {
                break;
            }
        }
        if self.task.name != PUZZLE {
            return Ok(());
        }
        let may_be_seeded_elsewhere = self.start.function != "main" && self.program.calls(&SEEDS)
            || !self.program.stage.refused.is_empty();
        let is_repeated =
            self.deals.len() == games.len() && self.deals.iter().all(|it| *it == self.deals[0]);
        if is_repeated && !may_be_seeded_elsewhere && self.program.calls(&["rand", "random"]) {
            self.advise(Advice::new(
                "Each start of the program deals the same field. Call srand(time(NULL)) once, \
                 before the first rand.",
            ));
        }
        if !self.generator_returns() {
            self.note(
                "It was played without your generator, which fails its tests (task 1).".into(),
            );
        }
        Ok(())
    }

    fn run(
        &mut self,
        (rows, columns): (usize, usize),
        judge: impl Fn(&mut Player) -> Judged,
    ) -> Result<GoesOn> {
        let Program { stage, .. } = self.program;
        self.count += 1;
        let log = stage.empty_log(&self.task.name);
        let mut command = stage.command(&log, false, MAX_SECONDS);
        command.env("SHOW", &self.task.name).env("FROM", self.start.function);
        command.env("SAMPLE_ROWS", rows.to_string()).env("SAMPLE_COLUMNS", columns.to_string());
        command.env("RUN", self.count.to_string());
        command.envs(self.start.opens_curses.then_some(("OPEN_CURSES", "1")));
        command.envs(self.generator_returns().then_some(("OWN_SYMBOLS", "1")));
        let terminal = Terminal::start(&stage.folder.scratch, command, self.program.calls(&POLLS))?;
        let mut player = Player::new(terminal, stage, log, self.module.source == BALL_SORT);
        let judged = judge(&mut player);
        player.terminal.look_for_hang()?;

        let log = player.log();
        let is_cut_short = player.terminal.hang.is_some() || player.terminal.has_crashed();
        let is_blind = Slip::all(&log).any(|(slip, _)| slip == Slip::ClosedCurses);
        if is_blind && self.may_have_skipped_initscr() {
            self.note(UNREACHED.into());
            return Ok(false);
        }
        self.deals.extend(log.noted("dealt@").next());
        self.take.is_reached |= log.board().is_some();
        self.add_faults(&player, &log, is_cut_short)?;
        self.add_slips(&log)?;
        if is_cut_short {
            player.capture("Where it stopped");
        }
        self.take.stills.append(&mut player.stills);
        if is_cut_short || is_blind {
            if self.take.advice.is_empty() {
                self.note(UNREACHED.into());
            }
            return Ok(false);
        }
        Ok(self.add_verdict(judged))
    }

    fn add_verdict(&mut self, judged: Judged) -> GoesOn {
        let missing = self.program.missing_part(self.module, self.task);
        if let Some(part) = missing {
            self.note(format!("It was not judged, because {part} is not written."));
        }
        match judged {
            Ok(()) => return true,
            Err(_) if missing.is_some() => {}
            Err(Shortfall::Mistake(words)) => self.advise(Advice::new(words)),
            Err(Shortfall::Unchecked(words)) => self.note(words),
            Err(Shortfall::NotUnderstood(words)) => {
                self.note(words);
                return true;
            }
        }
        false
    }

    fn add_faults(&mut self, player: &Player, log: &Log, is_cut_short: bool) -> Result<()> {
        let mut faults = self.program.stage.faults(&log.0)?;
        if is_cut_short && !faults.last().is_some_and(|fault| fault.is_crash) {
            let advice = Advice::new("The program crashed, or used too much memory.");
            faults.push(Fault { is_crash: true, advice, at: log.0.len() });
        }
        for Fault { is_crash, mut advice, at } in faults {
            let keys = player.keys_until(at);
            let hang = player.terminal.hang.filter(|_| is_crash);
            if let Some(hang) = hang {
                advice.message = hang_words(hang, &keys, player.has_typed_letter());
            } else if !self.is_drawing() {
                advice.message += &format!(" {keys}");
            }
            let is_inside = |function: &str| advice.stack.iter().any(|it| it.function == function);
            let is_in_task = self.task.name == "main" || is_inside(&self.task.name);
            // Before the part is reached, its drawing or its game has not run.
            let has_begun = log.0.find("board@").is_some_and(|start| start < at);
            if !is_in_task && !has_begun {
                continue;
            }
            self.take.is_reached = true;
            let mut failed = self.program.grades.iter().filter(|grade| !grade.is_flawless());
            if let Some(grade) = failed.find(|grade| is_inside(&grade.function)) {
                self.note(format!("{} {keys}", runs_into(grade.task, &grade.function)));
            } else if let Some(doubt) = self.doubt_of_crash().filter(|_| is_crash && hang.is_none())
            {
                self.note(format!("The program crashed, perhaps because {doubt}."));
            } else {
                self.advise(advice);
            }
        }
        Ok(())
    }

    fn add_slips(&mut self, log: &Log) -> Result<()> {
        let stage = &self.program.stage;
        let is_allowed =
            |slip| slip == Slip::Leak && !stage.folder.suite.assignment.forbidden.leaks;
        for (slip, trace) in Slip::all(log).filter(|(slip, _)| !is_allowed(*slip)) {
            let advice = Advice { message: slip.words().into(), stack: stage.stack(trace)? };
            let is_inside = |function: &str| advice.stack.iter().any(|it| it.function == function);
            // The tests look for the leaks of their own functions.
            let is_tested =
                slip == Slip::Leak && self.module.tested_tasks().any(|it| is_inside(&it.name));
            let is_own = slip == Slip::Leak || !self.is_drawing() || is_inside(&self.task.name);
            let is_ours = slip == Slip::MixedOutput && self.start.opens_curses;
            if is_own && !is_tested && !is_ours {
                self.advise(advice);
            }
        }
        Ok(())
    }

    fn advise(&mut self, new: Advice) {
        if !self.take.advice.iter().any(|old| *old == new || is_same_fault(old, &new)) {
            self.take.advice.push(new);
        }
    }

    /// The first reason is the one that matters.
    fn note(&mut self, words: String) {
        self.take.note.get_or_insert(words);
    }

    fn is_drawing(&self) -> bool {
        DRAWINGS.contains(&&*self.task.name)
    }

    /// Why a crash may be none of the student's own program.
    fn doubt_of_crash(&self) -> Option<&'static str> {
        if !self.program.is_whole {
            return Some("it calls a function that is in none of its files that compile");
        }
        self.lacks_setup().then_some("the grader could not start it through main")
    }

    fn lacks_setup(&self) -> bool {
        self.start.function != "main" && self.program.needs_setup()
    }

    fn may_have_skipped_initscr(&self) -> bool {
        let puzzle =
            self.program.stage.object(BALL_SORT).filter(|_| self.module.source != BALL_SORT);
        match self.start.function {
            "main" => puzzle.is_some_and(|skipped| skipped.needs_any(&OPENS_CURSES)),
            _ => self.program.calls(&OPENS_CURSES) || !self.program.stage.refused.is_empty(),
        }
    }

    fn generator_returns(&self) -> bool {
        let generator = self.program.grades.iter().filter(|grade| grade.function == "generator");
        let breaches = generator.flat_map(|grade| &grade.breaches);
        let charged = breaches.filter(|breach| breach.charging == Charging::Dearest);
        charged.flat_map(|breach| &breach.findings).all(|it| it.verdict == Verdict::Wrong)
    }
}

fn hang_words(hang: Hang, keys: &str, is_after_letter: bool) -> String {
    let what = match hang {
        Hang::Computes => &format!("It hangs: it was still busy after {HANG_SECONDS} seconds"),
        Hang::Prints => "It prints without end",
    };
    let cure = match is_after_letter {
        true => {
            "A scanf that wants a number leaves a letter unread. Check its result, and skip \
            the rest of the line."
        }
        false => "Each round of a loop must change what its condition tests, or read anew.",
    };
    format!("{what}, and was stopped in this loop. {keys} {cure}")
}
