//! Bowling.

use std::time::Duration;

use serde_json::{Value, json};
use zapgames_games::bowling::{Blast, Event, EventKind, Field};
use zapgames_play::bowling::{Bowling, EXAMPLE};

use crate::address::Address;
use crate::host::Remote;
use crate::worker::Job;
use crate::{Fallible, Screen};

/// The assignment's limit. On a larger field no object could be seen.
const MAX_SIDE: usize = 100;

pub struct Alley {
    controller: Bowling,
    address: Value,
    /// How many events of the run the page has had. `None` if it must set up the field.
    sent: Option<usize>,
}

pub fn open(address: &Address) -> Fallible<Alley> {
    let (field, mut written) = match (address.text("field"), address.number::<u64>("seed")?) {
        (Some(text), _) => {
            let field = Field::read(text)?;
            let line = field.to_string().trim().replace('\n', " ");
            (field, json!({"field": line}))
        }
        (None, Some(seed)) => {
            let field = Field::random(15, 16, seed).ok_or("there is no such field")?;
            (field, json!({"seed": seed.to_string()}))
        }
        (None, None) => (EXAMPLE.parse()?, json!({})),
    };
    if field.width().max(field.height()) > MAX_SIDE {
        return Err(format!("a field here has at most {MAX_SIDE} rows and columns").into());
    }
    let is_small = address.has("neighbours");
    written["neighbours"] = is_small.into();
    let blast = if is_small { Blast::Neighbours } else { Blast::Lines };
    let controller = Bowling::new(field, blast, 0, Remote::new(Job::Launch));
    Ok(Alley { controller, address: written, sent: None })
}

impl Alley {
    /// Between two cells, on its way to the next.
    fn ball(&self) -> Option<[f64; 2]> {
        let replay = self.controller.replay();
        let (x, y) = replay.ball()?;
        let next =
            replay.events_to_come().first().filter(|it| matches!(it.kind, EventKind::Roll(_)));
        let (to_x, to_y) = next.map_or((x, y), |event| (event.x, event.y));
        let share = self.controller.since_step().div_duration_f64(self.controller.step_time());
        let between =
            |from: usize, to: usize| from as f64 + (to as f64 - from as f64) * share.min(1.0);
        Some([between(x, to_x), between(y, to_y)])
    }
}

/// Each object as a file writes it.
fn objects(field: &Field) -> Vec<Value> {
    let cells = (0..field.height()).flat_map(|y| (0..field.width()).map(move |x| (x, y)));
    let object = |(x, y)| Some(json!({"x": x, "y": y, "text": field.object(x, y)?.to_string()}));
    cells.filter_map(object).collect()
}

impl Screen for Alley {
    fn act(&mut self, action: &str) -> Fallible<()> {
        self.controller.act(serde_json::from_str(action)?);
        if self.sent > Some(self.controller.replay().events_shown().len()) {
            self.sent = None;
        }
        Ok(())
    }

    fn tick(&mut self, passed: Duration) {
        self.controller.tick(passed);
    }

    fn view(&mut self) -> Value {
        let controller = &self.controller;
        let replay = controller.replay();
        let field = replay.field();
        let sent = self.sent.replace(replay.events_shown().len());
        let event = |&Event { x, y, kind, .. }: &Event| {
            json!({
                "x": x,
                "y": y,
                "isRoll": matches!(kind, EventKind::Roll(_)),
                "explodes": kind == EventKind::Explosion,
                "isGone": replay.standing(x, y).is_none(),
            })
        };
        let events = replay.events_shown().iter().skip(sent.unwrap_or(0));
        json!({
            "address": self.address,
            "rules": Bowling::RULES,
            "facts": controller.facts()[..2],
            "status": controller.status(),
            "isBusy": controller.is_busy(),
            "isWon": controller.has_matched_best(),
            "width": field.width(),
            "height": field.height(),
            "objects": sent.is_none().then(|| objects(field)),
            "events": Vec::from_iter(events.map(event)),
            "aim": controller.aim(),
            "direction": controller.aim().within(field.width()).direction as i8,
            "ball": self.ball(),
            "isRolling": controller.is_rolling(),
        })
    }
}
