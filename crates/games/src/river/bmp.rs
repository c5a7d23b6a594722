//! BMP files. The small decoding crates misread some of them or pass a truncated one, and the large
//! one brings calls into the C math library, which clients don't link.

use super::sprite::{MAX_SIDE, Sprite, SpriteError};

/// Red, green and blue. `None` is transparent.
type Pixel = Option<[u8; 3]>;

const FILE_HEADER: usize = 14;
const OS2_HEADER: usize = 12;
const WINDOWS_HEADER: usize = 40;
/// The masks of red, green, blue and alpha follow the 40 bytes of the Windows header.
const MASKS_START: usize = FILE_HEADER + WINDOWS_HEADER;

const UNCOMPRESSED: u32 = 0;
const RLE8: u32 = 1;
const RLE4: u32 = 2;
const BIT_FIELDS: u32 = 3;
const ALPHA_BIT_FIELDS: u32 = 6;

impl Sprite {
    /// Reads a BMP of 1 to 32 bits a pixel: plain, RLE4, RLE8 or with bit fields, and with a Windows
    /// or an OS/2 header. White is transparent, and so is what an alpha channel says is.
    ///
    /// # Errors
    /// If the file is no such BMP, is cut short, or has more than 1024 pixels a side.
    pub fn from_bmp(file: &[u8]) -> Result<Self, SpriteError> {
        let bmp = Bmp::new(file)?;
        let mut rows = match (bmp.compression, bmp.bits) {
            (RLE8, 8) | (RLE4, 4) => bmp.run_length_rows()?,
            (UNCOMPRESSED, 1 | 2 | 4 | 8) => {
                bmp.plain_rows(|row, x| bmp.palette_pixel(packed_index(row, x, bmp.bits)))?
            }
            (UNCOMPRESSED, 16 | 24 | 32) | (BIT_FIELDS | ALPHA_BIT_FIELDS, 16 | 32) => {
                let masks = bmp.masks()?;
                let size = bmp.bits / 8;
                bmp.plain_rows(|row, x| Ok(masked_pixel(&row[x * size..][..size], masks)))?
            }
            (UNCOMPRESSED, bits) => return Err(unsupported(format!("{bits} bits a pixel"))),
            (method, bits) => {
                return Err(unsupported(format!("compression method {method} with {bits} bits")));
            }
        };
        if !bmp.is_top_down {
            rows.reverse();
        }
        let pixels = rows.into_iter().flatten().map(|pixel| pixel.filter(|&rgb| rgb != [255; 3]));
        Ok(Self { width: bmp.width, pixels: pixels.collect() })
    }
}

/// A file, and what its headers say.
struct Bmp<'a> {
    file: &'a [u8],
    header_size: usize,
    width: usize,
    height: usize,
    is_top_down: bool,
    bits: usize,
    compression: u32,
    palette: &'a [u8],
    data_start: usize,
}

impl<'a> Bmp<'a> {
    fn new(file: &'a [u8]) -> Result<Self, SpriteError> {
        if !file.starts_with(b"BM") {
            return Err(SpriteError::NotBmp);
        }
        let field = |start, size| bytes(file, start, size).map(little_endian);
        let data_start = field(10, 4)? as usize;
        let header_size = field(14, 4)? as usize;
        if header_size != OS2_HEADER && !(16..=124).contains(&header_size) {
            return Err(unsupported(format!("a header of {header_size} bytes")));
        }
        let side_size = if header_size == OS2_HEADER { 2 } else { 4 };
        let width = field(18, side_size)? as i32;
        let height = field(18 + side_size, side_size)? as i32;
        let is_side = |side: u32| (1..=MAX_SIDE).contains(&(side as usize));
        if !is_side(width as u32) || !is_side(height.unsigned_abs()) {
            return Err(SpriteError::Size { width, height });
        }
        let palette_start = FILE_HEADER + header_size;
        let palette_size = data_start.checked_sub(palette_start);
        let palette_size = palette_size
            .ok_or_else(|| unsupported("pixels that start inside the header".into()))?;
        Ok(Self {
            file,
            header_size,
            width: width as usize,
            height: height.unsigned_abs() as usize,
            is_top_down: height < 0,
            bits: field(20 + 2 * side_size, 2)? as usize,
            compression: if header_size >= 20 { field(30, 4)? } else { UNCOMPRESSED },
            palette: bytes(file, palette_start, palette_size)?,
            data_start,
        })
    }

    /// The bits of red, green, blue and alpha in a pixel.
    fn masks(&self) -> Result<[u32; 4], SpriteError> {
        if self.compression == UNCOMPRESSED {
            let five_bits_each = [0x7C00, 0x3E0, 0x1F, 0];
            return Ok(if self.bits == 16 { five_bits_each } else { [0xFF_0000, 0xFF00, 0xFF, 0] });
        }
        let mask = |index: usize| bytes(self.file, MASKS_START + 4 * index, 4).map(little_endian);
        let has_alpha = self.header_size >= 56 || self.compression == ALPHA_BIT_FIELDS;
        Ok([mask(0)?, mask(1)?, mask(2)?, if has_alpha { mask(3)? } else { 0 }])
    }

    fn palette_pixel(&self, index: usize) -> Result<Pixel, SpriteError> {
        let mut entries =
            self.palette.chunks_exact(if self.header_size == OS2_HEADER { 3 } else { 4 });
        let count = entries.len();
        let missing = || unsupported(format!("colour {index} in a palette of {count}"));
        entries.nth(index).map(|entry| Some([entry[2], entry[1], entry[0]])).ok_or_else(missing)
    }

    /// The rows in the file's order. `pixel` is given a row's bytes and a column.
    fn plain_rows(
        &self,
        pixel: impl Fn(&[u8], usize) -> Result<Pixel, SpriteError>,
    ) -> Result<Vec<Vec<Pixel>>, SpriteError> {
        let stride = (self.width * self.bits).div_ceil(32) * 4;
        let data = bytes(self.file, self.data_start, stride * self.height)?;
        data.chunks(stride).map(|row| (0..self.width).map(|x| pixel(row, x)).collect()).collect()
    }

    /// The rows in the file's order. Pixels that the file jumps over are transparent.
    fn run_length_rows(&self) -> Result<Vec<Vec<Pixel>>, SpriteError> {
        let mut rows = vec![vec![None; self.width]; self.height];
        let mut offset = self.data_start;
        let mut take = |count: usize| {
            offset += count;
            bytes(self.file, offset - count, count)
        };
        let mut x = 0usize;
        let mut y = 0;
        while y < self.height {
            let code = take(2)?;
            // A run repeats one byte. Other pixels are spelled out, and padded to two bytes.
            let (count, packed) = match [code[0], code[1]].map(usize::from) {
                [0, 0] => {
                    x = 0;
                    y += 1;
                    continue;
                }
                [0, 1] => break,
                [0, 2] => {
                    let jump = take(2)?;
                    x = x.saturating_add(jump[0].into());
                    y += usize::from(jump[1]);
                    continue;
                }
                [0, count] => (count, take((count * self.bits).div_ceil(16) * 2)?),
                [count, _] => (count, &code[1..]),
            };
            let period = packed.len() * 8 / self.bits;
            // Some programs write a row's padding as pixels, past its end.
            for (index, pixel) in rows[y].iter_mut().skip(x).take(count).enumerate() {
                *pixel = self.palette_pixel(packed_index(packed, index % period, self.bits))?;
            }
            x = x.saturating_add(count);
        }
        Ok(rows)
    }
}

fn bytes(file: &[u8], start: usize, count: usize) -> Result<&[u8], SpriteError> {
    let needed = start.saturating_add(count);
    file.get(start..needed).ok_or(SpriteError::Truncated { found: file.len(), needed })
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// The palette index of pixel `x`, where pixels of `bits` each fill a byte from its high end.
fn packed_index(packed: &[u8], x: usize, bits: usize) -> usize {
    usize::from(packed[x * bits / 8] << (x * bits % 8) >> (8 - bits))
}

fn masked_pixel(bytes: &[u8], [red, green, blue, alpha]: [u32; 4]) -> Pixel {
    let value = little_endian(bytes);
    // The share of its mask that a channel has, from 0 to 255.
    let channel = |mask: u32| {
        let scaled = u64::from(value & mask) * 255 + u64::from(mask) / 2;
        scaled.checked_div(mask.into()).unwrap_or(0) as u8
    };
    (alpha == 0 || channel(alpha) >= 128).then(|| [red, green, blue].map(channel))
}

fn unsupported(what: String) -> SpriteError {
    SpriteError::Unsupported(what)
}
