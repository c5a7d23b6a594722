//! Jánošík crosses a river on floating logs. The simulation is deterministic, and knows nothing
//! of clocks or screens.
//!
//! ```
//! use zapgames::river::{Fate, River, Settings};
//!
//! let mut river = River::new(Settings::default())?;
//! while river.fates().is_empty() {
//!     let janosik = river.janosik().unwrap();
//!     let ahead = janosik.lane() + 1;
//!     if ahead > river.settings().lanes.len() || river.log_at(ahead, janosik.x()).is_some() {
//!         river.jump();
//!     }
//!     river.step();
//! }
//! assert_eq!(river.fates(), [Fate::Crossed]);
//! # Ok::<(), zapgames::river::SettingsError>(())
//! ```

mod bmp;
mod crossing;
mod settings;
mod sprite;

pub use crossing::{Fate, Janosik, Log, River};
pub use settings::{Lane, MAX_LANES, Settings, SettingsError};
pub use sprite::{Sprite, SpriteError};
