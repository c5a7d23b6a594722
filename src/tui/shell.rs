//! What all the screens share: the title, status and help lines, quitting, and small windows.

use std::time::Duration;

use super::colour::{CYAN, GOLD, GREEN, GREY, RED};
use super::frame::{Frame, Look, PLAIN, Size, Style, ink, width_of};

/// The tick of an animation.
pub const FRAME: Duration = Duration::from_millis(25);

const TITLE_ROWS: i32 = 1;
const FOOTER_ROWS: i32 = 2;
const NARROWEST: i32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Letters come in lower case.
    Key(char),
    Left,
    Right,
    Up,
    Down,
    /// Enter or space.
    Confirm,
    Escape,
    Click {
        x: i32,
        y: i32,
    },
}

/// The words on the status line.
pub enum Status {
    Note(String),
    Good(String),
    Bad(String),
}

/// One screen. It is drawn on, and clicked in, the area between the title and the status line.
pub trait View {
    fn title(&self) -> &'static str;

    /// Shown beside the title, as many as fit.
    fn facts(&self) -> Vec<String>;

    fn status(&self) -> Status;

    /// Each key and what it does, the most needed first.
    fn keys(&self) -> Vec<(&'static str, &'static str)>;

    fn smallest(&self) -> Size;

    fn draw(&mut self, frame: &mut Frame);

    /// `area` and `look` are those of the last frame drawn.
    fn handle(&mut self, input: Input, area: Size, look: Look);

    /// The time between ticks, or `None` while nothing moves. Input never brings a tick sooner.
    fn tick_period(&self) -> Option<Duration>;

    fn tick(&mut self);

    /// Whether the player has left by some other way than `q`.
    fn is_done(&self) -> bool {
        false
    }
}

pub struct Shell<'a> {
    view: &'a mut dyn View,
    area: Size,
    look: Look,
    shows_help: bool,
    has_quit: bool,
}

impl<'a> Shell<'a> {
    pub fn new(view: &'a mut dyn View) -> Self {
        Self {
            view,
            area: Size::default(),
            look: Look::new(0, false),
            shows_help: false,
            has_quit: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.has_quit || self.view.is_done()
    }

    /// A game that cannot be seen stands still.
    pub fn tick_period(&self) -> Option<Duration> {
        self.view.tick_period().filter(|_| self.fits() && !self.shows_help)
    }

    pub fn tick(&mut self) {
        self.view.tick();
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Key('q') => self.has_quit = true,
            _ if !self.fits() => {}
            _ if self.shows_help => self.shows_help = false,
            Input::Key('?') => self.shows_help = true,
            Input::Click { x, y } => {
                self.view.handle(Input::Click { x, y: y - TITLE_ROWS }, self.area, self.look)
            }
            _ => self.view.handle(input, self.area, self.look),
        }
    }

    pub fn draw(&mut self, size: Size, look: Look) -> Frame {
        self.area = Size { height: size.height - TITLE_ROWS - FOOTER_ROWS, ..size };
        self.look = look;
        let mut frame = Frame::new(size, look);
        if !self.fits() {
            self.draw_too_small(&mut frame);
            return frame;
        }
        let mut body = Frame::new(self.area, look);
        if self.shows_help {
            self.draw_help(&mut body)
        } else {
            self.view.draw(&mut body)
        }
        frame.paste(0, TITLE_ROWS, &body);
        self.draw_title(&mut frame);
        self.draw_footer(&mut frame);
        frame
    }

    fn smallest(&self) -> Size {
        let smallest = self.view.smallest();
        Size { width: smallest.width.max(NARROWEST), ..smallest }
    }

    fn fits(&self) -> bool {
        self.area.width >= self.smallest().width && self.area.height >= self.smallest().height
    }

    fn draw_too_small(&self, frame: &mut Frame) {
        let Size { width, height } = self.smallest();
        let needed = format!("Needs {width}×{}", height + TITLE_ROWS + FOOTER_ROWS);
        let first =
            if frame.size.width < 20 { "Window too small" } else { "The window is too small" };
        let top = (frame.size.height / 2 - 1).max(0);
        frame.centred(top, first, ink(GOLD).bold());
        frame.centred(top + 1, &needed, PLAIN);
        frame.centred(top + 2, "q quit", ink(GREY));
    }

    fn draw_title(&self, frame: &mut Frame) {
        let free = frame.text(1, 0, self.view.title(), ink(GOLD).bold()) + 2;
        let mut facts = self.view.facts();
        while !facts.is_empty() && free + width_of(&facts.join("   ")) >= frame.size.width {
            facts.pop();
        }
        let facts = facts.join("   ");
        frame.text(frame.size.width - 1 - width_of(&facts), 0, &facts, PLAIN);
    }

    fn draw_footer(&self, frame: &mut Frame) {
        let Size { width, height } = frame.size;
        let (text, style) = match self.view.status() {
            _ if self.shows_help => ("Press any other key to go back.".into(), PLAIN),
            Status::Note(text) => (text, PLAIN),
            Status::Good(text) => (text, ink(GREEN).bold()),
            Status::Bad(text) => (text, ink(RED).bold()),
        };
        frame.centred(height - 2, &text, style);

        let mut keys = self.view.keys();
        let mut always = vec![QUIT];
        let length = |keys: &[(&str, &str)]| {
            keys.iter().map(|(key, what)| width_of(key) + width_of(what) + 3).sum::<i32>()
        };
        while length(&keys) + length(&always) > width && keys.pop().is_some() {
            always = vec![("?", "more"), QUIT];
        }
        keys.extend(always);
        let mut x = (width - length(&keys) + 2) / 2;
        for (key, what) in keys {
            x = frame.text(x, height - 1, key, KEY) + 1;
            x = frame.text(x, height - 1, what, ink(GREY)) + 2;
        }
    }

    fn draw_help(&self, frame: &mut Frame) {
        let keys = [self.view.keys(), vec![QUIT]].concat();
        let (middle, top) =
            (frame.size.width / 2, (frame.size.height - keys.len() as i32).max(0) / 2);
        for (y, (key, what)) in (top..).zip(keys) {
            frame.text(middle - 2 - width_of(key), y, key, KEY);
            frame.text(middle, y, what, PLAIN);
        }
    }
}

const QUIT: (&str, &str) = ("q", "quit");
const KEY: Style = ink(CYAN).bold();

/// A message as a sentence: a capital first, and a full stop.
pub fn sentence(message: impl ToString) -> String {
    let mut text = message.to_string() + ".";
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}

pub fn thinking(elapsed: Duration) -> Status {
    Status::Note(format!("Thinking… {:.1} s   (Esc for the best so far)", elapsed.as_secs_f32()))
}
