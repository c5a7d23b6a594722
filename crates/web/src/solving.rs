//! "Solve my level".

use std::time::Duration;

use serde_json::{Value, json};
use zapgames_games::ball_sort::{LevelFormat, Rule};
use zapgames_play::ball_sort::solving::{Draft, Solving, painted_tubes};

use crate::address::{Address, with_controls};
use crate::host::Remote;
use crate::worker::Job;
use crate::{Fallible, Screen, sorting};

pub fn open(address: &Address) -> Fallible<Solving> {
    let rows = address.number("rows")?;
    let step = address.number("step")?;
    let draft = if let Some(text) = address.text("level") {
        let mut format = LevelFormat::default();
        format.rows = rows;
        format.top_first = address.has("top-first");
        format.tube_per_line = address.has("tube-per-line");
        Draft::of_level(&format.read(text).map_err(with_controls)?)?
    } else if let Some(letters) = address.word("tubes") {
        let own_name = |letter: char| address.word(&letter.to_string()).map(String::from);
        Draft::restore(letters, rows.unwrap_or(4), own_name)?
    } else {
        Draft::default()
    };
    let rule = if address.has("pour") { Rule::Pour } else { Rule::Ball };
    let mut solving = Solving::new(draft, rule, Remote::new(Job::Level));
    step.into_iter().for_each(|step| solving.solve_from(step));
    Ok(solving)
}

impl Screen for Solving {
    fn act(&mut self, action: &str) -> Fallible<()> {
        self.act(serde_json::from_str(action)?);
        Ok(())
    }

    fn tick(&mut self, _: Duration) {
        self.tick();
    }

    fn view(&mut self) -> Value {
        let draft = self.draft();
        let walkthrough = self.walkthrough();
        let pours = self.rule() == Rule::Pour;
        let mut address = json!({
            "tubes": draft.letters(),
            "rows": draft.height(),
            "pour": pours,
            "step": self.step(),
        });
        for (letter, name) in draft.own_names() {
            address[letter.to_string()] = name.into();
        }
        let tally = |paint| json!({"count": draft.count(paint), "wanted": draft.wanted(paint)});
        json!({
            "address": address,
            "rules": Self::RULES,
            "facts": self.facts(),
            "status": self.status(),
            "isBusy": self.is_busy(),
            "pours": pours,
            "height": draft.height(),
            "tubes": walkthrough.map_or(draft.tubes().to_vec(), |it| painted_tubes(it.now())),
            "paints": Vec::from_iter(draft.paints().iter().map(sorting::paint)),
            "arrow": walkthrough.and_then(|it| it.next()).map(|next| sorting::step(next.step)),
            "cursor": walkthrough.is_none().then(|| draft.cursor()),
            "tallies": Vec::from_iter((0..draft.paints().len()).map(tally)),
            "isComplete": draft.puzzle().is_some(),
            "progress": walkthrough.map(|it| json!({"done": it.done(), "steps": it.steps().len()})),
        })
    }
}
