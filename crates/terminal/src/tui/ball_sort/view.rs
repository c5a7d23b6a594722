//! Lift a ball, and choose where it goes.

use std::time::Duration;

use super::level_list::LevelList;
use super::picture::{FLIGHT_TICKS, Flight, Scene, Shelves};
use super::status::{BALL_RULES, POUR_RULES};
use crate::tui::colour::GREY;
use crate::tui::frame::{Frame, Size, ink};
use crate::tui::input::{Binding, Input};
use crate::tui::picker::Picker;
use crate::tui::shapes::{CONFETTI_TICKS, draw_confetti};
use crate::tui::shell::{FRAME, Status, View, sentence};
use zapgames_games::ball_sort::{Move, MoveError, Puzzle, Rule};
use zapgames_play::advisor::Advisor;
use zapgames_play::background::Budget;
use zapgames_play::history::{Change, History, Round};
use zapgames_play::levels::{Level, Progress, Records, Store};
use zapgames_play::sorting::Sorting;

/// With fewer there is one colour, and nothing to sort.
const MIN_TUBES: usize = 4;

pub struct BallSortView {
    history: History<Sorting>,
    pub(super) advisor: Advisor,
    budget: Budget,
    /// That of the last random deal. The next one takes the next seed.
    seed: u64,
    pub(super) records: Records,
    /// With a store, the screen also offers the numbered levels.
    store: Option<Box<dyn Store>>,
    is_saved: bool,
    level_list: Option<LevelList>,
    pub(super) picker: Picker,
    pub(super) lifted: Option<usize>,
    /// How far down the player is looking into tubes too tall to show.
    pages_down: usize,
    /// This and `note` are shown until the next input.
    pub complaint: Option<String>,
    pub(super) note: Option<String>,
    pub(super) wants_hint: bool,
    pub warns_of_dead_ends: bool,
    pub(super) is_stuck: bool,
    /// The last move, and how many balls it took.
    last_move: Option<(Move, usize)>,
    ticks_since_move: i32,
}

impl BallSortView {
    /// `seed` is for the new deals that the player may ask for.
    pub fn new(game: Sorting, seed: u64, budget: Budget) -> Self {
        Self {
            advisor: Advisor::new(&game, budget),
            is_stuck: game.is_stuck(),
            history: History::new(Round::new(game)),
            budget,
            seed,
            records: Records::default(),
            store: None,
            is_saved: false,
            level_list: None,
            picker: Picker::default(),
            lifted: None,
            pages_down: 0,
            complaint: None,
            note: None,
            wants_hint: false,
            warns_of_dead_ends: false,
            last_move: None,
            ticks_since_move: 0,
        }
    }

    /// Goes on from where the player stopped, and tells `store` of every change.
    pub fn resume(
        progress: Progress,
        store: Box<dyn Store>,
        rule: Rule,
        seed: u64,
        budget: Budget,
    ) -> Self {
        let mut view = Self::new(progress.records.next_level().start(rule), seed, budget);
        let mut rounds = progress.rounds.into_iter();
        if let Some(oldest) = rounds.next() {
            view.history = History::new(oldest);
        }
        rounds.for_each(|round| view.history.begin(round));
        view.records = progress.records;
        view.changed();
        view.store = Some(store);
        view.is_saved = true;
        if view.move_count() > 0 {
            view.note = Some("Here is your unfinished game. Press r to restart it.".into());
        }
        view
    }

    pub fn game(&self) -> &Sorting {
        self.history.now()
    }

    /// Whether the game as it stands is in the store.
    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    pub(super) fn has_levels(&self) -> bool {
        self.store.is_some()
    }

    fn puzzle(&self) -> &Puzzle {
        &self.game().puzzle
    }

    pub(super) fn move_count(&self) -> usize {
        self.history.current().moves().len()
    }

    fn flight(&self) -> Option<Flight> {
        let (step, balls) = self.last_move.filter(|_| self.ticks_since_move < FLIGHT_TICKS)?;
        Some(Flight { step, balls, age: self.ticks_since_move })
    }

    fn is_celebrating(&self) -> bool {
        self.puzzle().is_solved() && self.ticks_since_move < CONFETTI_TICKS
    }

    pub(super) fn wants_verdict(&self) -> bool {
        (self.wants_hint || self.warns_of_dead_ends) && !self.puzzle().is_solved()
    }

    pub(super) fn hint(&self) -> Option<Move> {
        self.advisor.verdict().filter(|_| self.wants_hint)?.moves()?.first().copied()
    }

    fn choose(&mut self, tube: usize) {
        let outcome = match self.lifted.take() {
            _ if self.puzzle().is_solved() => Ok(()),
            _ if tube >= self.puzzle().columns() => Err(MoveError::NoSuchTube),
            Some(from) if from == tube => Ok(()),
            Some(from) => self.play(Move { from, to: tube }),
            None if self.puzzle().tube(tube).next().is_none() => Err(MoveError::EmptySource),
            None => {
                self.lifted = Some(tube);
                self.last_move = None;
                Ok(())
            }
        };
        if let Err(error) = outcome {
            self.complaint = Some(sentence(error));
        }
    }

    fn play(&mut self, step: Move) -> Result<(), MoveError> {
        let before = self.puzzle().clone();
        self.history.play(step)?;
        self.moved(step, &before);
        Ok(())
    }

    fn undo(&mut self) {
        let before = self.puzzle().clone();
        match self.history.undo() {
            Some(Change::Move(Move { from, to })) => {
                self.moved(Move { from: to, to: from }, &before)
            }
            Some(Change::Round) => {
                self.changed();
                self.note = Some("Back in the game from before.".into());
            }
            None => self.complaint = Some("There is nothing to undo.".into()),
        }
    }

    fn redo(&mut self) {
        let before = self.puzzle().clone();
        match self.history.redo() {
            Some(Change::Move(step)) => self.moved(step, &before),
            Some(Change::Round) => self.changed(),
            None => self.complaint = Some("There is nothing to redo.".into()),
        }
    }

    fn moved(&mut self, step: Move, before: &Puzzle) {
        let balls = self.puzzle().tube(step.to).count() - before.tube(step.to).count();
        self.changed();
        self.last_move = Some((step, balls));
    }

    /// Brings everything else into line with the history.
    fn changed(&mut self) {
        let start = self.history.current().start();
        if start != self.advisor.start() {
            self.advisor = Advisor::new(start, self.budget);
            self.picker = Picker::default();
        }
        self.advisor.move_to(self.history.current());
        self.is_stuck = self.game().is_stuck();
        self.last_move = None;
        self.ticks_since_move = 0;
        self.lifted = None;
        self.wants_hint = false;
        if let Some(level) = self.game().level().filter(|_| self.puzzle().is_solved()) {
            self.records.add(level, self.move_count());
        }
        if let Some(store) = &mut self.store {
            self.complaint = store.save(&Progress::of(&self.history, &self.records)).err();
            self.is_saved = self.complaint.is_none();
        }
    }

    fn begin(&mut self, game: Sorting) {
        if self.move_count() > 0 && !self.puzzle().is_solved() {
            self.note = Some("A new start. Press u to go back to the game from before.".into());
        }
        self.history.begin(Round::new(game));
        self.changed();
    }

    fn deal(&mut self, columns: usize) {
        self.seed = self.seed.wrapping_add(1);
        let rows = self.puzzle().rows();
        match Sorting::deal(rows, columns.max(MIN_TUBES), self.seed, self.game().rule) {
            Ok(game) => self.begin(game),
            Err(error) => self.complaint = Some(sentence(error)),
        }
    }

    fn command(&mut self, key: char) {
        let columns = self.puzzle().columns();
        match key {
            'u' => self.undo(),
            'y' => self.redo(),
            'r' => self.begin(self.history.current().start().clone()),
            'n' => match self.game().level().and_then(Level::next) {
                Some(next) => self.begin(next.start(self.game().rule)),
                None => self.deal(columns),
            },
            '=' => self.deal(columns + 1),
            '-' => self.deal(columns - 1),
            'l' if self.has_levels() => {
                let unsolved = self.game().level().filter(|_| !self.puzzle().is_solved());
                let current = unsolved.unwrap_or(self.records.next_level());
                self.level_list = Some(LevelList::new(current));
            }
            'h' => match self.hint() {
                Some(Move { from, to }) => {
                    self.lifted = Some(from);
                    self.picker.cursor = to;
                    self.choose(to);
                }
                None => self.wants_hint = !self.puzzle().is_solved(),
            },
            'w' => self.warns_of_dead_ends = !self.warns_of_dead_ends,
            _ => {}
        }
    }

    fn draw_game(&self, frame: &mut Frame) {
        if self.is_celebrating() {
            draw_confetti(frame, self.ticks_since_move);
        }
        let scene = Scene {
            puzzle: self.puzzle(),
            rule: self.game().rule,
            cursor: self.picker.cursor,
            lifted: self.lifted,
            pages_down: self.pages_down,
            hint: self.hint(),
            flight: self.flight(),
        };
        let area = Size { height: frame.size.height - 1, ..frame.size };
        Shelves::new(self.puzzle(), self.picker.cursor, area, frame.capabilities)
            .draw(frame, &scene);
        frame.centred(area.height, &format!("Tubes {}", self.puzzle()), ink(GREY));
    }
}

impl View for BallSortView {
    fn title(&self) -> &'static str {
        if self.game().rule == Rule::Pour { "Water Sort" } else { "Ball Sort" }
    }

    fn rules(&self) -> &'static str {
        if self.game().rule == Rule::Pour { POUR_RULES } else { BALL_RULES }
    }

    fn facts(&self) -> Vec<String> {
        self.game_facts()
    }

    fn status(&self) -> Status {
        self.level_list.as_ref().map_or_else(|| self.game_status(), LevelList::status)
    }

    fn bindings(&self) -> Vec<Binding> {
        if self.level_list.is_some() { LevelList::bindings() } else { self.game_bindings() }
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 4 + self.puzzle().rows().min(4) as i32 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        match &mut self.level_list {
            Some(list) => list.draw(frame, &self.records, self.history.now().rule),
            None => self.draw_game(frame),
        }
    }

    fn handle(&mut self, input: Input) {
        self.complaint = None;
        self.note = None;
        if let Some(list) = &mut self.level_list {
            let chosen = list.handle(input);
            if chosen.is_some() || matches!(input, Input::Escape | Input::Key('l')) {
                self.level_list = None;
            }
            if let Some(level) = chosen {
                self.begin(level.start(self.game().rule));
            }
            return;
        }
        self.pages_down =
            if input == Input::Key('s') && self.lifted.is_none() { self.pages_down + 1 } else { 0 };
        match (self.picker.handle(input, self.history.now().puzzle.columns()), input) {
            (Some(tube), _) => self.choose(tube),
            (_, Input::Up | Input::Down) => self.choose(self.picker.cursor),
            (_, Input::Key(key)) => self.command(key),
            (_, Input::Escape) => {
                self.lifted = None;
                self.advisor.hurry();
            }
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
