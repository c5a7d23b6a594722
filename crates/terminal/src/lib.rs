//! The games on a terminal: screens as cells, and the system that shows them.

pub mod tui;

#[cfg(feature = "system")]
pub mod file;
#[cfg(feature = "system")]
pub mod launch;
#[cfg(feature = "system")]
pub mod sys;

pub use tui::*;
#[cfg(feature = "system")]
pub use {file::*, launch::*, sys::*};
