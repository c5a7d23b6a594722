//! The turtles' drawing, fitted to the frame: in Braille dots, or else in ASCII strokes.

use crate::tui::colour::{Colour, colour};
use crate::tui::frame::{Capabilities, Frame, PLAIN, Size, ink};
use zapgames_games::turtle::{Group, Point, Stroke};
use zapgames_play::colour::brightness;
use zapgames_play::turtles::{Moment, strokes_under_way};

const PAPER: Colour = colour(233, 0);
/// The bit of each dot of a Braille cell, by row and column.
const DOTS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

#[derive(Clone, Copy)]
struct Mark {
    dots: u8,
    slope: char,
    colour: Colour,
}

/// Keeps its ink from frame to frame, so that each stroke is drawn once.
pub struct Sketch {
    group: Group,
    bounds: (Point, Point),
    size: Size,
    marks: Vec<Option<Mark>>,
}

impl Sketch {
    pub fn new(group: Group) -> Self {
        Self { bounds: group.bounds(), group, size: Size::default(), marks: Vec::new() }
    }

    pub fn group(&self) -> &Group {
        &self.group
    }

    /// The next frame starts from clean paper.
    pub fn wipe(&mut self) {
        self.marks.clear();
    }

    pub fn draw(&mut self, frame: &mut Frame, moment: Moment) {
        if self.marks.is_empty() || self.size != frame.size {
            self.size = frame.size;
            self.marks = vec![None; frame.cells().len()];
            self.group.restart(moment.order);
        }
        for _ in self.group.progress().0..moment.steps {
            self.group.step().into_iter().for_each(|stroke| _ = self.plot(stroke, 1.0));
        }
        let heads: Vec<_> = strokes_under_way(&self.group)
            .into_iter()
            .map(|(stroke, heading)| (self.plot(stroke, moment.share), stroke.colour, heading))
            .collect();

        frame.fill(0, 0, frame.size, ' ', PLAIN.on(PAPER));
        for (index, mark) in (0..).zip(&self.marks) {
            let Some(Mark { dots, slope, colour }) = *mark else { continue };
            let braille =
                char::from_u32(0x2800 + u32::from(dots)).filter(|_| frame.capabilities.has_unicode);
            frame.put(
                index % self.size.width,
                index / self.size.width,
                braille.unwrap_or(slope),
                ink(colour).bold(),
            );
        }
        for ((x, y), pen, heading) in heads {
            frame.put(
                x,
                y,
                arrow(heading, frame.capabilities),
                frame.capabilities.badge(visible(pen)),
            );
        }
    }

    /// Inks the first `share` of a stroke, and returns the cell where that ends.
    fn plot(&mut self, stroke: Stroke, share: f64) -> (i32, i32) {
        let (low, high) = self.bounds;
        let width = f64::from(2 * self.size.width - 1);
        let height = f64::from(4 * self.size.height - 1);
        let scale = ((width - 2.0) / (high.x - low.x).max(1.0))
            .min((height - 2.0) / (high.y - low.y).max(1.0));
        let dot = |point: Point| {
            let x = (point.x - low.x.midpoint(high.x)) * scale + width / 2.0 + 0.499;
            (x, (point.y - low.y.midpoint(high.y)) * scale + height / 2.0 + 0.499)
        };
        let (x, y) = dot(stroke.from);
        let (to_x, to_y) = dot(stroke.to);
        let dx = to_x - x;
        let dy = to_y - y;
        let slope = match () {
            _ if dx.abs() >= 1.8 * dy.abs() => '-',
            _ if dy.abs() >= 3.0 * dx.abs() => '|',
            _ if dx * dy > 0.0 => '\\',
            _ => '/',
        };
        let length = dx.abs().max(dy.abs()) as usize + 1;
        let colour = visible(stroke.colour);
        let mut cell = (0, 0);
        for along in 0..=(length as f64 * share) as usize {
            let at =
                |start: f64, delta: f64| (start + delta * along as f64 / length as f64) as usize;
            let x = at(x, dx).min(width as usize);
            let y = at(y, dy).min(height as usize);
            let mark = &mut self.marks[y / 4 * self.size.width as usize + x / 2];
            *mark = Some(Mark {
                dots: mark.map_or(0, |mark| mark.dots) | DOTS[y % 4][x % 2],
                slope,
                colour,
            });
            cell = (x as i32 / 2, y as i32 / 4);
        }
        cell
    }
}

/// The nearest arrow to a heading, which is 0 to 360 degrees clockwise from up.
fn arrow(heading: f64, capabilities: Capabilities) -> char {
    let arrows: &[char] = if capabilities.has_unicode {
        &['↑', '↗', '→', '↘', '↓', '↙', '←', '↖']
    } else {
        &['^', '>', 'v', '<']
    };
    arrows[(heading / 360.0 * arrows.len() as f64 + 0.5) as usize % arrows.len()]
}

/// The paper is dark here, so a dark pen is lightened until it shows.
fn visible(pen: [u8; 3]) -> Colour {
    let lift = 120u32.saturating_sub(brightness(pen)) as u8;
    let Colour { full, basic } = pen.map(|part| part.saturating_add(lift)).into();
    colour(full, if basic == 0 { 7 } else { basic })
}
