//! The project's own pictures of Jánošík, a log and a coffin, and scaling any picture to size.

use zapgames_games::river::Sprite;

/// From small to large. At these sizes every pixel has to be placed, not scaled.
type Drawings = &'static [&'static [&'static str]];

#[rustfmt::skip]
const JANOSIK: Drawings = &[&[
    ".kkkr..",
    "kkkkk.s",
    ".fff..s",
    "wwrwwfd",
    ".yyy..d",
    ".w.w...",
], &[
    "..kkkr.",
    ".kkkkk.",
    "..fff.s",
    ".wwrwwd",
    ".fwwwfd",
    "..yyy.d",
    "..w.w..",
    "..k.k..",
], &[
    "...kkkkk.r.",
    "...yyyyyr..",
    ".kkkkkkkkk.",
    "..dfkfkfdss",
    "..dfffffdss",
    "...fdddf.d.",
    ".wwrwwwrwd.",
    "wwwrwwwrwf.",
    "ff.yyyyy.d.",
    "...ww.ww.d.",
    "...ww.ww...",
    "..kkk.kkk..",
]];

#[rustfmt::skip]
const LOG: Drawings = &[&[
    "lllllllllt",
    "bbbbbbbbbt",
    "bbllllbbbt",
    "bbbbbbbbbt",
], &[
    "lllllllllllllllllllt",
    "lllllllllllllllllllt",
    "blllllbbbbllllllbblt",
    "bbbbbbbbbbbbbbbbbblt",
    "bbblllllbbbbbbbbbblt",
    "bbbbbbbbbbblllllbblt",
    "bbbbbbbbbbbbbbbbbblt",
    "bbbbbbbbbbbbbbbbbbbt",
]];

#[rustfmt::skip]
const COFFIN: Drawings = &[&[
    ".ddd.",
    "ddydd",
    "dyyyd",
    "ddydd",
    ".dyd.",
    ".ddd.",
], &[
    "..kkkkk..",
    ".kdddddk.",
    "kdddydddk",
    "kdyyyyydk",
    "kdddydddk",
    "kdddydddk",
    ".kddyddk.",
    ".kddyddk.",
    ".kdddddk.",
    "..kdddk..",
    "..kdddk..",
    "..kkkkk..",
]];

fn paint(letter: u8) -> Option<[u8; 3]> {
    Some(match letter {
        b'k' => [18, 18, 18],
        b'w' => [255, 255, 255],
        b'f' => [255, 175, 135],
        b'r' => [215, 0, 0],
        b'y' => [255, 215, 0],
        b's' => [188, 188, 188],
        b't' => [215, 175, 95],
        b'l' => [175, 135, 95],
        b'b' => [135, 95, 0],
        b'd' => [95, 0, 0],
        _ => return None,
    })
}

/// A user's pictures, in place of ours.
#[derive(Clone)]
pub struct Sprites {
    pub janosik: Sprite,
    pub log: Sprite,
    pub coffin: Sprite,
}

impl Sprites {
    /// The figures at most `figure` pixels high, and the log exactly `log` wide and high.
    /// `stretch` is how many times as high as wide a pixel is.
    pub fn scaled(own: Option<&Self>, figure: usize, log: (usize, usize), stretch: usize) -> Self {
        let fit = |sprite: &Sprite, height: usize| {
            let width = (sprite.width() * height * stretch).div_ceil(sprite.height());
            resample(sprite, width.min(3 * height * stretch), height)
        };
        let Some(own) = own else {
            let whole_multiple = |sprite: Sprite| match figure / sprite.height() {
                0 => fit(&sprite, figure),
                times => fit(&sprite, times * sprite.height()),
            };
            return Self {
                janosik: whole_multiple(drawing(JANOSIK, figure)),
                log: resample(&drawing(LOG, log.1), log.0, log.1),
                coffin: whole_multiple(drawing(COFFIN, figure)),
            };
        };
        Self {
            janosik: fit(&own.janosik, figure),
            log: resample(&own.log, log.0, log.1),
            coffin: fit(&own.coffin, figure),
        }
    }
}

/// The largest that fits the height, or else the smallest.
fn drawing(drawings: Drawings, height: usize) -> Sprite {
    let rows = drawings.iter().rfind(|rows| rows.len() <= height).unwrap_or(&drawings[0]);
    Sprite::from_fn(rows[0].len(), rows.len(), |x, y| paint(rows[y].as_bytes()[x]))
}

/// Each new pixel is the mean of those that it covers, or transparent if most of them are.
fn resample(sprite: &Sprite, width: usize, height: usize) -> Sprite {
    let span = |index: usize, from: usize, to: usize| {
        let start = index * from / to;
        start..((index + 1) * from / to).max(start + 1)
    };
    let pixel = |x, y| {
        let xs = span(x, sprite.width(), width);
        let ys = span(y, sprite.height(), height);
        let area = xs.len() * ys.len();
        let opaque: Vec<_> =
            ys.flat_map(|y| xs.clone().filter_map(move |x| sprite.pixel(x, y))).collect();
        let mean = |part: usize| {
            opaque.iter().map(|rgb| usize::from(rgb[part])).sum::<usize>() / opaque.len()
        };
        (3 * opaque.len() > area).then(|| [0, 1, 2].map(|part| mean(part) as u8))
    };
    Sprite::from_fn(width, height, pixel)
}
