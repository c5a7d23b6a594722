//! A bowling field, with a run played back on it an event at a time.

use std::collections::BTreeSet;

use zapgames_games::bowling::{Blast, Ending, Event, EventKind, Field, Launch, Object, Run};

pub struct Replay {
    field: Field,
    blast: Blast,
    run: Option<Run>,
    shown: usize,
    ball: Option<(usize, usize)>,
    gone: BTreeSet<(usize, usize)>,
    trail: BTreeSet<(usize, usize)>,
}

impl Replay {
    pub fn new(field: Field, blast: Blast) -> Self {
        Self {
            field,
            blast,
            run: None,
            shown: 0,
            ball: None,
            gone: BTreeSet::new(),
            trail: BTreeSet::new(),
        }
    }

    /// Untouched, whatever has been played back.
    pub fn field(&self) -> &Field {
        &self.field
    }

    pub fn blast(&self) -> Blast {
        self.blast
    }

    pub fn reset(&mut self) {
        self.run = None;
        self.shown = 0;
        self.ball = None;
        self.gone.clear();
        self.trail.clear();
    }

    /// Stands at the start of a new run. `None`, changing nothing, for one outside the field.
    pub fn launch(&mut self, launch: Launch) -> Option<()> {
        let run = self.field.run(launch, self.blast)?;
        self.reset();
        self.run = Some(run);
        self.ball = Some((launch.x, 0));
        Some(())
    }

    pub fn step(&mut self) -> Option<Event> {
        let event = *self.events_to_come().first()?;
        let cell = (event.x, event.y);
        self.shown += 1;
        if let EventKind::Roll(_) = event.kind {
            self.trail.extend(self.ball.replace(cell));
        }
        if let EventKind::Roll(Some(Object::Pin(_)))
        | EventKind::Explosion
        | EventKind::Destroyed(_) = event.kind
        {
            self.gone.insert(cell);
        }
        Some(event)
    }

    pub fn events_shown(&self) -> &[Event] {
        self.run.as_ref().map_or(&[], |run| &run.events[..self.shown])
    }

    pub fn events_to_come(&self) -> &[Event] {
        self.run.as_ref().map_or(&[], |run| &run.events[self.shown..])
    }

    /// `None` until a run has been played to its end.
    pub fn ending(&self) -> Option<Ending> {
        self.run.as_ref().filter(|run| self.shown == run.events.len()).map(|run| run.ending)
    }

    pub fn score(&self) -> u32 {
        self.events_shown().last().map_or(0, |event| event.score)
    }

    pub fn ball(&self) -> Option<(usize, usize)> {
        self.ball
    }

    pub fn standing(&self, x: usize, y: usize) -> Option<Object> {
        self.field.object(x, y).filter(|_| !self.gone.contains(&(x, y)))
    }

    pub fn was_rolled_over(&self, x: usize, y: usize) -> bool {
        self.trail.contains(&(x, y))
    }
}
