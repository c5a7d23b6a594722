//! The screens: input in, a frame of cells out. Nothing here does I/O.
//!
//! Each game has a `picture`, which draws its state and also serves C's `zap_…_draw`, and a
//! `view`, which turns keys into the actions of its controller.

pub mod ball_sort;
pub mod bowling;
pub mod colour;
pub mod connect_four;
pub mod frame;
mod help;
mod input;
mod layout;
pub mod menu;
mod picker;
pub mod river;
mod shapes;
pub mod shell;
pub mod turtle;

pub use ball_sort::view::BallSortView;
pub use bowling::view::BowlingView;
pub use connect_four::view::ConnectFourView;
pub use frame::{Capabilities, Frame, Size};
pub use input::{Binding, Input, Status};
pub use menu::Menu;
pub use river::{picture::Painter, view::RiverView};
pub use shell::{Shell, View};
pub use turtle::picture::Sketch;
pub use turtle::view::TurtleView;
