//! `zapgames try` and `grade --watch`, in a student's terminal.

use std::fs;
use std::process::Command;

use rustix::process::Signal;
use tempfile::TempDir;

use crate::common::{path_with_program, program, run};
use zapgames_testing::pty::Pty;

/// A starter, in which the function of a task has this body.
fn project(task: u8, body: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(program("new").arg(folder.path()), "");
    write(&folder, task, body);
    folder
}

fn write(project: &TempDir, task: u8, body: &str) {
    let file = project.path().join("ps4/ballsortpuzzle.c");
    let source = fs::read_to_string(&file).unwrap();
    let place = format!("// TODO: task {task}");
    let source = source.replace(&place, &format!("{body}\n{place}"));
    fs::write(file, format!("#include <curses.h>\n{source}")).unwrap();
}

fn start(project: &TempDir, arguments: &str) -> Pty {
    Pty::start(program(arguments).current_dir(project))
}

#[test]
fn a_crash_in_curses_gives_the_terminal_back_and_shows_the_line() {
    // With no timeout, curses misses a new size that comes just before it waits.
    let body = "initscr(); raw(); keypad(stdscr, 1); curs_set(0); mousemask(ALL_MOUSE_EVENTS, 0);\n\
        timeout(50); do mvprintw(0, 0, \"%d wide\", COLS); while (getch() != KEY_UP); *(int *)0 = 1;";
    let project = project(5, body);
    let mut pty = start(&project, "try");
    pty.expect("80 wide").resize(90, 24).expect("90 wide").press("\x1bOA");
    assert_eq!(pty.finish().code(), Some(1));
    pty.expect("yours  ball_sort_puzzle").expect("a write through a null pointer").expect(".c:28,");
}

#[test]
fn our_dialogue_goes_into_the_curses_that_a_drawing_needs() {
    let project = project(4, "clear(); printw(\"%d by %d\\n\", rows, columns);");
    let mut pty = start(&project, "try");
    pty.expect("4 by 6").expect("Enter what").press("1\r").expect("Enter where").press("q\r");
    assert!(pty.screen().alternate_screen());
    pty.expect("Press a key").quit();
}

#[test]
fn ctrl_c_shows_where_a_game_hangs_and_quits_one_that_waits() {
    let project = project(2, "puts(\"moving\"); for (;;) {}");
    let mut pty = start(&project, "try");
    assert!(pty.expect("Enter what").press("\x03").finish().success());
    let mut pty = start(&project, "try");
    assert_eq!(
        pty.expect("Enter what").press("1 2\r").expect("moving").press("\x03").finish().code(),
        Some(1)
    );
    pty.expect("Does a loop never end?").expect(", in down_possible");
}

#[test]
fn ctrl_c_quits_a_game_that_is_about_to_wait() {
    let work = "for (volatile int step = 0; step < 3000000; step++) {}";
    let project = project(5, &format!("puts(\"asking\"); {work} getchar();"));
    assert!(start(&project, "try").expect("asking").press("\x03").finish().success());
}

#[test]
fn a_signal_gives_the_terminal_back() {
    let project = project(5, "initscr(); curs_set(0); printw(\"waiting\"); getch();");
    assert_eq!(start(&project, "try").expect("waiting").signal(Signal::TERM).finish().code(), None);
}

#[test]
fn a_saved_source_is_graded_again() {
    let project = project(1, "");
    let mut make = Command::new("make");
    let mut pty =
        Pty::start(make.arg("watch").env("PATH", path_with_program()).current_dir(&project));
    pty.expect("Next: write generator").expect("Save a source");
    write(&project, 3, "return true;");
    pty.expect("Next: mend check").expect("Save a source");
    assert_eq!(pty.press("\x03").finish().code(), None);
}

#[test]
fn watching_keeps_the_first_failure_and_its_line_on_a_small_screen() {
    let project = project(3, "return field[rows][0] == BLANK;");
    let mut pty = start(&project, "grade --watch .");
    let screen = pty.expect("Save a source").screen().contents();
    for part in ["Task 3, check: ", "ballsortpuzzle.c:18, in check", "Next: mend check"] {
        assert!(screen.contains(part), "no {part:?} in:\n{screen}");
    }
    write(&project, 1, "int spare;");
    pty.expect("Nothing uses this variable").expect("Next: mend ballsortpuzzle.c:11");
}
