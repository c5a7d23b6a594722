//! A program on a pseudo-terminal, and the screen that it has drawn.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::outcome::{Span, Style};
use crate::process::{Scratch, limit};

const ROWS: NonZeroU16 = NonZeroU16::new(30).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(100).unwrap();
/// A terminal whose escape sequences the vt100 crate knows, but for those in `Terminal::show`.
const TERM: &str = "screen-256color";
const PAUSE: Timespec = Timespec { tv_sec: 0, tv_nsec: 3_000_000 };
const NO_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 0 };
/// A program that never waits for a key is given this much after each one. A tick is 10 ms.
const MAX_TICKS: u64 = 20;
const MAX_SECONDS: u64 = 10;
const MAX_FILE_SIZE: u64 = 16 << 20;
const MAX_DRAWING: usize = 256 << 10;
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct Terminal<'a> {
    scratch: &'a Scratch,
    child: Child,
    /// Our end, and the program's.
    master: File,
    slave: File,
    parser: vt100::Parser,
    draws_lines: bool,
}

impl<'a> Terminal<'a> {
    /// Starts a program, and waits until it wants a key.
    pub fn start(scratch: &'a Scratch, mut command: Command) -> Result<Self> {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        grantpt(&master)?;
        unlockpt(&master)?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave =
            File::from(rustix::fs::open(ptsname(&master, Vec::new())?, flags, Mode::empty())?);
        tcsetwinsize(
            &slave,
            Winsize { ws_row: ROWS.get(), ws_col: COLUMNS.get(), ws_xpixel: 0, ws_ypixel: 0 },
        )?;
        command.stdin(slave.try_clone()?).stdout(slave.try_clone()?).stderr(slave.try_clone()?);
        limit(&mut command, MAX_SECONDS, MAX_FILE_SIZE);
        // In a UTF-8 locale, curses would doubt that this terminal can draw lines.
        command.env("NCURSES_NO_UTF8_ACS", "0");
        let child = scratch.spawn(command.env("TERM", TERM))?;
        let parser = vt100::Parser::new(ROWS, COLUMNS, 0);
        let mut terminal =
            Self { scratch, child, master: master.into(), slave, parser, draws_lines: false };
        terminal.settle()?;
        Ok(terminal)
    }

    pub fn press(&mut self, keys: &str) -> Result<()> {
        if self.has_ended() {
            return Ok(());
        }
        self.master.write_all(keys.as_bytes())?;
        // The kernel passes keys on a little later, or at once when it is asked for them.
        is_readable(&self.slave, &NO_WAIT);
        self.settle()
    }

    /// Takes in what the program prints, until it sleeps or ends.
    fn settle(&mut self) -> Result<()> {
        let start = Instant::now();
        let mut clock = start;
        let ticks_before = self.activity().ticks;
        let mut output = Vec::new();
        loop {
            self.scratch.spend_time(&mut clock)?;
            let activity = self.activity();
            if is_readable(&self.master, &PAUSE) {
                let mut buffer = [0; 4096];
                let length = self.master.read(&mut buffer)?;
                output.extend(&buffer[..length]);
            } else if !activity.is_running && !self.activity().is_running {
                break;
            }
            let is_busy = activity.ticks > ticks_before + MAX_TICKS;
            if is_busy || output.len() > MAX_DRAWING || start.elapsed() > MAX_WAIT {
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
    }

    fn activity(&self) -> Activity {
        let stat =
            fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap_or_default();
        // After the name come the state and, 11 and 12 words later, the user and system time.
        let words: Vec<_> =
            stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        Activity {
            is_running: matches!(words.first(), Some(&("R" | "D"))),
            ticks: words
                .iter()
                .skip(11)
                .take(2)
                .filter_map(|ticks| ticks.parse::<u64>().ok())
                .sum(),
        }
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn check_crash(&mut self) -> Result<()> {
        match self.child.try_wait()?.filter(|status| status.signal().is_some()) {
            Some(status) => bail!("The program crashed, with {status}."),
            None => Ok(()),
        }
    }

    /// Whether the terminal holds keys back until Enter.
    pub fn waits_for_lines(&self) -> bool {
        tcgetattr(&self.slave).is_ok_and(|modes| modes.local_modes.contains(LocalModes::ICANON))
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

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        if !self.has_ended() {
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
            self.child.wait().ok();
        }
    }
}

struct Activity {
    is_running: bool,
    ticks: u64,
}

fn is_readable(file: &File, wait: &Timespec) -> bool {
    poll(&mut [PollFd::new(file, PollFlags::IN)], Some(wait)).is_ok_and(|ready| ready > 0)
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
    cell.contents().trim().is_empty() && is_black && !cell.inverse()
}

fn line_drawing(letter: char) -> char {
    let mut pairs = "jklmnqtuvwxa`0~".chars().zip("┘┐┌└┼─├┤┴┬│▒◆█·".chars());
    pairs.find(|(plain, _)| *plain == letter).map_or(letter, |(_, line)| line)
}
