//! The rules, on any grid of bytes: C callers pass fields that `Puzzle` would refuse.

use std::fmt;

use crate::grid::{GridMut, GridRef};

/// A place with no ball.
pub const BLANK: u8 = b' ';

/// From the top of a tube to another tube. Tubes count from 0, but the move prints
/// as players read it, from 1: `Move { from: 0, to: 4 }` is `1>5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The tube that gives the ball.
    pub from: usize,
    /// The tube that takes it.
    pub to: usize,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from.saturating_add(1), self.to.saturating_add(1))
    }
}

/// How much one move carries. The legal moves and the goal are the same under each rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// Ball Sort: the top ball.
    #[default]
    Ball,
    /// Water Sort: the top run of one colour, or as much of it as fits.
    Pour,
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// A tube number is past the last tube.
    #[error("there is no such tube")]
    NoSuchTube,
    /// Both numbers name one tube.
    #[error("the ball must go to another tube")]
    SameTube,
    /// The giving tube has no ball.
    #[error("that tube is empty")]
    EmptySource,
    /// The taking tube has no room.
    #[error("that tube is full")]
    FullTarget,
    /// The taking tube has another colour on top.
    #[error("a ball goes only on its own colour or into an empty tube")]
    OtherColour,
}

/// The index of a tube's top ball, or of the cell under the tube if it has none.
#[inline]
fn top_cell(field: GridRef, tube: usize) -> usize {
    let mut index = tube;
    while field.cells().get(index) == Some(&BLANK) {
        index += field.columns();
    }
    index
}

/// The indices of the cells where the ball leaves and lands.
///
/// # Errors
///
/// If the rules forbid the move.
#[inline]
pub fn plan_move(field: GridRef, Move { from, to }: Move) -> Result<(usize, usize), MoveError> {
    if from.max(to) >= field.columns() {
        return Err(MoveError::NoSuchTube);
    }
    if from == to {
        return Err(MoveError::SameTube);
    }
    let source = top_cell(field, from);
    let ball = field.cells().get(source).ok_or(MoveError::EmptySource)?;
    let support = top_cell(field, to);
    let landing = support.checked_sub(field.columns()).ok_or(MoveError::FullTarget)?;
    if field.cells().get(support).is_some_and(|below| below != ball) {
        return Err(MoveError::OtherColour);
    }
    Ok((source, landing))
}

/// Moves one ball, or changes nothing.
///
/// # Errors
///
/// If the rules forbid the move.
#[inline]
pub fn move_ball(mut field: GridMut, step: Move) -> Result<(), MoveError> {
    let (source, landing) = plan_move(field.view(), step)?;
    let ball = std::mem::replace(&mut field.cells_mut()[source], BLANK);
    // The cell always exists. `get_mut` cannot panic, so the compiler drops the C call's panic
    // guard.
    field.cells_mut().get_mut(landing).into_iter().for_each(|cell| *cell = ball);
    Ok(())
}

/// Moves the top run of one colour, as far as it fits. Returns how many balls moved.
///
/// # Errors
///
/// If the rules forbid the move.
pub fn pour(mut field: GridMut, step: Move) -> Result<usize, MoveError> {
    let (source, landing) = plan_move(field.view(), step)?;
    let width = field.columns();
    let cells = field.cells_mut();
    let colour = cells[source];
    let run = cells[source..].iter().step_by(width).take_while(|&&ball| ball == colour).count();
    let count = run.min(landing / width + 1);
    for ball in 0..count {
        cells[source + ball * width] = BLANK;
        cells[landing - ball * width] = colour;
    }
    Ok(count)
}

/// Every tube is blank or full of one colour exactly when each row equals the next.
#[inline]
pub fn is_solved(field: GridRef) -> bool {
    let lower = field.cells().get(field.columns()..).unwrap_or_default();
    let upper = &field.cells()[..lower.len()];
    // An unsolved field nearly always differs in its first word, which saves calling `memcmp`.
    upper.first_chunk::<8>() == lower.first_chunk() && upper == lower
}
