//! Extended bowling: one ball on a field of pins, bombs, reflectors and holes.
//!
//! ```
//! use zapgames::bowling::{Blast, Direction, Field, Launch};
//!
//! // Three columns by four rows: a bomb, and a pin worth 50 on the bomb's row.
//! let field: Field = "3 4  2  1 3 *  3 3 50".parse()?;
//!
//! let up_the_left = Launch { x: 0, direction: Direction::Straight };
//! assert_eq!(field.run(up_the_left, Blast::Lines).unwrap().score, 50);
//! assert_eq!(field.run(up_the_left, Blast::Neighbours).unwrap().score, 0);
//! assert_eq!(field.best_launch(Blast::Lines), (up_the_left, 50));
//! # Ok::<(), zapgames::ReadError>(())
//! ```
//!
//! Files count columns and rows from 1. Here both count from 0, and the ball starts in row 0.

mod ball;
mod best;
mod blast;
mod chains;
mod field;
mod long_runs;
mod run;

pub use ball::{Direction, Ending, Launch};
pub use blast::Blast;
pub use field::{Field, Object};
pub use run::{Event, EventKind, Run};
