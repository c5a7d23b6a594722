//! A player's level, and how far they have come in it.

use zapgames_games::ball_sort::hidden::{Attempt, HiddenPuzzle};
use zapgames_games::ball_sort::solver::Verdict;
use zapgames_games::ball_sort::{Move, Rule};
use zapgames_games::course::ball_sort::{BLANK, LETTERS};

use super::draft::Draft;
use super::paint::{Ball, letter_of, painted_tubes};
use super::walkthrough::Walkthrough;
use crate::ball_sort::question::{after, followed};

#[derive(Clone)]
pub struct Plan {
    pub walkthrough: Walkthrough,
    /// The best that the solver can do for the level. `None` until it has had its full time.
    pub best: Option<Verdict>,
    /// The moves that the player has yet to take back, before the first step.
    pub to_undo: usize,
}

impl Plan {
    /// A solution with fewer moves, if one has been found since.
    pub fn shorter(&self) -> Option<&[Move]> {
        let best = self.best.as_ref()?.moves();
        best.filter(|best| best.len() < self.walkthrough.moves().len())
    }
}

#[derive(Clone)]
pub struct Work {
    /// The level at its start, with every ball that was seen.
    pub draft: Draft,
    pub rule: Rule,
    /// The moves that uncovered balls, before those of the plan.
    pub played: Vec<Move>,
    pub plan: Option<Plan>,
    /// The step of a link that has no moves, until they have been found again.
    pub wanted_step: usize,
}

impl Work {
    pub fn new(draft: Draft, rule: Rule) -> Self {
        Self { draft, rule, played: Vec::new(), plan: None, wanted_step: 0 }
    }

    /// The board before the first move. `None` while the level is incomplete.
    pub fn start(&self) -> Option<Attempt> {
        let Draft { height, tubes, .. } = Some(&self.draft).filter(|draft| draft.is_complete())?;
        let cell = |row, tube: &Vec<Ball>| tube.get(row).map_or(BLANK, |&ball| letter_of(ball));
        let cells = (0..*height).rev().flat_map(|row| tubes.iter().map(move |it| cell(row, it)));
        let level = HiddenPuzzle::from_field(*height, tubes.len(), &Vec::from_iter(cells));
        Some(Attempt::new(level.ok()?, self.rule))
    }

    /// The board before the plan's first step.
    pub fn position(&self) -> Option<Attempt> {
        after(self.start()?, &self.played)
    }

    /// Whether the level has hidden balls, or had them when the player began it.
    pub fn is_exploring(&self) -> bool {
        self.draft.count(None) > 0 || !self.played.is_empty()
    }

    /// Whether its plan also suits that level.
    pub fn has_same_balls(&self, draft: &Draft, rule: Rule) -> bool {
        self.rule == rule && self.draft.height == draft.height && self.draft.tubes == draft.tubes
    }

    pub fn step(&self) -> usize {
        self.plan.as_ref().map_or(self.wanted_step, |plan| plan.walkthrough.done())
    }

    /// At a dead end, any step says that the player has gone back as they were told.
    pub fn go_to(&mut self, step: usize) {
        let Some(plan) = &mut self.plan else { return };
        if plan.to_undo == 0 {
            plan.walkthrough.go_to(step);
        }
        self.played.truncate(self.played.len() - plan.to_undo);
        plan.to_undo = 0;
    }

    /// Among hidden balls the player goes on from where they are. Else they start again.
    pub fn drop_plan(&mut self) {
        let is_exploring = self.is_exploring();
        if let Some(plan) = self.plan.take().filter(|_| is_exploring) {
            self.played.extend(plan.walkthrough.moves_made());
        }
        self.wanted_step = 0;
    }

    pub fn restart(&mut self) {
        self.drop_plan();
        self.played.clear();
    }

    /// Names the ball that the plan has uncovered.
    pub fn reveal(&mut self, paint: usize) -> Result<(), String> {
        let Some(plan) = &self.plan else { return Ok(()) };
        let name = &self.draft.paints.get(paint).ok_or("there is no such colour")?.name;
        let mut now = plan.walkthrough.now().clone();
        now.reveal(LETTERS[paint].into()).map_err(|_| {
            format!("the level has no room for another {name} ball. Check the others")
        })?;
        self.drop_plan();
        self.take_balls_of(&now);
        Ok(())
    }

    /// They include those that the counts decide.
    pub fn take_balls_of(&mut self, attempt: &Attempt) {
        self.draft.tubes = painted_tubes(attempt.start().field());
    }

    /// Makes the solver's moves the plan, if it has any. They are from the level's start.
    pub fn adopt(&mut self, verdict: &Verdict) -> Option<()> {
        let route = verdict.moves()?;
        let is_shortest = matches!(verdict, Verdict::Shortest(_));
        // A search that was cut short finds other moves each time.
        let step = if is_shortest { self.wanted_step } else { 0 };
        let (kept, moves) = route.split_at(followed(&self.played, route));
        let walkthrough = Walkthrough::new(after(self.start()?, kept)?, moves.to_vec(), step)?;
        let to_undo = self.played.len() - kept.len();
        let best = is_shortest.then(|| verdict.clone());
        self.plan = Some(Plan { walkthrough, best, to_undo });
        Some(())
    }

    /// Starts again, with the best solution that has been found.
    pub fn shorten(&mut self) -> Option<()> {
        let start = self.position()?;
        let plan = self.plan.as_mut()?;
        plan.walkthrough = Walkthrough::new(start, plan.shorter()?.into(), 0)?;
        Some(())
    }
}
