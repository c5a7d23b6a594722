//! Games in progress, with no knowledge of where their text comes from or goes.

pub mod advisor;
pub mod board_text;
pub mod computer;
pub mod dialogue;
pub mod history;
pub mod replay;
pub mod thinker;

pub use computer::{Computer, OPPONENTS};
pub use thinker::{Budget, Stop};
