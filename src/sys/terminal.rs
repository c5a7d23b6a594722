//! The one loop behind every full-screen game.

use std::env;
use std::time::{Duration, Instant};

use super::screen::{Event, Screen};
use super::stdio::Standard;
use crate::tui::shell::{Shell, View};

/// A signal that lands on another thread interrupts no wait, so none lasts longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(400);

/// Why a game cannot fill the screen.
#[derive(Debug, thiserror::Error)]
pub enum NoTerminal {
    #[error("full-screen play needs a terminal for both input and output")]
    Redirected,
    #[error(
        "full-screen play needs a terminal that can move its cursor, and TERM={0:?} names none; try TERM=xterm"
    )]
    Unusable(String),
}

/// How the player left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// By a signal that the process survived, or with the terminal gone.
    Interrupted,
}

/// Holds the screen for one view after another.
pub struct Terminal(Option<Screen>);

impl Terminal {
    pub fn open() -> Result<Self, NoTerminal> {
        if !Standard::Input.is_terminal() || !Standard::Output.is_terminal() {
            return Err(NoTerminal::Redirected);
        }
        let unusable = || NoTerminal::Unusable(env::var("TERM").unwrap_or_default());
        Ok(Self(Some(Screen::open().ok_or_else(unusable)?)))
    }

    pub fn play(&mut self, view: &mut dyn View) -> Exit {
        let mut shell = Shell::new(view);
        let mut next_tick = None;
        while let Some(screen) = &mut self.0 {
            if shell.is_done() {
                return Exit::Quit;
            }
            let frame = shell.draw(screen.size(), screen.look());
            screen.show(frame);

            let period = shell.tick_period();
            next_tick = period.map(|period| next_tick.unwrap_or(Instant::now() + period));
            let until_tick = next_tick.map(|due| due.saturating_duration_since(Instant::now()));
            match screen.wait(until_tick.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT)) {
                Event::Nothing => {}
                Event::Input(input) => shell.handle(input),
                Event::Ended => self.0 = None,
                Event::Suspended => {
                    self.0 = None;
                    self.0 = Screen::open();
                }
            }
            if let (Some(due), Some(period)) = (next_tick, shell.tick_period())
                && due <= Instant::now()
            {
                shell.tick();
                // Time lost to a slow terminal or a suspension is not made up in a rush.
                next_tick = Some((due + period).max(Instant::now()));
            }
        }
        Exit::Interrupted
    }
}
