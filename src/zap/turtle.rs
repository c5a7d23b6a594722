//! Turtles that each draw the picture of a body.txt, a step at a time.
//!
//! y grows downwards. Heading 0 is up, and angles are degrees clockwise. Indices count from 0.

use std::ffi::c_char;

use super::boundary::report;
use super::core::{zap_canvas, zap_error, zap_status};
use super::handle::{bytes, create, give, load, paint, play, query, required};
use zapgames_games::turtle::{Command, Group, Order, Point, Stroke};
use zapgames_play::turtles::Moment;
use zapgames_terminal::file;
use zapgames_terminal::tui::Sketch;
use zapgames_terminal::tui::turtle::view::TurtleView;

/// A picture and the turtles that draw it. Free it with zap_turtles_free.
pub struct zap_turtles(Group, Sketch);

/// Turn, then go.
#[repr(C)]
pub struct zap_command {
    /// Above -180, and at most 180.
    pub right: f64,
    pub forward: f64,
}

#[repr(C)]
pub struct zap_point {
    pub x: f64,
    pub y: f64,
}

/// One turtle, as far as it has come.
#[repr(C)]
pub struct zap_turtle {
    pub home: zap_point,
    pub position: zap_point,
    pub heading: f64,
    /// Red, green and blue.
    pub colour: [u8; 3],
}

/// A line that a turtle drew.
#[repr(C)]
pub struct zap_stroke {
    pub from: zap_point,
    pub to: zap_point,
    pub colour: [u8; 3],
}

fn point(Point { x, y }: Point) -> zap_point {
    zap_point { x, y }
}

fn handle(group: Group) -> zap_turtles {
    zap_turtles(group.clone(), Sketch::new(group))
}

/// Reads `length` bytes of text. The turtles are at home, ready to draw in turn. NULL on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_turtles_parse(
    text: *const c_char,
    length: usize,
    error: *mut zap_error,
) -> *mut zap_turtles {
    // SAFETY: the header states what each pointer must be.
    unsafe { create(error, || Ok(handle(Group::read(bytes(text, length)?)?))) }
}

/// The same, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_turtles_load(
    path: *const c_char,
    error: *mut zap_error,
) -> *mut zap_turtles {
    // SAFETY: the header states what each pointer must be.
    unsafe { create(error, || load(path, |path| file::load(path, Group::read)).map(handle)) }
}

/// NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn zap_turtles_free(turtles: Option<Box<zap_turtles>>) {
    drop(turtles);
}

/// False past the last command. Otherwise `command`, unless NULL, gets it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_turtles_command(
    turtles: Option<&zap_turtles>,
    index: usize,
    command: *mut zap_command,
) -> bool {
    query(turtles, false, |turtles| {
        let Command { right, forward } = *turtles.0.commands().get(index)?;
        // SAFETY: the header states what each pointer must be.
        unsafe { give(command, zap_command { right, forward }) };
        Some(true)
    })
}

/// False past the last turtle. Otherwise `turtle`, unless NULL, gets it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_turtles_turtle(
    turtles: Option<&zap_turtles>,
    index: usize,
    turtle: *mut zap_turtle,
) -> bool {
    query(turtles, false, |turtles| {
        let found = turtles.0.turtles().get(index)?;
        let home = point(found.home());
        let position = point(found.position());
        // SAFETY: the header states what each pointer must be.
        unsafe {
            give(
                turtle,
                zap_turtle { home, position, heading: found.heading(), colour: found.colour() },
            )
        };
        Some(true)
    })
}

/// Clears the drawing and sends every turtle home, to draw all at once or in turn.
#[unsafe(no_mangle)]
pub extern "C" fn zap_turtles_restart(turtles: Option<&mut zap_turtles>, all_at_once: bool) {
    query(turtles, (), |zap_turtles(group, sketch)| {
        group.restart(if all_at_once { Order::AllAtOnce } else { Order::InTurn });
        sketch.wipe();
        Some(())
    });
}

/// One turtle carries out one command, and `stroke`, unless NULL, gets its line. False once the
/// drawing is finished.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_turtles_step(
    turtles: Option<&mut zap_turtles>,
    stroke: *mut zap_stroke,
) -> bool {
    query(turtles, false, |turtles| {
        let Stroke { from, to, colour, .. } = turtles.0.step()?;
        // SAFETY: the header states what each pointer must be.
        unsafe { give(stroke, zap_stroke { from: point(from), to: point(to), colour }) };
        Some(true)
    })
}

/// Draws the lines so far, at the scale that will fit the finished drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_turtles_draw(
    turtles: Option<&mut zap_turtles>,
    canvas: zap_canvas,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let zap_turtles(group, sketch) = required(turtles)?;
            let moment = Moment { order: group.order(), steps: group.progress().0, share: 0.0 };
            paint(canvas, |frame| sketch.draw(frame, moment))
        })
    }
}

/// Animates a copy of the drawing on the full screen, until the viewer quits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_turtles_play(
    turtles: Option<&zap_turtles>,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe { report(error, || play(TurtleView::new(required(turtles)?.0.clone()))) }
}
