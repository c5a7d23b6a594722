//! The games on a terminal: screens as cells, the line dialogues, and the system that shows them.

pub mod background;
pub mod board_text;
pub mod dialogue;
pub mod tui;

#[cfg(feature = "system")]
pub mod file;
#[cfg(feature = "system")]
pub mod launch;
#[cfg(feature = "system")]
pub mod sys;
