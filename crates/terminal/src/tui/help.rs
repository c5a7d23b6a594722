//! The help page: the game's rules, and then its keys.

use super::colour::BLUE;
use super::frame::{Frame, PLAIN, Style, ink, width_of};
use super::input::Binding;

const KEY: Style = ink(BLUE).bold();
const LONGEST_LINE: i32 = 72;
const COLUMN_GAP: i32 = 3;

pub fn draw_help(frame: &mut Frame, rules: &str, bindings: &[Binding]) {
    let lines = wrap(rules, LONGEST_LINE.min(frame.size.width - 2));
    let rules_height = lines.len() as i32 + 1;
    let room = (frame.size.height - rules_height).max(1) as usize;
    let rows = bindings.len().div_ceil(bindings.len().div_ceil(room));
    let top = (frame.size.height - rules_height - rows as i32).max(0) / 2;
    let mut left = (frame.size.width - widest(lines.iter().map(String::as_str))) / 2;
    for (y, line) in (top..).zip(&lines) {
        frame.text(left, y, line, PLAIN);
    }
    for column in bindings.chunks(rows) {
        let keys_width = widest(column.iter().map(|binding| binding.keys.as_str())) + 1;
        for (y, binding) in (top + rules_height..).zip(column) {
            draw_binding(frame, left, y, binding, keys_width + 1, PLAIN);
        }
        left += keys_width + widest(column.iter().map(|binding| binding.action)) + COLUMN_GAP;
    }
}

/// Draws the keys, and `indent` to the right of them the action. Returns the column after both.
pub fn draw_binding(
    frame: &mut Frame,
    x: i32,
    y: i32,
    binding: &Binding,
    indent: i32,
    style: Style,
) -> i32 {
    frame.text(x, y, &binding.keys, KEY);
    let end = frame.text(x + indent, y, binding.action, style);
    if let Some(input) = binding.input {
        frame.button(x..end, y..y + 1, input);
    }
    end
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> i32 {
    texts.map(width_of).max().unwrap_or(0)
}

fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width_of(line) + width_of(word) < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
