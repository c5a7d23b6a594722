//! Choosing one of a numbered row of things, by arrows or by typing its number.

use super::shell::Input;

#[derive(Default)]
pub struct Picker {
    pub cursor: usize,
    /// The digits so far of a number that could still grow.
    typed: Option<usize>,
}

impl Picker {
    /// The index chosen, if this input completes a choice. A typed one may be `count` or more.
    pub fn handle(&mut self, input: Input, count: usize) -> Option<usize> {
        let typed = self.typed.take();
        match input {
            Input::Left => self.cursor = (self.cursor + count - 1) % count,
            Input::Right => self.cursor = (self.cursor + 1) % count,
            Input::Confirm => return Some(self.cursor),
            Input::Key(key) => {
                let number = 10 * typed.unwrap_or(0) + key.to_digit(10)? as usize;
                let index = number.wrapping_sub(1);
                if index < count {
                    self.cursor = index;
                }
                if number == 0 || 10 * number > count {
                    return Some(index);
                }
                self.typed = Some(number);
            }
            _ => {}
        }
        None
    }

    pub fn prompt(&self) -> Option<String> {
        self.typed.map(|number| format!("{number}_   Type the next digit, or press Enter."))
    }
}
