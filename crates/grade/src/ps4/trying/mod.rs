//! `zapgames try`: a game on a student's own functions, with ours for those that are not written.
//!
//! Ours are in c/stand_ins.c. The game is confined as a test is, and reaches the user's terminal
//! only through `relay` and `escapes`.

mod escapes;
mod relay;

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::{BALL_SORT, CONNECT_FOUR, MAIN, PUZZLE};
use crate::build::course_build::CourseBuild;
use crate::build::suite::Suite;
use crate::build::{BuildFolder, Built, excerpt, undefined_names};
use crate::find::{Deadline, Finder, Sources, Submission, Unavailable};
use crate::outcome::{Advice, Problem};
use crate::policy::Selection;
use crate::process::{Interrupt, Sandbox};
use crate::ps4::stage::{CURSES, OPENS_CURSES, Stage, ours};
use crate::report::{self, plain};
use crate::roster::Roster;
use crate::unwritten::{has_parameters, is_stub};
use relay::{End, print};
use zapgames_assignment::{Assignment, Module};

/// Of processor time, for a game that has outlived this program.
const MAX_SECONDS: u64 = 3600;
const HUNG: &str = "It was stopped while it was busy. Does a loop never end? One cause is a scanf \
    that fails, on a letter or at the end of input, and is tried again and again.";

#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    BallSort,
    ConnectFour,
    /// The student's own program.
    Main,
}

impl Game {
    fn modules(self, assignment: &'static Assignment) -> Vec<&'static Module> {
        let modules = assignment.modules.iter();
        modules.filter(|module| self == Self::Main || module.source == self.source()).collect()
    }

    fn source(self) -> &'static str {
        match self {
            Self::BallSort => BALL_SORT,
            Self::ConnectFour => CONNECT_FOUR,
            Self::Main => MAIN,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::BallSort => "Ball Sort",
            Self::ConnectFour => "Connect Four",
            Self::Main => MAIN,
        }
    }

    /// The statement that starts it, in c/stand_ins.c.
    fn start(self) -> &'static str {
        match self {
            Self::BallSort => "start_ball_sort()",
            Self::ConnectFour => "connect_four()",
            Self::Main => "return __real_main(argc, argv)",
        }
    }
}

pub enum Tried {
    Played,
    /// It crashed, hung, made a memory error or has a warning, and that has been printed.
    Failed,
    /// Why the submission has no game to play.
    Unplayable(String),
}

pub struct Trying<'a> {
    pub assignment: &'static Assignment,
    /// Without one, it is the first whose module was handed in.
    pub game: Option<Game>,
    pub deadline: Option<&'a Deadline>,
    /// A roster, and whose work in the class is played.
    pub listed: Option<(&'a Roster, &'a str)>,
    /// Whether to play even where the kernel cannot confine the code.
    pub trust: bool,
    pub interrupt: &'a Interrupt,
}

impl Trying<'_> {
    /// Fails only where this program could not do its work.
    pub fn play(&self, path: &Path) -> Result<Tried> {
        let sources = match self.find(path) {
            Ok(sources) => sources,
            Err(Unavailable::NotFound(reason)) => return Ok(Tried::Unplayable(plain(&reason))),
            Err(Unavailable::Error(reason)) => return Err(anyhow!(plain(&reason))),
        };
        let (sandbox, owner) = (Sandbox::system(self.trust), sources.home_in(path));
        let suite = Suite::uncompiled(self.assignment, sandbox, self.interrupt, owner.as_deref())?;
        let folder = BuildFolder::new(&suite, &sources, true)?;
        let has_ball_sort = sources.has(BALL_SORT);
        let game =
            self.game.unwrap_or(if has_ball_sort { Game::BallSort } else { Game::ConnectFour });
        match Cast::build(&folder, game)? {
            Ok(cast) => cast.play(),
            Err(reason) => {
                let lines =
                    console::strip_ansi_codes(&reason).lines().map(plain).collect::<Vec<_>>();
                Ok(Tried::Unplayable(lines.join("\n")))
            }
        }
    }

    fn find(&self, path: &Path) -> Result<Sources, Unavailable> {
        let Self { deadline, interrupt, .. } = *self;
        let selection = &Selection::all(self.assignment);
        let sandbox = &Sandbox::system(self.trust);
        let own_deadlines = &Default::default();
        let finder =
            Finder { selection, deadline, own_deadlines, outputs: &[], sandbox, interrupt };
        if let Some((roster, student)) = self.listed {
            let class = finder.find_class(&[path.into()], Some(roster)).submissions;
            let row = class.into_iter().find(|row| row.who.student == student);
            let nobody = || Unavailable::NotFound(format!("{student} is not in the roster"));
            return row.ok_or_else(nobody)?.sources;
        }
        let holder = holder(path);
        let mut found = finder.find(&[holder.unwrap_or(path).into()]);
        if holder.is_some() {
            let named = Path::new(".").join(path);
            found.retain(|each| Path::new(".").join(&each.who.path) == named);
        }
        match <[Submission; 1]>::try_from(found) {
            Ok([only]) => only.sources,
            Err(class) => Err(Unavailable::NotFound(match class.first() {
                Some(first) => {
                    format!("this is a class; name one student, as in {}", first.who.path)
                }
                None => format!("{} does not exist", path.display()),
            })),
        }
    }
}

/// A row of a class may name a part of an archive, or several uploads that start alike. This is
/// then the path in which to look for it.
fn holder(path: &Path) -> Option<&Path> {
    let on_disk = |part: &Path| -> PathBuf { Path::new(".").join(part) };
    let holder = path.ancestors().find(|part| on_disk(part).exists())?;
    let name = path.strip_prefix(holder).ok()?.iter().next()?.as_encoded_bytes();
    let mut entries = on_disk(holder).read_dir().into_iter().flatten().flatten();
    let has_upload = entries.any(|entry| entry.file_name().as_encoded_bytes().starts_with(name));
    let holder = if holder.as_os_str().is_empty() { Path::new(".") } else { holder };
    (has_upload || holder.is_file()).then_some(holder)
}

/// A game that is linked, and whose functions it has.
struct Cast<'a> {
    stage: Stage<'a>,
    game: Game,
    theirs: Vec<&'static str>,
    ours: Vec<&'static str>,
    /// The game's files that compile only because warnings are let through.
    warned: Vec<Problem>,
}

impl<'a> Cast<'a> {
    fn build(folder: &'a BuildFolder, game: Game) -> Result<Built<Self>> {
        let start = format!("-DPLAY={}", game.start());
        let compile_ours = || ours::compile(folder.suite, "stand_ins.c", &[&start]);
        let compile_theirs =
            || rayon::join(|| Stage::compile(folder), || CourseBuild::compile(folder));
        let ((stage, course), stand_ins) = rayon::join(compile_theirs, compile_ours);
        let (stage, course, stand_ins) = (stage?, course?, stand_ins?);
        let mut warned = Vec::new();
        for source in folder.suite.assignment.sources() {
            if game != Game::Main && game.source() != source {
                continue;
            }
            let problem = course.compile_problem(folder, source)?;
            if let Some((_, messages)) =
                stage.refused.iter().find(|(refused, _)| *refused == source)
            {
                let unexplained =
                    || Problem::build(format!("{source} does not compile"), excerpt(messages));
                return Ok(Err(
                    report::lines_of_problem(&problem.unwrap_or_else(unexplained)).join("\n")
                ));
            }
            warned.extend(problem);
        }
        if game == Game::Main && !stage.defines("main") {
            return Ok(Err("no file defines main; --game ballsort and --game c4 need none".into()));
        }

        let mut cast = Self { stage, game, theirs: Vec::new(), ours: Vec::new(), warned };
        for module in game.modules(folder.suite.assignment) {
            for function in module.functions() {
                let is_written = cast.stage.defines(function)
                    && !is_stub(folder, &module.source, function)
                    && !(function == PUZZLE && cast.needs_main());
                if is_written { &mut cast.theirs } else { &mut cast.ours }.push(function);
            }
        }
        cast.stage.make_way(&cast.ours)?;
        Ok(cast.stage.link(&stand_ins, &[])?.map(|()| cast).map_err(|messages| unlinked(&messages)))
    }

    /// Only the student's `main` knows what to pass to a `ball_sort_puzzle` that has parameters.
    fn needs_main(&self) -> bool {
        self.game == Game::BallSort && has_parameters(self.stage.folder.sources, BALL_SORT, PUZZLE)
    }

    /// Whether the module draws through curses, and leaves it to a function that does not run to
    /// open that.
    fn needs_curses(&self) -> bool {
        let module = self.stage.object(self.game.source());
        self.game != Game::Main
            && module
                .is_some_and(|module| module.needs_any(&CURSES) && !module.needs_any(&OPENS_CURSES))
    }

    fn play(&self) -> Result<Tried> {
        // The student's own game outlives a memory error, as it does when they build it themselves.
        let is_their_game = self.game == Game::Main || self.theirs.contains(&PUZZLE);
        let log = self.stage.empty_log(MAIN);
        let mut command = self.stage.command(&log, !is_their_game, MAX_SECONDS);
        command.envs(self.needs_curses().then_some(("OPEN_CURSES", "1")));
        command.envs(console::colors_enabled().then_some(("COLOUR", "1")));
        let introduction = self.introduction();
        print(&format!("{introduction}\n"))?;
        let played = relay::play(&self.stage.folder.scratch, command)?;
        if played.has_erased_screen {
            print(&format!("\n{introduction}"))?;
        }

        let faults = report::faults(&self.faults(&log.read(), played.end)?, &self.warned);
        print(&faults)?;
        Ok(if faults.is_empty() { Tried::Played } else { Tried::Failed })
    }

    fn faults(&self, log: &str, end: End) -> Result<Vec<Advice>> {
        let mut faults = self.stage.faults(log)?;
        let crash = faults.pop_if(|fault| fault.is_crash).map(|fault| fault.advice);
        let blamed = log.lines().find_map(|line| line.strip_prefix("blame@"));
        let last = match end {
            End::Hung => {
                let stack = crash.map(|crash| crash.stack).unwrap_or_default();
                Some(Advice { message: HUNG.into(), stack })
            }
            _ if log.contains("hard rss limit exhausted") => {
                Some(Advice::new("It was stopped, because it used too much memory."))
            }
            End::Exited(status) if status.signal().is_some() && faults.is_empty() => {
                crash.or(Some(Advice::new(format!("A crash, with {status}."))))
            }
            _ => crash.or(blamed.map(Advice::new)),
        };
        Ok(faults.into_iter().map(|fault| fault.advice).chain(last).collect())
    }

    fn introduction(&self) -> String {
        let mut notes = Vec::new();
        let source = self.game.source();
        let missing = format!("There is no {source}. If yours has another name, rename it.");
        if self.game != Game::Main && !self.stage.folder.sources.has(source) {
            notes.push(&*missing);
        }
        if !self.warned.is_empty() {
            notes.push("gcc warns of a mistake, which is shown after the game.");
        }
        if self.needs_main() {
            notes.push("Your ball_sort_puzzle has parameters, so only --game main can start it.");
        }
        if self.needs_curses() {
            notes.push("We open curses for you. With --game main, it has your own colours.");
        }
        if relay::has_terminal() {
            notes.push("Ctrl-C stops it, and shows the line if it hangs.");
        }
        report::cast(self.game.title(), &self.theirs, &self.ours, &notes)
    }
}

fn unlinked(messages: &str) -> String {
    let names = Vec::from_iter(undefined_names(messages)).join(", ");
    match &*names {
        "" => format!("the game does not link\n{}", excerpt(messages)),
        names => format!("the game uses {names}, which no file that compiles defines"),
    }
}
