//! Extended bowling: load a field, find its best launch, and step through a run.
//!
//! Columns and rows count from 1, as in a file, and row 1 is the bottom.

use std::ffi::{c_char, c_int};

use super::boundary::{index_from_1, report};
use super::core::{zap_canvas, zap_error, zap_status};
use super::failure::Failure;
use super::handle::{bytes, create, give, load, paint, play, query, required};
use zapgames_games::bowling::{Blast, Direction, Ending, EventKind, Field, Launch, Object};
use zapgames_play::bowling::Replay;
use zapgames_terminal::file;
use zapgames_terminal::sys::short_seed;
use zapgames_terminal::tui::bowling::picture::Alley;
use zapgames_terminal::tui::bowling::view::BowlingView;

/// A field and the run under way on it. Free it with zap_bowling_free.
pub struct zap_bowling(Replay);

/// What a bomb destroys.
#[repr(C)]
pub enum zap_blast {
    /// Its whole row, its column and both its diagonals.
    ZAP_BLAST_LINES = 0,
    /// The eight cells around it.
    ZAP_BLAST_NEIGHBOURS = 1,
}

/// What a cell holds, if not a pin. A pin is given as its value, 1 to 100.
#[repr(C)]
pub enum zap_object {
    ZAP_NOTHING = 0,
    ZAP_BOMB = -1,
    ZAP_REFLECTOR = -2,
    ZAP_HOLE = -3,
}

/// A start in row 1.
#[repr(C)]
pub struct zap_launch {
    pub x: c_int,
    /// -1 is up and left, 0 straight up, and 1 up and right.
    pub direction: c_int,
}

#[repr(C)]
pub enum zap_event_kind {
    /// The ball reached the cell and met the object there. A pin falls at once.
    ZAP_ROLL = 0,
    /// A bomb exploded.
    ZAP_EXPLOSION = 1,
    /// The last explosion destroyed the object.
    ZAP_DESTROYED = 2,
}

/// Something that happened in one cell.
#[repr(C)]
pub struct zap_event {
    pub kind: zap_event_kind,
    pub x: c_int,
    pub y: c_int,
    /// A pin's value, or a zap_object.
    pub object: c_int,
    /// The score so far.
    pub score: c_int,
}

/// How a run ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum zap_ending {
    /// No run has been stepped to its end.
    ZAP_NOT_ENDED = 0,
    ZAP_RETURNED = 1,
    ZAP_IN_HOLE = 2,
    ZAP_IN_CYCLE = 3,
}

fn with_blast(field: Field, blast: c_int) -> Result<zap_bowling, Failure> {
    let blast = match blast {
        _ if blast == zap_blast::ZAP_BLAST_LINES as c_int => Blast::Lines,
        _ if blast == zap_blast::ZAP_BLAST_NEIGHBOURS as c_int => Blast::Neighbours,
        _ => return Err(Failure::argument(format!("{blast} is not a zap_blast"))),
    };
    Ok(zap_bowling(Replay::new(field, blast)))
}

fn code(object: Option<Object>) -> c_int {
    match object {
        None => zap_object::ZAP_NOTHING as c_int,
        Some(Object::Pin(value)) => value.into(),
        Some(Object::Bomb) => zap_object::ZAP_BOMB as c_int,
        Some(Object::Reflector) => zap_object::ZAP_REFLECTOR as c_int,
        Some(Object::Hole) => zap_object::ZAP_HOLE as c_int,
    }
}

/// Reads a field from `length` bytes of text, to be played under a zap_blast. NULL on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_bowling_parse(
    text: *const c_char,
    length: usize,
    blast: c_int,
    error: *mut zap_error,
) -> *mut zap_bowling {
    // SAFETY: the header states what each pointer must be.
    unsafe { create(error, || with_blast(Field::read(bytes(text, length)?)?, blast)) }
}

/// The same, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_bowling_load(
    path: *const c_char,
    blast: c_int,
    error: *mut zap_error,
) -> *mut zap_bowling {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        create(error, || with_blast(load(path, |path| file::load(path, Field::read))?, blast))
    }
}

/// NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn zap_bowling_free(bowling: Option<Box<zap_bowling>>) {
    drop(bowling);
}

/// The number of columns, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn zap_bowling_width(bowling: Option<&zap_bowling>) -> c_int {
    query(bowling, 0, |bowling| Some(bowling.0.field().width() as c_int))
}

/// The number of rows, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn zap_bowling_height(bowling: Option<&zap_bowling>) -> c_int {
    query(bowling, 0, |bowling| Some(bowling.0.field().height() as c_int))
}

/// What stands in a cell now: a pin's value, or a zap_object. Nothing stands outside the field.
#[unsafe(no_mangle)]
pub extern "C" fn zap_bowling_object(bowling: Option<&zap_bowling>, x: c_int, y: c_int) -> c_int {
    code(query(bowling, None, |bowling| Some(bowling.0.standing(index_from_1(x), index_from_1(y)))))
}

/// The best score of the untouched field, or -1 for NULL. `launch`, unless NULL, gets its launch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_bowling_best(
    bowling: Option<&zap_bowling>,
    launch: *mut zap_launch,
) -> c_int {
    query(bowling, -1, |zap_bowling(replay)| {
        let (Launch { x, direction }, score) = replay.field().best_launch(replay.blast());
        // SAFETY: the header states what each pointer must be.
        unsafe { give(launch, zap_launch { x: x as c_int + 1, direction: direction as c_int }) };
        Some(score as c_int)
    })
}

/// Restores the field, and starts a run for zap_bowling_step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_bowling_launch(
    bowling: Option<&mut zap_bowling>,
    launch: zap_launch,
    error: *mut zap_error,
) -> zap_status {
    let body = || {
        let replay = &mut required(bowling)?.0;
        let direction =
            Direction::ALL.into_iter().find(|&known| known as c_int == launch.direction);
        let launched = direction
            .and_then(|direction| replay.launch(Launch { x: index_from_1(launch.x), direction }));
        launched.ok_or_else(|| {
            Failure::argument("a launch needs a column of the field, and a direction of -1, 0 or 1")
        })
    };
    // SAFETY: the header states what each pointer must be.
    unsafe { report(error, body) }
}

/// Plays the run's next event, and tells it to `event` unless that is NULL. False if none is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_bowling_step(
    bowling: Option<&mut zap_bowling>,
    event: *mut zap_event,
) -> bool {
    query(bowling, false, |bowling| {
        let next = bowling.0.step()?;
        let (kind, object) = match next.kind {
            EventKind::Roll(object) => (zap_event_kind::ZAP_ROLL, object),
            EventKind::Explosion => (zap_event_kind::ZAP_EXPLOSION, Some(Object::Bomb)),
            EventKind::Destroyed(object) => (zap_event_kind::ZAP_DESTROYED, Some(object)),
        };
        let x = next.x as c_int + 1;
        let y = next.y as c_int + 1;
        let score = next.score as c_int;
        // SAFETY: the header states what each pointer must be.
        unsafe { give(event, zap_event { kind, x, y, object: code(object), score }) };
        Some(true)
    })
}

/// The score of the events that zap_bowling_step has played since the launch. -1 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn zap_bowling_score(bowling: Option<&zap_bowling>) -> c_int {
    query(bowling, -1, |bowling| Some(bowling.0.score() as c_int))
}

/// Why the ball stopped, once zap_bowling_step has played the last event.
#[unsafe(no_mangle)]
pub extern "C" fn zap_bowling_ending(bowling: Option<&zap_bowling>) -> zap_ending {
    query(bowling, zap_ending::ZAP_NOT_ENDED, |bowling| {
        Some(match bowling.0.ending()? {
            Ending::Returned => zap_ending::ZAP_RETURNED,
            Ending::Hole => zap_ending::ZAP_IN_HOLE,
            Ending::Cycle => zap_ending::ZAP_IN_CYCLE,
        })
    })
}

/// Draws the field as it stands. One too large for the canvas is scrolled to the ball.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_bowling_draw(
    bowling: Option<&zap_bowling>,
    canvas: zap_canvas,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let replay = &required(bowling)?.0;
            paint(canvas, |frame| {
                Alley::new(
                    replay,
                    replay.ball().unwrap_or_default(),
                    frame.size,
                    frame.capabilities,
                )
                .draw(frame, replay, None)
            })
        })
    }
}

/// Plays a copy of the field on the full screen, until the player quits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_bowling_play(
    bowling: Option<&zap_bowling>,
    error: *mut zap_error,
) -> zap_status {
    let body = || {
        let replay = &required(bowling)?.0;
        play(BowlingView::new(replay.field().clone(), replay.blast(), short_seed()))
    };
    // SAFETY: the header states what each pointer must be.
    unsafe { report(error, body) }
}
