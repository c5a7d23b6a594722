//! The numbers from which all of the river's geometry follows.

use std::ops::RangeInclusive;

/// The most lanes that a river may have.
pub const MAX_LANES: i32 = 16;
const MAX_LENGTH: i32 = 10_000;

/// A row of evenly spaced logs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane {
    /// How many logs.
    pub logs: i32,
    /// Points a step. Above 0 is left to right.
    pub speed: i32,
}

/// Lengths are in points. Start from the default, which is the assignment's river.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// From the start bank up: 4, 3, 3 and 2 logs, at speeds 4, -7, 7 and -10.
    pub lanes: Vec<Lane>,
    /// The world's width: 800.
    pub width: i32,
    /// The height of each lane, and of the start bank: 50.
    pub lane_height: i32,
    /// The height of the goal bank: 150.
    pub goal_height: i32,
    /// The length of every log: 100.
    pub log_length: i32,
    /// The steps for which Jánošík is away after each crossing or drowning: 20.
    pub pause_steps: i32,
    /// The milliseconds that a step should take on a screen: 50.
    pub step_ms: i32,
}

/// A setting is out of its range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is {found}, expected {} to {}", range.start(), range.end())]
pub struct SettingsError {
    what: &'static str,
    found: i32,
    range: RangeInclusive<i32>,
}

impl Default for Settings {
    fn default() -> Self {
        let lanes = [(4, 4), (3, -7), (3, 7), (2, -10)].map(|(logs, speed)| Lane { logs, speed });
        Self {
            lanes: lanes.into(),
            width: 800,
            lane_height: 50,
            goal_height: 150,
            log_length: 100,
            pause_steps: 20,
            step_ms: 50,
        }
    }
}

impl Settings {
    pub(super) fn validate(&self) -> Result<(), SettingsError> {
        let require = |what, found, range: RangeInclusive<i32>| {
            if range.contains(&found) { Ok(()) } else { Err(SettingsError { what, found, range }) }
        };
        require(
            "the number of lanes",
            self.lanes.len().try_into().unwrap_or(i32::MAX),
            1..=MAX_LANES,
        )?;
        require("the width", self.width, 10..=MAX_LENGTH)?;
        require("the lane height", self.lane_height, 1..=MAX_LENGTH)?;
        require("the goal bank's height", self.goal_height, 1..=MAX_LENGTH)?;
        require("the log length", self.log_length, 1..=self.width)?;
        require("the pause in steps", self.pause_steps, 1..=1000)?;
        require("the step in milliseconds", self.step_ms, 5..=5000)?;
        self.lanes.iter().try_for_each(|lane| {
            require(
                "the number of logs of this length in a lane of this width",
                lane.logs,
                1..=self.width / self.log_length,
            )?;
            require("a lane's speed", lane.speed, -self.width / 2..=self.width / 2)
        })
    }
}
