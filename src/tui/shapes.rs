//! The round things that several games draw, and confetti.

use super::colour::{Colour, ball_colour};
use super::frame::{Frame, Look, PLAIN, Size, ink};
use crate::random::Random;

/// A ball or a piece. It carries a symbol, so that colour is never all that tells two apart.
#[derive(Clone, Copy)]
pub struct Disc {
    pub colour: Colour,
    pub symbol: char,
    /// Drawn on both sides of the symbol, to single this disc out.
    pub marks: Option<[char; 2]>,
}

impl Disc {
    /// The sizes that look round, from the largest.
    pub fn sizes(look: Look) -> impl Iterator<Item = Size> {
        let heights: &[i32] = match (look.has_pixels(), look.has_colour()) {
            (true, _) => &[7, 5, 3, 2, 1],
            (_, true) => &[5, 3, 1],
            _ => &[3, 1],
        };
        heights.iter().map(|&height| Size { width: 2 * height + 1, height })
    }

    pub fn draw(self, frame: &mut Frame, x: i32, y: i32, size: Size) {
        let Size { width, height } = size;
        let look = frame.look;
        let halves = if look.has_pixels() { 2 } else { 1 };
        if look.has_colour() {
            let rows = halves * height;
            for (across, down) in
                (0..width).flat_map(|across| (0..rows).map(move |down| (across, down)))
            {
                let (dx, dy) = ((2 * across + 1 - width) * rows, (2 * down + 1 - rows) * width);
                if dx * dx + dy * dy > (width * rows).pow(2) {
                    continue;
                } else if look.has_pixels() {
                    frame.pixel(x + across, 2 * y + down, self.colour);
                } else {
                    frame.put(x + across, y + down, ' ', PLAIN.on(self.colour));
                }
            }
        } else if height > 1 {
            (y..)
                .zip([" .---. ", "(     )", " '---' "])
                .for_each(|(y, line)| _ = frame.text(x, y, line, PLAIN));
        }
        let style = ink(look.ink_on(self.colour)).on(self.colour).bold();
        let (middle, y) = (x + width / 2, y + height / 2);
        frame.put(middle, y, self.symbol, style);
        if let Some([left, right]) =
            self.marks.or((height == 1 && self.symbol != ' ').then_some(['(', ')']))
        {
            frame.put(middle - 1, y, left, style);
            frame.put(middle + 1, y, right, style);
        }
    }
}

/// The ticks after which all confetti has fallen out of any frame.
pub const CONFETTI_TICKS: i32 = 120;

/// Draw it first, so that it falls behind the game.
pub fn draw_confetti(frame: &mut Frame, age: i32) {
    let Size { width, height } = frame.size;
    let mut random = Random::new(0);
    for flake in 0..width as usize * 3 / 2 {
        let (x, delay, fall) =
            (random.below(width as usize), random.below(60), 25 + random.below(35));
        let y = ((age - delay as i32) * height).div_euclid(fall as i32);
        let sway = (y / 2 + flake as i32) % 2;
        frame.put(
            x as i32 + sway,
            y,
            ['*', '+', 'o', '·'][flake % 4],
            ink(ball_colour(flake % 7)).bold(),
        );
    }
}
