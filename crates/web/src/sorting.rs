//! Ball Sort and Water Sort.

use std::time::Duration;

use serde_json::{Value, json};
use zapgames_games::ball_sort::{Move, Rule};
use zapgames_play::ball_sort::solving::{Paint, painted_tubes};
use zapgames_play::ball_sort::{BallSort, LEVEL_COUNT, Level, Origin, Sorting};
use zapgames_play::colour::brightness;

use crate::address::Address;
use crate::host::{LocalStorage, Remote};
use crate::worker::Job;
use crate::{Fallible, Screen};

/// A larger deal could not be played on a screen.
const MAX_ROWS: usize = 20;

pub fn open(address: &Address, rule: Rule, seed: u64) -> Fallible<BallSort> {
    let wanted = wanted_game(address, rule)?;
    let (key, search) = match rule {
        Rule::Ball => ("zapgames/ballsort.json", Remote::new(Job::Balls)),
        Rule::Pour => ("zapgames/watersort.json", Remote::new(Job::Water)),
    };
    let mut controller = BallSort::resume(Box::new(LocalStorage(key)), rule, seed, search);
    controller.warns_of_dead_ends = address.has("warnings");
    wanted.into_iter().for_each(|game| controller.open(game));
    Ok(controller)
}

fn wanted_game(address: &Address, rule: Rule) -> Fallible<Option<Sorting>> {
    if let Some(number) = address.number("level")? {
        let level = Level::new(number).ok_or(format!("the levels are 1 to {LEVEL_COUNT}"))?;
        return Ok(Some(Sorting::of_level(level, rule)));
    }
    let Some(seed) = address.number("seed")? else { return Ok(None) };
    let rows = address.number("rows")?.unwrap_or(4);
    if rows > MAX_ROWS {
        return Err(format!("a deal here is at most {MAX_ROWS} high").into());
    }
    Ok(Some(Sorting::deal(rows, address.number("tubes")?.unwrap_or(6), seed, rule)?))
}

pub fn paint(paint: &Paint) -> Value {
    json!({"name": paint.name, "rgb": paint.rgb, "isLight": brightness(paint.rgb) > 150})
}

pub fn step(Move { from, to }: Move) -> Value {
    json!({"from": from, "to": to})
}

impl Screen for BallSort {
    fn act(&mut self, action: &str) -> Fallible<()> {
        self.act(serde_json::from_str(action)?);
        Ok(())
    }

    fn tick(&mut self, passed: Duration) {
        self.tick(passed);
    }

    fn view(&mut self) -> Value {
        let Sorting { puzzle, rule, origin } = self.game();
        let address = match origin {
            Origin::Level(level) => json!({"level": level.number()}),
            Origin::Seed(seed) => {
                json!({"seed": seed.to_string(), "tubes": puzzle.columns(), "rows": puzzle.rows()})
            }
            Origin::Given => json!({}),
        };
        let level =
            |level: Level| json!({"par": level.par(*rule), "best": self.records().best(level)});
        let paints = (0..puzzle.columns()).map(|index| paint(&Paint::usual(index)));
        json!({
            "address": address,
            "rules": self.rules(),
            "facts": Vec::from_iter(self.facts().into_iter().take(3)),
            "status": self.status(),
            "isBusy": self.is_busy(),
            "isWon": puzzle.is_solved(),
            "pours": *rule == Rule::Pour,
            "height": puzzle.rows(),
            "tubes": painted_tubes(puzzle),
            "paints": Vec::from_iter(paints),
            "lifted": self.lifted(),
            "arrow": self.hint().map(step),
            "hasOtherGame": self.has_other_game(),
            "levels": Vec::from_iter(Level::all().map(level)),
        })
    }
}
