//! Colours, each with a number for terminals of 256 colours and one for terminals of 8.

use zapgames_play::ball_sort::USUAL_COLOURS;
use zapgames_play::colour::{brightness, distance};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub full: u8,
    pub basic: u8,
}

pub const fn colour(full: u8, basic: u8) -> Colour {
    Colour { full, basic }
}

pub const BLACK: Colour = colour(16, 0);
pub const WHITE: Colour = colour(231, 7);
/// For backgrounds, and for text on a dark one that the screen has painted itself.
pub const GOLD: Colour = colour(214, 3);

// Nobody knows the terminal's background, so text takes middle tones that read on white and black.
pub const GREY: Colour = colour(244, 7);
pub const RED: Colour = colour(196, 1);
pub const GREEN: Colour = colour(28, 2);
pub const ORANGE: Colour = colour(166, 3);
pub const BLUE: Colour = colour(32, 6);
pub const PURPLE: Colour = colour(164, 5);

/// A terminal of 8 colours has a stand-in for each of the usual colours.
const BASIC_BALLS: [u8; USUAL_COLOURS.len()] = [1, 3, 4, 2, 5, 6, 7, 1, 3, 4, 2, 5, 6, 7];

pub fn ball_colour(index: usize) -> Colour {
    let index = index % USUAL_COLOURS.len();
    Colour { basic: BASIC_BALLS[index], ..USUAL_COLOURS[index].into() }
}

const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The red, green and blue of one of the 256 colours.
pub fn rgb_of(index: u8) -> [u8; 3] {
    match index {
        0..16 => [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { 205 }),
        16..232 => [36, 6, 1].map(|place| CUBE_LEVELS[usize::from((index - 16) / place % 6)]),
        232.. => [8 + 10 * (index - 232); 3],
    }
}

impl From<[u8; 3]> for Colour {
    fn from(rgb: [u8; 3]) -> Self {
        let level = |part: u8| {
            CUBE_LEVELS.windows(2).filter(|pair| part > pair[0].midpoint(pair[1])).count() as u8
        };
        let cube = 16 + 36 * level(rgb[0]) + 6 * level(rgb[1]) + level(rgb[2]);
        let grey = 232 + (brightness(rgb).saturating_sub(3) / 10).min(23) as u8;
        let full =
            if distance(rgb, rgb_of(grey)) < distance(rgb, rgb_of(cube)) { grey } else { cube };
        // The threshold follows the strongest channel, so that a dark colour does not become black.
        let threshold = (rgb.into_iter().max().unwrap_or(0) / 5 * 3).max(70);
        let basic = (0..3).map(|part| u8::from(rgb[part] >= threshold) << part).sum();
        Self { full, basic }
    }
}
