//! A program on a pseudo-terminal, and the screen that it has drawn.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::unix::process::ExitStatusExt;
use std::time::Instant;

use anyhow::Result;
use rustix::event::Timespec;
use rustix::io::ioctl_fionread;
use rustix::process::Signal;
use rustix::termios::{LocalModes, tcgetattr};

use crate::outcome::{Span, Style};
use crate::process::{Command, Scratch};
use crate::ps4::stage::pty::{Pty, Running, is_readable};

const ROWS: NonZeroU16 = NonZeroU16::new(30).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(100).unwrap();
/// How long output is awaited from a program that computes, and from one that has a key to read.
const GLANCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 200_000 };
const PAUSE: Timespec = Timespec { tv_sec: 0, tv_nsec: 3_000_000 };
const NO_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 0 };
/// A program that looks for keys in a way that c/waiting.c does not see is given this much after each.
const POLLING: Effort = Effort { ticks: 10, bytes: 32 << 10 };
/// How often one that rests there is woken for one key, while its screen moves.
const MAX_WAKINGS: usize = 5;
/// A program that does more than this for one key hangs.
const ENDLESS: Effort = Effort { ticks: 100 * HANG_SECONDS, bytes: 1 << 20 };
pub const HANG_SECONDS: u64 = 2;
/// So does one with a bad answer, if it fills this many bytes by repeating a text, at least this often.
const REPEATED_BYTES: usize = 64 << 10;
const REPEATS: usize = 64;
/// The end of an endless output, which fills the screen.
const LAST_BYTES: usize = 8 << 10;

/// Processor time, and output.
struct Effort {
    ticks: u64,
    bytes: usize,
}

#[derive(Clone, Copy)]
pub enum Hang {
    Computes,
    Prints,
}

pub struct Terminal<'a> {
    scratch: &'a Scratch,
    program: Running,
    pty: Pty,
    parser: vt100::Parser,
    draws_lines: bool,
    /// Whether the program may be busy while it waits for a key.
    may_poll: bool,
    /// Whether it was given an answer that it cannot take, which rules out a long animation.
    pub has_bad_answer: bool,
    /// All the text that was printed, also what is no longer on the screen.
    pub transcript: String,
    /// The program was stopped for it.
    pub hang: Option<Hang>,
}

impl<'a> Terminal<'a> {
    /// Starts a program, and waits until it wants a key.
    pub fn start(scratch: &'a Scratch, mut command: Command, may_poll: bool) -> Result<Self> {
        let pty = Pty::open(&mut command, ROWS.get(), COLUMNS.get())?;
        let program = Running(scratch.spawn(&mut command)?);
        let parser = vt100::Parser::new(ROWS, COLUMNS, 0);
        let (draws_lines, has_bad_answer, transcript, hang) = Default::default();
        let mut terminal = Self {
            scratch,
            program,
            pty,
            parser,
            draws_lines,
            may_poll,
            has_bad_answer,
            transcript,
            hang,
        };
        terminal.settle()?;
        Ok(terminal)
    }

    pub fn press(&mut self, keys: &str) -> Result<()> {
        if self.has_ended() {
            return Ok(());
        }
        self.pty.master.write_all(keys.as_bytes())?;
        // The kernel passes keys on a little later, or at once when it is asked for them.
        is_readable(&self.pty.slave, &NO_WAIT);
        self.settle()
    }

    /// A program that polls has a hang only if it leaves a key unread.
    pub fn look_for_hang(&mut self) -> Result<()> {
        let is_busy = self.program.activity().is_busy || is_readable(&self.pty.master, &NO_WAIT);
        if is_busy { self.press("\r") } else { Ok(()) }
    }

    /// As a person does, this waits for the screen to stand still.
    fn settle(&mut self) -> Result<()> {
        if !self.may_poll {
            return self.take_output();
        }
        let mut before = self.parser.screen().contents_formatted();
        self.take_output()?;
        for _ in 0..MAX_WAKINGS {
            let now = self.parser.screen().contents_formatted();
            if now == before || self.has_ended() || self.program.activity().is_busy {
                break;
            }
            before = now;
            self.program.0.signal(Signal::USR2);
            self.take_output()?;
        }
        Ok(())
    }

    /// Takes in what the program prints, until it waits for a key, ends or hangs.
    fn take_output(&mut self) -> Result<()> {
        let mut clock = Instant::now();
        let ticks_before = self.program.activity().ticks;
        let mut output = Vec::new();
        while self.hang.is_none() {
            self.scratch.spend_time(&mut clock)?;
            let has_read_all = ioctl_fionread(&self.pty.slave)? == 0;
            let activity = self.program.activity();
            let wait = match activity.is_busy {
                true => GLANCE,
                false if has_read_all => NO_WAIT,
                false => PAUSE,
            };
            if is_readable(&self.pty.master, &wait) {
                let mut buffer = [0; 4096];
                let length = self.pty.master.read(&mut buffer)?;
                output.extend(&buffer[..length]);
            } else if !activity.is_busy && !self.program.activity().is_busy {
                break;
            }
            let ticks = activity.ticks.saturating_sub(ticks_before);
            let has_reached = |limit: Effort| ticks > limit.ticks || output.len() > limit.bytes;
            if has_reached(ENDLESS) || self.has_bad_answer && repeats_itself(&output) {
                self.hang =
                    Some(if output.len() > POLLING.bytes { Hang::Prints } else { Hang::Computes });
                self.program.stop_in_its_loop();
                output.drain(..output.len().saturating_sub(LAST_BYTES));
            } else if self.may_poll && has_reached(POLLING) && has_read_all {
                break;
            }
        }
        self.show(&output);
        Ok(())
    }

    /// Keeps the last screen after `endwin`, and draws the lines of curses's second alphabet.
    fn show(&mut self, output: &[u8]) {
        let text = String::from_utf8_lossy(output).replace("\x1b[?1049l", "");
        let mut shown = String::new();
        let mut in_escape = false;
        for character in text.chars() {
            match character {
                '\x0e' | '\x0f' => self.draws_lines = character == '\x0e',
                _ if self.draws_lines && !in_escape => shown.push(line_drawing(character)),
                _ => shown.push(character),
            }
            in_escape = character == '\x1b' || in_escape && !character.is_ascii_alphabetic();
        }
        self.parser.process(shown.as_bytes());
        self.transcript += &console::strip_ansi_codes(&shown);
    }

    pub fn has_ended(&mut self) -> bool {
        self.program.has_ended()
    }

    pub fn has_crashed(&mut self) -> bool {
        self.program.0.try_wait().is_ok_and(|status| status.is_some_and(|it| it.signal().is_some()))
    }

    /// Whether the terminal holds keys back until Enter.
    pub fn waits_for_lines(&self) -> bool {
        tcgetattr(&self.pty.slave).is_ok_and(|modes| modes.local_modes.contains(LocalModes::ICANON))
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// The screen without its empty margins above, below and to the right.
    pub fn lines(&self) -> Vec<Vec<Span>> {
        let mut lines: Vec<_> =
            (0..ROWS.get()).map(|row| self.line(row)).skip_while(Vec::is_empty).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    }

    fn line(&self, row: u16) -> Vec<Span> {
        let cells = (0..COLUMNS.get()).filter_map(|column| self.parser.screen().cell(row, column));
        let mut cells: Vec<_> = cells.filter(|cell| !cell.is_wide_continuation()).collect();
        while cells.pop_if(|cell| is_blank(cell)).is_some() {}
        let spans = cells.chunk_by(|first, second| style(first) == style(second)).map(|run| Span {
            text: run
                .iter()
                .map(|cell| if cell.has_contents() { cell.contents() } else { " " })
                .collect(),
            style: style(run[0]),
        });
        spans.collect()
    }
}

fn repeats_itself(output: &[u8]) -> bool {
    let Some(end) = output.last_chunk::<REPEATED_BYTES>() else { return false };
    (1..=REPEATED_BYTES / REPEATS).any(|period| end.starts_with(&end[period..]))
}

fn style(cell: &vt100::Cell) -> Style {
    Style {
        foreground: cell.fgcolor(),
        background: cell.bgcolor(),
        bold: cell.bold(),
        inverse: cell.inverse(),
    }
}

/// curses paints an empty screen black.
fn is_blank(cell: &vt100::Cell) -> bool {
    let is_black = matches!(cell.bgcolor(), vt100::Color::Default | vt100::Color::Idx(0));
    let is_space = !cell.has_contents() || cell.contents().trim().is_empty();
    is_space && is_black && !cell.inverse()
}

fn line_drawing(letter: char) -> char {
    let mut pairs = "jklmnqtuvwxa`0~".chars().zip("┘┐┌└┼─├┤┴┬│▒◆█·".chars());
    pairs.find(|(plain, _)| *plain == letter).map_or(letter, |(_, line)| line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_and_exact_repetition_is_endless() {
        let repeated = |text: &str, times| format!("Welcome\r\n{}", text.repeat(times));
        assert!(repeats_itself(repeated("Column: ", 9000).as_bytes()));
        assert!(repeats_itself(repeated(&format!("{:900}\r\n", "field"), 80).as_bytes()));
        assert!(!repeats_itself(repeated("YOU WIN ", 5000).as_bytes()));
        assert!(!repeats_itself(repeated(&format!("{:4000}\r\n", "banner"), 50).as_bytes()));
        let counted = String::from_iter((0..20_000).map(|frame| format!("Frame {frame}\r")));
        assert!(!repeats_itself(counted.as_bytes()));
    }
}
