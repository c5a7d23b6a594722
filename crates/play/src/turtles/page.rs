//! A drawing fitted to a page, and that page as SVG.

use std::io::{self, Write};

use zapgames_games::turtle::{Group, Point, Turtle};

use crate::colour::brightness;

/// By default a point is a pixel, unless the longer side would then be outside this range.
const MIN_SIDE: f64 = 1024.0;
pub const MAX_SIDE: f64 = 8192.0;
const MARGIN: f64 = 24.0;
/// Past this many segments, wide lines would only blot the page, and take minutes.
const MAX_WIDE_SEGMENTS: usize = 50_000;
/// XML readers refuse a very long attribute.
const SVG_PATH_SEGMENTS: usize = 10_000;

/// What is left out is chosen to suit the picture. Lengths are in pixels.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// The longer side.
    pub size: Option<u32>,
    pub pen: Option<f64>,
    /// Red, green, blue and alpha.
    pub background: Option<[u8; 4]>,
}

/// Where a drawing lies in its picture.
pub struct Page {
    low: Point,
    scale: f64,
    margin: f64,
    pub width: u32,
    pub height: u32,
    pub line_width: f32,
    /// Red, green, blue and alpha.
    pub background: [u8; 4],
}

impl Page {
    /// `None` if the pen is too wide for the size.
    pub fn new(group: &Group, style: Style) -> Option<Self> {
        let (low, high) = group.bounds();
        let longest = (high.x - low.x).max(high.y - low.y).max(1.0);
        let size = style.size.map(f64::from);
        let blank_edge = size.map_or(MARGIN, |size| (size * MARGIN / MIN_SIDE).clamp(1.0, MARGIN));
        let margin = blank_edge + style.pen.unwrap_or(0.0) / 2.0;
        let size = size.unwrap_or((longest + 2.0 * margin).clamp(MIN_SIDE, MAX_SIDE));
        let drawn = size - 2.0 * margin;
        if drawn < 1.0 {
            return None;
        }
        let scale = drawn / longest;
        let side = |length: f64| (length * scale + 2.0 * margin).round() as u32;
        let is_crowded = group.progress().1 > MAX_WIDE_SEGMENTS;
        let usual_pen = if is_crowded { 1.0 } else { (drawn / 400.0).max(1.0) };
        let [red, green, blue] = default_background(group);
        Some(Self {
            low,
            scale,
            margin,
            width: side(high.x - low.x),
            height: side(high.y - low.y),
            line_width: style.pen.unwrap_or(usual_pen) as f32,
            background: style.background.unwrap_or([red, green, blue, 255]),
        })
    }

    pub fn place(&self, point: Point) -> (f32, f32) {
        let pixels = |length: f64| (length * self.scale + self.margin) as f32;
        (pixels(point.x - self.low.x), pixels(point.y - self.low.y))
    }

    /// Gives `draw` each turtle's path in pieces of at most `segments`. A piece starts where the
    /// last one ended.
    pub fn draw_paths(
        &self,
        group: &Group,
        segments: usize,
        mut draw: impl FnMut(&Turtle, &[(f32, f32)]) -> io::Result<()>,
    ) -> io::Result<()> {
        for turtle in group.turtles() {
            let mut points = group.path(turtle).map(|point| self.place(point)).peekable();
            let mut piece = Vec::from_iter(points.next());
            while points.peek().is_some() {
                piece.drain(..piece.len() - 1);
                piece.extend(points.by_ref().take(segments));
                draw(turtle, &piece)?;
            }
        }
        Ok(())
    }

    /// `advance` is told of the segments as they are written.
    pub fn write_svg(
        &self,
        out: &mut dyn Write,
        group: &Group,
        advance: impl Fn(usize),
    ) -> io::Result<()> {
        let Page { width, height, line_width, background: [red, green, blue, alpha], .. } = *self;
        let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        write!(
            out,
            r#"<rect width="{width}" height="{height}" fill="{}""#,
            hex([red, green, blue])
        )?;
        if alpha < 255 {
            write!(out, r#" fill-opacity="{:.3}""#, f32::from(alpha) / 255.0)?;
        }
        writeln!(out, "/>")?;
        writeln!(
            out,
            r#"<g fill="none" stroke-width="{line_width}" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        self.draw_paths(group, SVG_PATH_SEGMENTS, |turtle, points| {
            write!(out, r#"<polyline stroke="{}" points=""#, hex(turtle.colour()))?;
            for (index, (x, y)) in points.iter().enumerate() {
                write!(out, "{}{x:.2},{y:.2}", if index == 0 { "" } else { " " })?;
            }
            advance(points.len() - 1);
            writeln!(out, r#""/>"#)
        })?;
        writeln!(out, "</g>\n</svg>")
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
