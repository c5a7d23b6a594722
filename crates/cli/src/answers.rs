//! Standard output for a stream of answers. Writing each alone would take longer than finding a
//! quick one, so they are held until the program has something to wait for.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Stdout, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone)]
pub struct Answers(Arc<Mutex<Output>>);

struct Output {
    writer: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

impl Answers {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Output { writer: BufWriter::new(io::stdout()), failure: None })))
    }

    pub fn print(&self, answer: &str) -> io::Result<()> {
        let mut output = self.output();
        output.failure.take().map_or_else(|| writeln!(output.writer, "{answer}"), Err)
    }

    pub fn flush(&self) -> io::Result<()> {
        self.output().writer.flush()
    }

    /// For where an error cannot be returned. The next `print` or `flush` then fails.
    pub fn try_flush(&self) {
        let failure = self.flush().err();
        self.output().failure = failure;
    }

    /// The same input, but the answers go out before it is waited for.
    pub fn flush_before_reading(&self, input: Box<dyn BufRead>) -> Box<dyn BufRead> {
        Box::new(BufReader::new(Questions { input, answers: self.clone() }))
    }

    fn output(&self) -> MutexGuard<'_, Output> {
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
