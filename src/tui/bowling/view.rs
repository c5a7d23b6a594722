//! Aim, roll, watch, and compare with the best launch.

use std::time::Duration;

use super::picture::Alley;
use crate::bowling::{Blast, Direction, Event, EventKind, Field, Launch};
use crate::play::replay::Replay;
use crate::tui::frame::{Frame, Look, Size};
use crate::tui::shapes::{CONFETTI_TICKS, draw_confetti};
use crate::tui::shell::{FRAME, Input, Status, View, sentence};

const TICKS_A_STEP: i32 = 4;
/// A longer run is shown several steps at a time.
const LONGEST_SHOW: usize = 250;

pub struct BowlingView {
    replay: Replay,
    /// That of a random field. The next one takes the next seed.
    seed: u64,
    is_random: bool,
    best: (Launch, u32),
    aim: Launch,
    /// The row that a tall field is scrolled to, while aiming.
    looked_at: usize,
    shows_best: bool,
    steps_at_once: usize,
    /// Ticks since the launch while the ball rolls, and since its end after that.
    age: i32,
}

impl BowlingView {
    /// `seed` is for the random fields that the player may ask for.
    pub fn new(field: Field, blast: Blast, seed: u64) -> Self {
        Self {
            best: field.best_launch(blast),
            aim: Launch { x: field.width() / 2, direction: Direction::Straight },
            replay: Replay::new(field, blast),
            seed,
            is_random: false,
            looked_at: 0,
            shows_best: false,
            steps_at_once: 1,
            age: 0,
        }
    }

    /// `None` if a side is out of range.
    pub fn random(width: usize, height: usize, blast: Blast, seed: u64) -> Option<Self> {
        Some(Self {
            is_random: true,
            ..Self::new(Field::random(width, height, seed)?, blast, seed)
        })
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
        self.replay.ending().is_some() && !self.shows_best && self.replay.score() == self.best.1
    }

    fn alley(&self, area: Size, look: Look) -> Alley {
        Alley::new(
            &self.replay,
            self.replay.ball().unwrap_or((self.aim.x, self.looked_at)),
            area,
            look,
        )
    }

    fn roll(&mut self, launch: Launch, shows_best: bool) {
        self.replay.launch(launch);
        let steps =
            self.replay.events_to_come().iter().filter(|event| starts_a_step(event)).count();
        (self.steps_at_once, self.shows_best, self.age) =
            (steps.div_ceil(LONGEST_SHOW), shows_best, 0);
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

    fn take_aim(&mut self, input: Input, area: Size, look: Look) {
        let (width, height) = (self.replay.field().width(), self.replay.field().height());
        let turn = (self.aim.direction as isize + 1) as usize;
        let page = (area.height as usize / 2).max(1);
        match input {
            Input::Left => self.aim.x = (self.aim.x + width - 1) % width,
            Input::Right => self.aim.x = (self.aim.x + 1) % width,
            Input::Up => self.aim.direction = Direction::ALL[(turn + 1) % 3],
            Input::Down => self.aim.direction = Direction::ALL[(turn + 2) % 3],
            Input::Key('a') => self.aim.x = self.aim.x.saturating_sub(10),
            Input::Key('d') => self.aim.x = (self.aim.x + 10).min(width - 1),
            Input::Key('w') => self.looked_at = (self.looked_at.max(page) + page).min(height - 1),
            Input::Key('s') => self.looked_at = self.looked_at.saturating_sub(page),
            Input::Confirm => self.roll(self.aim, false),
            Input::Click { x, y } => match self.alley(area, look).cell_at(x, y) {
                Some((column, 0)) => self.aim.x = column,
                Some((column, _)) => {
                    self.aim.direction =
                        Direction::ALL[(column.cmp(&self.aim.x) as isize + 1) as usize];
                    self.roll(self.aim, false);
                }
                None => {}
            },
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

    fn facts(&self) -> Vec<String> {
        let field = self.replay.field();
        let mut facts =
            vec![format!("Score {}", self.replay.score()), format!("Best {}", self.best.1)];
        facts.push(format!("Field {}×{}", field.width(), field.height()));
        facts.extend(self.is_random.then(|| format!("Seed {}", self.seed)));
        facts
    }

    fn status(&self) -> Status {
        let (score, (launch, best)) = (self.replay.score(), self.best);
        match self.replay.ending() {
            _ if self.shows_best => Status::Note(format!("The best launch: {launch}, for {best}.")),
            _ if self.has_matched_best() => {
                Status::Good(format!("{score} points: no launch does better!"))
            }
            Some(ending) => Status::Note(format!(
                "{} You scored {score}; b shows how to get {best}.",
                sentence(ending)
            )),
            None if self.is_rolling() => Status::Note("Rolling…".into()),
            None => {
                Status::Note(format!("From {}.   (*) bomb   ═══ reflector   (+) hole", self.aim))
            }
        }
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let mut keys = match () {
            _ if self.is_aiming() => vec![("←→", "column"), ("↑↓", "direction"), ("space", "roll")],
            _ if self.is_rolling() => vec![("space", "skip to the end")],
            _ => vec![("space", "aim again")],
        };
        keys.extend([("b", "best launch"), ("n", "new field")]);
        if self.is_aiming() {
            keys.extend([
                ("a d", "ten columns"),
                ("w s", "scroll a tall field"),
                ("click", "row 1 to stand, above to roll"),
            ]);
        }
        keys
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 6 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if self.is_celebrating() {
            draw_confetti(frame, self.age);
        }
        self.alley(frame.size, frame.look).draw(
            frame,
            &self.replay,
            self.is_aiming().then_some(self.aim),
        );
    }

    fn handle(&mut self, input: Input, area: Size, look: Look) {
        let field = self.replay.field();
        match input {
            Input::Key('b') => self.roll(self.best.0, true),
            Input::Key('n') => {
                let seed = self.seed.wrapping_add(1);
                if let Some(view) =
                    Self::random(field.width(), field.height(), self.replay.blast(), seed)
                {
                    *self = view;
                }
            }
            _ if self.is_aiming() => self.take_aim(input, area, look),
            Input::Confirm | Input::Click { .. } if self.is_rolling() => self.advance(usize::MAX),
            _ if self.is_rolling() => {}
            _ => {
                self.replay.reset();
                self.shows_best = false;
            }
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        (self.is_rolling() || self.is_celebrating()).then_some(FRAME)
    }

    fn tick(&mut self) {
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
