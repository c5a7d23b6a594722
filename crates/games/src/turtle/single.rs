//! One turtle.

use super::command::shortest_turn;
use super::{Command, Point};

/// A line that a turtle drew.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Where it starts.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// Red, green and blue.
    pub colour: [u8; 3],
}

/// A turtle keeps no trail: each move returns what it drew.
///
/// ```
/// use zapgames::turtle::{Point, Turtle};
///
/// let mut turtle = Turtle::new(Point { x: 0.0, y: 0.0 }, 0.0, [0, 0, 255]);
/// turtle.left(90.0);
/// assert_eq!(turtle.forward(5.0).unwrap().to, Point { x: -5.0, y: 0.0 });
/// turtle.pen_up();
/// assert_eq!(turtle.forward(5.0), None);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Turtle {
    home: (Point, f64),
    position: Point,
    heading: f64,
    colour: [u8; 3],
    is_pen_down: bool,
}

impl Turtle {
    /// A turtle at its home, with its pen down.
    pub fn new(home: Point, heading: f64, colour: [u8; 3]) -> Self {
        let heading = shortest_turn(heading);
        Self { home: (home, heading), position: home, heading, colour, is_pen_down: true }
    }

    /// Where it started.
    pub fn home(&self) -> Point {
        self.home.0
    }

    /// Where it stands.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Where it faces: at least 0 and below 360.
    pub fn heading(&self) -> f64 {
        if self.heading < 0.0 {
            (self.heading + 360.0).min(360f64.next_down())
        } else {
            self.heading
        }
    }

    /// Its pen's red, green and blue.
    pub fn colour(&self) -> [u8; 3] {
        self.colour
    }

    /// Moves draw nothing until [`pen_down`](Self::pen_down).
    pub fn pen_up(&mut self) {
        self.is_pen_down = false;
    }

    /// Moves draw again.
    pub fn pen_down(&mut self) {
        self.is_pen_down = true;
    }

    /// Turns clockwise.
    pub fn right(&mut self, degrees: f64) {
        self.heading = shortest_turn(self.heading + degrees);
    }

    /// Turns anticlockwise.
    pub fn left(&mut self, degrees: f64) {
        self.right(-degrees);
    }

    /// Turns towards a point, unless it stands on it.
    pub fn face(&mut self, target: Point) {
        self.heading = self.position.heading_to(target).unwrap_or(self.heading);
    }

    /// Goes ahead, and returns the line if the pen is down.
    pub fn forward(&mut self, distance: f64) -> Option<Stroke> {
        let (sin, cos) = libm::sincos(self.heading.to_radians());
        // Right angles stay exact, although pi is not.
        let exact = |ratio: f64| if ratio.abs() < 1e-15 { 0.0 } else { ratio };
        let from = self.position;
        self.position =
            Point { x: from.x + distance * exact(sin), y: from.y - distance * exact(cos) };
        self.is_pen_down.then_some(Stroke { from, to: self.position, colour: self.colour })
    }

    /// Returns to its first place and heading, drawing nothing.
    #[doc(alias = "domov")]
    pub fn go_home(&mut self) {
        (self.position, self.heading) = self.home;
    }

    /// Carries out commands from where it stands, each as its stroke is taken from the iterator.
    #[doc(alias = "kresli")]
    pub fn draw(&mut self, commands: &[Command]) -> impl Iterator<Item = Stroke> {
        commands.iter().filter_map(|command| {
            self.right(command.right);
            self.forward(command.forward)
        })
    }
}
