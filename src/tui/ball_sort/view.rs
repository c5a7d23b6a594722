//! Lift a ball, and choose where it goes.

use std::time::Duration;

use super::picture::{FLIGHT_TICKS, Scene, Shelves};
use crate::ball_sort::solver::Verdict;
use crate::ball_sort::{Move, MoveError, Puzzle, PuzzleError};
use crate::play::advisor::Advisor;
use crate::play::history::History;
use crate::play::thinker::Budget;
use crate::tui::colour::GREY;
use crate::tui::frame::{Frame, Look, Size, ink, width_of};
use crate::tui::picker::Picker;
use crate::tui::shapes::{CONFETTI_TICKS, draw_confetti};
use crate::tui::shell::{FRAME, Input, Status, View, sentence, thinking};

pub struct BallSortView {
    history: History<Puzzle>,
    advisor: Advisor,
    budget: Budget,
    /// That of this deal. The next one takes the next seed.
    seed: u64,
    is_dealt: bool,
    picker: Picker,
    lifted: Option<usize>,
    /// How far down the player is looking into tubes too tall to show.
    pages_down: usize,
    complaint: Option<String>,
    wants_hint: bool,
    pub warns_of_dead_ends: bool,
    last_move: Option<Move>,
    ticks_since_move: i32,
}

impl BallSortView {
    /// `seed` is for the new deals that the player may ask for.
    pub fn new(puzzle: Puzzle, seed: u64, budget: Budget) -> Self {
        Self {
            advisor: Advisor::new(puzzle.clone(), budget),
            history: History::new(puzzle),
            budget,
            seed,
            is_dealt: false,
            picker: Picker::default(),
            lifted: None,
            pages_down: 0,
            complaint: None,
            wants_hint: false,
            warns_of_dead_ends: false,
            last_move: None,
            ticks_since_move: 0,
        }
    }

    pub fn dealt(
        rows: usize,
        columns: usize,
        seed: u64,
        budget: Budget,
    ) -> Result<Self, PuzzleError> {
        Ok(Self { is_dealt: true, ..Self::new(Puzzle::deal(rows, columns, seed)?, seed, budget) })
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.history.now()
    }

    fn shelves(&self, area: Size, look: Look) -> Shelves {
        Shelves::new(
            self.puzzle(),
            self.picker.cursor,
            Size { height: area.height - 1, ..area },
            look,
        )
    }

    fn flight(&self) -> Option<(Move, i32)> {
        self.last_move
            .filter(|_| self.ticks_since_move < FLIGHT_TICKS)
            .map(|step| (step, self.ticks_since_move))
    }

    fn is_celebrating(&self) -> bool {
        self.puzzle().is_solved() && self.ticks_since_move < CONFETTI_TICKS
    }

    fn wants_verdict(&self) -> bool {
        (self.wants_hint || self.warns_of_dead_ends) && !self.puzzle().is_solved()
    }

    fn hint(&self) -> Option<Move> {
        self.advisor.verdict().filter(|_| self.wants_hint)?.moves()?.first().copied()
    }

    fn choose(&mut self, tube: usize) {
        let outcome = match self.lifted.take() {
            _ if self.puzzle().is_solved() => Ok(()),
            _ if tube >= self.puzzle().columns() => Err(MoveError::NoSuchTube),
            Some(from) if from == tube => Ok(()),
            Some(from) => {
                let step = Move { from, to: tube };
                self.history.play(step).map(|()| self.moved(Some(step)))
            }
            None if self.puzzle().tube(tube).next().is_none() => Err(MoveError::EmptySource),
            None => {
                (self.lifted, self.last_move) = (Some(tube), None);
                Ok(())
            }
        };
        self.complaint = outcome.err().map(sentence);
    }

    fn moved(&mut self, step: Option<Move>) {
        (self.last_move, self.ticks_since_move, self.lifted, self.wants_hint) =
            (step, 0, None, false);
        self.advisor.move_to(self.history.now());
    }

    fn deal(&mut self, columns: usize) {
        // With fewer there is one colour, and nothing to sort.
        let columns = columns.max(4);
        match Self::dealt(self.puzzle().rows(), columns, self.seed.wrapping_add(1), self.budget) {
            Ok(view) => *self = Self { warns_of_dead_ends: self.warns_of_dead_ends, ..view },
            Err(error) => self.complaint = Some(sentence(error)),
        }
    }

    fn victory(&self) -> String {
        let moves = self.history.moves().len();
        let won = format!("YOU WON in {moves} move{}", if moves == 1 { "" } else { "s" });
        match self.advisor.verdict_on_start() {
            Some(Verdict::Shortest(fewest)) if fewest.len() == moves => {
                format!("{won}, the fewest possible!")
            }
            _ => format!("{won}! Press n for a new deal."),
        }
    }
}

impl View for BallSortView {
    fn title(&self) -> &'static str {
        "Ball Sort"
    }

    fn facts(&self) -> Vec<String> {
        let fewest = match self.advisor.verdict_on_start() {
            Some(Verdict::Shortest(moves)) => format!("Fewest {}", moves.len()),
            Some(Verdict::Unproven(moves)) => format!("Fewest at most {}", moves.len()),
            Some(Verdict::Unsolvable) => "Unsolvable".into(),
            Some(Verdict::Unknown) | None => "Fewest ?".into(),
        };
        let mut facts = vec![format!("Moves {}", self.history.moves().len()), fewest];
        facts.extend(self.is_dealt.then(|| format!("Seed {}", self.seed)));
        facts.extend(self.warns_of_dead_ends.then(|| "Warnings on".into()));
        facts
    }

    fn status(&self) -> Status {
        if let Some(complaint) = &self.complaint {
            return Status::Bad(complaint.clone());
        }
        if let Some(prompt) = self.picker.prompt() {
            return Status::Note(prompt);
        }
        if let Some(Move { from, to }) = self.hint() {
            return Status::Good(format!(
                "Hint: move from {} to {}. Press h again to do it.",
                from + 1,
                to + 1
            ));
        }
        match self.advisor.verdict() {
            _ if self.puzzle().is_solved() => Status::Good(self.victory()),
            Some(Verdict::Unsolvable) if self.wants_verdict() => {
                Status::Bad("Dead end: this cannot be solved. Press u to undo.".into())
            }
            Some(_) if self.wants_hint => {
                Status::Bad("No solution was found in the time allowed.".into())
            }
            None if self.wants_hint => thinking(self.advisor.elapsed().unwrap_or_default()),
            _ if self.puzzle().legal_moves().next().is_none() => {
                Status::Bad("No move is left. Press u to undo.".into())
            }
            _ if self.lifted.is_some() => Status::Note("Choose the tube to put it in.".into()),
            _ => Status::Note("Choose a tube to take a ball from.".into()),
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            ("1-9 ←→ space", "choose"),
            ("u", "undo"),
            ("y", "redo"),
            ("h", "hint"),
            ("n", "new deal"),
            ("r", "restart"),
            ("+ -", "more or fewer tubes"),
            ("w", "dead-end warnings"),
            ("s", "look down tall tubes"),
            ("esc", "put the ball back"),
            ("click", "choose a tube"),
        ]
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 4 + self.puzzle().rows().min(4) as i32 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if self.is_celebrating() {
            draw_confetti(frame, self.ticks_since_move);
        }
        let Self { picker: Picker { cursor, .. }, lifted, pages_down, .. } = *self;
        let scene = Scene {
            puzzle: self.puzzle(),
            cursor,
            lifted,
            pages_down,
            hint: self.hint(),
            flight: self.flight(),
        };
        self.shelves(frame.size, frame.look).draw(frame, &scene);
        let mut level = format!("Level {}", self.puzzle());
        if width_of(&level) > frame.size.width {
            level = level.chars().take(frame.size.width as usize - 1).chain(['…']).collect();
        }
        frame.centred(frame.size.height - 1, &level, ink(GREY));
    }

    fn handle(&mut self, input: Input, area: Size, look: Look) {
        self.complaint = None;
        self.pages_down =
            if input == Input::Key('s') && self.lifted.is_none() { self.pages_down + 1 } else { 0 };
        let columns = self.puzzle().columns();
        if let Some(tube) = self.picker.handle(input, columns) {
            return self.choose(tube);
        }
        match input {
            Input::Click { x, y } => {
                if let Some(tube) = self.shelves(area, look).tube_at(x, y) {
                    self.picker.cursor = tube;
                    self.choose(tube);
                }
            }
            Input::Up | Input::Down => self.choose(self.picker.cursor),
            Input::Escape => {
                self.lifted = None;
                self.advisor.hurry();
            }
            Input::Key('u') => match self.history.undo() {
                Some(Move { from, to }) => self.moved(Some(Move { from: to, to: from })),
                None => self.complaint = Some("There is nothing to undo.".into()),
            },
            Input::Key('y') => match self.history.redo() {
                Some(step) => self.moved(Some(step)),
                None => self.complaint = Some("There is nothing to redo.".into()),
            },
            Input::Key('r') => {
                self.history.rewind(0);
                self.moved(None);
            }
            Input::Key('h') => match self.hint() {
                Some(Move { from, to }) => {
                    (self.lifted, self.picker.cursor) = (Some(from), to);
                    self.choose(to);
                }
                None => self.wants_hint = true,
            },
            Input::Key('w') => self.warns_of_dead_ends = !self.warns_of_dead_ends,
            Input::Key('n') => self.deal(columns),
            Input::Key('+' | '=') => self.deal(columns + 1),
            Input::Key('-') => self.deal(columns - 1),
            _ => {}
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        let is_moving = self.flight().is_some() || self.is_celebrating();
        (is_moving || self.advisor.has_work(self.wants_verdict())).then_some(FRAME)
    }

    fn tick(&mut self) {
        self.ticks_since_move = self.ticks_since_move.saturating_add(1);
        self.advisor.work(self.wants_verdict());
    }
}
