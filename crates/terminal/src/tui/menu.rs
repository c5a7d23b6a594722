//! A list of games to choose from.

use super::colour::{GOLD, GREY, ball_colour};
use super::frame::{Frame, PLAIN, Size, ink, width_of};
use super::input::{Binding, Input, Status};
use super::picker::{Picker, key_range};
use super::shapes::Disc;
use super::shell::View;

const LOGO: &str = "ZAPGAMES";
const NAME_WIDTH: i32 = 19;

#[derive(Default)]
pub struct Menu {
    /// Each game's name, and a line about it.
    games: Vec<(&'static str, &'static str)>,
    picker: Picker,
    /// The game's place in the list, once one is chosen.
    pub choice: Option<usize>,
}

impl Menu {
    pub fn new(games: Vec<(&'static str, &'static str)>) -> Self {
        Self { games, ..Self::default() }
    }

    fn count(&self) -> usize {
        self.games.len().max(1)
    }
}

fn draw_logo(frame: &mut Frame, top: i32, letter: Size) {
    let pitch = letter.width + 1;
    let left = (frame.size.width - pitch * width_of(LOGO)) / 2;
    for (index, symbol) in LOGO.chars().enumerate() {
        let disc = Disc { colour: ball_colour(index), symbol, marks: None };
        disc.draw(frame, left + index as i32 * pitch, top, letter);
    }
}

impl View for Menu {
    fn title(&self) -> &'static str {
        "zapgames"
    }

    fn rules(&self) -> &'static str {
        "Choose a game. In each one, ? shows its rules and keys, and q comes back here. \
         A game waits for you while you try another. You can click any key at the bottom \
         of the screen or in the help."
    }

    fn facts(&self) -> Vec<String> {
        Vec::new()
    }

    fn status(&self) -> Status {
        Status::Note("Choose a game.".into())
    }

    fn bindings(&self) -> Vec<Binding> {
        vec![
            Binding::new("↑↓", Input::Down, "choose"),
            Binding::new("enter", Input::Confirm, "play"),
            Binding::note(&key_range(self.count()), "play"),
        ]
    }

    fn smallest(&self) -> Size {
        Size { width: 32, height: self.count() as i32 + 2 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let Size { width, height } = frame.size;
        let count = self.count() as i32;
        let spacing = if height >= 2 * count + 4 { 2 } else { 1 };
        let fits = |letter: &Size| {
            (letter.width + 1) * width_of(LOGO) <= width && letter.height + 2 * count + 4 <= height
        };
        let letter =
            Disc::sizes(frame.capabilities).find(fits).unwrap_or(Size { width: 3, height: 1 });
        let top = (height - letter.height - count * spacing - 1) / 2;
        draw_logo(frame, top, letter);

        let about_width = self.games.iter().map(|(_, about)| width_of(about)).max().unwrap_or(0);
        let is_wide = width > NAME_WIDTH + about_width;
        let left = (width - NAME_WIDTH - if is_wide { about_width } else { 0 }) / 2;
        for (index, (name, about)) in self.games.iter().enumerate() {
            let y = top + letter.height + (index as i32 + 1) * spacing;
            let is_current = index == self.picker.cursor;
            let style = if is_current { frame.capabilities.badge(GOLD) } else { PLAIN.bold() };
            frame.text(left, y, &format!(" {}  {name:13}", index + 1), style);
            if is_wide {
                frame.text(left + NAME_WIDTH, y, about, if is_current { PLAIN } else { ink(GREY) });
            }
            frame.button(0..width, y..y + 1, Input::Pick(index));
        }
    }

    fn handle(&mut self, input: Input) {
        let input = match input {
            Input::Up => Input::Left,
            Input::Down => Input::Right,
            other => other,
        };
        let count = self.count();
        self.choice = self.picker.handle(input, count).filter(|&game| game < self.games.len());
    }

    fn is_done(&self) -> bool {
        self.choice.is_some()
    }
}
