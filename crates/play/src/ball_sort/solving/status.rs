//! The words of "Solve my level".

use zapgames_games::ball_sort::solver::Verdict;
use zapgames_games::ball_sort::{Move, Rule};

use super::{Plan, SolveAction, Solving, Stage, Walkthrough};
use crate::ball_sort::worded;
use crate::{Message, counted};

const RULES: &str = "Stuck in a Ball Sort or Water Sort game? Open a screenshot of the level, or \
    pick each tube's colours from the bottom up. To mend a ball, choose it and pick its colour. \
    Then follow the solution, a step at a time. Enter a hidden ball as ?. You are then led to one \
    after another, and asked for its colour or for a new screenshot.";
pub const FILLED_IN: &str = "Only one colour was left for the hidden balls.";
pub const WENT_ALONG: &str = "That went along. If it stayed, repeat the pour.";
pub const NOT_SEEN: &str = "The picture leaves it in doubt.";
const UNSOLVABLE: &str = "This level cannot be solved.";

impl Solving {
    pub fn rules(&self) -> String {
        worded(self.rule(), RULES)
    }

    pub fn facts(&self) -> Vec<String> {
        let hidden = self.draft().count(None);
        match self.plan() {
            _ if self.is_entering() => Vec::new(),
            _ if hidden > 0 => vec![format!("{hidden} hidden, so the moves are a guess")],
            None => vec!["Nothing is hidden".into()],
            Some(plan) => vec![self.length(plan)],
        }
    }

    fn length(&self, plan: &Plan) -> String {
        let count = plan.walkthrough.moves().len();
        if self.work.played.len() > plan.to_undo {
            return format!("Solvable in {}", counted(count, "more move"));
        }
        let comparison = match (&plan.best, plan.shorter()) {
            (_, Some(shorter)) => format!("or in {} from the start", shorter.len()),
            (Some(Verdict::Shortest(_)), _) => "the fewest".into(),
            (None, _) if self.search.elapsed().is_some() => "looking for fewer".into(),
            _ => "maybe not the fewest".into(),
        };
        format!("Solvable in {}, {comparison}", counted(count, "move"))
    }

    pub fn status(&self) -> Message<SolveAction> {
        let message = self.message.clone().unwrap_or_else(|| self.usual_status());
        Message { text: worded(self.rule(), &message.text), ..message }
    }

    fn usual_status(&self) -> Message<SolveAction> {
        match (self.stage, self.plan()) {
            (_, Some(plan)) if plan.to_undo > 0 => self.dead_end(plan.to_undo),
            (_, Some(plan)) => {
                let mut message = self.instruction(&plan.walkthrough);
                if plan.shorter().is_some() && plan.walkthrough.done() == 0 {
                    message = message.offer(SolveAction::Shorten, "take the shorter way");
                }
                let news = self.news.as_ref().map_or(String::new(), |news| format!("{news} "));
                Message { text: news + &message.text, ..message }
            }
            (Stage::Searching, _) => {
                Message::thinking(self.search.elapsed().unwrap_or_default(), SolveAction::Hurry)
            }
            (Stage::TryingAnotherTube, _) => {
                let message = Message::bad(format!("{UNSOLVABLE} Trying one more tube…"));
                message.offer(SolveAction::Hurry, "stop")
            }
            _ => self.state_of_draft(),
        }
    }

    fn state_of_draft(&self) -> Message<SolveAction> {
        let draft = self.draft();
        match draft.faults() {
            Some(faults) => Message::note(faults),
            None if draft.is_empty() => {
                Message::note("Open a picture, or pick each tube's colours from the bottom up.")
            }
            None if !draft.doubts.is_empty() => Message::bad("Check the balls with a mark."),
            None if draft.count(None) > 0 => Message::good(format!(
                "It is complete, with {} hidden.",
                counted(draft.count(None), "ball")
            )),
            None => Message::good("Every colour is complete."),
        }
    }

    fn dead_end(&self, to_undo: usize) -> Message<SolveAction> {
        let text = if to_undo == self.work.played.len() {
            "Dead end. Restart your game. What you saw is remembered.".into()
        } else {
            let moves = counted(to_undo, "move");
            format!("Dead end. Undo {moves} in your game to get these tubes, or press Restart.")
        };
        Message::bad(text).offer(SolveAction::GoTo(0), "go on")
    }

    fn instruction(&self, walkthrough: &Walkthrough) -> Message<SolveAction> {
        if let Some(tube) = walkthrough.now().uncovered() {
            return Message::good(format!("Which colour is now on top of tube {}?", tube + 1));
        }
        let Some(step) = walkthrough.next() else {
            return Message::good("Solved!").offer(SolveAction::Clear, "enter another level");
        };
        let Move { from, to } = step[0];
        let paint = self.tubes()[from].pop().flatten().expect("the ball shows");
        let name = &self.draft().paints()[paint].name;
        let what = match (self.rule(), step.len()) {
            (Rule::Pour, _) => format!("Pour {name}"),
            (_, 1) => format!("Move {name}"),
            (_, times) => format!("Move {times} × {name}"),
        };
        Message::note(format!("{what} from tube {} to tube {}.", from + 1, to + 1))
    }
}

pub fn with_another_tube(verdict: &Verdict) -> Message<SolveAction> {
    match verdict.moves() {
        Some(moves) => {
            let moves = counted(moves.len(), "move");
            Message::bad(format!("{UNSOLVABLE} With one more tube it takes {moves}."))
                .offer(SolveAction::SolveWithAnotherTube, "add a tube")
        }
        None if *verdict == Verdict::Unsolvable => {
            Message::bad(format!("{UNSOLVABLE} One more tube would not help."))
        }
        None => Message::bad(format!("{UNSOLVABLE} It is not known if one more tube would help.")),
    }
}
