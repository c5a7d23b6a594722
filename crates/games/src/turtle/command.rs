//! A picture's points, and the commands that retrace them.

/// A place on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downwards.
    pub y: f64,
}

impl Point {
    /// `None` for the same point, which lies in no direction.
    pub(super) fn heading_to(self, target: Self) -> Option<f64> {
        (self != target).then(|| libm::atan2(target.x - self.x, self.y - target.y).to_degrees())
    }
}

/// Turn, then go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    /// Degrees clockwise.
    pub right: f64,
    /// The distance.
    pub forward: f64,
}

impl Command {
    /// The commands that take a turtle with heading 0 from the first point through the others.
    /// Each turn is above -180 and at most 180. A repeated point is no turn and no distance.
    pub fn list(points: &[Point]) -> Vec<Self> {
        Self::legs(points).collect()
    }

    pub(super) fn legs(points: &[Point]) -> impl Iterator<Item = Self> {
        let mut heading = 0.0;
        let leg = move |pair: &[Point]| {
            let next = pair[0].heading_to(pair[1]).unwrap_or(heading);
            let right = shortest_turn(next - std::mem::replace(&mut heading, next));
            Self { right, forward: libm::hypot(pair[1].x - pair[0].x, pair[1].y - pair[0].y) }
        };
        points.windows(2).map(leg)
    }
}

pub(super) fn shortest_turn(degrees: f64) -> f64 {
    let turn = if degrees.abs() <= 180.0 { degrees } else { libm::remainder(degrees, 360.0) };
    // Rounding can leave an about-turn a hair short of -180, where it would print as -180.
    if turn < -180.0 + 1e-11 { 180.0 } else { turn }
}
