//! The escape sequences that put frames on a terminal.

use termina::OneBased;
use termina::escape::csi::DecPrivateModeCode::{
    AutoWrap, ClearAndEnableAlternateScreen, MouseTracking, SGRMouse, ShowCursor,
};
use termina::escape::csi::{
    Csi, Cursor, DecPrivateMode, DecPrivateModeCode, Edit, EraseInDisplay, Mode, Sgr,
};
use termina::style::{ColorSpec, Intensity, RgbColor};

use super::capabilities::has_direct_colour;
use crate::tui::Frame;
use crate::tui::colour::rgb_of;
use crate::tui::frame::Cell;

/// The modes of a game. With wrapping on, the last cell of the screen would scroll it.
const MODES: [(DecPrivateModeCode, bool); 5] = [
    (ClearAndEnableAlternateScreen, true),
    (ShowCursor, false),
    (AutoWrap, false),
    (MouseTracking, true),
    (SGRMouse, true),
];

pub fn enter() -> String {
    MODES.map(|(mode, is_on)| set_mode(mode, is_on)).concat()
}

pub fn leave() -> String {
    let modes = MODES.into_iter().rev().map(|(mode, is_on)| set_mode(mode, !is_on));
    clear() + &modes.collect::<String>()
}

/// Sends only the cells that differ from those `shown`, so nothing flickers.
pub fn draw(frame: &Frame, shown: Option<&Frame>, has_direct_colour: bool) -> String {
    let shown = shown.filter(|shown| shown.size == frame.size);
    let blank = Frame::new(frame.size, frame.capabilities);
    let mut text = if shown.is_none() { clear() } else { String::new() };
    let mut cursor = None;
    let mut last_style = None;
    let pairs = frame.cells().iter().zip(shown.unwrap_or(&blank).cells());
    for (index, (cell, _)) in (0..).zip(pairs).filter(|(_, (new, old))| new != old) {
        let x = index % frame.size.width;
        let y = index / frame.size.width;
        if cursor != Some((x, y)) {
            text += &move_to(x, y);
        }
        let style = Cell { glyph: ' ', ..*cell };
        if last_style != Some(style) {
            text += &set_style(style, has_direct_colour);
        }
        text.push(cell.glyph);
        cursor = Some((x + 1, y));
        last_style = Some(style);
    }
    text
}

/// Cells as lines to print, with no spaces at their ends. Without colour, they are plain text.
pub fn lines(cells: &[Cell], width: usize, has_colour: bool) -> String {
    let blank = Cell::EMPTY;
    let mut text = String::new();
    for row in cells.chunks(width) {
        let mut line = String::new();
        let mut last_style = blank;
        for cell in row.iter().chain([&blank]) {
            let style = Cell { glyph: ' ', ..*cell };
            if has_colour && style != last_style {
                line += &set_style(style, has_direct_colour());
                last_style = style;
            }
            line.push(cell.glyph);
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

fn set_mode(code: DecPrivateModeCode, is_on: bool) -> String {
    let change = if is_on { Mode::SetDecPrivateMode } else { Mode::ResetDecPrivateMode };
    Csi::Mode(change(DecPrivateMode::Code(code))).to_string()
}

fn clear() -> String {
    let erase = Csi::Edit(Edit::EraseInDisplay(EraseInDisplay::EraseToEndOfDisplay));
    format!("{}{}{erase}", Csi::Sgr(Sgr::Reset), move_to(0, 0))
}

fn move_to(x: i32, y: i32) -> String {
    let line = OneBased::from_zero_based(y as u16);
    let col = OneBased::from_zero_based(x as u16);
    Csi::Cursor(Cursor::Position { line, col }).to_string()
}

fn set_style(cell: Cell, has_direct_colour: bool) -> String {
    let colour = |index: u8| {
        if has_direct_colour && index >= 8 {
            let [red, green, blue] = rgb_of(index);
            RgbColor::new(red, green, blue).into()
        } else {
            ColorSpec::PaletteIndex(index)
        }
    };
    let parts = [
        Some(Sgr::Reset),
        cell.foreground.map(colour).map(Sgr::Foreground),
        cell.background.map(colour).map(Sgr::Background),
        cell.is_bold.then_some(Sgr::Intensity(Intensity::Bold)),
        cell.is_reversed.then_some(Sgr::Reverse(true)),
    ];
    parts.into_iter().flatten().map(|part| Csi::Sgr(part).to_string()).collect()
}
