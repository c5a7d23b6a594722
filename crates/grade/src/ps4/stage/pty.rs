//! A confined program on a pseudo-terminal, which keeps it away from the user's own.

use std::fs::{self, File};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::AsFd;
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::Signal;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::process::{Child, Command};

/// A terminal whose escape sequences every other one knows, and so does the vt100 crate.
const TERM: &str = "screen-256color";
const TICKS_TO_STOP: u64 = 100;
/// For a program that sleeps, and so uses no ticks.
const TIME_TO_STOP: Duration = Duration::from_secs(5);

pub struct Pty {
    /// Our end, and the program's.
    pub master: File,
    pub slave: File,
}

impl Pty {
    /// Opens one, and makes it the three streams of `command`.
    pub fn open(command: &mut Command, rows: u16, columns: u16) -> Result<Self> {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        grantpt(&master)?;
        unlockpt(&master)?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave =
            File::from(rustix::fs::open(ptsname(&master, Vec::new())?, flags, Mode::empty())?);
        tcsetwinsize(
            &slave,
            Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
        )?;
        for stream in [&mut command.stdin, &mut command.stdout, &mut command.stderr] {
            *stream = Some(slave.try_clone()?.into());
        }
        // In a UTF-8 locale, curses would doubt that this terminal can draw lines.
        command.env("TERM", TERM).env("NCURSES_NO_UTF8_ACS", "0");
        Ok(Self { master: master.into(), slave })
    }
}

/// Dropping it ends the program.
pub struct Running(pub Child);

pub struct Activity {
    /// Whether it computes, and waits for nothing.
    pub is_busy: bool,
    /// Its processor time so far. A tick is 10 ms.
    pub ticks: u64,
}

impl Running {
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }

    /// Ends a program that hangs, with a report of the sanitizer on where it was. See c/stage.c.
    pub fn stop_in_its_loop(&mut self) {
        for signal in [Signal::USR1, Signal::ABORT] {
            if self.has_ended() {
                return;
            }
            self.0.signal(signal);
            let (start, limit) = (Instant::now(), self.activity().ticks + TICKS_TO_STOP);
            while !self.has_ended()
                && self.activity().ticks < limit
                && start.elapsed() < TIME_TO_STOP
            {
                thread::sleep(Duration::from_millis(2));
            }
        }
        self.0.kill();
    }

    pub fn activity(&self) -> Activity {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap_or_default();
        // After the name come the state and, 11 and 12 words later, the user and system time.
        let words: Vec<_> =
            stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
        let ticks = words.iter().skip(11).take(2).filter_map(|ticks| ticks.parse::<u64>().ok());
        Activity { is_busy: matches!(words.first(), Some(&("R" | "D"))), ticks: ticks.sum() }
    }
}

pub fn is_readable(file: impl AsFd, wait: &Timespec) -> bool {
    poll(&mut [PollFd::new(&file, PollFlags::IN)], Some(wait)).is_ok_and(|ready| ready > 0)
}
