//! The rules of the two course games on any grid of bytes, even one that no game reaches.
//!
//! The C functions work on these, and `Puzzle` and `Game` add their checks on top.

/// Ball Sort on a field of symbols.
pub mod ball_sort {
    pub use crate::ball_sort::deal::{SYMBOLS, deal};
    pub use crate::ball_sort::puzzle::{LETTERS, rename};
    pub use crate::ball_sort::rules::{BLANK, is_solved, move_ball, plan_move, pour};

    /// The height of the field that the assignment plays on.
    pub const ROWS: usize = 4;
    /// Its width.
    pub const COLUMNS: usize = 6;
}

/// Connect Four on a board of pieces.
pub mod connect_four {
    pub use crate::connect_four::rules::{EMPTY, drop_piece, has_four, is_full, is_open};
}
