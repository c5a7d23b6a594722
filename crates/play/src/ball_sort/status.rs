//! The words of the Ball Sort screen: its facts, its status line and its keys.

use super::view::BallSortView;
use crate::tui::input::{Binding, Input};
use crate::tui::picker::key_range;
use crate::tui::shell::{Status, counted, thinking};
use zapgames_games::ball_sort::solver::Verdict;
use zapgames_games::ball_sort::{Move, Rule};
use zapgames_play::levels::Level;
use zapgames_play::sorting::Origin;

pub const BALL_RULES: &str = "Sort the balls until each tube is empty or full of one colour. \
    A move takes the top ball of one tube to another. It may land only on its own colour or in \
    an empty tube, and only if there is room.";
pub const POUR_RULES: &str = "Sort the water until each tube is empty or full of one colour. \
    A move pours the top colour of one tube into another, as much of it as fits. It may land \
    only on its own colour or in an empty tube.";

impl BallSortView {
    pub(super) fn game_facts(&self) -> Vec<String> {
        let game = self.game();
        let moves = format!("Moves {}", self.move_count());
        let mut facts = match game.origin {
            Origin::Level(level) => vec![
                format!("Level {}", level.number()),
                moves,
                format!("Par {}", level.par(game.rule)),
            ],
            Origin::Seed(seed) => vec![moves, self.fewest(), format!("Seed {seed}")],
            Origin::Given => vec![moves, self.fewest()],
        };
        let best = self.game().level().and_then(|level| self.records.best(level));
        facts.extend(best.map(|best| format!("Your best {best}")));
        facts.extend(self.warns_of_dead_ends.then(|| "Warnings on".into()));
        facts
    }

    fn fewest(&self) -> String {
        match self.advisor.verdict_on_start() {
            Some(Verdict::Shortest(moves)) => format!("Fewest {}", moves.len()),
            Some(Verdict::Unproven(moves)) => format!("Fewest at most {}", moves.len()),
            Some(Verdict::Unsolvable) => "Unsolvable".into(),
            Some(Verdict::Unknown) | None => "Fewest ?".into(),
        }
    }

    pub(super) fn game_status(&self) -> Status {
        if let Some(complaint) = &self.complaint {
            return Status::Bad(complaint.clone());
        }
        if let Some(note) = self.note.clone().or(self.picker.prompt()) {
            return Status::Note(note);
        }
        if let Some(Move { from, to }) = self.hint() {
            let from = from + 1;
            let to = to + 1;
            return Status::Good(format!(
                "Hint: move from {from} to {to}. Press h again to do it."
            ));
        }
        let undo = |reason| Status::Bad(format!("{reason} Press u to undo."));
        let pours = self.game().rule == Rule::Pour;
        let instruction = match self.advisor.verdict() {
            _ if self.game().puzzle.is_solved() => return Status::Good(self.victory()),
            Some(Verdict::Unsolvable) if self.wants_verdict() => {
                return undo("Dead end: this cannot be solved.");
            }
            Some(_) if self.wants_hint => return self.way_back(),
            None if self.wants_hint => return thinking(self.advisor.elapsed().unwrap_or_default()),
            _ if self.game().puzzle.legal_moves().next().is_none() => {
                return undo("No move is left.");
            }
            _ if self.is_stuck => return undo("Only loops are left: no move leads anywhere new."),
            _ if self.lifted.is_some() && pours => "Choose the tube to pour it into.",
            _ if self.lifted.is_some() => "Choose the tube to put it in.",
            _ if pours => "Choose a tube to pour from.",
            _ => "Choose a tube to take a ball from.",
        };
        Status::Note(instruction.into())
    }

    /// The hint where the search found neither a solution nor a dead end.
    fn way_back(&self) -> Status {
        let Some(count) = self.advisor.moves_to_undo() else {
            return Status::Bad("No solution was found in the time allowed.".into());
        };
        let moves = counted(count, "move");
        Status::Good(format!("Hint: undo {moves} with u. From there, a solution is known."))
    }

    fn victory(&self) -> String {
        let moves = self.move_count();
        let fewest = match (self.game().level(), self.advisor.verdict_on_start()) {
            (Some(level), _) => Some(level.par(self.game().rule)),
            (None, Some(Verdict::Shortest(fewest))) => Some(fewest.len()),
            (None, _) => None,
        };
        let praise = if fewest == Some(moves) { ", the fewest possible" } else { "" };
        let next = if self.has_next_level() { "the next level" } else { "a new deal" };
        format!("YOU WON in {}{praise}! Press n for {next}.", counted(moves, "move"))
    }

    fn has_next_level(&self) -> bool {
        self.game().level().and_then(Level::next).is_some()
    }

    pub(super) fn game_bindings(&self) -> Vec<Binding> {
        let puzzle = &self.game().puzzle;
        let next = Binding::key('n', if self.has_next_level() { "next level" } else { "new deal" });
        let mut bindings = vec![Binding::key('u', "undo"), Binding::key('r', "restart")];
        if !puzzle.is_solved() {
            bindings.insert(0, Binding::note(&key_range(puzzle.columns()), "tube"));
            bindings.push(Binding::key('h', "hint"));
        }
        bindings.extend(self.has_levels().then(|| Binding::key('l', "levels")));
        bindings.insert(if puzzle.is_solved() { 0 } else { bindings.len() }, next);
        bindings.extend([
            Binding::key('y', "redo"),
            Binding::key('=', "deal with one tube more"),
            Binding::key('-', "deal with one tube fewer"),
            Binding::key('w', "dead-end warnings"),
            Binding::key('s', "look down tall tubes"),
            Binding::new("esc", Input::Escape, "put it back, or hurry a hint"),
            Binding::note("←→ space", "choose a tube"),
        ]);
        bindings
    }
}
