//! A drawing as SVG and as PNG, fitted to its lines.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish};
use tiny_skia::{Color, IntSize, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};
use zapgames::program::brightness;
use zapgames::turtle::{Group, Point};

/// A point is a pixel, unless the longer side would then be outside this range.
const SIDE: (f64, f64) = (1024.0, 8192.0);
const MARGIN: f64 = 24.0;
/// Past this many segments, wide lines would only blot the page, and take minutes.
const MOST_WIDE_SEGMENTS: usize = 50_000;
/// The rasteriser's time grows faster than the length of a path.
const SEGMENTS_A_PATH: usize = 64;

struct Page {
    low: Point,
    scale: f64,
    width: u32,
    height: u32,
    line_width: f32,
    paper: [u8; 3],
}

impl Page {
    fn new(group: &Group) -> Self {
        let (low, high) = group.bounds();
        let longest = (high.x - low.x).max(high.y - low.y).max(1.0);
        let scale = longest.clamp(SIDE.0 - 2.0 * MARGIN, SIDE.1 - 2.0 * MARGIN) / longest;
        let side = |length: f64| (length * scale + 2.0 * MARGIN).round() as u32;
        let line_width = if group.progress().1 > MOST_WIDE_SEGMENTS {
            1.0
        } else {
            (longest * scale / 400.0) as f32
        };
        Self {
            low,
            scale,
            width: side(high.x - low.x),
            height: side(high.y - low.y),
            line_width,
            paper: paper(group),
        }
    }

    fn place(&self, point: Point) -> (f32, f32) {
        let pixels = |length: f64| (length * self.scale + MARGIN) as f32;
        (pixels(point.x - self.low.x), pixels(point.y - self.low.y))
    }
}

/// White, unless a pen would be lost on it, and the pens stand out better on a dark page.
fn paper(group: &Group) -> [u8; 3] {
    let (white, dark) = ([255; 3], [24, 24, 32]);
    let pens = || group.turtles().iter().map(|turtle| brightness(turtle.colour()));
    let contrast = |paper| pens().map(|pen| pen.abs_diff(brightness(paper))).min().unwrap_or(255);
    if contrast(white) < contrast(dark).min(25) { dark } else { white }
}

/// Shown on a terminal only, and only for a drawing that takes a while.
fn progress(group: &Group) -> ProgressBar {
    match group.progress().1 {
        ..MOST_WIDE_SEGMENTS => ProgressBar::hidden(),
        segments => ProgressBar::new(segments as u64).with_finish(ProgressFinish::AndClear),
    }
}

pub fn write_svg(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    let (page, progress) = (Page::new(group), progress(group));
    let Page { width, height, line_width, .. } = page;
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(page.paper))?;
    writeln!(
        out,
        r#"<g fill="none" stroke-width="{line_width}" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    for turtle in group.turtles() {
        write!(out, r#"<polyline stroke="{}" points=""#, hex(turtle.colour()))?;
        for (index, (x, y)) in group.path(turtle).map(|point| page.place(point)).enumerate() {
            write!(out, "{}{x:.2},{y:.2}", if index == 0 { "" } else { " " })?;
        }
        writeln!(out, r#""/>"#)?;
        progress.inc(group.commands().len() as u64);
    }
    writeln!(out, "</g>\n</svg>")
}

pub fn write_png(out: &mut dyn Write, group: &Group) -> io::Result<()> {
    let (page, progress) = (Page::new(group), progress(group));
    let colour = |[red, green, blue]: [u8; 3]| Color::from_rgba8(red, green, blue, 255);
    let mut pixmap = blank_pixmap(page.width, page.height)?;
    pixmap.fill(colour(page.paper));
    let stroke = Stroke {
        width: page.line_width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    for turtle in group.turtles() {
        let mut paint = Paint::default();
        paint.set_color(colour(turtle.colour()));
        let mut points = group.path(turtle).map(|point| page.place(point)).peekable();
        let mut last = points.next().unwrap_or_default();
        while points.peek().is_some() {
            let mut path = PathBuilder::new();
            path.move_to(last.0, last.1);
            for point in points.by_ref().take(SEGMENTS_A_PATH) {
                path.line_to(point.0, point.1);
                last = point;
            }
            progress.inc(path.len() as u64 - 1);
            if let Some(path) = path.finish() {
                pixmap.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
            }
        }
    }
    encode(out, &pixmap)
}

/// The largest page takes 256 MiB, which may not be there to take.
fn blank_pixmap(width: u32, height: u32) -> io::Result<Pixmap> {
    let (mut bytes, length) = (Vec::new(), 4 * width as usize * height as usize);
    let too_large = |_| io::Error::other(format!("not enough memory for {width}x{height} pixels"));
    bytes.try_reserve_exact(length).map_err(too_large)?;
    bytes.resize(length, 0);
    let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(bytes, size));
    pixmap.ok_or(io::ErrorKind::InvalidInput.into())
}

/// Row by row, so that the page is never copied. It is opaque, so its alpha is left out.
fn encode(out: &mut dyn Write, pixmap: &Pixmap) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer_with_size(1 << 16)?;
    for row in pixmap.pixels().chunks(pixmap.width() as usize) {
        let bytes: Vec<u8> =
            row.iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
        rows.write_all(&bytes)?;
    }
    rows.finish()?;
    Ok(file.finish()?)
}
