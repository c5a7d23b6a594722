//! A solver that works on another thread, so that thinking never freezes a screen.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use zapgames_games::ball_sort::{self, Rule};
use zapgames_games::connect_four::solver::{Options, Solver, SolverError};
use zapgames_play::ball_sort::SortQuestion;
use zapgames_play::{Question, Search};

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

impl Budget {
    pub fn sorting_search(self, rule: Rule) -> Box<dyn Search<SortQuestion>> {
        use ball_sort::solver::Solver;
        let solver = Solver::new().rule(rule).memory(self.memory.unwrap_or(Solver::DEFAULT_MEMORY));
        Box::new(Background::new(solver, self.time))
    }

    /// Its memory is taken only when it first searches.
    pub fn board_solver(self) -> Result<Solver, SolverError> {
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
        let memory = self.memory.unwrap_or(Options::DEFAULT_MEMORY);
        Solver::new(Options::default().memory(memory).threads(threads))
    }
}

pub struct Background<Q: Question> {
    solver: Arc<Mutex<Q::Solver>>,
    time: Duration,
    job: Option<Job<Result<Q::Answer, String>>>,
}

struct Job<Answer> {
    thread: Option<JoinHandle<Answer>>,
    /// The result, where no thread could be started and the caller's own did the work.
    result: Option<thread::Result<Answer>>,
    must_stop: Arc<AtomicBool>,
    start: Instant,
}

impl<Answer> Job<Answer> {
    /// `None` after a panic.
    fn finish(&mut self) -> Option<Answer> {
        self.must_stop.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join).or(self.result.take())?.ok()
    }
}

impl<Answer> Drop for Job<Answer> {
    fn drop(&mut self) {
        self.finish();
    }
}

impl<Q: Question> Background<Q> {
    pub fn new(solver: Q::Solver, time: Duration) -> Self {
        Self { solver: Arc::new(Mutex::new(solver)), time, job: None }
    }
}

impl<Q: Question<Solver: Send, Answer: Send> + Clone + Send + 'static> Search<Q> for Background<Q> {
    /// If the system gives no thread, it returns only when the answer is ready.
    fn ask(&mut self, question: Q) {
        self.cancel();
        let must_stop = Arc::new(AtomicBool::new(false));
        let start = Instant::now();
        let solver = self.solver.clone();
        let flag = must_stop.clone();
        let time = self.time;
        let think = move || {
            let stop = || flag.load(Ordering::Relaxed) || start.elapsed() >= time;
            question.answer(&mut solver.lock().unwrap_or_else(PoisonError::into_inner), &stop)
        };
        let thread = thread::Builder::new().spawn(think.clone()).ok();
        let result = thread.is_none().then(|| catch_unwind(AssertUnwindSafe(think)));
        self.job = Some(Job { thread, result, must_stop, start });
    }

    fn cancel(&mut self) {
        self.job = None;
    }

    fn hurry(&mut self) {
        self.job.iter().for_each(|job| job.must_stop.store(true, Ordering::Relaxed));
    }

    fn elapsed(&self) -> Option<Duration> {
        self.job.as_ref().map(|job| job.start.elapsed())
    }

    fn take_answer(&mut self) -> Option<Result<Q::Answer, String>> {
        let has_ended = |job: &mut Job<_>| job.thread.as_ref().is_none_or(JoinHandle::is_finished);
        let panicked = || Err("the solver stopped because of a fault in the program".into());
        Some(self.job.take_if(has_ended)?.finish().unwrap_or_else(panicked))
    }
}
