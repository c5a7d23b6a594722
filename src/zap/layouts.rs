//! The released layouts of the public structs on 64-bit machines, which must never change.
//!
//! They are checked here as the library compiles. `make headers` copies each line into a header,
//! which then checks the client's compiler and flags too.

#![cfg(target_pointer_width = "64")]

use super::ballsort_solver::*;
use super::bowling::*;
use super::c4_solver::*;
use super::core::*;
use super::river::*;
use super::turtle::*;

/// A type, its size, and the offsets of its fields.
macro_rules! layout {
    ($type:ty, $size:literal $(, $field:ident $offset:literal)*) => {
        const _: () = {
            assert!(size_of::<$type>() == $size);
            $(assert!(std::mem::offset_of!($type, $field) == $offset);)*
        };
    };
}

layout!(zap_error, 516, status 0, message 4);
layout!(zap_cell, 12, glyph 0, foreground 4, background 6, bold 8, reversed 9);
layout!(zap_canvas, 24, cells 0, width 8, height 12, colours 16, unicode 20);
layout!(zap_ballsort_move, 8, from 0, to 4);
layout!(zap_ballsort_solution, 24, verdict 0, count 8, moves 16);
layout!(zap_c4_move, 12, col 0, proven 4, score 8);
layout!(zap_launch, 8, x 0, direction 4);
layout!(zap_event, 20, kind 0, x 4, y 8, object 12, score 16);
layout!(zap_lane, 8, logs 0, speed 4);
layout!(zap_river_settings, 152, lanes 0, width 128, lane_height 132, goal_height 136, log_length 140, pause_steps 144, step_ms 148);
layout!(zap_command, 16, right 0, forward 8);
layout!(zap_point, 16, x 0, y 8);
layout!(zap_turtle, 48, home 0, position 16, heading 32, colour 40);
layout!(zap_stroke, 40, from 0, to 16, colour 32);
