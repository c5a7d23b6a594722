//! The pictures that a student hands in for the tasks that are marked by eye.

use std::fs;
use std::path::Path;

use super::layout::Listing;
use super::names::spelt;
use crate::course::SCREENSHOTS;

pub const MAX_SCREENSHOT: u64 = 8 << 20;
/// A browser runs nothing in these, as it would in SVG.
const FORMATS: [(&[u8], &str); 2] =
    [(b"\x89PNG\r\n\x1a\n", "image/png"), (b"\xff\xd8\xff", "image/jpeg")];

pub struct Screenshot {
    pub task: u8,
    pub name: String,
    /// Or why it cannot be shown.
    pub image: Result<Image, String>,
}

pub struct Image {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

pub fn screenshots(listing: &Listing) -> Vec<Screenshot> {
    let find = |(task, wanted)| {
        let path = listing.screenshot(wanted)?;
        Some(Screenshot { task, name: spelt(path.file_name()?), image: read(listing, &path) })
    };
    SCREENSHOTS.into_iter().filter_map(find).collect()
}

fn read(listing: &Listing, path: &Path) -> Result<Image, String> {
    let real = listing.real_file(path).ok_or("is not a file of the submission")?;
    let unreadable = |error| format!("cannot be read: {error}");
    if real.metadata().map_err(unreadable)?.len() > MAX_SCREENSHOT {
        return Err(format!("is past the limit of {} MiB", MAX_SCREENSHOT >> 20));
    }
    let bytes = fs::read(real).map_err(unreadable)?;
    let format = FORMATS.into_iter().find(|(mark, _)| bytes.starts_with(mark));
    let (_, media_type) = format.ok_or("is no PNG or JPEG")?;
    Ok(Image { media_type, bytes })
}
