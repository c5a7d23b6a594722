//! Bowling's keys, and its screen.

use std::time::Duration;

use zapgames_games::bowling::{Blast, Direction, Field, Launch};
use zapgames_play::bowling::Bowling;
use zapgames_play::bowling::BowlingAction::{self, *};

use super::picture::Alley;
use crate::background::Background;
use crate::tui::frame::{Frame, Size};
use crate::tui::input::{Binding, Input, Keys, Status};
use crate::tui::shapes::{CONFETTI_TICKS, draw_confetti};
use crate::tui::shell::{FRAME, View, ticks};

/// The cells that one key moves the ball or the view.
const STRIDE: usize = 10;
const LEGEND: &str = "   (*) bomb   ═══ reflector   (+) hole";
const KEYS: Keys<BowlingAction> = Keys(&[
    (Input::Key('b'), ShowBest, "best launch"),
    (Input::Key('n'), NextField, "new field"),
    (Input::Key('u'), PreviousField, "the field before"),
]);

pub struct BowlingView {
    controller: Bowling,
    /// The row that a tall field is scrolled to, while aiming.
    looked_at: usize,
}

impl BowlingView {
    /// `seed` is for the random fields that the player may ask for.
    pub fn new(field: Field, blast: Blast, seed: u64) -> Self {
        let search = Box::new(Background::new((), Duration::MAX));
        Self { controller: Bowling::new(field, blast, seed, search), looked_at: 0 }
    }

    fn is_celebrating(&self) -> bool {
        self.controller.has_matched_best() && ticks(self.controller.since_step()) < CONFETTI_TICKS
    }

    fn take_aim(&mut self, input: Input) {
        let field = self.controller.replay().field();
        let width = field.width();
        let top = field.height() - 1;
        let Launch { mut x, mut direction } = self.controller.aim();
        let turn = (direction as isize + 1) as usize;
        let mut rolls = false;
        match input {
            Input::Left => x = (x + width - 1) % width,
            Input::Right => x = (x + 1) % width,
            Input::Up => direction = Direction::ALL[(turn + 1) % 3],
            Input::Down => direction = Direction::ALL[(turn + 2) % 3],
            Input::Key('a') => x = x.saturating_sub(STRIDE),
            Input::Key('d') => x += STRIDE,
            Input::Key('w') => self.looked_at = (self.looked_at.max(STRIDE) + STRIDE).min(top),
            Input::Key('s') => self.looked_at = self.looked_at.saturating_sub(STRIDE),
            Input::Point(row) => self.looked_at = row,
            Input::Confirm => rolls = true,
            Input::Pick(cell) if cell < width => x = cell,
            Input::Pick(cell) => {
                let side = (cell % width).cmp(&x);
                direction = Direction::ALL[(side as isize + 1) as usize];
                rolls = true;
            }
            _ => {}
        }
        self.controller.act(Aim(Launch { x, direction }));
        if rolls {
            self.controller.act(Roll);
        }
    }
}

impl View for BowlingView {
    fn title(&self) -> &'static str {
        "Bowling"
    }

    fn rules(&self) -> &'static str {
        Bowling::RULES
    }

    fn facts(&self) -> Vec<String> {
        self.controller.facts()
    }

    fn status(&self) -> Status {
        let mut message = self.controller.status();
        if self.controller.is_aiming() {
            message.text += LEGEND;
        }
        KEYS.status(message)
    }

    fn bindings(&self) -> Vec<Binding> {
        let space = |action| Binding::new("space", Input::Confirm, action);
        let mut bindings = match () {
            _ if self.controller.is_aiming() => vec![
                Binding::new("←→", Input::Right, "column"),
                Binding::new("↑↓", Input::Up, "aim"),
                space("roll"),
            ],
            _ if self.controller.is_rolling() => vec![space("skip to the end")],
            _ => vec![space("aim again")],
        };
        bindings.extend(KEYS.bindings(&[ShowBest, NextField]));
        bindings.extend(self.controller.has_previous_field().then(|| KEYS.binding(PreviousField)));
        if self.controller.is_aiming() {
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
            draw_confetti(frame, ticks(self.controller.since_step()));
        }
        let replay = self.controller.replay();
        let aim = self.controller.aim();
        let focus = replay.ball().unwrap_or((aim.x, self.looked_at));
        let alley = Alley::new(replay, focus, frame.size, frame.capabilities);
        alley.draw(frame, replay, self.controller.is_aiming().then_some(aim));
    }

    fn handle(&mut self, input: Input) {
        match (KEYS.action(input), input) {
            (Some(action), _) => self.controller.act(action),
            _ if self.controller.is_aiming() => self.take_aim(input),
            _ if !self.controller.is_rolling() => self.controller.act(AimAgain),
            (_, Input::Confirm | Input::Click { .. } | Input::Pick(_)) => {
                self.controller.act(SkipToEnd)
            }
            _ => {}
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        (self.controller.is_busy() || self.is_celebrating()).then_some(FRAME)
    }

    fn tick(&mut self) {
        self.controller.tick(FRAME);
    }
}
