//! The river, and its pictures.

use std::time::Duration;

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use zapgames_games::river::{Fate, Janosik, Log, River, Settings, Sprite};
use zapgames_play::river::Crossing;

use crate::{Fallible, Screen, for_player};

pub fn open() -> Fallible<Crossing> {
    Ok(Crossing::new(River::new(Settings::default())?))
}

impl Screen for Crossing {
    fn act(&mut self, action: &str) -> Fallible<()> {
        self.act(serde_json::from_str(action)?);
        Ok(())
    }

    fn tick(&mut self, passed: Duration) {
        self.tick(passed);
    }

    /// Places are those between two steps, so that they move at every frame.
    fn view(&mut self) -> Value {
        let river = self.river();
        let settings = river.settings();
        let share = self.since_step().div_duration_f64(self.step_time());
        let place = |lane: usize, x: i32| {
            let speed = lane.checked_sub(1).map_or(0, |index| settings.lanes[index].speed);
            json!({"lane": lane, "x": f64::from(x) + f64::from(speed) * share})
        };
        let vanishing = |(janosik, steps): (Janosik, i32)| {
            let age = (f64::from(steps) + share) / f64::from(settings.pause_steps);
            json!({"lane": janosik.lane(), "x": janosik.x(), "age": age})
        };
        let log = |log: &Log| place(log.lane(), log.left());
        json!({
            "address": {},
            "rules": Self::RULES,
            "facts": self.facts(),
            "status": self.status(),
            "isBusy": !self.is_paused(),
            "width": settings.width,
            "lanes": settings.lanes.len(),
            "laneHeight": settings.lane_height,
            "goalHeight": settings.goal_height,
            "logLength": settings.log_length,
            "logs": Vec::from_iter(river.logs().iter().map(log)),
            "janosik": river.janosik().map(|janosik| place(janosik.lane(), janosik.x())),
            "vanishing": river.vanishing().map(vanishing),
            "crossings": Vec::from_iter(river.fates().iter().map(|&fate| fate == Fate::Crossed)),
        })
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Pixels {
    pub width: usize,
    pub rgba: Vec<u8>,
}

impl From<Sprite> for Pixels {
    fn from(sprite: Sprite) -> Self {
        let width = sprite.width();
        let pixel = |index| match sprite.pixel(index % width, index / width) {
            Some([red, green, blue]) => [red, green, blue, 255],
            None => [0; 4],
        };
        Self { width, rgba: (0..width * sprite.height()).flat_map(pixel).collect() }
    }
}

#[wasm_bindgen(js_name = readBmp)]
pub fn read_bmp(file: &[u8]) -> Result<Pixels, JsError> {
    Sprite::from_bmp(file).map(Pixels::from).map_err(for_player)
}
