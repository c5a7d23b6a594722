//! A picture with transparent parts.

pub(super) const MAX_SIDE: usize = 1024;

/// A picture of Jánošík, a log or a coffin: 1 to 1024 pixels a side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub(super) width: usize,
    /// Row by row, from the top.
    pub(super) pixels: Vec<Option<[u8; 3]>>,
}

/// Why a BMP file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum SpriteError {
    #[error("this is not a BMP file")]
    NotBmp,
    #[error("the file is truncated: found {found} bytes, expected at least {needed}")]
    Truncated { found: usize, needed: usize },
    #[error("found {width}x{height} pixels, expected 1 to the limit of {MAX_SIDE} a side")]
    Size { width: i32, height: i32 },
    #[error(
        "found {0}, expected a BMP of 1 to 32 bits a pixel: plain, RLE4, RLE8 or with bit fields"
    )]
    Unsupported(String),
}

impl Sprite {
    /// Asks `pixel` for the colour at each `x` and `y`. A side of 0 counts as 1.
    pub fn from_fn(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> Option<[u8; 3]>,
    ) -> Self {
        let width = width.max(1);
        let indices = 0..width * height.max(1);
        Self { width, pixels: indices.map(|index| pixel(index % width, index / width)).collect() }
    }

    /// Its width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Red, green and blue, with `y` from the top. `None` where it is transparent, and outside it.
    pub fn pixel(&self, x: usize, y: usize) -> Option<[u8; 3]> {
        (x < self.width && y < self.height()).then(|| self.pixels[y * self.width + x])?
    }
}
