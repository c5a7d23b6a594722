//! Standard output for a stream of answers. Writing each alone would take longer than finding a
//! quick one, so they are held until the program has something to wait for.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone)]
pub struct Answers(Arc<Mutex<BufWriter<Stdout>>>);

impl Answers {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(BufWriter::new(io::stdout()))))
    }

    pub fn print(&self, answer: &str) -> io::Result<()> {
        writeln!(self.writer(), "{answer}")
    }

    pub fn flush(&self) -> io::Result<()> {
        self.writer().flush()
    }

    /// After a failure the answers are still held, so the next `flush` reports it.
    pub fn try_flush(&self) {
        let _ = self.flush();
    }

    /// The same input, but the answers go out before it is waited for.
    pub fn flush_before_reading(&self, input: Box<dyn BufRead>) -> Box<dyn BufRead> {
        Box::new(BufReader::new(Questions { input, answers: self.clone() }))
    }

    fn writer(&self) -> MutexGuard<'_, BufWriter<Stdout>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Questions {
    input: Box<dyn BufRead>,
    answers: Answers,
}

impl Read for Questions {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.try_flush();
        self.input.read(buffer)
    }
}
