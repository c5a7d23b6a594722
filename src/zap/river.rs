//! Janosik's river crossing: a deterministic simulation that you step with your own clock.
//!
//! Lengths are in points. Lane 0 is the start bank, and lane 1 is next to it.

use std::ffi::{c_char, c_int};

use super::boundary::report;
use super::core::{zap_canvas, zap_error, zap_status};
use super::handle::{create, give, load, paint, play, query, required};
use zapgames_games::river::{Fate, Lane, River, Settings};
use zapgames_terminal::file::load_sprites;
use zapgames_terminal::tui::river::picture::Painter;
use zapgames_terminal::tui::river::view::RiverView;

pub const ZAP_MAX_LANES: usize = 16;
// The header needs the number spelt out.
const _: () = assert!(ZAP_MAX_LANES == zapgames_games::river::MAX_LANES as usize);

/// A game. Free it with zap_river_free.
pub struct zap_river(River, Painter);

/// A row of evenly spaced logs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct zap_lane {
    /// 0 for this lane and all that follow it, if there are fewer than ZAP_MAX_LANES.
    pub logs: c_int,
    /// Points a step. Above 0 is left to right.
    pub speed: c_int,
}

/// Start from zap_river_defaults().
#[repr(C)]
pub struct zap_river_settings {
    /// From the start bank up.
    pub lanes: [zap_lane; ZAP_MAX_LANES],
    pub width: c_int,
    /// Of each lane, and of the start bank.
    pub lane_height: c_int,
    pub goal_height: c_int,
    pub log_length: c_int,
    /// The steps for which he is away after each crossing or drowning.
    pub pause_steps: c_int,
    /// The milliseconds that a step should take on a screen.
    pub step_ms: c_int,
}

/// How an attempt ended.
#[repr(C)]
pub enum zap_fate {
    ZAP_NO_FATE = 0,
    ZAP_CROSSED = 1,
    ZAP_DROWNED = 2,
}

fn fate(fate: Option<Fate>) -> zap_fate {
    match fate {
        None => zap_fate::ZAP_NO_FATE,
        Some(Fate::Crossed) => zap_fate::ZAP_CROSSED,
        Some(Fate::Drowned) => zap_fate::ZAP_DROWNED,
    }
}

/// The assignment's river: four lanes, 800 points wide.
#[unsafe(no_mangle)]
pub extern "C" fn zap_river_defaults() -> zap_river_settings {
    let Settings {
        lanes, width, lane_height, goal_height, log_length, pause_steps, step_ms, ..
    } = Settings::default();
    let lane = |index| {
        lanes.get(index).map_or(zap_lane { logs: 0, speed: 0 }, |&Lane { logs, speed }| zap_lane {
            logs,
            speed,
        })
    };
    zap_river_settings {
        lanes: std::array::from_fn(lane),
        width,
        lane_height,
        goal_height,
        log_length,
        pause_steps,
        step_ms,
    }
}

/// Starts a game. NULL `settings` are the defaults. NULL on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_river_new(
    settings: Option<&zap_river_settings>,
    error: *mut zap_error,
) -> *mut zap_river {
    let make = || {
        let defaults = zap_river_defaults();
        let given = settings.unwrap_or(&defaults);
        let used = given.lanes.iter().rposition(|lane| lane.logs != 0).map_or(0, |last| last + 1);
        let lanes =
            given.lanes[..used].iter().map(|&zap_lane { logs, speed }| Lane { logs, speed });
        let mut settings = Settings::default();
        settings.lanes = lanes.collect();
        settings.width = given.width;
        settings.lane_height = given.lane_height;
        settings.goal_height = given.goal_height;
        settings.log_length = given.log_length;
        settings.pause_steps = given.pause_steps;
        settings.step_ms = given.step_ms;
        let river = River::new(settings);
        Ok(zap_river(river?, Painter::default()))
    };
    // SAFETY: the header states what each pointer must be.
    unsafe { create(error, make) }
}

/// NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn zap_river_free(river: Option<Box<zap_river>>) {
    drop(river);
}

/// Draws with janosik.bmp, drevo.bmp and truhla.bmp from a folder from now on. White is transparent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_river_load_sprites(
    river: Option<&mut zap_river>,
    folder: *const c_char,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            required(river)?.1 = Painter::new(Some(load(folder, load_sprites)?));
            Ok(())
        })
    }
}

/// Moves every log and whoever rides it, and tells his fate if that ends the attempt.
#[unsafe(no_mangle)]
pub extern "C" fn zap_river_step(river: Option<&mut zap_river>) -> zap_fate {
    fate(query(river, None, |river| Some(river.0.step())))
}

/// Jumps one lane up, and tells his fate if that ends the attempt. It does nothing while he is away.
#[unsafe(no_mangle)]
pub extern "C" fn zap_river_jump(river: Option<&mut zap_river>) -> zap_fate {
    fate(query(river, None, |river| Some(river.0.jump())))
}

/// False while he is away. Otherwise `lane` and `x`, unless NULL, get his lane and his centre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_river_janosik(
    river: Option<&zap_river>,
    lane: *mut c_int,
    x: *mut c_int,
) -> bool {
    query(river, false, |river| {
        let janosik = river.0.janosik()?;
        // SAFETY: the header states what each pointer must be.
        unsafe {
            give(lane, janosik.lane() as c_int);
            give(x, janosik.x());
        }
        Some(true)
    })
}

/// The left end of the log that would carry him if he landed there now, or -1 for open water.
#[unsafe(no_mangle)]
pub extern "C" fn zap_river_log_at(river: Option<&zap_river>, lane: c_int, x: c_int) -> c_int {
    query(river, -1, |river| Some(river.0.log_at(lane as usize, x)?.left()))
}

/// How an earlier attempt ended, counted from 0. ZAP_NO_FATE past the last.
#[unsafe(no_mangle)]
pub extern "C" fn zap_river_fate(river: Option<&zap_river>, attempt: usize) -> zap_fate {
    fate(query(river, None, |river| Some(river.0.fates().get(attempt).copied())))
}

/// Draws the banks, the river and all that is on them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_river_draw(
    river: Option<&mut zap_river>,
    canvas: zap_canvas,
    error: *mut zap_error,
) -> zap_status {
    // SAFETY: the header states what each pointer must be.
    unsafe {
        report(error, || {
            let zap_river(river, painter) = required(river)?;
            paint(canvas, |frame| painter.draw(frame, river))
        })
    }
}

/// Plays a copy of the game on the full screen, until the player quits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zap_river_play(
    river: Option<&zap_river>,
    error: *mut zap_error,
) -> zap_status {
    let body = || {
        let zap_river(river, painter) = required(river)?;
        play(RiverView::new(river.clone(), painter.clone()))
    };
    // SAFETY: the header states what each pointer must be.
    unsafe { report(error, body) }
}
