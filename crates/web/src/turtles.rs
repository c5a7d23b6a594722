//! The turtles.

use std::time::Duration;

use serde_json::{Value, json};
use zapgames_games::turtle::{Group, Point, Stroke};
use zapgames_play::turtles::{EXAMPLE, Page, Style, Turtles, strokes_under_way};

use crate::address::Address;
use crate::{Fallible, Screen};

/// More lines than these could not be measured or saved without freezing the page.
const MAX_STEPS: usize = 500_000;
const STEPS_A_VIEW: usize = 5000;
/// A longer `body.txt` is left out of the address.
const MAX_SHARED_BYTES: usize = 16_000;
const PAPER: Style = Style { size: Some(1400), pen: None, background: None };
const EXAMPLES: [(&str, &str); 3] = [
    ("flower", EXAMPLE),
    ("snowflake", include_str!("../../../examples/turtles/snowflake.txt")),
    ("dragons", include_str!("../../../examples/turtles/dragons.txt")),
];

pub struct Drawing {
    controller: Turtles,
    /// As far as the page has drawn it.
    group: Group,
    page: Page,
    address: Value,
}

pub fn open(address: &Address) -> Fallible<Drawing> {
    let (body, address) = match address.text("body") {
        Some(body) => (body, address_of(body)),
        None if address.has("file") => {
            return Err("this drawing does not fit in a link: open its body.txt".into());
        }
        None => {
            let wanted = address.word("example").unwrap_or(EXAMPLES[0].0);
            let example = EXAMPLES.iter().find(|(name, _)| *name == wanted);
            let (name, body) = example.ok_or(format!("there is no example called {wanted:?}"))?;
            (body.as_bytes(), json!({"example": name}))
        }
    };
    let group = Group::read(body)?;
    if group.progress().1 > MAX_STEPS {
        return Err(format!("the page draws at most {MAX_STEPS} lines").into());
    }
    let page = Page::new(&group, PAPER).ok_or("the drawing does not fit")?;
    Ok(Drawing { controller: Turtles::new(&group), group, page, address })
}

fn address_of(body: &[u8]) -> Value {
    let (text, ..) = encoding_rs::UTF_8.decode(body);
    let fits = text.len() <= MAX_SHARED_BYTES && Group::read(text.as_bytes()).is_ok();
    if fits { json!({"body": text}) } else { json!({"file": true}) }
}

impl Drawing {
    fn line(&self, stroke: Stroke, share: f64) -> Value {
        let Stroke { from, to, colour, .. } = stroke;
        let end =
            Point { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        json!({"from": self.page.place(from), "to": self.page.place(end), "rgb": colour})
    }
}

impl Screen for Drawing {
    fn act(&mut self, action: &str) -> Fallible<()> {
        self.controller.act(serde_json::from_str(action)?);
        Ok(())
    }

    fn tick(&mut self, passed: Duration) {
        self.controller.tick(passed);
    }

    fn view(&mut self) -> Value {
        let moment = self.controller.moment();
        if moment.order != self.group.order() {
            self.group.restart(moment.order);
        }
        let (drawn, _) = self.group.progress();
        let steps = drawn..moment.steps.min(drawn + STEPS_A_VIEW);
        let is_behind = steps.end < moment.steps;
        let strokes: Vec<_> = steps.filter_map(|_| self.group.step()).collect();
        let turtles = strokes_under_way(&self.group).into_iter().take(STEPS_A_VIEW / 10);
        let turtle = |(stroke, heading)| {
            let line = self.line(stroke, moment.share);
            json!({"line": line, "heading": heading})
        };
        json!({
            "address": self.address,
            "rules": Turtles::RULES,
            "facts": self.controller.facts(),
            "status": self.controller.status(),
            "isBusy": self.controller.is_busy() || is_behind,
            "isPaused": self.controller.is_paused(),
            "width": self.page.width,
            "height": self.page.height,
            "pen": self.page.line_width,
            "paper": self.page.background[..3],
            "isClean": drawn == 0,
            "lines": Vec::from_iter(strokes.iter().map(|&stroke| self.line(stroke, 1.0))),
            "turtles": Vec::from_iter(turtles.map(turtle)),
            "examples": EXAMPLES.map(|(name, _)| name),
        })
    }

    fn svg(&self) -> Option<String> {
        let mut svg = Vec::new();
        Page::new(&self.group, Style::default())?.write_svg(&mut svg, &self.group, drop).ok()?;
        String::from_utf8(svg).ok()
    }
}
