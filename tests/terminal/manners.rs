//! However a game ends, and whatever the terminal is, it behaves.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use rustix::process::Signal;
use zapgames::program::{Menu, Terminal};

use crate::common::program;
use crate::pty::Pty;
use crate::start;

const GAMES: [&str; 6] =
    ["", "ballsort play", "c4 play", "bowling play", "river play", "turtle play"];

#[test]
fn ctrl_c_and_sigterm_restore_the_terminal_and_then_kill() {
    for game in GAMES {
        assert_eq!(
            start(game).expect("q quit").press("\x03").finish().signal(),
            Some(libc::SIGINT)
        );
        assert_eq!(
            start(game).expect("q quit").signal(Signal::TERM).finish().signal(),
            Some(libc::SIGTERM)
        );
    }
}

#[test]
fn ctrl_z_restores_the_terminal_and_fg_goes_on() {
    let mut shell = Command::new("sh");
    shell.args([
        "-mc",
        "\"$0\" c4 play; echo Suspended; read line; fg",
        env!("CARGO_BIN_EXE_zapgames"),
    ]);
    let mut pty = Pty::start(&mut shell);
    pty.expect("Moves -").press("4").expect("Moves 4");
    // Ctrl-S holds up Ctrl-L's redraw, in the middle of which curses would ignore the signal.
    pty.press("\x13\x0c");
    thread::sleep(Duration::from_millis(200));
    pty.press("\x1a").expect("Suspended").assert_restored();
    pty.press("\n").expect("Moves 4").press("5").expect("Moves 45").quit();
}

#[test]
fn a_panic_restores_the_terminal() {
    if env::var_os("PANIC_ON_SCREEN").is_some() {
        let mut terminal = Terminal::open().unwrap();
        terminal.play(&mut Menu::default());
        panic!("with the screen still open");
    }
    let mut this_test = Command::new(env::current_exe().unwrap());
    this_test.arg("a_panic_restores_the_terminal").env("PANIC_ON_SCREEN", "1");
    assert_eq!(
        Pty::start(&mut this_test).expect("Choose a game").press("q").finish().code(),
        Some(101)
    );
}

#[test]
fn a_small_window_is_said_to_be_so_and_the_game_goes_on_when_it_grows() {
    for game in GAMES {
        let mut pty = start(game);
        pty.expect("q quit").resize(24, 5).expect("too small").resize(1, 1).resize(160, 50);
        pty.wait_until(|pty| pty.rows()[49].contains("q quit")).quit();
    }
}

#[test]
fn colours_and_glyphs_suit_the_terminal() {
    let look = |name, value| {
        let mut pty = Pty::start(program("c4 play --moves 44").env(name, value));
        let screen = pty.expect("q quit").expect("[O]").screen();
        let cells =
            (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cell(row, column)));
        let colours = cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]);
        let highest = colours
            .filter_map(
                |colour| if let vt100::Color::Idx(index) = colour { Some(index) } else { None },
            )
            .max();
        (highest.map(|index| index > 7), pty.text().is_ascii())
    };
    assert_eq!(look("TERM", "screen-256color"), (Some(true), false));
    assert_eq!(look("TERM", "screen"), (Some(false), false));
    assert_eq!(look("NO_COLOR", "1"), (None, false));
    assert_eq!(look("LC_ALL", "C"), (Some(true), true));
}

#[test]
fn a_dumb_or_unknown_terminal_gets_the_dialogue_or_a_reason() {
    for term in ["dumb", "no-such-terminal", ""] {
        let start = |game| Pty::start(program(game).env("TERM", term));
        assert!(
            start("ballsort play")
                .expect("line by line")
                .expect("Enter what:")
                .press("q\n")
                .finish()
                .success()
        );
        assert_eq!(start("river play").expect("TERM=").finish().code(), Some(1));
    }
    assert!(start("c4 play --plain").expect("enter your move").press("\x04").finish().success());
}
