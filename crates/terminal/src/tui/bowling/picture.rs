//! The alley from above, with the largest cells that fit. A field too large for any scrolls.

use std::ops::Range;

use crate::tui::colour::{BLACK, Colour, ORANGE, WHITE, colour};
use crate::tui::frame::{Capabilities, Frame, PLAIN, Size, Style, ink, width_of};
use crate::tui::input::Input;
use crate::tui::layout::{largest, window};
use crate::tui::shapes::Disc;
use zapgames_games::bowling::{Blast, Direction, EventKind, Launch, Object};
use zapgames_play::bowling::Replay;

const BOARDS: [Colour; 2] = [colour(235, 0), colour(236, 0)];
const START_ROW: Colour = colour(94, 4);
const FIRE: Colour = colour(208, 3);
const BALL: Disc = Disc { colour: colour(46, 2), symbol: '@', marks: None };
/// Room for the row numbers at the left, and as much at the right.
const GUTTER: i32 = 5;

pub struct Alley {
    object: Size,
    columns: Range<usize>,
    rows: Range<usize>,
    left: i32,
    bottom: i32,
}

impl Alley {
    pub fn new(
        replay: &Replay,
        focus: (usize, usize),
        area: Size,
        capabilities: Capabilities,
    ) -> Self {
        let width = replay.field().width();
        let height = replay.field().height();
        let layouts = Disc::sizes(capabilities).map(|object| {
            let columns = window(focus.0, (area.width - GUTTER - 1) / (object.width + 1), width);
            let rows = window(focus.1, (area.height - 1) / object.height, height);
            let left = ((area.width - columns.len() as i32 * (object.width + 1)) / 2).max(GUTTER);
            let bottom = (area.height - 1 + rows.len() as i32 * object.height) / 2;
            Self { object, columns, rows, left, bottom }
        });
        let shows_all = |alley: &Self| alley.columns.len() == width && alley.rows.len() == height;
        largest(layouts, shows_all)
    }

    fn corner(&self, column: usize, row: usize) -> (i32, i32) {
        let x = self.left + (column - self.columns.start) as i32 * (self.object.width + 1);
        (x, self.bottom - (row - self.rows.start + 1) as i32 * self.object.height)
    }

    /// `aim` is a launch that has not been made yet. A click picks a cell, by its index in reading
    /// order from the bottom left, or points at a row.
    pub fn draw(&self, frame: &mut Frame, replay: &Replay, aim: Option<Launch>) {
        let ball = aim.map(|aim| (aim.x, 0)).or(replay.ball());
        let explosion = last_explosion(replay);
        for (column, row) in
            self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (column, row)))
        {
            let (x, y) = self.corner(column, row);
            let is_burning = explosion.is_some_and(|bomb| {
                looks_ablaze(replay.blast(), bomb.0.abs_diff(column), bomb.1.abs_diff(row))
            });
            let floor = match row {
                _ if is_burning => FIRE,
                0 => START_ROW,
                _ => BOARDS[(column + row) % 2],
            };
            frame.fill(
                x,
                y,
                Size { width: self.object.width + 1, ..self.object },
                ' ',
                PLAIN.on(floor),
            );
            let cell = Input::Pick(row * replay.field().width() + column);
            frame.button(x..x + self.object.width + 1, y..y + self.object.height, cell);
            let mut mark = |text: &str, style| self.write(frame, x, y, text, style);
            match replay.standing(column, row) {
                _ if ball == Some((column, row)) => BALL.draw(frame, x, y, self.object),
                Some(object) => self.draw_object(frame, x, y, object),
                None if is_burning => mark("#", ink(colour(226, 1)).bold()),
                None if replay.was_rolled_over(column, row) => mark("o", ink(BALL.colour).bold()),
                None => match aim.and_then(|aim| sight(aim, replay.field().width(), column, row)) {
                    Some(arrow) => mark(arrow, ink(BALL.colour).bold()),
                    None => mark("·", ink(colour(240, 4))),
                },
            }
        }
        self.draw_numbers(frame, ball);
    }

    fn write(&self, frame: &mut Frame, x: i32, y: i32, text: &str, style: Style) {
        frame.text(
            x + (self.object.width + 1 - width_of(text)) / 2,
            y + self.object.height / 2,
            text,
            style,
        );
    }

    fn draw_object(&self, frame: &mut Frame, x: i32, y: i32, object: Object) {
        let disc = |colour, symbol| Disc { colour, symbol, marks: None };
        match object {
            Object::Bomb => disc(colour(160, 1), '*').draw(frame, x, y, self.object),
            Object::Hole => disc(colour(54, 5), '+').draw(frame, x, y, self.object),
            Object::Reflector => self.write(
                frame,
                x,
                y,
                &"═".repeat(self.object.width as usize),
                ink(colour(51, 6)).bold(),
            ),
            Object::Pin(value) if self.object.height == 1 => {
                self.write(frame, x, y, &value.to_string(), ink(WHITE).bold())
            }
            Object::Pin(value) => {
                disc(WHITE, ' ').draw(frame, x, y, self.object);
                self.write(frame, x, y, &value.to_string(), ink(BLACK).on(WHITE).bold());
            }
        }
    }

    fn draw_numbers(&self, frame: &mut Frame, ball: Option<(usize, usize)>) {
        let style = |is_current| if is_current { ink(ORANGE).bold() } else { PLAIN };
        for row in self.rows.clone() {
            let y = self.corner(self.columns.start, row).1 + self.object.height / 2;
            frame.text_button(
                self.left - GUTTER,
                y,
                &format!("{:4}", row + 1),
                style(ball.is_some_and(|ball| ball.1 == row)),
                Input::Point(row),
            );
        }
        for column in self.columns.clone() {
            let (x, _) = self.corner(column, self.rows.start);
            let style = style(ball.is_some_and(|ball| ball.0 == column));
            self.write(
                frame,
                x,
                self.bottom - self.object.height / 2,
                &(column + 1).to_string(),
                style,
            );
        }
    }
}

/// Where the last bomb went off, if the ball has not moved since.
fn last_explosion(replay: &Replay) -> Option<(usize, usize)> {
    let last = replay
        .events_shown()
        .iter()
        .rfind(|event| !matches!(event.kind, EventKind::Destroyed(_)))?;
    (last.kind == EventKind::Explosion).then_some((last.x, last.y))
}

fn looks_ablaze(blast: Blast, dx: usize, dy: usize) -> bool {
    (dx == 0 || dy == 0 || dx == dy) && (blast == Blast::Lines || dx.max(dy) <= 1)
}

/// The arrow for a cell that lies in the first few steps of a launch.
fn sight(aim: Launch, width: usize, column: usize, row: usize) -> Option<&'static str> {
    let direction = aim.within(width).direction;
    let is_in_line = aim.x as isize + direction as isize * row as isize == column as isize;
    (is_in_line && row <= 4).then_some(match direction {
        Direction::Left => "↖",
        Direction::Straight => "↑",
        Direction::Right => "↗",
    })
}
