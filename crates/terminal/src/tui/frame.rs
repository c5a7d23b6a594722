//! A grid of cells, which adapts what is drawn on it to what the terminal can show.

use std::ops::Range;

use zapgames_play::colour::brightness;

use super::colour::{BLACK, Colour, WHITE, rgb_of};
use super::input::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    None,
    Basic,
    Full,
}

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub palette: Palette,
    pub has_unicode: bool,
}

impl Capabilities {
    pub fn new(colours: i32, has_unicode: bool) -> Self {
        let palette = match colours {
            ..8 => Palette::None,
            8..256 => Palette::Basic,
            256.. => Palette::Full,
        };
        Self { palette, has_unicode }
    }

    pub fn has_colour(self) -> bool {
        self.palette != Palette::None
    }

    /// Whether a cell can show two pixels, one above the other.
    pub fn has_pixels(self) -> bool {
        self.has_unicode && self.has_colour()
    }

    /// Whether curves and shades can be drawn finely.
    pub fn is_rich(self) -> bool {
        self.has_unicode && self.palette == Palette::Full
    }

    /// Black or white, whichever reads better on `background`.
    pub fn ink_on(self, background: Colour) -> Colour {
        let is_light =
            self.number(background).is_some_and(|number| brightness(rgb_of(number)) > 112);
        if is_light { BLACK } else { WHITE }
    }

    /// Text on a patch of colour, which stands out on any terminal.
    pub fn badge(self, colour: Colour) -> Style {
        let style = ink(self.ink_on(colour)).on(colour).bold();
        if self.has_colour() { style } else { style.reversed() }
    }

    fn number(self, colour: Colour) -> Option<u8> {
        match self.palette {
            Palette::None => None,
            Palette::Basic => Some(colour.basic),
            Palette::Full => Some(colour.full),
        }
    }
}

/// With no background, a glyph keeps the one that is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub foreground: Option<Colour>,
    pub background: Option<Colour>,
    pub is_bold: bool,
    pub is_reversed: bool,
}

pub const PLAIN: Style =
    Style { foreground: None, background: None, is_bold: false, is_reversed: false };

pub const fn ink(colour: Colour) -> Style {
    Style { foreground: Some(colour), ..PLAIN }
}

impl Style {
    pub const fn on(self, colour: Colour) -> Self {
        Self { background: Some(colour), ..self }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }
}

/// Colours are the terminal's own numbers, and `None` is its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub foreground: Option<u8>,
    pub background: Option<u8>,
    pub is_bold: bool,
    pub is_reversed: bool,
}

impl Cell {
    pub const EMPTY: Self =
        Self { glyph: ' ', foreground: None, background: None, is_bold: false, is_reversed: false };

    /// Foreground and background as curses takes them, with -1 for the default.
    pub fn colours(&self) -> [i16; 2] {
        [self.foreground, self.background].map(|colour| colour.map_or(-1, i16::from))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

/// A part of a frame where a click stands for some other input.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Button {
    columns: Range<i32>,
    rows: Range<i32>,
    input: Input,
}

/// Drawing outside the frame is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub size: Size,
    pub capabilities: Capabilities,
    cells: Vec<Cell>,
    buttons: Vec<Button>,
}

impl Frame {
    pub fn new(size: Size, capabilities: Capabilities) -> Self {
        let count = size.width.max(0) as usize * size.height.max(0) as usize;
        Self { size, capabilities, cells: vec![Cell::EMPTY; count], buttons: Vec::new() }
    }

    /// Where buttons overlap, the one added last counts.
    pub fn button(&mut self, columns: Range<i32>, rows: Range<i32>, input: Input) {
        self.buttons.push(Button { columns, rows, input });
    }

    pub fn text_button(&mut self, x: i32, y: i32, text: &str, style: Style, input: Input) {
        let end = self.text(x, y, text, style);
        self.button(x..end, y..y + 1, input);
    }

    pub fn button_at(&self, x: i32, y: i32) -> Option<Input> {
        let is_hit = |button: &&Button| button.columns.contains(&x) && button.rows.contains(&y);
        self.buttons.iter().rfind(is_hit).map(|button| button.input)
    }

    /// Row by row, from the top.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn cell_mut(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        let Size { width, height } = self.size;
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        is_inside.then(|| &mut self.cells[y as usize * width as usize + x as usize])
    }

    pub fn put(&mut self, x: i32, y: i32, glyph: char, style: Style) {
        let capabilities = self.capabilities;
        let Some(cell) = self.cell_mut(x, y) else { return };
        let foreground = style.foreground.and_then(|colour| capabilities.number(colour));
        *cell = Cell {
            glyph: if capabilities.has_unicode { glyph } else { ascii(glyph) },
            foreground,
            background: style
                .background
                .and_then(|colour| capabilities.number(colour))
                .or(cell.background),
            // Many terminals show bold black as grey.
            is_bold: style.is_bold && foreground != Some(0),
            is_reversed: style.is_reversed,
        };
    }

    /// Returns the column after the text.
    pub fn text(&mut self, x: i32, y: i32, text: &str, style: Style) -> i32 {
        (x..).zip(text.chars()).for_each(|(x, glyph)| self.put(x, y, glyph, style));
        x + width_of(text)
    }

    /// Text that is too long ends in an ellipsis.
    pub fn centred(&mut self, y: i32, text: &str, style: Style) {
        let width = self.size.width;
        if self.text(((width - width_of(text)) / 2).max(0), y, text, style) > width {
            self.put(width - 1, y, '…', style);
        }
    }

    pub fn fill(&mut self, x: i32, y: i32, size: Size, glyph: char, style: Style) {
        for y in y.max(0)..(y + size.height).min(self.size.height) {
            (x.max(0)..(x + size.width).min(self.size.width))
                .for_each(|x| self.put(x, y, glyph, style));
        }
    }

    /// Colours half a cell: `y` counts half rows. For terminals that have pixels.
    pub fn pixel(&mut self, x: i32, y: i32, colour: Colour) {
        let number = self.capabilities.number(colour);
        let Some(cell) = self.cell_mut(x, y.div_euclid(2)) else { return };
        let mut halves = match cell.glyph {
            '▀' => [cell.foreground, cell.background],
            '▄' => [cell.background, cell.foreground],
            _ => [cell.background; 2],
        };
        halves[y as usize % 2] = number;
        // The terminal's default colour can only be a background.
        let (glyph, foreground, background) = match halves {
            [top, bottom] if top == bottom => (' ', None, top),
            [top, None] => ('▀', top, None),
            [top, bottom] => ('▄', bottom, top),
        };
        *cell = Cell { glyph, foreground, background, ..Cell::EMPTY };
    }

    /// Few of the eight basic colours show on both white and black. So with those, white on black
    /// takes the place of the terminal's own colours.
    pub fn ensure_contrast(&mut self) {
        if self.capabilities.palette == Palette::Basic {
            for cell in &mut self.cells {
                cell.foreground.get_or_insert(WHITE.basic);
                cell.background.get_or_insert(BLACK.basic);
            }
        }
    }

    /// Copies a whole frame in, with its top left corner at `x`, `y`.
    pub fn paste(&mut self, x: i32, y: i32, other: &Self) {
        for (index, &cell) in (0..).zip(&other.cells) {
            if let Some(target) =
                self.cell_mut(x + index % other.size.width, y + index / other.size.width)
            {
                *target = cell;
            }
        }
        for Button { columns, rows, input } in &other.buttons {
            self.button(x + columns.start..x + columns.end, y + rows.start..y + rows.end, *input);
        }
    }
}

pub fn width_of(text: &str) -> i32 {
    text.chars().count() as i32
}

fn ascii(glyph: char) -> char {
    match glyph {
        ' '..='~' => glyph,
        '│' => '|',
        '─' | '═' => '-',
        '╭' | '╮' | '╰' | '╯' | '┬' | '┴' => '+',
        '·' | '…' => '.',
        '←' | '◀' => '<',
        '→' | '▶' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '↖' => '\\',
        '↗' => '/',
        '×' => 'x',
        '★' => '*',
        '█' => '#',
        'á' => 'a',
        'š' => 's',
        'í' => 'i',
        _ => '?',
    }
}
