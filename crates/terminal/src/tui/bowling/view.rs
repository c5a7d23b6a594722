//! Aim, roll, watch, and compare with the best launch.

use std::time::Duration;

use super::picture::Alley;
use crate::tui::frame::{Frame, Size};
use crate::tui::input::{Binding, Input};
use crate::tui::shapes::{CONFETTI_TICKS, draw_confetti};
use crate::tui::shell::{FRAME, Status, View, sentence};
use zapgames_games::bowling::{Blast, Direction, Event, EventKind, Field, Launch};
use zapgames_play::background::BackgroundSearch;
use zapgames_play::replay::Replay;

const TICKS_A_STEP: i32 = 4;
/// A longer run is shown several steps at a time.
const LONGEST_SHOW: usize = 250;
/// The cells that one key moves the ball or the view.
const STRIDE: usize = 10;

/// The best launch, and its score.
type Best = (Launch, u32);

pub struct BowlingView {
    replay: Replay,
    /// The field that the player began with, and whether `seed` made it.
    first: Field,
    is_first_random: bool,
    seed: u64,
    /// How many new fields the player has asked for. Each takes the next seed.
    field_number: u64,
    search: BackgroundSearch<(), Best>,
    /// `None` while it is being searched for.
    best: Option<Best>,
    aim: Launch,
    /// The row that a tall field is scrolled to, while aiming.
    looked_at: usize,
    shows_best: bool,
    steps_at_once: usize,
    /// Ticks since the last step of the ball.
    age: i32,
}

impl BowlingView {
    /// `seed` is for the random fields that the player may ask for.
    pub fn new(field: Field, blast: Blast, seed: u64) -> Self {
        let mut view = Self {
            aim: Launch { x: field.width() / 2, direction: Direction::Straight },
            replay: Replay::new(field.clone(), blast),
            first: field,
            is_first_random: false,
            seed,
            field_number: 0,
            search: BackgroundSearch::new((), Duration::MAX),
            best: None,
            looked_at: 0,
            shows_best: false,
            steps_at_once: 1,
            age: 0,
        };
        view.search_for_best();
        view
    }

    /// `None` if a side is out of range.
    pub fn random(width: usize, height: usize, blast: Blast, seed: u64) -> Option<Self> {
        let field = Field::random(width, height, seed)?;
        Some(Self { is_first_random: true, ..Self::new(field, blast, seed) })
    }

    fn field_seed(&self) -> u64 {
        self.seed.wrapping_add(self.field_number)
    }

    fn go_to_field(&mut self, number: u64) {
        self.field_number = number;
        let field = match number {
            0 => self.first.clone(),
            _ => Field::random(self.first.width(), self.first.height(), self.field_seed())
                .expect("the size is that of a field"),
        };
        self.replay = Replay::new(field, self.replay.blast());
        self.shows_best = false;
        self.search_for_best();
    }

    fn search_for_best(&mut self) {
        let field = self.replay.field().clone();
        let blast = self.replay.blast();
        self.best = None;
        self.search.ask(move |(), _| field.best_launch(blast));
    }

    fn collect_best(&mut self) {
        let Some(answer) = self.search.take_answer() else { return };
        self.best = Some(answer.expect("the search for the best launch failed"));
        if self.shows_best {
            self.show_best();
        }
    }

    /// The ball waits until the best launch is known.
    fn show_best(&mut self) {
        self.replay.reset();
        if let Some((launch, _)) = self.best {
            self.roll(launch);
        }
        self.shows_best = true;
    }

    fn is_aiming(&self) -> bool {
        self.replay.ball().is_none()
    }

    fn is_rolling(&self) -> bool {
        !self.replay.events_to_come().is_empty()
    }

    fn is_celebrating(&self) -> bool {
        self.has_matched_best() && self.age < CONFETTI_TICKS
    }

    fn has_matched_best(&self) -> bool {
        let is_best = self.best.is_some_and(|(_, score)| score == self.replay.score());
        self.replay.ending().is_some() && !self.shows_best && is_best
    }

    fn roll(&mut self, launch: Launch) {
        self.replay.launch(launch);
        let steps =
            self.replay.events_to_come().iter().filter(|event| starts_a_step(event)).count();
        self.steps_at_once = steps.div_ceil(LONGEST_SHOW);
        self.shows_best = false;
        self.age = 0;
    }

    fn advance(&mut self, steps: usize) {
        let starts = self
            .replay
            .events_to_come()
            .iter()
            .enumerate()
            .filter(|(_, event)| starts_a_step(event));
        let events =
            starts.map(|(index, _)| index).nth(steps).unwrap_or(self.replay.events_to_come().len());
        (0..events).for_each(|_| _ = self.replay.step());
        self.age = 0;
    }

    fn take_aim(&mut self, input: Input) {
        let width = self.first.width();
        let top = self.first.height() - 1;
        let turn = (self.aim.direction as isize + 1) as usize;
        match input {
            Input::Left => self.aim.x = (self.aim.x + width - 1) % width,
            Input::Right => self.aim.x = (self.aim.x + 1) % width,
            Input::Up => self.aim.direction = Direction::ALL[(turn + 1) % 3],
            Input::Down => self.aim.direction = Direction::ALL[(turn + 2) % 3],
            Input::Key('a') => self.aim.x = self.aim.x.saturating_sub(STRIDE),
            Input::Key('d') => self.aim.x = (self.aim.x + STRIDE).min(width - 1),
            Input::Key('w') => self.looked_at = (self.looked_at.max(STRIDE) + STRIDE).min(top),
            Input::Key('s') => self.looked_at = self.looked_at.saturating_sub(STRIDE),
            Input::Point(row) => self.looked_at = row,
            Input::Confirm => self.roll(self.aim),
            Input::Pick(cell) if cell < width => self.aim.x = cell,
            Input::Pick(cell) => {
                let side = (cell % width).cmp(&self.aim.x);
                self.aim.direction = Direction::ALL[(side as isize + 1) as usize];
                self.roll(self.aim);
            }
            _ => {}
        }
    }
}

/// What a bomb destroys is shown together with its explosion.
fn starts_a_step(event: &Event) -> bool {
    !matches!(event.kind, EventKind::Destroyed(_))
}

impl View for BowlingView {
    fn title(&self) -> &'static str {
        "Bowling"
    }

    fn rules(&self) -> &'static str {
        "Score as much as you can with one ball. It starts in row 1, and bounces off the sides, \
         the top and reflectors (═══). A pin scores its number. A bomb (*) destroys what its \
         blast reaches, and those pins score too. The run ends in row 1 or in a hole (+)."
    }

    fn facts(&self) -> Vec<String> {
        let best = self.best.map_or("…".into(), |(_, score)| score.to_string());
        let mut facts = vec![
            format!("Score {}", self.replay.score()),
            format!("Best {best}"),
            format!("Field {}×{}", self.first.width(), self.first.height()),
        ];
        if self.is_first_random || self.field_number > 0 {
            facts.push(format!("Seed {}", self.field_seed()));
        }
        facts
    }

    fn status(&self) -> Status {
        let score = self.replay.score();
        if self.has_matched_best() {
            return Status::Good(format!("{score} points: no launch does better!"));
        }
        Status::Note(match (self.replay.ending(), self.best) {
            (_, None) if self.shows_best => "Looking for the best launch…".into(),
            (_, Some((launch, best))) if self.shows_best => {
                format!("The best launch: {launch}, for {best}.")
            }
            (Some(ending), None) => format!("{} You scored {score}.", sentence(ending)),
            (Some(ending), Some((_, best))) => {
                format!("{} You scored {score}; b shows how to get {best}.", sentence(ending))
            }
            (None, _) if self.is_rolling() => "Rolling…".into(),
            (None, _) => format!("From {}.   (*) bomb   ═══ reflector   (+) hole", self.aim),
        })
    }

    fn bindings(&self) -> Vec<Binding> {
        let space = |action| Binding::new("space", Input::Confirm, action);
        let mut bindings = match () {
            _ if self.is_aiming() => vec![
                Binding::new("←→", Input::Right, "column"),
                Binding::new("↑↓", Input::Up, "aim"),
                space("roll"),
            ],
            _ if self.is_rolling() => vec![space("skip to the end")],
            _ => vec![space("aim again")],
        };
        bindings.push(Binding::key('b', "best launch"));
        bindings.push(Binding::key('n', "new field"));
        if self.field_number > 0 {
            bindings.push(Binding::key('u', "the field before"));
        }
        if self.is_aiming() {
            bindings.extend([
                Binding::key('a', "ten columns left"),
                Binding::key('d', "ten columns right"),
                Binding::key('w', "scroll up"),
                Binding::key('s', "scroll down"),
                Binding::note("click", "row 1 to stand there, or above it to roll"),
            ]);
        }
        bindings
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 6 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if self.is_celebrating() {
            draw_confetti(frame, self.age);
        }
        let focus = self.replay.ball().unwrap_or((self.aim.x, self.looked_at));
        let alley = Alley::new(&self.replay, focus, frame.size, frame.capabilities);
        alley.draw(frame, &self.replay, self.is_aiming().then_some(self.aim));
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Key('b') => self.show_best(),
            Input::Key('n') => self.go_to_field(self.field_number + 1),
            Input::Key('u') if self.field_number > 0 => self.go_to_field(self.field_number - 1),
            _ if self.is_aiming() => self.take_aim(input),
            Input::Confirm | Input::Click { .. } | Input::Pick(_) if self.is_rolling() => {
                self.advance(usize::MAX)
            }
            _ if self.is_rolling() => {}
            _ => {
                self.replay.reset();
                self.shows_best = false;
            }
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        (self.is_rolling() || self.is_celebrating() || self.best.is_none()).then_some(FRAME)
    }

    fn tick(&mut self) {
        self.collect_best();
        self.age += 1;
        let is_blast = self
            .replay
            .events_shown()
            .last()
            .is_some_and(|event| !matches!(event.kind, EventKind::Roll(_)));
        let linger = if is_blast && self.steps_at_once == 1 { 3 } else { 1 };
        if self.is_rolling() && self.age >= TICKS_A_STEP * linger {
            self.advance(self.steps_at_once);
        }
    }
}
