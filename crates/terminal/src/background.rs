//! A solver that works on another thread, so that thinking never freezes a screen.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// What one hint, or one move of the computer, may take.
#[derive(Clone, Copy)]
pub struct Budget {
    pub time: Duration,
    /// In bytes. `None` is the solver's own default.
    pub memory: Option<usize>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { time: Duration::from_secs(3), memory: None }
    }
}

/// The search ended in a panic, which is a bug.
#[derive(Debug, thiserror::Error)]
#[error("the solver stopped because of a fault in the program")]
pub struct Panicked;

pub struct BackgroundSearch<Solver, Answer> {
    solver: Arc<Mutex<Solver>>,
    time: Duration,
    job: Option<Job<Answer>>,
}

struct Job<Answer> {
    thread: Option<JoinHandle<Answer>>,
    /// The result, where no thread could be started and the caller's own did the work.
    result: Option<thread::Result<Answer>>,
    must_stop: Arc<AtomicBool>,
    start: Instant,
}

impl<Answer> Job<Answer> {
    fn finish(&mut self) -> Result<Answer, Panicked> {
        self.must_stop.store(true, Ordering::Relaxed);
        let result = self.thread.take().map(JoinHandle::join).or(self.result.take());
        result.and_then(Result::ok).ok_or(Panicked)
    }
}

impl<Answer> Drop for Job<Answer> {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

impl<Solver: Send + 'static, Answer: Send + 'static> BackgroundSearch<Solver, Answer> {
    pub fn new(solver: Solver, time: Duration) -> Self {
        Self { solver: Arc::new(Mutex::new(solver)), time, job: None }
    }

    /// Drops any question still open, and takes up this one. If the system gives no thread, it
    /// returns only when the answer is ready.
    pub fn ask(
        &mut self,
        question: impl FnOnce(&mut Solver, Stop) -> Answer + Clone + Send + 'static,
    ) {
        self.cancel();
        let must_stop = Arc::new(AtomicBool::new(false));
        let start = Instant::now();
        let solver = self.solver.clone();
        let flag = must_stop.clone();
        let time = self.time;
        let think = move || {
            let stop = || flag.load(Ordering::Relaxed) || start.elapsed() >= time;
            question(&mut solver.lock().unwrap_or_else(PoisonError::into_inner), &stop)
        };
        let thread = thread::Builder::new().spawn(think.clone()).ok();
        let result = thread.is_none().then(|| catch_unwind(AssertUnwindSafe(think)));
        self.job = Some(Job { thread, result, must_stop, start });
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    /// Asks for the best answer found so far.
    pub fn hurry(&self) {
        self.job.iter().for_each(|job| job.must_stop.store(true, Ordering::Relaxed));
    }

    /// How long the open question has taken, if there is one.
    pub fn elapsed(&self) -> Option<Duration> {
        self.job.as_ref().map(|job| job.start.elapsed())
    }

    /// Closes the question once the work on it has ended.
    pub fn take_answer(&mut self) -> Option<Result<Answer, Panicked>> {
        let has_ended =
            |job: &mut Job<Answer>| job.thread.as_ref().is_none_or(JoinHandle::is_finished);
        Some(self.job.take_if(has_ended)?.finish())
    }
}
