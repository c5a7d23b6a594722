//! The round things that several games draw, and confetti.

use super::colour::{BLACK, BLUE, Colour, GREEN, ORANGE, PURPLE, RED};
use super::frame::{Capabilities, Frame, PLAIN, Size, ink};
use zapgames_games::random::Random;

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
    pub fn sizes(capabilities: Capabilities) -> impl Iterator<Item = Size> {
        let heights: &[i32] = match (capabilities.has_pixels(), capabilities.has_colour()) {
            (true, _) => &[7, 5, 3, 2, 1],
            (_, true) => &[5, 3, 1],
            _ => &[3, 1],
        };
        heights.iter().map(|&height| Size { width: 2 * height + 1, height })
    }

    pub fn draw(self, frame: &mut Frame, x: i32, y: i32, size: Size) {
        let Size { width, height } = size;
        let capabilities = frame.capabilities;
        if capabilities.has_colour() {
            (0..width).for_each(|across| self.draw_column(frame, x + across, y, size, across));
        } else if height > 1 {
            (y..)
                .zip([" .---. ", "(     )", " '---' "])
                .for_each(|(y, line)| _ = frame.text(x, y, line, PLAIN));
        }
        let style = ink(capabilities.ink_on(self.colour)).on(self.colour).bold();
        let middle = x + width / 2;
        let y = y + height / 2;
        frame.put(middle, y, self.symbol, style);
        if let Some([left, right]) =
            self.marks.or((height == 1 && self.symbol != ' ').then_some(['(', ')']))
        {
            frame.put(middle - 1, y, left, style);
            frame.put(middle + 1, y, right, style);
        }
    }

    /// One column of cells, which ends above and below as near the circle as the terminal allows.
    fn draw_column(self, frame: &mut Frame, x: i32, y: i32, size: Size, across: i32) {
        // In eighths of a row. Terminals with few colours tend to have few block characters too.
        let grain = match frame.capabilities {
            capabilities if capabilities.is_rich() => 1,
            capabilities if capabilities.has_unicode => 4,
            _ => 8,
        };
        let middle = 4 * size.height;
        let radius = if size.height > 2 && grain == 1 { middle - 1 } else { middle };
        let offset = 2 * across + 1 - size.width;
        let reach =
            (radius.pow(2) * (size.width.pow(2) - offset.pow(2)) / size.width.pow(2)).isqrt();
        let margin =
            if size.height == 1 { 0 } else { (middle - reach + grain / 2) / grain * grain };
        for row in 0..size.height {
            let above = margin - 8 * row;
            let below = margin - 8 * (size.height - 1 - row);
            let lower = |eighths: i32| LOWER_EIGHTHS[eighths as usize - 1];
            match (above, below) {
                (8.., _) | (_, 8..) => {}
                (1.., _) => frame.put(x, y + row, lower(8 - above), ink(self.colour)),
                (_, 1..) => frame.put(x, y + row, lower(below), ink(self.colour).reversed()),
                // With whole cells only, a line keeps one disc from running into the next.
                _ if grain == 8 && row > 0 && row == size.height - 1 => {
                    frame.put(x, y + row, '_', ink(BLACK).on(self.colour))
                }
                _ => frame.put(x, y + row, ' ', PLAIN.on(self.colour)),
            }
        }
    }
}

const LOWER_EIGHTHS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];

/// The ticks after which all confetti has fallen out of any frame.
pub const CONFETTI_TICKS: i32 = 120;

/// Draw it first, so that it falls behind the game.
pub fn draw_confetti(frame: &mut Frame, age: i32) {
    let Size { width, height } = frame.size;
    let mut random = Random::new(0);
    for flake in 0..width as usize * 3 / 2 {
        let x = random.below(width as usize);
        let delay = random.below(60);
        let fall = 25 + random.below(35);
        let y = ((age - delay as i32) * height).div_euclid(fall as i32);
        let sway = (y / 2 + flake as i32) % 2;
        frame.put(
            x as i32 + sway,
            y,
            ['*', '+', 'o', '·'][flake % 4],
            ink([RED, GREEN, ORANGE, BLUE, PURPLE][flake % 5]).bold(),
        );
    }
}
