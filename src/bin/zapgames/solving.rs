//! What the `solve` commands that answer line by line have in common.

use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use zapgames::ReadError;
pub use zapgames::program::Stop;
use zapgames::program::{Line, Lines};

use crate::input::Input;

/// How long one line may take before a terminal is shown that work goes on.
const QUIET: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Batch {
    #[command(flatten)]
    input: Input,
    /// The time for each line [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

impl Batch {
    /// Prints an answer for each line as it arrives. A line that `answer` refuses is reported, and
    /// the rest are still answered. `group` may first join lines that belong together.
    pub fn answer<I: Iterator<Item = Result<Line, ReadError>>>(
        &self,
        group: impl FnOnce(Lines<Box<dyn BufRead>>) -> I,
        mut answer: impl FnMut(&str, Stop) -> Result<String>,
    ) -> Result<ExitCode> {
        let mut status = ExitCode::SUCCESS;
        let style = ProgressStyle::with_template("{spinner} solving line {pos}, {elapsed}")?;
        for line in group(self.input.read(|reader| Ok(Lines::new(reader)))?) {
            let Line { number, text } = line.with_context(|| self.input.name())?;
            let (start, progress) = (Instant::now(), std::sync::OnceLock::new());
            let stop = || {
                let elapsed = start.elapsed();
                if elapsed > QUIET {
                    let new = || {
                        ProgressBar::new_spinner().with_style(style.clone()).with_elapsed(elapsed)
                    };
                    progress.get_or_init(new).set_position(number as u64);
                }
                self.time_limit.is_some_and(|limit| elapsed >= limit)
            };
            let result = answer(&text, &stop);
            progress.get().map(ProgressBar::finish_and_clear);
            match result {
                Ok(text) => writeln!(io::stdout(), "{text}")?,
                Err(error) => {
                    crate::complain(format_args!(
                        "{}: line {number}: {error:#}",
                        self.input.name()
                    ));
                    status = ExitCode::FAILURE;
                }
            }
        }
        Ok(status)
    }
}

/// The rest of a line is ignored, so that files with expected answers can be fed in.
pub fn first_word(line: &str) -> Result<&str> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_cut = !rest.is_empty() && (word.ends_with(',') || rest.trim_start().starts_with(','));
    ensure!(!is_cut, "found a space beside a comma, expected one word with no spaces");
    Ok(word)
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// For `--memory`, which is given in MiB: the number of bytes.
pub fn parse_mebibytes(text: &str) -> Result<usize> {
    let bytes = text.parse::<usize>()?.checked_mul(1 << 20);
    bytes
        .filter(|&bytes| bytes > 0)
        .context("expected at least 1 MiB, and no more than can be addressed")
}
