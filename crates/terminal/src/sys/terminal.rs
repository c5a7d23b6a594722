//! The one loop behind every full-screen game.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::capabilities;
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
    #[error("another game of this program is on the full screen")]
    InUse,
    #[error("the terminal cannot be set up for full-screen play: {0}")]
    Refused(#[from] io::Error),
}

/// Two screens at once would each put back the modes and the handlers of the other.
static IS_CLAIMED: AtomicBool = AtomicBool::new(false);

/// The right to open the screen, until it is dropped.
struct Claim(());

impl Claim {
    fn take() -> Option<Self> {
        let was_claimed = IS_CLAIMED.swap(true, Ordering::Acquire);
        if was_claimed { None } else { Some(Self(())) }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        IS_CLAIMED.store(false, Ordering::Release);
    }
}

/// How the player left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// By a signal that the process survived, or with the terminal gone.
    Interrupted,
}

/// Holds the screen for one view after another.
pub struct Terminal {
    screen: Option<Screen>,
    _claim: Claim,
}

impl Terminal {
    pub fn open() -> Result<Self, NoTerminal> {
        if !Standard::Input.is_terminal() || !Standard::Output.is_terminal() {
            return Err(NoTerminal::Redirected);
        }
        if !capabilities::can_move_cursor() {
            return Err(NoTerminal::Unusable(capabilities::terminal_name()));
        }
        let claim = Claim::take().ok_or(NoTerminal::InUse)?;
        Ok(Self { screen: Some(Screen::open()?), _claim: claim })
    }

    pub fn play(&mut self, view: &mut dyn View) -> Exit {
        let mut shell = Shell::new(view);
        let capabilities = capabilities::detect();
        let mut next_tick = None;
        while let Some(screen) = &mut self.screen {
            if shell.is_done() {
                return Exit::Quit;
            }
            let frame = shell.draw(screen.size(), capabilities);
            screen.show(frame);

            let period = shell.tick_period();
            next_tick = period.map(|period| next_tick.unwrap_or(Instant::now() + period));
            let until_tick = next_tick.map(|due| due.saturating_duration_since(Instant::now()));
            match screen.wait(until_tick.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT)) {
                Event::Nothing => {}
                Event::Input(input) => shell.handle(input),
                Event::Ended => self.screen = None,
                Event::Suspended => {
                    self.screen = None;
                    self.screen = Screen::open().ok();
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
