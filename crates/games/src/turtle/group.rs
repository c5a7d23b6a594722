//! Many turtles with one list of commands.

use std::sync::Arc;

use super::{Command, Point, Stroke, Turtle};

/// Who moves next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// Each turtle finishes the picture before the next one starts.
    #[default]
    InTurn,
    /// Every turtle carries out a command before any carries out the next.
    AllAtOnce,
}

/// Turtles that draw a step at a time, so that they can be animated.
///
/// ```
/// let mut group: zapgames::turtle::Group = "0 0  9 0  9 9  1000 1000  0 0 0 255 0 0".parse()?;
/// let strokes = std::iter::from_fn(|| group.step());
/// assert_eq!(strokes.count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// Shared, because each screen draws from a copy of the group.
    commands: Arc<Vec<Command>>,
    turtles: Vec<Turtle>,
    order: Order,
    steps_done: usize,
}

impl Group {
    /// Ready to draw in turn, with each turtle at home and its pen down.
    pub fn new(commands: Vec<Command>, turtles: Vec<Turtle>) -> Self {
        let mut group =
            Self { commands: commands.into(), turtles, order: Order::InTurn, steps_done: 0 };
        group.restart(Order::InTurn);
        group
    }

    /// The picture.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The turtles, each as far as it has come.
    pub fn turtles(&self) -> &[Turtle] {
        &self.turtles
    }

    /// The order of the drawing under way.
    pub fn order(&self) -> Order {
        self.order
    }

    /// The steps done, and the steps in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.steps_done, self.commands.len() * self.turtles.len())
    }

    /// Whether every turtle has carried out every command.
    pub fn is_finished(&self) -> bool {
        self.steps_done == self.progress().1
    }

    /// Sends every turtle home, to start again.
    pub fn restart(&mut self, order: Order) {
        self.order = order;
        self.steps_done = 0;
        for turtle in &mut self.turtles {
            turtle.go_home();
            turtle.pen_down();
        }
    }

    /// One turtle carries out one command. `None` once the drawing is finished.
    pub fn step(&mut self) -> Option<Stroke> {
        let (turtle, command) = self.next_step()?;
        self.steps_done += 1;
        self.turtles[turtle].draw(&self.commands[command..=command]).next()
    }

    /// The indices of the turtle that moves next, and of its command.
    pub fn next_step(&self) -> Option<(usize, usize)> {
        let step = self.steps_done;
        let turtles = self.turtles.len();
        let commands = self.commands.len();
        (!self.is_finished()).then(|| match self.order {
            Order::InTurn => (step / commands, step % commands),
            Order::AllAtOnce => (step % turtles, step / turtles),
        })
    }

    /// The points that a turtle passes on its way from home through the whole picture.
    pub fn path(&self, turtle: &Turtle) -> impl Iterator<Item = Point> {
        let mut turtle = turtle.clone();
        turtle.go_home();
        let home = turtle.position();
        let stops = self.commands.chunks(1).map(move |command| {
            turtle.draw(command).for_each(drop);
            turtle.position()
        });
        std::iter::once(home).chain(stops)
    }

    /// The top left and bottom right corners of the finished drawing.
    pub fn bounds(&self) -> (Point, Point) {
        let first = self.turtles.first().map(Turtle::home).unwrap_or_default();
        let points = self.turtles.iter().flat_map(|turtle| self.path(turtle));
        points.fold((first, first), |(low, high), Point { x, y }| {
            (
                Point { x: low.x.min(x), y: low.y.min(y) },
                Point { x: high.x.max(x), y: high.y.max(y) },
            )
        })
    }
}
