//! How the ball moves.

use std::fmt;

use super::{Field, Object};

/// Where a launch points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up and to the left, at 45°.
    Left = -1,
    /// Straight up.
    Straight = 0,
    /// Up and to the right, at 45°.
    Right = 1,
}

impl Direction {
    /// From left to right.
    pub const ALL: [Self; 3] = [Self::Left, Self::Straight, Self::Right];
}

/// A start in the bottom row. It prints as players read it, with the column from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Launch {
    /// The column, from 0.
    pub x: usize,
    /// One that points out of the field is the same as the opposite diagonal.
    pub direction: Direction,
}

impl Launch {
    /// The same launch, turned inwards if it points out of a field this wide.
    pub fn within(self, width: usize) -> Self {
        match self.direction {
            Direction::Left if self.x == 0 => Self { direction: Direction::Right, ..self },
            Direction::Right if self.x + 1 == width => Self { direction: Direction::Left, ..self },
            _ => self,
        }
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = match self.direction {
            Direction::Left => "up and left",
            Direction::Straight => "straight up",
            Direction::Right => "up and right",
        };
        write!(f, "column {}, {direction}", self.x.saturating_add(1))
    }
}

/// How a run ended. The score is kept in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The ball came back to the bottom row.
    Returned,
    /// It fell into a hole.
    Hole,
    /// It would go round for ever.
    Cycle,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Returned => "the ball came back to row 1",
            Self::Hole => "the ball fell into a hole",
            Self::Cycle => "the ball is caught in a loop",
        })
    }
}

/// A ball in a cell, and where it goes next.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ball {
    x: i32,
    y: i32,
    dx: i32,
    dy: i32,
    width: i32,
    top: i32,
}

impl Ball {
    /// Three directions up, and three down.
    pub const STATES_A_CELL: usize = 6;

    pub fn cell(self) -> usize {
        (self.y * self.width + self.x) as usize
    }

    /// A number for the cell and the direction together.
    pub fn state(self) -> usize {
        self.cell() * Self::STATES_A_CELL + (self.dx + 1) as usize * 2 + usize::from(self.dy > 0)
    }

    /// Puts the ball in a [`state`](Self::state).
    pub fn set_state(&mut self, state: usize) {
        let cell = (state / Self::STATES_A_CELL) as i32;
        let direction = (state % Self::STATES_A_CELL) as i32;
        self.x = cell % self.width;
        self.y = cell / self.width;
        self.dx = direction / 2 - 1;
        self.dy = direction % 2 * 2 - 1;
    }

    /// Goes on to the next cell, and returns it.
    pub fn advance(&mut self) -> usize {
        self.x += self.dx;
        self.y += self.dy;
        self.cell()
    }

    /// Bounces off the field's edges, and off what it met in its cell.
    pub fn turn(&mut self, met: Option<Object>) {
        if self.x == 0 || self.x == self.width - 1 {
            self.dx = -self.dx;
        }
        if self.y == self.top || met == Some(Object::Reflector) {
            self.dy = -self.dy;
        }
    }
}

/// Rolls until the run ends. `go_on` advances the ball, does what happens in the cell that it
/// reaches, and returns what it met there. It must stop at each bomb and hole, and in the bottom row.
pub(super) fn roll(
    field: &Field,
    launch: Launch,
    mut go_on: impl FnMut(&mut Ball) -> Option<Object>,
) -> Ending {
    let mut ball = Ball {
        x: launch.x as i32,
        y: 0,
        dx: launch.within(field.width()).direction as i32,
        dy: 1,
        width: field.width() as i32,
        top: field.height() as i32 - 1,
    };
    // Between explosions every step can be reversed, so no two paths merge. The only state that
    // can come round again first is therefore the one at the last explosion.
    let mut last_explosion = None;
    loop {
        let met = go_on(&mut ball);
        ball.turn(met);
        match met {
            _ if ball.y == 0 => return Ending::Returned,
            Some(Object::Hole) => return Ending::Hole,
            Some(Object::Bomb) => last_explosion = Some(ball),
            _ if last_explosion == Some(ball) => return Ending::Cycle,
            _ => {}
        }
    }
}
