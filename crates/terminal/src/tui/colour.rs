//! Colours, each with a number for terminals of 256 colours and one for terminals of 8.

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

/// Ordered so that the first few, which most games use, are the least alike. None is near white
/// or black.
const BALLS: [Colour; 14] = [
    colour(196, 1),
    colour(220, 3),
    colour(27, 4),
    colour(40, 2),
    colour(201, 5),
    colour(45, 6),
    colour(208, 7),
    colour(93, 1),
    colour(246, 3),
    colour(211, 4),
    colour(94, 2),
    colour(29, 5),
    colour(148, 6),
    colour(147, 7),
];

pub fn ball_colour(index: usize) -> Colour {
    BALLS[index % BALLS.len()]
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

pub fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    (0..3).map(|part| u32::from(a[part].abs_diff(b[part])).pow(2)).sum()
}

/// From 0 to 255.
pub fn brightness([red, green, blue]: [u8; 3]) -> u32 {
    (30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue)) / 100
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
