//! The list of the five games.

use std::time::Duration;

use super::colour::{GOLD, GREY, ball_colour};
use super::frame::{Frame, Look, PLAIN, Size, ink};
use super::picker::Picker;
use super::shapes::Disc;
use super::shell::{Input, Status, View};

const NAME: &str = "ZAPGAMES";
const GAMES: [(&str, &str); 5] = [
    ("Ball Sort", "Sort the balls until each tube holds one colour"),
    ("Connect Four", "Four in a line, against a friend or the computer"),
    ("Bowling", "One ball among pins, bombs and reflectors"),
    ("The River", "Get Jánošík across on floating logs"),
    ("Turtles", "Watch them draw, in turn and then all at once"),
];
const NAME_WIDTH: i32 = 19;
const LIST_WIDTH: i32 = 68;

#[derive(Default)]
pub struct Menu {
    picker: Picker,
    /// The game's place in the list, once one is chosen.
    pub choice: Option<usize>,
}

struct Layout {
    letter: Size,
    top: i32,
    spacing: i32,
}

impl Layout {
    fn new(area: Size, look: Look) -> Self {
        let fits = |size: &Size| {
            (size.width + 1) * NAME.len() as i32 <= area.width && size.height + 14 <= area.height
        };
        let letter = Disc::sizes(look).find(fits).unwrap_or(Size { width: 3, height: 1 });
        let spacing = if area.height >= 14 { 2 } else { 1 };
        Self { letter, top: (area.height - letter.height - 5 * spacing - 1) / 2, spacing }
    }

    fn row_of(&self, game: usize) -> i32 {
        self.top + self.letter.height + (game as i32 + 1) * self.spacing
    }
}

impl View for Menu {
    fn title(&self) -> &'static str {
        "zapgames"
    }

    fn facts(&self) -> Vec<String> {
        Vec::new()
    }

    fn status(&self) -> Status {
        Status::Note("Choose a game.".into())
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        vec![("↑↓", "choose"), ("enter", "play"), ("1-5", "play")]
    }

    fn smallest(&self) -> Size {
        Size { width: 32, height: 7 }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (layout, width) = (Layout::new(frame.size, frame.look), frame.size.width);
        let pitch = layout.letter.width + 1;
        for (index, symbol) in NAME.chars().enumerate() {
            let x = (width - pitch * NAME.len() as i32) / 2 + index as i32 * pitch;
            Disc { colour: ball_colour(index), symbol, marks: None }.draw(
                frame,
                x,
                layout.top,
                layout.letter,
            );
        }
        let is_wide = width >= LIST_WIDTH;
        let left = (width - if is_wide { LIST_WIDTH } else { NAME_WIDTH }) / 2;
        for (index, (name, about)) in GAMES.iter().enumerate() {
            let (is_current, y) = (index == self.picker.cursor, layout.row_of(index));
            let style = if is_current { ink(GOLD).bold().reversed() } else { PLAIN.bold() };
            frame.text(left, y, &format!(" {}  {name:13}", index + 1), style);
            if is_wide {
                frame.text(left + NAME_WIDTH, y, about, if is_current { PLAIN } else { ink(GREY) });
            }
        }
    }

    fn handle(&mut self, input: Input, area: Size, look: Look) {
        let choice = match input {
            Input::Click { y, .. } => {
                (0..GAMES.len()).find(|&game| Layout::new(area, look).row_of(game) == y)
            }
            Input::Up => self.picker.handle(Input::Left, GAMES.len()),
            Input::Down => self.picker.handle(Input::Right, GAMES.len()),
            _ => self.picker.handle(input, GAMES.len()),
        };
        self.choice = choice.filter(|&game| game < GAMES.len());
        self.picker.cursor = self.choice.unwrap_or(self.picker.cursor);
    }

    fn tick_period(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self) {}

    fn is_done(&self) -> bool {
        self.choice.is_some()
    }
}
