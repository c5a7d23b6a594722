//! Turtles that each draw the same picture, from a home, a heading and a colour of their own.
//!
//! ```
//! use zapgames::turtle::{Command, Group, Point};
//!
//! // A line to the right; the end of the picture; a red turtle at (50, 50), turned by 90°.
//! let mut group: Group = "0 0  10 0  1000 1000  50 50 90 255 0 0".parse()?;
//! assert_eq!(group.commands(), [Command { right: 90.0, forward: 10.0 }]);
//!
//! let stroke = group.step().unwrap();
//! assert_eq!((stroke.to, stroke.colour), (Point { x: 50.0, y: 60.0 }, [255, 0, 0]));
//! assert!(group.is_finished());
//! # Ok::<(), zapgames::ReadError>(())
//! ```
//!
//! `y` grows downwards. Heading 0 is up, and angles are degrees clockwise.

mod body_file;
mod command;
mod group;
mod single;

pub use command::{Command, Point};
pub use group::{Group, Order};
pub use single::{Stroke, Turtle};
