//! Games in progress, with no knowledge of where their text comes from or goes.

pub mod board_text;
pub mod dialogue;
