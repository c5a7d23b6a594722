//! The turtles' keys, and their screen.

use std::time::Duration;

use zapgames_games::turtle::{Group, Order};
use zapgames_play::turtles::TurtleAction::{self, *};
use zapgames_play::turtles::Turtles;

use super::picture::Sketch;
use crate::tui::frame::{Frame, Size};
use crate::tui::input::{Binding, Input, Keys, Status};
use crate::tui::shell::{FRAME, View};

/// Any other key, or a click, does what space does.
const KEYS: Keys<TurtleAction> = Keys(&[
    (Input::Confirm, OtherOrder, "all at once"),
    (Input::Key('+'), Faster, "faster"),
    (Input::Key('='), Faster, "faster"),
    (Input::Up, Faster, "faster"),
    (Input::Key('-'), Slower, "slower"),
    (Input::Down, Slower, "slower"),
    (Input::Key('s'), SkipToEnd, "skip to the end"),
    (Input::Key('p'), TogglePause, "pause"),
]);

pub struct TurtleView {
    controller: Turtles,
    sketch: Sketch,
}

impl TurtleView {
    pub fn new(group: Group) -> Self {
        Self { controller: Turtles::new(&group), sketch: Sketch::new(group) }
    }
}

impl View for TurtleView {
    fn title(&self) -> &'static str {
        "Turtles"
    }

    fn rules(&self) -> &'static str {
        Turtles::RULES
    }

    fn facts(&self) -> Vec<String> {
        self.controller.facts()
    }

    fn status(&self) -> Status {
        KEYS.status(self.controller.status())
    }

    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = KEYS.bindings(&[OtherOrder, Faster, Slower, SkipToEnd, TogglePause]);
        if self.controller.moment().order == Order::AllAtOnce {
            bindings[0].action = "in turn";
        }
        bindings
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 5 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.sketch.draw(frame, self.controller.moment());
    }

    fn handle(&mut self, input: Input) {
        let action = KEYS.action(input).unwrap_or(OtherOrder);
        if action == OtherOrder {
            self.sketch.wipe();
        }
        self.controller.act(action);
    }

    fn tick_period(&self) -> Option<Duration> {
        self.controller.is_busy().then_some(FRAME)
    }

    fn tick(&mut self) {
        self.controller.tick(FRAME);
    }
}
