//! What a player can do, and how a screen lists it.

use zapgames_play::{Message, Tone};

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

/// A screen's keys: each input, the action that it stands for, and its words in the help.
pub struct Keys<Action: 'static>(pub &'static [(Input, Action, &'static str)]);

impl<Action: Copy + PartialEq> Keys<Action> {
    pub fn action(&self, input: Input) -> Option<Action> {
        self.0.iter().find(|entry| entry.0 == input).map(|entry| entry.1)
    }

    pub fn binding(&self, action: Action) -> Binding {
        let entry = self.0.iter().find(|entry| entry.1 == action);
        let &(input, _, words) = entry.expect("every action that is listed has a key");
        let name = match input {
            Input::Key(key) => &key.to_string(),
            Input::Left => "←",
            Input::Right => "→",
            Input::Escape => "esc",
            _ => "space",
        };
        Binding::new(name, input, words)
    }

    pub fn bindings(&self, actions: &[Action]) -> Vec<Binding> {
        actions.iter().map(|&action| self.binding(action)).collect()
    }

    /// The message, with the key for what it offers.
    pub fn status(&self, message: Message<Action>) -> Status {
        let mut text = message.text;
        if let Some((action, words)) = message.offer {
            text += &format!(" Press {} to {words}.", self.binding(action).keys);
        }
        match message.tone {
            Tone::Note => Status::Note(text),
            Tone::Good => Status::Good(text),
            Tone::Bad => Status::Bad(text),
        }
    }
}

/// The words on the status line.
pub enum Status {
    Note(String),
    Good(String),
    Bad(String),
}
