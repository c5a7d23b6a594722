//! "Solve my level": enter a level, have it solved, and follow the solution.

mod actions;
mod counts;
mod draft;
mod editing;
mod link;
mod paint;
mod picture;
mod status;
mod walkthrough;
mod work;

use std::collections::VecDeque;
use std::mem;

use zapgames_games::ball_sort::Rule;
use zapgames_games::ball_sort::solver::{Effort, Verdict};

pub use self::actions::SolveAction;
pub use self::counts::Tally;
pub use self::draft::{Draft, Place, check_size};
pub use self::link::Link;
pub use self::paint::{Ball, Paint, painted_tubes};
pub use self::picture::Picture;
pub use self::walkthrough::Walkthrough;
use self::work::{Plan, Work};
use super::LevelQuestion;
use crate::{Message, Search, sentence};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Entering,
    Searching,
    /// The level has no solution.
    TryingAnotherTube,
    Following,
}

pub struct Solving {
    work: Work,
    /// Oldest first.
    earlier: VecDeque<(Work, Stage)>,
    stage: Stage,
    search: Box<dyn Search<LevelQuestion>>,
    /// Shown until the next action.
    message: Option<Message<SolveAction>>,
    /// Whether the level came in a link that may have been cut after one of its tubes.
    pub may_lack_tubes: bool,
    /// What the last colour led to. It is told before the next step.
    news: Option<String>,
}

impl Solving {
    pub fn new(draft: Draft, rule: Rule, search: Box<dyn Search<LevelQuestion>>) -> Self {
        Self {
            work: Work::new(draft, rule),
            earlier: VecDeque::new(),
            stage: Stage::Entering,
            search,
            message: None,
            may_lack_tubes: false,
            news: None,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.work.draft
    }

    pub fn rule(&self) -> Rule {
        self.work.rule
    }

    /// Whether the editor is open. It stays so during the search for a whole solution.
    pub fn is_entering(&self) -> bool {
        match self.stage {
            Stage::Entering | Stage::TryingAnotherTube => true,
            Stage::Searching => !self.work.is_exploring(),
            Stage::Following => false,
        }
    }

    pub fn can_restart(&self) -> bool {
        self.work.is_exploring()
    }

    /// Where the next colour goes: to the editor's cursor, or to the ball that has been uncovered.
    pub fn cursor(&self) -> Option<Place> {
        if self.is_entering() {
            return Some(self.draft().cursor());
        }
        let now = self.walkthrough()?.now();
        let tube = now.uncovered()?;
        Some((tube, now.now().tube(tube).count() - 1))
    }

    fn plan(&self) -> Option<&Plan> {
        self.work.plan.as_ref().filter(|_| self.stage == Stage::Following)
    }

    /// The steps to follow. There are none while the player has yet to go back from a dead end.
    pub fn walkthrough(&self) -> Option<&Walkthrough> {
        self.plan().filter(|plan| plan.to_undo == 0).map(|plan| &plan.walkthrough)
    }

    /// What the board shows. At a dead end, that is the position to go back to.
    pub fn tubes(&self) -> Vec<Vec<Ball>> {
        let position = match self.plan() {
            _ if self.is_entering() => None,
            Some(plan) => Some(plan.walkthrough.now().clone()),
            None => self.work.position(),
        };
        position.map_or_else(|| self.draft().tubes().to_vec(), |it| painted_tubes(it.now().field()))
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Whether the player is waiting for the search.
    pub fn is_busy(&self) -> bool {
        matches!(self.stage, Stage::Searching | Stage::TryingAnotherTube)
    }

    pub fn tick(&mut self) {
        let Some(answer) = self.search.take_answer() else { return };
        // The player may have made the move that is shown, so the plan never changes by itself.
        if let (Stage::Following, Some(plan)) = (self.stage, &mut self.work.plan) {
            plan.best = Some(answer.unwrap_or(Verdict::Unknown));
            return;
        }
        match (mem::replace(&mut self.stage, Stage::Entering), answer) {
            (_, Err(error)) => self.message = Some(Message::bad(sentence(error))),
            (Stage::Searching, Ok(verdict)) => self.learn(&verdict),
            (_, Ok(verdict)) => self.message = Some(status::with_another_tube(&verdict)),
        }
    }

    /// Goes on from the step where the player left this level. Does nothing while the level is
    /// incomplete: the status says what it lacks.
    fn solve(&mut self) {
        let Some(start) = self.work.start() else { return };
        self.search.cancel();
        self.work.draft.selected = None;
        if self.draft().count(None) > start.start().hidden_balls() {
            self.work.take_balls_of(&start);
            self.news = Some(status::FILLED_IN.into());
        }
        let position = self.work.position().unwrap_or_else(|| {
            self.work.restart();
            self.news = Some("The level has changed, so restart your game.".into());
            start
        });
        if self.work.plan.is_none() && position.uncovered().is_some() {
            self.work.adopt(&Verdict::Unproven(self.work.played.clone()));
        }
        if self.work.plan.is_some() {
            return self.follow();
        }
        let effort = if self.work.wanted_step > 0 { Effort::Plain } else { Effort::Brief };
        self.search.ask(LevelQuestion(position, effort));
        self.stage = Stage::Searching;
    }

    /// Shows the plan. Meanwhile the solver proves that it is the shortest, or finds a shorter one.
    fn follow(&mut self) {
        self.stage = Stage::Following;
        let is_open = self.plan().is_some_and(|plan| plan.best.is_none());
        if let Some(start) = self.work.start().filter(|_| is_open && !self.work.is_exploring()) {
            self.search.ask(LevelQuestion(start, Effort::Full));
        }
    }

    fn learn(&mut self, verdict: &Verdict) {
        let mut wider = Work::new(self.draft().clone(), self.rule());
        let mut say = |text| self.message = Some(Message::bad(text));
        if self.work.adopt(verdict).is_some() {
            self.follow();
        } else if *verdict != Verdict::Unsolvable {
            say("No solution was found in the time allowed.");
        } else if self.may_lack_tubes {
            say("The link may have lost its last tubes. Check their number, and solve again.");
        } else if wider.is_exploring() {
            say("This level cannot be solved, whatever is hidden. Check its colours.");
        } else if let Some(start) = add_tube(&mut wider.draft).ok().and_then(|()| wider.start()) {
            self.search.ask(LevelQuestion(start, Effort::Brief));
            self.stage = Stage::TryingAnotherTube;
        } else {
            self.message = Some(status::with_another_tube(&Verdict::Unknown));
        }
    }
}

fn add_tube(draft: &mut Draft) -> Result<(), String> {
    draft.resize(draft.tubes().len() + 1, draft.height())
}

#[cfg(test)]
mod tests;
