//! The turtles draw one after another, and after a click or a key all at once.

use std::time::Duration;

use super::picture::{Moment, Sketch};
use crate::tui::frame::{Frame, Size};
use crate::tui::input::{Binding, Input};
use crate::tui::shell::{FRAME, Status, View};
use zapgames_games::turtle::{Group, Order};

/// At normal speed, whatever the picture.
const TICKS_IN_TURN: f64 = 400.0;
const TICKS_ALL_AT_ONCE: f64 = 160.0;
/// The most steps between two frames, so that keys are heard during the largest drawing.
const STEPS_A_TICK: usize = 100_000;
const SPEEDS: [(f64, &str); 7] =
    [(0.125, "1/8"), (0.25, "1/4"), (0.5, "1/2"), (1.0, "1"), (2.0, "2"), (4.0, "4"), (8.0, "8")];

pub struct TurtleView {
    sketch: Sketch,
    /// The length of the picture's line.
    length: f64,
    moment: Moment,
    speed: usize,
    is_skipping: bool,
    is_paused: bool,
}

impl TurtleView {
    pub fn new(group: Group) -> Self {
        let length = group.commands().iter().map(|command| command.forward.abs()).sum();
        let speed = SPEEDS.len() / 2;
        Self {
            sketch: Sketch::new(group),
            length,
            moment: Moment::default(),
            speed,
            is_skipping: false,
            is_paused: false,
        }
    }

    fn all_steps(&self) -> usize {
        self.sketch.group().progress().1
    }

    fn is_finished(&self) -> bool {
        self.moment.steps == self.all_steps()
    }

    fn start(&mut self, order: Order) {
        self.sketch.wipe();
        self.moment = Moment { order, ..Moment::default() };
        self.is_skipping = false;
        self.is_paused = false;
    }
}

impl View for TurtleView {
    fn title(&self) -> &'static str {
        "Turtles"
    }

    fn rules(&self) -> &'static str {
        "Every turtle draws the same picture, from its own home and with its own heading and \
         colour. The arrow shows where it is heading. First they take turns. After a click or \
         a key they draw all at once."
    }

    fn facts(&self) -> Vec<String> {
        let percent = (100 * self.moment.steps).checked_div(self.all_steps()).unwrap_or(100);
        let turtles = self.sketch.group().turtles().len();
        vec![
            format!("Drawn {percent}%"),
            format!("Speed ×{}", SPEEDS[self.speed].1),
            format!("Turtles {turtles}"),
        ]
    }

    fn status(&self) -> Status {
        let (text, status): (_, fn(String) -> Status) =
            match (self.moment.order, self.is_finished()) {
                _ if self.is_paused => ("Paused. Press p to go on.", Status::Note),
                (Order::InTurn, false) => ("One after another…", Status::Note),
                (Order::AllAtOnce, false) => ("All at once…", Status::Note),
                (Order::InTurn, true) => {
                    ("Done. Click or press a key to see them draw all at once.", Status::Good)
                }
                (Order::AllAtOnce, true) => {
                    ("Done. Click or press a key to see them take turns again.", Status::Good)
                }
            };
        status(text.into())
    }

    fn bindings(&self) -> Vec<Binding> {
        let other = if self.moment.order == Order::InTurn { "all at once" } else { "in turn" };
        vec![
            Binding::new("space", Input::Confirm, other),
            Binding::key('+', "faster"),
            Binding::key('-', "slower"),
            Binding::key('s', "skip to the end"),
            Binding::key('p', if self.is_paused { "go on" } else { "pause" }),
        ]
    }

    fn smallest(&self) -> Size {
        Size { width: 30, height: 5 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.sketch.draw(frame, self.moment);
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Key('+' | '=') | Input::Up => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            Input::Key('-') | Input::Down => self.speed = self.speed.saturating_sub(1),
            Input::Key('s') => {
                self.is_skipping = true;
                self.is_paused = false;
            }
            Input::Key('p') => self.is_paused = !self.is_paused && !self.is_finished(),
            _ if self.moment.order == Order::InTurn => self.start(Order::AllAtOnce),
            _ => self.start(Order::InTurn),
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        (!self.is_finished() && !self.is_paused).then_some(FRAME)
    }

    fn tick(&mut self) {
        let group = self.sketch.group();
        let commands = group.commands();
        let turtles = group.turtles().len();
        let (together, pace) = match self.moment.order {
            Order::InTurn => (1, self.length * turtles as f64 / TICKS_IN_TURN),
            Order::AllAtOnce => (turtles, self.length / TICKS_ALL_AT_ONCE),
        };
        let mut distance =
            if self.is_skipping { f64::INFINITY } else { pace * SPEEDS[self.speed].0 };
        let last_step = self.all_steps().min(self.moment.steps + STEPS_A_TICK);
        let Moment { steps, share, .. } = &mut self.moment;
        while *steps < last_step {
            let length = commands[*steps / together % commands.len()].forward.abs();
            if distance < length * (1.0 - *share) {
                *share += distance / length;
                break;
            }
            distance -= length * (1.0 - *share);
            *steps += together;
            *share = 0.0;
        }
    }
}
