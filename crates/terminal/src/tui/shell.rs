//! What all the screens share: the title, status and help lines, quitting, and small windows.

use std::time::Duration;

use super::colour::{GREEN, GREY, ORANGE, RED};
use super::frame::{Capabilities, Frame, PLAIN, Size, ink, width_of};
use super::help::{draw_binding, draw_help};
use super::input::{Binding, Input, Status};

/// The tick of an animation.
pub const FRAME: Duration = Duration::from_millis(25);

const TITLE_ROWS: i32 = 1;
const FOOTER_ROWS: i32 = 2;
const NARROWEST: i32 = 30;

/// One screen. It draws on the area between the title and the status line.
pub trait View {
    fn title(&self) -> &'static str;

    /// How the game is played, in a few sentences. The help opens with them.
    fn rules(&self) -> &'static str;

    /// Shown beside the title, as many as fit.
    fn facts(&self) -> Vec<String>;

    fn status(&self) -> Status;

    /// Each key and what it does, the most needed first.
    fn bindings(&self) -> Vec<Binding>;

    fn smallest(&self) -> Size;

    fn draw(&mut self, frame: &mut Frame);

    fn handle(&mut self, input: Input);

    /// The time between ticks, or `None` while nothing moves. Input never brings a tick sooner.
    fn tick_period(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self) {}

    /// Whether the player has left by some other way than `q`.
    fn is_done(&self) -> bool {
        false
    }
}

pub struct Shell<'a> {
    view: &'a mut dyn View,
    /// The last frame drawn, whose buttons a click can hit.
    shown: Frame,
    shows_help: bool,
    has_quit: bool,
}

impl<'a> Shell<'a> {
    pub fn new(view: &'a mut dyn View) -> Self {
        let shown = Frame::new(Size::default(), Capabilities::new(0, false));
        Self { view, shown, shows_help: false, has_quit: false }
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
        let button = match input {
            Input::Click { x, y } => self.shown.button_at(x, y),
            _ => None,
        };
        match button.unwrap_or(input) {
            Input::Key('q') => self.has_quit = true,
            _ if !self.fits() => {}
            Input::Key('?') => self.shows_help = !self.shows_help,
            // A key only closes the help, but a click on one of its entries is also carried out.
            _ if self.shows_help && button.is_none() => self.shows_help = false,
            input => {
                self.shows_help = false;
                self.view.handle(input);
            }
        }
    }

    pub fn draw(&mut self, size: Size, capabilities: Capabilities) -> Frame {
        let mut frame = Frame::new(size, capabilities);
        self.shown.size = size;
        if self.fits() {
            let mut body = Frame::new(self.area(), capabilities);
            if self.shows_help {
                draw_help(&mut body, self.view.rules(), &self.view.bindings());
            } else {
                self.view.draw(&mut body);
            }
            frame.paste(0, TITLE_ROWS, &body);
            self.draw_title(&mut frame);
            self.draw_status(&mut frame);
            self.draw_bindings(&mut frame);
        } else {
            self.draw_too_small(&mut frame);
        }
        frame.ensure_contrast();
        self.shown.clone_from(&frame);
        frame
    }

    fn area(&self) -> Size {
        Size { height: self.shown.size.height - TITLE_ROWS - FOOTER_ROWS, ..self.shown.size }
    }

    fn smallest(&self) -> Size {
        let smallest = self.view.smallest();
        Size { width: smallest.width.max(NARROWEST), ..smallest }
    }

    fn fits(&self) -> bool {
        self.area().width >= self.smallest().width && self.area().height >= self.smallest().height
    }

    fn draw_too_small(&self, frame: &mut Frame) {
        let Size { width, height } = self.smallest();
        let needed = format!("Needs {width}×{}", height + TITLE_ROWS + FOOTER_ROWS);
        let first =
            if frame.size.width < 20 { "Window too small" } else { "The window is too small" };
        let top = (frame.size.height / 2 - 1).max(0);
        frame.centred(top, first, ink(ORANGE).bold());
        frame.centred(top + 1, &needed, PLAIN);
        frame.centred(top + 2, "q quit", ink(GREY));
        frame.button(0..frame.size.width, top + 2..top + 3, Input::Key('q'));
    }

    fn draw_title(&self, frame: &mut Frame) {
        let free = frame.text(1, 0, self.view.title(), ink(ORANGE).bold()) + 2;
        let mut facts = self.view.facts();
        while !facts.is_empty() && free + width_of(&facts.join("   ")) >= frame.size.width {
            facts.pop();
        }
        let facts = facts.join("   ");
        frame.text(frame.size.width - 1 - width_of(&facts), 0, &facts, PLAIN);
    }

    fn draw_status(&self, frame: &mut Frame) {
        let (text, style) = match self.view.status() {
            _ if self.shows_help => ("Click an entry, or press a key to go back.".into(), PLAIN),
            Status::Note(text) => (text, PLAIN),
            Status::Good(text) => (text, ink(GREEN).bold()),
            Status::Bad(text) => (text, ink(RED).bold()),
        };
        frame.centred(frame.size.height - 2, &text, style);
    }

    /// As many as fit. The help has them all.
    fn draw_bindings(&self, frame: &mut Frame) {
        let always = [Binding::key('?', "help"), Binding::key('q', "quit")];
        let length = |bindings: &[Binding]| -> i32 {
            bindings.iter().map(|entry| width_of(&entry.keys) + width_of(entry.action) + 3).sum()
        };
        let mut bindings = self.view.bindings();
        while length(&bindings) + length(&always) > frame.size.width && bindings.pop().is_some() {}
        bindings.extend(always);
        let mut x = (frame.size.width - length(&bindings) + 2) / 2;
        let y = frame.size.height - 1;
        for binding in &bindings {
            x = draw_binding(frame, x, y, binding, width_of(&binding.keys) + 1, ink(GREY)) + 2;
        }
    }
}

/// The age of an animation.
pub fn ticks(time: Duration) -> i32 {
    time.div_duration_f64(FRAME).round() as i32
}
