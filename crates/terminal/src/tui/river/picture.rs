//! The two banks and the river, stretched to fill the frame.

use crate::tui::colour::{BLACK, Colour, GOLD, WHITE, colour};
use crate::tui::frame::{Capabilities, Frame, PLAIN, Size, Style, ink};
use zapgames_games::river::{Fate, Janosik, Log, River, Sprite};
use zapgames_play::river::Sprites;

const GRASS: Colour = colour(28, 2);
const TUFT: Colour = colour(34, 0);
const WATER: Colour = colour(25, 4);
const RIPPLE: Colour = colour(32, 6);
const WOOD: Colour = colour(94, 3);
const SPLASH_STEPS: i32 = 12;
/// The left one to seven eighths of a cell.
const EIGHTHS: [char; 7] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/// Draws a river, and keeps the sprites scaled for the last frame's size.
#[derive(Clone, Default)]
pub struct Painter {
    users: Option<Sprites>,
    scaled: Option<(Size, Capabilities, Sprites)>,
}

impl Painter {
    pub fn new(users: Option<Sprites>) -> Self {
        Self { users, scaled: None }
    }

    pub fn draw(&mut self, frame: &mut Frame, river: &River) {
        let settings = river.settings();
        let Frame { size, capabilities, .. } = *frame;
        let bands = settings.lanes.len() as i32 + 1;
        let world_height = bands * settings.lane_height + settings.goal_height;
        let rounded = (size.height * settings.lane_height + world_height / 2) / world_height;
        let lane_rows = rounded.min((size.height - 1) / bands).max(1);
        let log_rows = (2 * lane_rows + 1) / 3;
        let log_cells = (settings.log_length * size.width / settings.width).max(1);

        self.scaled.take_if(|scaled| (scaled.0, scaled.1) != (size, capabilities));
        let (_, _, sprites) = self.scaled.get_or_insert_with(|| {
            let (figure, log, stretch) = if capabilities.has_pixels() {
                (2 * lane_rows, 2 * log_rows, 1)
            } else {
                (lane_rows, log_rows, 2)
            };
            let log = (log_cells as usize, log as usize);
            (
                size,
                capabilities,
                Sprites::scaled(self.users.as_ref(), figure as usize, log, stretch),
            )
        });
        // On a plain or small terminal, the built-in sprites are clearer as text.
        let is_text = self.users.is_none() && (!capabilities.is_rich() || lane_rows < 3);
        Scene { frame, river, sprites, is_text, lane_rows, log_rows, log_cells }.draw();
    }
}

struct Scene<'a> {
    frame: &'a mut Frame,
    river: &'a River,
    sprites: &'a Sprites,
    is_text: bool,
    lane_rows: i32,
    log_rows: i32,
    log_cells: i32,
}

impl Scene<'_> {
    fn draw(&mut self) {
        self.draw_ground();
        self.river.logs().iter().for_each(|&log| self.draw_log(log));
        self.draw_fates();
        if let Some(janosik) = self.river.janosik() {
            let (x, feet) = self.place_of(janosik);
            self.draw_figure(Fate::Crossed, x - self.figure_size(Fate::Crossed).width / 2, feet);
        }
        if let Some((janosik, age @ ..SPLASH_STEPS)) = self.river.vanishing()
            && self.river.fates().last() == Some(&Fate::Drowned)
        {
            let (x, feet) = self.place_of(janosik);
            let ring = format!("({})", "~".repeat(1 + 2 * (age / 3) as usize));
            self.frame.text(
                x - ring.len() as i32 / 2,
                feet - 1,
                &ring,
                ink(WHITE).on(WATER).bold(),
            );
        }
    }

    /// The row under a lane. Lane 0 is the start bank.
    fn bottom_of(&self, lane: usize) -> i32 {
        self.frame.size.height - lane as i32 * self.lane_rows
    }

    fn goal_rows(&self) -> i32 {
        self.bottom_of(self.river.settings().lanes.len() + 1)
    }

    fn eighths(&self, points: i32) -> i32 {
        (8 * i64::from(points) * i64::from(self.frame.size.width)
            / i64::from(self.river.settings().width)) as i32
    }

    /// His middle column, and the row under his feet.
    fn place_of(&self, janosik: Janosik) -> (i32, i32) {
        let lane = janosik.lane();
        let x = janosik.x();
        // Jánošík's column is measured from the end of his log, so that the two move together.
        let left = self.river.log_at(lane, x).map_or(0, Log::left);
        let along = (x - left).rem_euclid(self.river.settings().width);
        let column = (self.eighths(left) / 8 + self.eighths(along) / 8) % self.frame.size.width;
        let column =
            if (column - self.eighths(x) / 8).abs() > 2 { self.eighths(x) / 8 } else { column };
        (column, self.bottom_of(lane))
    }

    fn draw_ground(&mut self) {
        let water = self.goal_rows()..self.bottom_of(1);
        for (x, y) in (0..self.frame.size.height)
            .flat_map(|y| (0..self.frame.size.width).map(move |x| (x, y)))
            .collect::<Vec<_>>()
        {
            let is_marked = (7 * x + 23 * y + x * y % 5) % 29 == 0;
            let (mark, style) = if water.contains(&y) {
                ('~', ink(RIPPLE).on(WATER))
            } else {
                ('"', ink(TUFT).on(GRASS))
            };
            let is_shore =
                !self.frame.capabilities.has_colour() && (y + 1 == water.start || y == water.end);
            self.frame.put(
                x,
                y,
                if is_shore {
                    '·'
                } else if is_marked {
                    mark
                } else {
                    ' '
                },
                style,
            );
        }
    }

    fn draw_log(&mut self, log: Log) {
        let start = self.eighths(log.left());
        let top = self.bottom_of(log.lane()) - self.log_rows;
        for x in [start / 8, start / 8 - self.frame.size.width] {
            if self.is_text {
                let size = Size { width: self.log_cells, height: self.log_rows };
                let style = ink(BLACK).on(WOOD);
                self.frame.fill(x, top, size, '=', style);
                self.frame.fill(x, top, Size { width: 1, ..size }, '(', style);
                self.frame.fill(x + size.width - 1, top, Size { width: 1, ..size }, ')', style);
                continue;
            }
            self.draw_sprite(&self.sprites.log, x, top + self.log_rows);
            if start % 8 > 0 && self.frame.capabilities.has_pixels() {
                self.slide_ends(x, top, EIGHTHS[start as usize % 8 - 1]);
            }
        }
    }

    /// Moves a log's square ends by part of a cell, so that it glides.
    fn slide_ends(&mut self, x: i32, top: i32, part: char) {
        let log = &self.sprites.log;
        for row in 0..self.log_rows {
            let end = |x| {
                log.pixel(x, 2 * row as usize)
                    .and(log.pixel(x, 2 * row as usize + 1))
                    .map(Colour::from)
            };
            if let (Some(left), Some(right)) = (end(0), end(log.width() - 1)) {
                self.frame.put(x, top + row, part, ink(WATER).on(left));
                self.frame.put(x + self.log_cells, top + row, part, ink(right).on(WATER));
            }
        }
    }

    /// The newest that fit, in reading order. The shell shows the totals.
    fn draw_fates(&mut self) {
        let [janosik, coffin] = [Fate::Crossed, Fate::Drowned].map(|fate| self.figure_size(fate));
        let slot = Size {
            width: janosik.width.max(coffin.width) + 1,
            height: janosik.height.max(coffin.height),
        };
        let across = ((self.frame.size.width - 1) / slot.width).max(1);
        let down = (self.goal_rows() / slot.height).max(1);
        let top = (self.goal_rows() - down * slot.height).min(1);
        let fates = self.river.fates();
        for (index, &fate) in
            (0..).zip(&fates[fates.len().saturating_sub((across * down) as usize)..])
        {
            let x =
                1 + index % across * slot.width + (slot.width - self.figure_size(fate).width) / 2;
            self.draw_figure(fate, x, top + (index / across + 1) * slot.height);
        }
    }

    fn text_figure(&self, fate: Fate) -> (&'static [&'static str], Style) {
        match (fate, self.lane_rows >= 3) {
            (Fate::Crossed, true) => {
                (&["_A_", "\\o/", "/ \\"], ink(WHITE).on(colour(124, 1)).bold())
            }
            (Fate::Crossed, false) => (&["@"], ink(WHITE).on(colour(124, 1)).bold()),
            (Fate::Drowned, true) => (&["/-\\", "|+|", "\\_/"], ink(GOLD).on(BLACK).bold()),
            (Fate::Drowned, false) => (&["+"], ink(GOLD).on(BLACK).bold()),
        }
    }

    fn sprite_of(sprites: &Sprites, fate: Fate) -> &Sprite {
        if fate == Fate::Crossed { &sprites.janosik } else { &sprites.coffin }
    }

    fn figure_size(&self, fate: Fate) -> Size {
        let (lines, _) = self.text_figure(fate);
        let sprite = Self::sprite_of(self.sprites, fate);
        let (width, height) = match () {
            _ if self.is_text => (lines[0].len(), lines.len()),
            _ if self.frame.capabilities.has_pixels() => {
                (sprite.width(), sprite.height().div_ceil(2))
            }
            _ => (sprite.width(), sprite.height()),
        };
        Size { width: width as i32, height: height as i32 }
    }

    /// Jánošík is the picture of a crossing, and the coffin that of a drowning.
    fn draw_figure(&mut self, fate: Fate, x: i32, feet: i32) {
        if !self.is_text {
            return self.draw_sprite(Self::sprite_of(self.sprites, fate), x, feet);
        }
        let (lines, style) = self.text_figure(fate);
        let style = if self.frame.capabilities.has_colour() { style } else { style.reversed() };
        (feet - lines.len() as i32..)
            .zip(lines)
            .for_each(|(y, line)| _ = self.frame.text(x, y, line, style));
    }

    fn draw_sprite(&mut self, sprite: &Sprite, left: i32, bottom: i32) {
        let width = sprite.width() as i32;
        let height = sprite.height() as i32;
        let capabilities = self.frame.capabilities;
        for index in 0..width * height {
            let pixel = sprite.pixel((index % width) as usize, (index / width) as usize);
            let x = left + index % width;
            let above = height - index / width;
            match pixel.map(Colour::from) {
                Some(colour) if capabilities.has_pixels() => {
                    self.frame.pixel(x, 2 * bottom - above, colour)
                }
                Some(colour) => self.frame.put(
                    x,
                    bottom - above,
                    if capabilities.has_colour() { ' ' } else { '#' },
                    PLAIN.on(colour),
                ),
                None => {}
            }
        }
    }
}
