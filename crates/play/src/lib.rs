//! Games in progress, with no knowledge of where their text comes from or goes.

pub mod advisor;
pub mod analysis;
pub mod background;
pub mod board_text;
pub mod computer;
pub mod dialogue;
pub mod history;
pub mod levels;
pub mod replay;
pub mod sorting;

pub use background::{Budget, Stop};
pub use computer::{Computer, OPPONENTS};
pub use history::Round;
pub use levels::{Level, Progress, Records, Store};
pub use sorting::{Origin, Sorting};
