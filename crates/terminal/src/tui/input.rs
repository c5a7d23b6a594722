//! What a player can do, and how a screen lists it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Letters come in lower case.
    Key(char),
    Left,
    Right,
    Up,
    Down,
    /// Enter or space.
    Confirm,
    Escape,
    /// A click on a button reaches the view as that button's input instead.
    Click {
        x: i32,
        y: i32,
    },
    /// From a button: choose the tube, column or item with this index.
    Pick(usize),
    /// From a button: only move the cursor to this index.
    Point(usize),
}

/// An entry in the footer and in the help.
pub struct Binding {
    pub keys: String,
    pub action: &'static str,
    /// What a click on the entry does.
    pub input: Option<Input>,
}

impl Binding {
    pub fn new(keys: &str, input: Input, action: &'static str) -> Self {
        Self { keys: keys.into(), action, input: Some(input) }
    }

    pub fn key(key: char, action: &'static str) -> Self {
        Self::new(&key.to_string(), Input::Key(key), action)
    }

    /// For keys whose work the mouse does on the picture itself.
    pub fn note(keys: &str, action: &'static str) -> Self {
        Self { keys: keys.into(), action, input: None }
    }
}
