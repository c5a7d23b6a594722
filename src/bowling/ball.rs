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
    pub(crate) fn within(self, width: usize) -> Self {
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

/// Rolls until the run ends. `enter` is given each cell that the ball reaches, does what happens
/// there, and returns what the ball met.
pub(super) fn roll(
    field: &Field,
    launch: Launch,
    mut enter: impl FnMut(usize) -> Option<Object>,
) -> Ending {
    let (width, top) = (field.width() as isize, field.height() as isize - 1);
    let (mut x, mut y, mut dy) = (launch.x as isize, 0, 1);
    let mut dx = launch.within(field.width()).direction as isize;
    // Between explosions every step can be reversed, so no two paths merge. The only state that
    // can come round again first is therefore the one at the last explosion.
    let mut last_explosion = None;
    loop {
        (x, y) = (x + dx, y + dy);
        let met = enter((y * width + x) as usize);
        if x == 0 || x == width - 1 {
            dx = -dx;
        }
        if y == top || met == Some(Object::Reflector) {
            dy = -dy;
        }
        match met {
            _ if y == 0 => return Ending::Returned,
            Some(Object::Hole) => return Ending::Hole,
            Some(Object::Bomb) => last_explosion = Some((x, y, dx, dy)),
            _ if last_explosion == Some((x, y, dx, dy)) => return Ending::Cycle,
            _ => {}
        }
    }
}
