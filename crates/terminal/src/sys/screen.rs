//! The full screen: frames out, keys and clicks in. Dropping it, in a panic too, puts all back.

use std::io::{self, Write};
use std::time::Duration;

use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::session::{Session, SetAside};
use super::stdio::Standard;
use super::tty::{self, Signals, Tty, Wake};
use super::{capabilities, escapes};
use crate::tui::{Frame, Input, Size};

/// For a terminal that does not tell its size, such as one on a serial line.
const USUAL_SIZE: Size = Size { width: 80, height: 24 };
/// More of a window than this is left empty.
const LONGEST_SIDE: i32 = 2000;

pub enum Event {
    /// Time passed, the window changed, or a key means nothing.
    Nothing,
    Input(Input),
    /// A signal to stop came, or the terminal is gone. Dropping the screen delivers the signal.
    Ended,
    /// Ctrl-Z. Dropping the screen suspends the process.
    Suspended,
}

/// The fields are dropped in this order: the caller's handlers run only once all else is back.
pub struct Screen {
    shown: Option<Frame>,
    is_button_down: bool,
    tty: Tty,
    _session: Option<SetAside>,
    signals: Signals,
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        tty::wait_for_foreground();
        let signals = Signals::hold();
        // What the caller has printed belongs before the game.
        let _ = Standard::Output.flush();
        let has_signal_keys = tty::has_signal_keys();
        let session = Session::leave();
        let mut tty = Tty::open(has_signal_keys)?;
        tty.write(&escapes::enter())?;
        Ok(Self { shown: None, is_button_down: false, tty, _session: session, signals })
    }

    pub fn size(&self) -> Size {
        let size = self.tty.size().filter(|size| size.width > 0 && size.height > 0);
        let Size { width, height } = size.unwrap_or(USUAL_SIZE);
        Size { width: width.min(LONGEST_SIDE), height: height.min(LONGEST_SIDE) }
    }

    pub fn show(&mut self, frame: Frame) {
        let text = escapes::draw(&frame, self.shown.as_ref(), capabilities::has_direct_colour());
        // If the terminal is gone, the next wait says so.
        self.shown = self.tty.write(&text).is_ok().then_some(frame);
    }

    pub fn wait(&mut self, longest: Duration) -> Event {
        let wake = self.signals.pending().unwrap_or_else(|| self.tty.wait(longest));
        match wake {
            Wake::Event(termina::Event::Key(key)) => self.on_key(key),
            Wake::Event(termina::Event::Mouse(mouse)) => self.on_mouse(mouse),
            Wake::Event(termina::Event::WindowResized(_)) | Wake::Resized => self.redraw(),
            Wake::Event(_) | Wake::Timeout => Event::Nothing,
            Wake::Ended => Event::Ended,
            Wake::Suspended => Event::Suspended,
        }
    }

    fn redraw(&mut self) -> Event {
        self.shown = None;
        Event::Nothing
    }

    fn on_key(&mut self, key: KeyEvent) -> Event {
        let has_control = key.modifiers.contains(Modifiers::CONTROL);
        Event::Input(match key.code {
            _ if key.kind == KeyEventKind::Release => return Event::Nothing,
            KeyCode::Char(letter) if has_control => return self.on_control_key(letter),
            KeyCode::Enter | KeyCode::Char(' ') => Input::Confirm,
            KeyCode::Char(letter) => Input::Key(letter.to_lowercase().next().unwrap_or(letter)),
            KeyCode::Tab => Input::Key('\t'),
            KeyCode::Backspace => Input::Key('\x08'),
            KeyCode::Escape => Input::Escape,
            KeyCode::Left => Input::Left,
            KeyCode::Right => Input::Right,
            KeyCode::Up => Input::Up,
            KeyCode::Down => Input::Down,
            _ => return Event::Nothing,
        })
    }

    /// Ctrl-C and Ctrl-Z come as keys only where the terminal sends no signals for them.
    fn on_control_key(&mut self, letter: char) -> Event {
        match letter {
            'c' => Event::Ended,
            'h' => Event::Input(Input::Key('\x08')),
            'j' => Event::Input(Input::Confirm),
            'l' => self.redraw(),
            'z' => {
                self.signals.suspend();
                Event::Suspended
            }
            _ => Event::Nothing,
        }
    }

    fn on_mouse(&mut self, mouse: MouseEvent) -> Event {
        self.is_button_down = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        if !self.is_button_down {
            return Event::Nothing;
        }
        Event::Input(Input::Click { x: mouse.column.into(), y: mouse.row.into() })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.tty.write(&escapes::leave());
        if self.is_button_down {
            // The end of a click on "quit" may be on its way, and would reach the shell as text.
            self.tty.wait(Duration::from_millis(50));
        }
    }
}
