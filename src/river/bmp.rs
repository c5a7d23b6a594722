//! BMP files as Paint saves them. The small decoding crates misread some of these or pass a
//! truncated one, and the large one brings calls into the C math library, which clients don't link.

use super::sprite::{MAX_SIDE, Sprite, SpriteError};

const WHITE: [u8; 3] = [255; 3];
const FILE_HEADER: usize = 14;
const SMALLEST_INFO_HEADER: usize = 40;
const BIT_FIELDS: u32 = 3;
/// The masks that say "blue, green, red, in that order", as in a file that has none.
const USUAL_MASKS: [u32; 3] = [0xFF_0000, 0xFF00, 0xFF];

impl Sprite {
    /// Reads an uncompressed BMP of 1, 4, 8, 24 or 32 bits a pixel. White is transparent, and so
    /// is what an alpha channel says is.
    pub fn from_bmp(file: &[u8]) -> Result<Self, SpriteError> {
        if !file.starts_with(b"BM") {
            return Err(SpriteError::NotBmp);
        }
        let bytes = |start: usize, count: usize| {
            let needed = start.saturating_add(count);
            file.get(start..needed).ok_or(SpriteError::Truncated { found: file.len(), needed })
        };
        let field = |start| bytes(start, 4).map(|b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]));
        let unsupported = |what| Err(SpriteError::Unsupported(what));

        let (data_start, header) = (field(10)? as usize, field(14)? as usize);
        if !(SMALLEST_INFO_HEADER..=124).contains(&header) {
            return unsupported(format!("a header of {header} bytes"));
        }
        let (width, height) = (field(18)? as i32, field(22)? as i32);
        let (columns, rows) = (width as usize, height.unsigned_abs() as usize);
        if !(1..=MAX_SIDE).contains(&columns) || !(1..=MAX_SIDE).contains(&rows) {
            return Err(SpriteError::Size { width, height });
        }
        let bits = (field(26)? >> 16) as usize;
        let has_alpha = match (bits, field(30)?) {
            (1 | 4 | 8 | 24 | 32, 0) => false,
            (32, BIT_FIELDS) if [field(54)?, field(58)?, field(62)?] == USUAL_MASKS => {
                header >= 56 && field(66)? == 0xFF00_0000
            }
            (_, 0) => return unsupported(format!("{bits} bits a pixel")),
            (_, method) => return unsupported(format!("compression method {method}")),
        };
        let palette_start = FILE_HEADER + header;
        if data_start < palette_start {
            return unsupported("pixels that start inside the header".into());
        }
        let stride = (columns * bits).div_ceil(32) * 4;
        let data = bytes(data_start, stride * rows)?;
        let palette = file[palette_start..data_start].as_chunks::<4>().0;

        let mut pixels = Vec::with_capacity(columns * rows);
        for y in 0..rows {
            let row = &data[stride * if height > 0 { rows - 1 - y } else { y }..];
            for bit in (0..columns).map(|x| x * bits) {
                let mut colour = &row[bit / 8..];
                if bits <= 8 {
                    let index = usize::from(colour[0] << (bit % 8) >> (8 - bits));
                    let Some(entry) = palette.get(index) else {
                        return unsupported(format!(
                            "colour {index} in a palette of {}",
                            palette.len()
                        ));
                    };
                    colour = entry;
                }
                let rgb = [colour[2], colour[1], colour[0]];
                pixels.push((rgb != WHITE && !(has_alpha && colour[3] < 128)).then_some(rgb));
            }
        }
        Ok(Self { width: columns, pixels })
    }
}
