//! What a player can do in "Solve my level", and how it is undone.

use std::{iter, mem};

use zapgames_games::ball_sort::Rule;

use super::work::Work;
use super::{Ball, Draft, Picture, Solving, Stage, add_tube, status};
use crate::{Message, sentence};

/// How many changes undo can take back.
const KEPT_CHANGES: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize, ts_rs::TS))]
pub enum SolveAction {
    Select {
        tube: usize,
        row: usize,
    },
    /// Lets go of the ball that is being mended.
    Deselect,
    /// Puts a paint at the cursor, or on the ball that has been uncovered.
    Put(Ball),
    Erase,
    /// Makes room for a ball that was missed, and moves the later ones on.
    Insert,
    /// Takes out a ball too many, and moves the later ones back.
    TakeOut,
    Clear,
    Undo,
    Resize {
        tubes: usize,
        height: usize,
    },
    Pour(bool),
    /// Takes a picture as a new level.
    Open(Picture),
    /// Goes on from a later picture of this level.
    Match(Picture),
    Solve,
    SolveWithAnotherTube,
    Hurry,
    /// Takes the shorter solution that was found while the player had the first.
    Shorten,
    /// Shows the board after this many steps.
    GoTo(usize),
    /// The step before, or else the colour that was told last.
    Back,
    /// The player has restarted their game.
    Restart,
    Edit,
}

impl Solving {
    pub fn act(&mut self, action: SolveAction) {
        self.message = None;
        self.may_lack_tubes = false;
        self.news = None;
        if let Err(error) = self.try_to(action) {
            self.message = Some(Message::bad(sentence(error)));
        }
    }

    fn try_to(&mut self, action: SolveAction) -> Result<(), String> {
        match action {
            SolveAction::Select { tube, row } => self.edit(|draft| draft.select(tube, row)),
            SolveAction::Deselect => self.edit(|draft| draft.selected = None),
            SolveAction::Put(ball) if self.is_entering() => self.edit(|draft| draft.put(ball))?,
            SolveAction::Put(ball) => self.reveal(ball)?,
            SolveAction::Erase => self.edit(Draft::erase),
            SolveAction::Insert => self.edit(Draft::insert)?,
            SolveAction::TakeOut => self.edit(Draft::take_out),
            SolveAction::Clear => self.replace(Work::new(self.draft().cleared(), self.rule())),
            SolveAction::Undo => self.undo()?,
            SolveAction::Resize { tubes, height } => self.edit(|it| it.resize(tubes, height))?,
            SolveAction::Pour(pours) => {
                let rule = if pours { Rule::Pour } else { Rule::Ball };
                self.replace_level(self.draft().clone(), rule);
            }
            SolveAction::Open(picture) => self.open_picture(&picture)?,
            SolveAction::Match(picture) => self.match_picture(picture),
            SolveAction::Solve => self.solve(),
            SolveAction::SolveWithAnotherTube => {
                self.edit(add_tube)?;
                self.solve();
            }
            SolveAction::Hurry => self.search.hurry(),
            SolveAction::Shorten => self.work.shorten().ok_or("no shorter solution is known")?,
            SolveAction::GoTo(step) if self.stage == Stage::Following => self.work.go_to(step),
            SolveAction::GoTo(_) => {}
            SolveAction::Back => self.back()?,
            SolveAction::Restart => {
                let mut work = self.work.clone();
                work.restart();
                self.go_on_with(work);
            }
            SolveAction::Edit => self.stop(),
        }
        Ok(())
    }

    /// Goes back to the editor.
    fn stop(&mut self) {
        self.search.cancel();
        self.stage = Stage::Entering;
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut Draft) -> T) -> T {
        let mut draft = self.draft().clone();
        let result = edit(&mut draft);
        self.replace_level(draft, self.rule());
        result
    }

    fn replace_level(&mut self, draft: Draft, rule: Rule) {
        let mut work = self.work.clone();
        if !work.has_same_balls(&draft, rule) {
            work.drop_plan();
            if let Some(last) = self.last_followed().filter(|it| it.has_same_balls(&draft, rule)) {
                work = last.clone();
            }
        }
        self.replace(Work { draft, rule, ..work });
    }

    /// The level whose solution the player had open last, so that a slip of the finger that they
    /// mend by hand costs no step. Among hidden balls the moves outlast every change anyway.
    fn last_followed(&self) -> Option<&Work> {
        let earlier = self.earlier.iter().rev().map(|(work, _)| work);
        let mut works = iter::once(&self.work).chain(earlier).take_while(|it| !it.draft.is_empty());
        works.find(|it| it.plan.is_some() || it.wanted_step > 0).filter(|it| !it.is_exploring())
    }

    /// Opens `work` in the editor.
    fn replace(&mut self, work: Work) {
        self.stop();
        self.keep_for_undo(work);
    }

    fn go_on_with(&mut self, work: Work) {
        self.keep_for_undo(work);
        self.solve();
    }

    /// Puts `work` in the place of the old, which undo can bring back if they differ.
    fn keep_for_undo(&mut self, work: Work) {
        let old = mem::replace(&mut self.work, work);
        let Work { draft, rule, played, .. } = &self.work;
        if !old.draft.is_same_level(draft) || old.rule != *rule || old.played != *played {
            self.earlier.push_back((old, self.stage));
            self.earlier.drain(..self.earlier.len().saturating_sub(KEPT_CHANGES));
        }
    }

    fn reveal(&mut self, ball: Ball) -> Result<(), String> {
        let Some((paint, (tube, row))) = ball.zip(self.cursor()) else { return Ok(()) };
        let hidden = self.draft().count(None);
        let mut work = self.work.clone();
        work.reveal(paint)?;
        self.go_on_with(work);
        if self.tubes()[tube].len() == row {
            self.news = Some(status::WENT_ALONG.into());
        } else if self.draft().count(None) + 1 < hidden {
            self.news = Some(status::FILLED_IN.into());
        }
        Ok(())
    }

    fn open_picture(&mut self, picture: &Picture) -> Result<(), String> {
        self.replace(picture.level()?);
        let check = |doubt| Message::bad(format!("Compare it with the picture: {doubt}."));
        self.message = picture.doubt.as_ref().map(check);
        Ok(())
    }

    fn match_picture(&mut self, picture: Picture) {
        match picture.place_in(&self.work) {
            Some(work) => {
                self.go_on_with(work);
                if self.tubes().iter().map(Vec::len).ne(picture.tubes.iter().map(Vec::len)) {
                    self.news = Some(status::WENT_ALONG.into());
                } else if self.cursor().is_some() {
                    self.news = Some(status::NOT_SEEN.into());
                }
            }
            None => {
                let message = Message::bad("The picture does not show these tubes.");
                self.message =
                    Some(message.offer(SolveAction::Open(picture), "open it as a new level"));
            }
        }
    }

    fn back(&mut self) -> Result<(), String> {
        let step = self.work.step();
        match self.earlier.back() {
            _ if step > 0 => self.work.go_to(step - 1),
            Some((_, Stage::Following)) => self.undo()?,
            _ => {}
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), String> {
        let (work, stage) = self.earlier.pop_back().ok_or("there is nothing to undo")?;
        self.stop();
        self.work = work;
        if stage != Stage::Entering {
            self.solve();
        }
        Ok(())
    }
}
