//! Passing keys to a confined game, and what it draws to the user's terminal.

use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitStatus;
use std::thread;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::Signal;
use rustix::termios::{
    OptionalActions, OutputModes, Termios, tcgetattr, tcgetwinsize, tcsetattr, tcsetwinsize,
};

use super::escapes::Filter;
use crate::process::{Command, Scratch};
use crate::ps4::stage::pty::{Pty, Running, is_readable};

/// Ctrl-C and Ctrl-\.
const STOP_KEYS: [u8; 2] = [0x03, 0x1c];
const PAUSE: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
const NO_WAIT: Timespec = Timespec { tv_sec: 0, tv_nsec: 0 };
/// Off a terminal, nobody is there to stop a game that goes on for ever.
const MAX_TICKS: u64 = 500;
const MAX_OUTPUT: usize = 1 << 20;
/// A game that has just printed its question is not yet waiting for the answer.
const TICKS_TO_REST: u64 = 10;

pub enum End {
    Exited(ExitStatus),
    /// The user stopped it while it waited for a key.
    Quit,
    /// It was stopped while it computed or printed. The log says where.
    Hung,
}

pub struct Played {
    pub end: End,
    pub has_erased_screen: bool,
}

pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn play(scratch: &Scratch, mut command: Command) -> Result<Played> {
    let pty = Pty::open(&mut command, 24, 80)?;
    // A game that reads nothing must not keep us from seeing Ctrl-C.
    ioctl_fionbio(&pty.master, true)?;
    let modes = has_terminal().then(|| tcgetattr(io::stdin())).transpose()?;
    if modes.is_some() {
        tcsetwinsize(&pty.slave, tcgetwinsize(io::stdout())?)?;
    } else {
        let (stdin, mut input) = io::pipe()?;
        command.stdin = Some(stdin.into());
        thread::spawn(move || io::copy(&mut io::stdin(), &mut input));
        let mut plain = tcgetattr(&pty.slave)?;
        plain.output_modes.remove(OutputModes::OPOST);
        tcsetattr(&pty.slave, OptionalActions::Now, &plain)?;
    }
    let game = Running(scratch.spawn(&mut command)?);
    let mut relay = Relay { game, pty, modes, filter: Filter::default(), printed: 0 };
    let end = relay.run(scratch)?;
    Ok(Played { end, has_erased_screen: relay.filter.has_erased() })
}

/// Dropping it gives the terminal back.
struct Relay {
    game: Running,
    pty: Pty,
    /// Those that the user's terminal had, if there is one.
    modes: Option<Termios>,
    filter: Filter,
    printed: usize,
}

impl Relay {
    fn run(&mut self, scratch: &Scratch) -> Result<End> {
        if let Some(mut raw) = self.modes.clone() {
            raw.make_raw();
            tcsetattr(io::stdin(), OptionalActions::Drain, &raw)?;
        }
        loop {
            scratch.interrupt.check()?;
            let status = self.game.0.try_wait()?;
            let has_printed = self.pass_output()?;
            if let Some(status) = status.filter(|_| !has_printed) {
                return Ok(End::Exited(status));
            }
            let must_stop = match self.modes {
                Some(_) => self.pass_keys()?,
                None => self.printed > MAX_OUTPUT || self.game.activity().ticks > MAX_TICKS,
            };
            if must_stop {
                return self.stop();
            }
            self.wait();
        }
    }

    fn pass_output(&mut self) -> Result<bool> {
        let mut buffer = [0; 4096];
        if !is_readable(&self.pty.master, &NO_WAIT) {
            return Ok(false);
        }
        let length = self.pty.master.read(&mut buffer)?;
        self.printed += length;
        print(&self.filter.pass(&buffer[..length]))?;
        Ok(true)
    }

    /// Passes on a new size too. Gives true if the user stops the game, or the terminal is gone.
    fn pass_keys(&mut self) -> Result<bool> {
        let size = tcgetwinsize(io::stdout())?;
        if size != tcgetwinsize(&self.pty.slave)? {
            tcsetwinsize(&self.pty.slave, size)?;
            self.game.0.signal(Signal::WINCH);
        }
        if !is_readable(io::stdin(), &NO_WAIT) {
            return Ok(false);
        }
        let mut buffer = [0; 4096];
        let length = rustix::io::read(io::stdin(), &mut buffer)?;
        let keys = &buffer[..length];
        if keys.is_empty() || keys.iter().any(|key| STOP_KEYS.contains(key)) {
            return Ok(true);
        }
        // Keys that do not fit are lost, as on any terminal.
        self.pty.master.write_all(keys).ok();
        Ok(false)
    }

    fn wait(&self) {
        let stdin = io::stdin();
        let mut files = vec![PollFd::new(&self.pty.master, PollFlags::IN)];
        files.extend(self.modes.is_some().then(|| PollFd::new(&stdin, PollFlags::IN)));
        // A signal makes this fail, with nothing ready.
        poll(&mut files, Some(&PAUSE)).ok();
    }

    fn stop(&mut self) -> Result<End> {
        let limit = self.game.activity().ticks + TICKS_TO_REST;
        while self.modes.is_some() && self.game.activity().ticks < limit {
            // A game that waits for room to print is not busy either.
            let is_busy = self.game.activity().is_busy;
            if !self.pass_output()? && !is_busy {
                return Ok(End::Quit);
            }
        }
        self.game.stop_in_its_loop();
        Ok(End::Hung)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        if let Some(modes) = &self.modes {
            // What was typed for the game is dropped, or the shell would read it.
            tcsetattr(io::stdin(), OptionalActions::Flush, modes).ok();
        }
        if io::stdout().is_terminal() {
            print(&self.filter.undo()).ok();
        }
        if self.filter.is_mid_line() {
            print("\n").ok();
        }
    }
}

pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
