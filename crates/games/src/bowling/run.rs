//! One launch, event by event.

use super::ball::roll;
use super::blast::{Explosions, Step};
use super::{Blast, Ending, Field, Launch, Object};

/// All that came of one launch.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// In order.
    pub events: Vec<Event>,
    /// Why the ball stopped.
    pub ending: Ending,
    /// The value of all the pins that fell.
    pub score: u32,
}

/// Something that happened in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The column, from 0.
    pub x: usize,
    /// The row, from 0 at the bottom.
    pub y: usize,
    /// What happened.
    pub kind: EventKind,
    /// The score so far, this event included.
    pub score: u32,
}

/// What an [`Event`] was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// The ball reached the cell, and met this there. A pin falls at once.
    Roll(Option<Object>),
    /// A bomb exploded, and is gone.
    Explosion,
    /// The last explosion destroyed this pin, reflector or hole.
    Destroyed(Object),
}

impl Field {
    /// Plays one launch on the untouched field. `None` if it starts outside the field.
    pub fn run(&self, launch: Launch, blast: Blast) -> Option<Run> {
        if launch.x >= self.width() {
            return None;
        }
        let mut standing = self.cells.clone();
        let mut explosions = Explosions::new(self, blast);
        let mut events = Vec::new();
        let mut score = 0;
        let mut record = |cell: usize, kind, fallen: Option<Object>| {
            score += fallen.map_or(0, Object::points);
            events.push(Event { x: cell % self.width(), y: cell / self.width(), kind, score });
        };
        let ending = roll(self, launch, |ball| {
            let cell = ball.advance();
            let met = standing[cell];
            record(cell, EventKind::Roll(met), met);
            match met {
                Some(Object::Pin(_)) => standing[cell] = None,
                Some(Object::Bomb) => explosions.set_off(cell, |step| match step {
                    Step::Explodes(bomb) => {
                        record(bomb, EventKind::Explosion, standing[bomb].take())
                    }
                    Step::Reaches(cell, object) => {
                        if standing[cell].take().is_some() {
                            record(cell, EventKind::Destroyed(object), Some(object));
                        }
                    }
                }),
                _ => {}
            }
            met
        });
        Some(Run { events, ending, score })
    }
}
