//! A drawing as SVG and as PNG.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use tiny_skia::{Color, IntSize, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};
use zapgames_games::turtle::Group;
use zapgames_play::colour::from_css;
use zapgames_play::turtles::{MAX_SIDE, Page, Style};

/// A drawing with more segments shows its progress.
const QUICK_SEGMENTS: usize = 50_000;
/// The rasteriser's time grows faster than the length of a path.
const PNG_PATH_SEGMENTS: usize = 64;

#[derive(clap::Args)]
pub struct StyleArgs {
    /// The picture's longer side, 16 to 8192 [default: a pixel for each point, and at least 1024]
    #[arg(long, value_name = "PIXELS", requires = "output")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=MAX_SIDE as i64))]
    size: Option<u32>,
    /// The width of the lines, 0.1 to 500 pixels [default: to suit the picture]
    #[arg(long, value_name = "WIDTH", requires = "output", value_parser = parse_pen)]
    pen: Option<f64>,
    /// The page's colour as in CSS, such as black, '#fff8e0' or transparent [default: white, or dark
    /// for pale pens]
    #[arg(long, value_name = "COLOUR", requires = "output", value_parser = parse_colour)]
    background: Option<[u8; 4]>,
}

fn parse_colour(text: &str) -> Result<[u8; 4]> {
    from_css(text).context("expected a colour as in CSS, such as black or '#fff8e0'")
}

fn parse_pen(text: &str) -> Result<f64> {
    let width = text.parse()?;
    ensure!((0.1..=500.0).contains(&width), "expected 0.1 to 500 pixels");
    Ok(width)
}

impl StyleArgs {
    pub fn page(&self, group: &Group) -> Result<Page> {
        let style = Style { size: self.size, pen: self.pen, background: self.background };
        Page::new(group, style).context("the --pen is too wide for this --size")
    }
}

fn progress_bar(group: &Group) -> ProgressBar {
    match group.progress().1 {
        ..QUICK_SEGMENTS => ProgressBar::hidden(),
        total => ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear),
    }
}

pub fn write_svg(out: &mut dyn Write, group: &Group, page: &Page) -> io::Result<()> {
    let progress = progress_bar(group);
    page.write_svg(out, group, |segments| progress.inc(segments as u64))
}

pub fn write_png(out: &mut dyn Write, group: &Group, page: &Page) -> io::Result<()> {
    let mut pixmap = blank_pixmap(page.width, page.height)?;
    let [red, green, blue, alpha] = page.background;
    pixmap.fill(Color::from_rgba8(red, green, blue, alpha));
    let stroke = Stroke {
        width: page.line_width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    let progress = progress_bar(group);
    page.draw_paths(group, PNG_PATH_SEGMENTS, |turtle, points| {
        let mut paint = Paint::default();
        let [red, green, blue] = turtle.colour();
        paint.set_color_rgba8(red, green, blue, 255);
        let mut path = PathBuilder::new();
        path.move_to(points[0].0, points[0].1);
        points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
        if let Some(path) = path.finish() {
            pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
        progress.inc(points.len() as u64 - 1);
        Ok(())
    })?;
    encode(out, &pixmap, if alpha == 255 { png::ColorType::Rgb } else { png::ColorType::Rgba })
}

/// The largest page takes 256 MiB, which may not be there to take.
fn blank_pixmap(width: u32, height: u32) -> io::Result<Pixmap> {
    let length = 4 * width as usize * height as usize;
    let mut bytes = Vec::new();
    let too_large = |_| io::Error::other(format!("not enough memory for {width}x{height} pixels"));
    bytes.try_reserve_exact(length).map_err(too_large)?;
    bytes.resize(length, 0);
    let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(bytes, size));
    pixmap.ok_or(io::ErrorKind::InvalidInput.into())
}

/// Row by row, so that the page is never copied.
fn encode(out: &mut dyn Write, pixmap: &Pixmap, channels: png::ColorType) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, pixmap.width(), pixmap.height());
    encoder.set_color(channels);
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer_with_size(1 << 16)?;
    for row in pixmap.pixels().chunks(pixmap.width() as usize) {
        let mut bytes = Vec::new();
        for pixel in row.iter().map(|pixel| pixel.demultiply()) {
            let rgba = [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()];
            bytes.extend_from_slice(&rgba[..channels.samples()]);
        }
        rows.write_all(&bytes)?;
    }
    rows.finish()?;
    Ok(file.finish()?)
}
