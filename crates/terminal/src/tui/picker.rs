//! Choosing one of a numbered row of things: by its key, by arrows or by a click.

use super::input::Input;

/// One key for each thing. The letters stop before those that the games use for commands.
const KEYS: &str = "1234567890abcdefgijk";
/// What the keys 1 to 0 give without Shift on a Slovak and on a Czech keyboard.
const TOP_ROWS: [&str; 2] = ["+ľščťžýáíé", "+ěščřžýáíé"];

#[derive(Default)]
pub struct Picker {
    pub cursor: usize,
    /// The digits so far of a number that could still grow.
    typed: Option<usize>,
}

impl Picker {
    pub fn at(cursor: usize) -> Self {
        Self { cursor, typed: None }
    }

    /// The index chosen, if this input completes a choice. A typed one may be `count` or more.
    pub fn handle(&mut self, input: Input, count: usize) -> Option<usize> {
        let typed = self.typed.take();
        let chosen = match input {
            Input::Left => {
                self.cursor = (self.cursor + count - 1) % count;
                None
            }
            Input::Right => {
                self.cursor = (self.cursor + 1) % count;
                None
            }
            Input::Point(index) => {
                self.cursor = index.min(count - 1);
                None
            }
            Input::Confirm => Some(self.cursor),
            Input::Pick(index) => Some(index),
            Input::Key(key) if has_key_each(count) => KEYS.find(as_digit(key)),
            Input::Key(key) => self.type_digit(typed, as_digit(key).to_digit(10)?, count),
            _ => None,
        };
        self.cursor = chosen.filter(|&index| index < count).unwrap_or(self.cursor);
        chosen
    }

    fn type_digit(&mut self, typed: Option<usize>, digit: u32, count: usize) -> Option<usize> {
        let number = 10 * typed.unwrap_or(0) + digit as usize;
        if number == 0 || 10 * number > count {
            return Some(number.wrapping_sub(1));
        }
        self.cursor = number - 1;
        self.typed = Some(number);
        None
    }

    pub fn prompt(&self) -> Option<String> {
        self.typed.map(|number| format!("{number}_   Type the next digit, or press Enter."))
    }
}

fn has_key_each(count: usize) -> bool {
    count <= KEYS.len()
}

/// Any key outside the top row stays as it is.
fn as_digit(key: char) -> char {
    let mut places = TOP_ROWS.iter().flat_map(|row| row.chars().zip(KEYS.chars()));
    places.find(|&(letter, _)| letter == key).map_or(key, |(_, digit)| digit)
}

/// The key of a thing, if that is not simply its number.
pub fn special_key(index: usize, count: usize) -> Option<char> {
    KEYS.chars().nth(index).filter(|_| index >= 9 && has_key_each(count))
}

/// The keys of `count` things, for the footer: `1-7`, or `1-0 a-d`.
pub fn key_range(count: usize) -> String {
    match special_key(count - 1, count) {
        None => format!("1-{count}"),
        Some('0') => "1-9 0".into(),
        Some('a') => "1-9 0 a".into(),
        Some(last) => format!("1-9 0 a-{last}"),
    }
}
