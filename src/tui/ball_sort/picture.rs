//! Tubes on shelves. What does not fit is paged, and so is a tube too tall.

use crate::ball_sort::puzzle::LETTERS;
use crate::ball_sort::{Move, Puzzle};
use crate::tui::colour::{GOLD, GREEN, GREY, WHITE, ball_colour};
use crate::tui::frame::{Frame, Look, Size, ink, width_of};
use crate::tui::layout::largest;
use crate::tui::shapes::Disc;

/// Under a tube's balls: its base and its label.
const FOOT: i32 = 2;
pub const FLIGHT_TICKS: i32 = 8;

/// What is drawn besides the puzzle itself.
pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub cursor: usize,
    pub lifted: Option<usize>,
    pub pages_down: usize,
    pub hint: Option<Move>,
    /// A move already made, whose ball has been in the air for this many ticks.
    pub flight: Option<(Move, i32)>,
}

pub struct Shelves {
    ball: Size,
    /// The balls that a tube shows.
    slots: i32,
    pitch: Size,
    across: usize,
    shown: std::ops::Range<usize>,
    left: i32,
    top: i32,
}

impl Shelves {
    /// The largest balls that show the whole puzzle, or else the page that holds `cursor`.
    pub fn new(puzzle: &Puzzle, cursor: usize, area: Size, look: Look) -> Self {
        let tubes = puzzle.columns();
        let layouts = Disc::sizes(look).map(|ball| {
            let slots = (puzzle.rows() as i32).min((area.height - FOOT) / ball.height - 1).max(1);
            let tight = Size { width: ball.width + 2, height: (slots + 1) * ball.height + FOOT };
            let most_across = (area.width / tight.width).max(1) as usize;
            let shelves =
                tubes.div_ceil(most_across).min((area.height / tight.height).max(1) as usize);
            let across = tubes.div_ceil(shelves).min(most_across);
            let pitch = Size {
                width: (area.width / across as i32).min(tight.width + ball.height + 1),
                ..tight
            };
            let first = cursor - cursor % (across * shelves);
            Self {
                ball,
                slots,
                pitch,
                across,
                shown: first..tubes.min(first + across * shelves),
                left: (area.width - across as i32 * pitch.width + pitch.width - tight.width) / 2,
                top: (area.height - shelves as i32 * pitch.height) / 2,
            }
        });
        let shows_all = |layout: &Self| {
            layout.shown.len() == tubes && layout.slots as usize == puzzle.rows() && layout.top >= 0
        };
        largest(layouts, shows_all)
    }

    pub fn tube_at(&self, x: i32, y: i32) -> Option<usize> {
        self.shown.clone().find(|&tube| {
            let (left, top) = self.corner(tube);
            (left..left + self.ball.width + 2).contains(&x)
                && (top..top + self.pitch.height).contains(&y)
        })
    }

    /// The top left of the space above a tube, where a lifted ball hovers.
    fn corner(&self, tube: usize) -> (i32, i32) {
        let index = tube - self.shown.start;
        let (column, shelf) = ((index % self.across) as i32, (index / self.across) as i32);
        (self.left + column * self.pitch.width, self.top + shelf * self.pitch.height)
    }

    pub fn draw(&self, frame: &mut Frame, scene: &Scene) {
        self.shown.clone().for_each(|tube| self.draw_tube(frame, scene, tube));
        if let Some((step, age)) = scene.flight.filter(|(step, _)| self.shown.contains(&step.to)) {
            self.draw_flight(frame, scene.puzzle, step, age);
        }
        if self.shown.len() < scene.puzzle.columns() {
            let (first, last, all) = (self.shown.start + 1, self.shown.end, scene.puzzle.columns());
            frame.centred(0, &format!("◀ tubes {first}-{last} of {all} ▶"), ink(GREY));
        }
    }

    fn draw_tube(&self, frame: &mut Frame, scene: &Scene, tube: usize) {
        let (x, y) = self.corner(tube);
        let base = y + (self.slots + 1) * self.ball.height;
        let mut balls: Vec<char> = scene.puzzle.tube(tube).collect();
        let is_finished =
            balls.len() == scene.puzzle.rows() && balls.iter().all(|&ball| ball == balls[0]);
        let is_hinted = scene.hint.is_some_and(|hint| hint.from == tube || hint.to == tube);
        let glass = match () {
            _ if is_hinted => ink(GOLD).bold(),
            _ if is_finished => ink(GREEN),
            _ if tube == scene.cursor => ink(WHITE).bold(),
            _ => ink(GREY),
        };
        let wall = Size { width: 1, height: self.slots * self.ball.height };
        frame.fill(x, base - wall.height, wall, '│', glass);
        frame.fill(x + self.ball.width + 1, base - wall.height, wall, '│', glass);
        frame.text(x, base, &format!("╰{}╯", "─".repeat(self.ball.width as usize)), glass);

        let centred = |frame: &mut Frame, y, text: String, style| {
            frame.text(x + (self.ball.width + 3 - width_of(&text)) / 2, y, &text, style);
        };
        let label = if tube == scene.cursor { ink(GOLD).bold().reversed() } else { ink(GREY) };
        centred(frame, base + 1, format!(" {} ", tube + 1), label);
        let slots = self.slots as usize;
        let page = scene.pages_down % scene.puzzle.rows().div_ceil(slots);
        let hidden = balls.len().saturating_sub((page + 1) * slots);
        if hidden > 0 {
            centred(frame, base, format!("+{hidden}"), glass);
        }

        let is_airborne =
            scene.lifted == Some(tube) || scene.flight.is_some_and(|(step, _)| step.to == tube);
        if let Some(ball) = balls.pop_if(|_| is_airborne).filter(|_| scene.lifted == Some(tube)) {
            disc(ball, frame.look).draw(frame, x + 1, y, self.ball);
        }
        for (slot, &ball) in (1..=self.slots).zip(&balls[hidden..]) {
            disc(ball, frame.look).draw(frame, x + 1, base - slot * self.ball.height, self.ball);
        }
    }

    /// Across for the first half of the flight, and down for the second.
    fn draw_flight(&self, frame: &mut Frame, puzzle: &Puzzle, step: Move, age: i32) {
        let Some((index, ball)) = puzzle.tube(step.to).enumerate().last() else { return };
        let to = self.corner(step.to);
        let from = if self.shown.contains(&step.from) { self.corner(step.from) } else { to };
        let half = FLIGHT_TICKS / 2;
        let between = |from: i32, to: i32| from + (to - from) * age.min(half) / half;
        let drop =
            (self.slots - index as i32).max(1) * self.ball.height * (age - half).max(0) / half;
        disc(ball, frame.look).draw(
            frame,
            between(from.0, to.0) + 1,
            between(from.1, to.1) + drop,
            self.ball,
        );
    }
}

fn disc(ball: char, look: Look) -> Disc {
    let index = LETTERS.iter().position(|&letter| char::from(letter) == ball).unwrap_or(0);
    // There are as many marks of punctuation in ASCII as there are letters here beyond it.
    let stand_in = ('!'..='~').filter(char::is_ascii_punctuation).nth(index % 32).unwrap_or(ball);
    let symbol = if ball.is_ascii() || look.has_unicode { ball } else { stand_in };
    Disc { colour: ball_colour(index), symbol, marks: None }
}
