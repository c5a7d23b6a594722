//! The river's keys, and its screen.

use std::time::Duration;

use zapgames_games::river::River;
use zapgames_play::river::Crossing;
use zapgames_play::river::RiverAction::{self, *};

use super::picture::Painter;
use crate::tui::frame::{Frame, Size};
use crate::tui::input::{Binding, Input, Keys, Status};
use crate::tui::shell::View;

const KEYS: Keys<RiverAction> = Keys(&[
    (Input::Confirm, Jump, "jump"),
    (Input::Up, Jump, "jump"),
    (Input::Key('p'), TogglePause, "pause"),
]);

pub struct RiverView {
    controller: Crossing,
    painter: Painter,
}

impl RiverView {
    pub fn new(river: River, painter: Painter) -> Self {
        Self { controller: Crossing::new(river), painter }
    }
}

impl View for RiverView {
    fn title(&self) -> &'static str {
        "Jánošík's River"
    }

    fn rules(&self) -> &'static str {
        Crossing::RULES
    }

    fn facts(&self) -> Vec<String> {
        self.controller.facts()
    }

    fn status(&self) -> Status {
        KEYS.status(self.controller.status())
    }

    fn bindings(&self) -> Vec<Binding> {
        KEYS.bindings(&[Jump, TogglePause])
    }

    fn smallest(&self) -> Size {
        Size { width: 40, height: self.controller.river().settings().lanes.len() as i32 + 3 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.painter.draw(frame, self.controller.river());
    }

    fn handle(&mut self, input: Input) {
        let click = matches!(input, Input::Click { .. }).then_some(Jump);
        if let Some(action) = KEYS.action(input).or(click) {
            self.controller.act(action);
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        (!self.controller.is_paused()).then(|| self.controller.step_time())
    }

    fn tick(&mut self) {
        self.controller.tick(self.controller.step_time());
    }
}
