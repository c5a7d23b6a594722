//! A solver that works on another thread, so that thinking never freezes a screen.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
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

pub struct Thinker<Solver, Answer> {
    solver: Arc<Mutex<Solver>>,
    time: Duration,
    job: Option<Job<Answer>>,
}

struct Job<Answer> {
    /// `None` if no thread could be started.
    thread: Option<JoinHandle<Option<Answer>>>,
    must_stop: Arc<AtomicBool>,
    start: Instant,
}

impl<Answer> Job<Answer> {
    fn finish(&mut self) -> Option<Answer> {
        self.must_stop.store(true, Ordering::Relaxed);
        self.thread.take()?.join().ok()?
    }
}

impl<Answer> Drop for Job<Answer> {
    fn drop(&mut self) {
        self.finish();
    }
}

impl<Solver: Send + 'static, Answer: Send + 'static> Thinker<Solver, Answer> {
    pub fn new(solver: Solver, time: Duration) -> Self {
        Self { solver: Arc::new(Mutex::new(solver)), time, job: None }
    }

    /// Drops any question still open, and takes up this one.
    pub fn ask(&mut self, question: impl FnOnce(&mut Solver, Stop) -> Answer + Send + 'static) {
        self.cancel();
        let (must_stop, start) = (Arc::new(AtomicBool::new(false)), Instant::now());
        let (solver, flag, time) = (self.solver.clone(), must_stop.clone(), self.time);
        let think = move || {
            let stop = || flag.load(Ordering::Relaxed) || start.elapsed() >= time;
            Some(question(&mut *solver.lock().ok()?, &stop))
        };
        self.job = Some(Job { thread: thread::Builder::new().spawn(think).ok(), must_stop, start });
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

    /// Closes the question once the work on it has ended. The inner `None` is a failure.
    pub fn take_answer(&mut self) -> Option<Option<Answer>> {
        let has_ended =
            |job: &mut Job<Answer>| job.thread.as_ref().is_none_or(JoinHandle::is_finished);
        Some(self.job.take_if(has_ended)?.finish())
    }
}
