//! Jump from log to log.

use std::time::Duration;

use super::picture::Painter;
use crate::tui::frame::{Frame, Size};
use crate::tui::input::{Binding, Input};
use crate::tui::shell::{Status, View};
use zapgames_games::river::{Fate, River};

pub struct RiverView {
    river: River,
    painter: Painter,
    is_paused: bool,
}

impl RiverView {
    pub fn new(river: River, painter: Painter) -> Self {
        Self { river, painter, is_paused: false }
    }
}

impl View for RiverView {
    fn title(&self) -> &'static str {
        "Jánošík's River"
    }

    fn rules(&self) -> &'static str {
        "Get Jánošík to the far bank. Each jump takes him one lane up. On a log he rides with \
         it. He drowns if he lands in the water, or if his log carries him to the edge. \
         He can try as often as you like."
    }

    fn facts(&self) -> Vec<String> {
        let count = |wanted| self.river.fates().iter().filter(|&&fate| fate == wanted).count();
        vec![
            format!("Crossed {}", count(Fate::Crossed)),
            format!("Drowned {}", count(Fate::Drowned)),
        ]
    }

    fn status(&self) -> Status {
        match (self.river.janosik(), self.river.fates().last()) {
            _ if self.is_paused => Status::Note("Paused. Press p to go on.".into()),
            (None, Some(Fate::Crossed)) => Status::Good("He is across!".into()),
            (None, _) => Status::Bad("Splash! He has drowned.".into()),
            (Some(janosik), _) if janosik.lane() == 0 => {
                Status::Note("Jump when a log is right above him.".into())
            }
            _ => Status::Note("Jump on before the log carries him to the edge.".into()),
        }
    }

    fn bindings(&self) -> Vec<Binding> {
        let pause = if self.is_paused { "go on" } else { "pause" };
        vec![Binding::new("space", Input::Confirm, "jump"), Binding::key('p', pause)]
    }

    fn smallest(&self) -> Size {
        Size { width: 40, height: self.river.settings().lanes.len() as i32 + 3 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.painter.draw(frame, &self.river);
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Key('p') => self.is_paused = !self.is_paused,
            Input::Confirm | Input::Up | Input::Click { .. } if !self.is_paused => {
                _ = self.river.jump()
            }
            _ => {}
        }
    }

    fn tick_period(&self) -> Option<Duration> {
        (!self.is_paused).then(|| Duration::from_millis(self.river.settings().step_ms as u64))
    }

    fn tick(&mut self) {
        self.river.step();
    }
}
