//! A drawing as SVG and as PNG, fitted to its lines.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use tiny_skia::{Color, IntSize, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};
use zapgames_games::turtle::{Group, Point, Turtle};
use zapgames_terminal::brightness;

/// By default a point is a pixel, unless the longer side would then be outside this range.
const MIN_SIDE: f64 = 1024.0;
const MAX_SIDE: f64 = 8192.0;
const MARGIN: f64 = 24.0;
/// Past this many segments, wide lines would only blot the page, and take minutes.
const MAX_WIDE_SEGMENTS: usize = 50_000;
/// The rasteriser's time grows faster than the length of a path.
const PNG_PATH_SEGMENTS: usize = 64;
/// XML readers refuse a very long attribute.
const SVG_PATH_SEGMENTS: usize = 10_000;

#[derive(clap::Args)]
pub struct Style {
    /// The picture's longer side, 16 to 8192 [default: a pixel for each point, and at least 1024]
    #[arg(long, value_name = "PIXELS", requires = "output")]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=MAX_SIDE as i64))]
    size: Option<u32>,
    /// The width of the lines, 0.1 to 500 pixels [default: to suit the picture]
    #[arg(long, value_name = "WIDTH", requires = "output", value_parser = parse_pen)]
    pen: Option<f64>,
    /// The page's colour as in CSS, such as black, '#fff8e0' or transparent [default: white, or dark
    /// for pale pens]
    #[arg(long, value_name = "COLOUR", requires = "output")]
    background: Option<csscolorparser::Color>,
}

fn parse_pen(text: &str) -> Result<f64> {
    let width = text.parse()?;
    ensure!((0.1..=500.0).contains(&width), "expected 0.1 to 500 pixels");
    Ok(width)
}

/// Where a drawing lies in its picture.
pub struct Page {
    low: Point,
    scale: f64,
    margin: f64,
    width: u32,
    height: u32,
    line_width: f32,
    /// Red, green, blue and alpha.
    background: [u8; 4],
}

impl Page {
    /// Fails if the pen is too wide for the size.
    pub fn new(group: &Group, style: &Style) -> Result<Self> {
        let (low, high) = group.bounds();
        let longest = (high.x - low.x).max(high.y - low.y).max(1.0);
        let size = style.size.map(f64::from);
        let blank_edge = size.map_or(MARGIN, |size| (size * MARGIN / MIN_SIDE).clamp(1.0, MARGIN));
        let margin = blank_edge + style.pen.unwrap_or(0.0) / 2.0;
        let size = size.unwrap_or((longest + 2.0 * margin).clamp(MIN_SIDE, MAX_SIDE));
        let drawn = size - 2.0 * margin;
        ensure!(drawn >= 1.0, "the --pen is too wide for a --size of {size}");
        let scale = drawn / longest;
        let side = |length: f64| (length * scale + 2.0 * margin).round() as u32;
        let is_crowded = group.progress().1 > MAX_WIDE_SEGMENTS;
        let usual_pen = if is_crowded { 1.0 } else { (drawn / 400.0).max(1.0) };
        let [red, green, blue] = default_background(group);
        Ok(Self {
            low,
            scale,
            margin,
            width: side(high.x - low.x),
            height: side(high.y - low.y),
            line_width: style.pen.unwrap_or(usual_pen) as f32,
            background: style.background.as_ref().map_or([red, green, blue, 255], |c| c.to_rgba8()),
        })
    }

    fn place(&self, point: Point) -> (f32, f32) {
        let pixels = |length: f64| (length * self.scale + self.margin) as f32;
        (pixels(point.x - self.low.x), pixels(point.y - self.low.y))
    }

    /// Gives `draw` each turtle's path in pieces of at most `segments`. A piece starts where the
    /// last one ended. A terminal shows the progress of a long drawing.
    fn draw_paths(
        &self,
        group: &Group,
        segments: usize,
        mut draw: impl FnMut(&Turtle, &[(f32, f32)]) -> io::Result<()>,
    ) -> io::Result<()> {
        let progress = match group.progress().1 {
            ..MAX_WIDE_SEGMENTS => ProgressBar::hidden(),
            total => ProgressBar::new(total as u64).with_finish(ProgressFinish::AndClear),
        };
        for turtle in group.turtles() {
            let mut points = group.path(turtle).map(|point| self.place(point)).peekable();
            let mut piece = Vec::from_iter(points.next());
            while points.peek().is_some() {
                piece.drain(..piece.len() - 1);
                piece.extend(points.by_ref().take(segments));
                draw(turtle, &piece)?;
                progress.inc(piece.len() as u64 - 1);
            }
        }
        Ok(())
    }
}

/// White, unless a pen would be lost on it, and the pens stand out better on a dark page.
fn default_background(group: &Group) -> [u8; 3] {
    let white = [255; 3];
    let dark = [24, 24, 32];
    let pens = || group.turtles().iter().map(|turtle| brightness(turtle.colour()));
    let contrast = |paper| pens().map(|pen| pen.abs_diff(brightness(paper))).min().unwrap_or(255);
    if contrast(white) < contrast(dark).min(25) { dark } else { white }
}

pub fn write_svg(out: &mut dyn Write, group: &Group, page: &Page) -> io::Result<()> {
    let Page { width, height, line_width, background: [red, green, blue, alpha], .. } = *page;
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    write!(out, r#"<rect width="{width}" height="{height}" fill="{}""#, hex([red, green, blue]))?;
    if alpha < 255 {
        write!(out, r#" fill-opacity="{:.3}""#, f32::from(alpha) / 255.0)?;
    }
    writeln!(out, "/>")?;
    writeln!(
        out,
        r#"<g fill="none" stroke-width="{line_width}" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    page.draw_paths(group, SVG_PATH_SEGMENTS, |turtle, points| {
        write!(out, r#"<polyline stroke="{}" points=""#, hex(turtle.colour()))?;
        for (index, (x, y)) in points.iter().enumerate() {
            write!(out, "{}{x:.2},{y:.2}", if index == 0 { "" } else { " " })?;
        }
        writeln!(out, r#""/>"#)
    })?;
    writeln!(out, "</g>\n</svg>")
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
