//! What a front end gives to a controller.

use std::any::Any;
use std::io;
use std::time::Duration;

use zapgames_games::Stop;

/// Work for a solver. It is plain data, so that it can go to another thread or a browser's worker.
pub trait Question {
    /// What is kept from one question to the next.
    type Solver;
    type Answer;

    /// The error is a message for the player.
    fn answer(self, solver: &mut Self::Solver, stop: Stop) -> Result<Self::Answer, String>;
}

/// Answers one question at a time in the background, within a time limit of its own.
pub trait Search<Q: Question> {
    /// Drops any question still open, and takes up this one.
    fn ask(&mut self, question: Q);

    fn cancel(&mut self);

    /// Asks for the best answer found so far.
    fn hurry(&mut self);

    /// How long the open question has taken, if there is one.
    fn elapsed(&self) -> Option<Duration>;

    /// Closes the question once the work on it has ended.
    fn take_answer(&mut self) -> Option<Result<Q::Answer, String>>;
}

/// One file, or its like, that several windows may share.
pub trait Storage {
    /// Keeps the other windows out until the result is dropped.
    fn lock(&mut self) -> io::Result<Box<dyn Any>>;

    /// `None` if nothing has been stored yet.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>>;

    /// Replaces all of it in one step.
    fn write(&mut self, text: &str) -> io::Result<()>;

    /// Stores `bytes` under a new name, and returns that name.
    fn keep_copy(&mut self, bytes: &[u8]) -> io::Result<String>;
}
