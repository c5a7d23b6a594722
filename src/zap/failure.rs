//! The one table from Rust's errors to C's statuses.

use std::error::Error;
use std::io;

use super::core::zap_status::{self, *};
use crate::ReadError;
use zapgames_games::ball_sort::PuzzleError;
use zapgames_games::connect_four::GameError;
use zapgames_games::connect_four::solver::{PositionError, SolverError};
use zapgames_games::river::SettingsError;
use zapgames_terminal::file::LoadError;
use zapgames_terminal::sys::NoTerminal;

/// What went wrong in a `zap_` function. Any Rust error converts to one.
pub struct Failure {
    pub status: zap_status,
    pub message: String,
}

impl Failure {
    pub fn argument(message: impl Into<String>) -> Self {
        Self { status: ZAP_BAD_ARGUMENT, message: message.into() }
    }

    pub fn no_grid() -> Self {
        Self::argument("the array is null, or a size is below 1")
    }

    pub fn panic() -> Self {
        Self { status: ZAP_INTERNAL, message: "a fault in the library".into() }
    }
}

impl<E: Error + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        Self { status: status_of(&error), message: error.to_string() }
    }
}

/// An error that wraps another has that one's status. What is not named here is bad input.
fn status_of(error: &(dyn Error + 'static)) -> zap_status {
    if let Some(error) = error.downcast_ref::<LoadError>() {
        return status_of(&*error.reason);
    }
    if let Some(error) = error.downcast_ref::<io::Error>() {
        return error.get_ref().map_or(ZAP_IO, |inner| status_of(inner));
    }
    if let Some(error) = error.downcast_ref::<ReadError>() {
        return match error {
            ReadError::Io(_) => ZAP_IO,
            ReadError::OutOfMemory(_) => ZAP_NO_MEMORY,
            _ => ZAP_BAD_INPUT,
        };
    }
    if let Some(error) = error.downcast_ref::<PuzzleError>() {
        return match error {
            PuzzleError::DealSize { .. } | PuzzleError::TooLarge { .. } => ZAP_BAD_ARGUMENT,
            PuzzleError::OutOfMemory { .. } => ZAP_NO_MEMORY,
            _ => ZAP_BAD_INPUT,
        };
    }
    if let Some(error) = error.downcast_ref::<SolverError>() {
        return match error {
            SolverError::TooLittleMemory(_) | SolverError::Threads(_) => ZAP_BAD_ARGUMENT,
            SolverError::OutOfMemory { .. } => ZAP_NO_MEMORY,
            _ => ZAP_BAD_INPUT,
        };
    }
    if let Some(PositionError::Size(error)) = error.downcast_ref() {
        return status_of(error);
    }
    if matches!(error.downcast_ref(), Some(GameError::Size { .. })) || error.is::<SettingsError>() {
        return ZAP_BAD_ARGUMENT;
    }
    if error.is::<NoTerminal>() { ZAP_NO_TERMINAL } else { ZAP_BAD_INPUT }
}
