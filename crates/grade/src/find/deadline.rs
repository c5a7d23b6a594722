//! The time up to which commits count.

use std::str::FromStr;
use std::{env, fmt};

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

#[derive(Clone, PartialEq)]
pub struct Deadline(ZonedDateTime);

impl Deadline {
    /// In a form that `--at` reads alike in every time zone.
    pub fn exact(&self) -> String {
        self.0.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
    }

    /// Since 1970, as git counts.
    pub fn seconds(&self) -> i64 {
        self.0.timestamp().as_second()
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.0.strftime("%Y-%m-%d %H:%M:%S %Z"))
    }
}

impl FromStr for Deadline {
    type Err = String;

    /// A time with no offset or zone is local. A bare date means the end of that day.
    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(instant) = text.parse::<Timestamp>() {
            return Ok(Self(instant.to_zoned_datetime(TimeZone::system())));
        }
        let text = text.trim();
        let (text, zone) = match text.trim_end_matches(']').rsplit_once([' ', '[']) {
            Some((time, zone)) if zone.starts_with(char::is_alphabetic) => {
                (time.trim(), named_zone(zone)?)
            }
            _ => (text, local_zone()?),
        };
        let local = if text.contains(['T', 't', ' ']) {
            text.parse::<DateTime>()
        } else {
            let date = text.parse().or_else(|_| Date::strptime("%d.%m.%Y", text));
            date.map(|date| date.at(23, 59, 59, 0))
        };
        let zoned = local.and_then(|local| local.to_zoned_datetime(zone)).ok();
        // 30.11.23 would be a day in the year 23.
        let zoned = zoned.filter(|zoned| zoned.year() >= 1970);
        zoned.map(Self).ok_or("expected a date such as 2023-11-30, or \"2023-11-30 18:00\"".into())
    }
}

fn named_zone(name: &str) -> Result<TimeZone, String> {
    TimeZone::get(name).map_err(|_| unknown_zone(name))
}

/// A system that names no zone keeps UTC.
fn local_zone() -> Result<TimeZone, String> {
    match (TimeZone::try_system(), env::var_os("TZ")) {
        (Ok(zone), _) => Ok(zone),
        (Err(_), None) => Ok(TimeZone::UTC),
        (Err(_), Some(name)) => Err(unknown_zone(&format!("TZ={}", name.display()))),
    }
}

fn unknown_zone(name: &str) -> String {
    format!("the time zone {name} is unknown here; give an offset, as in 2023-11-30T18:00+01:00")
}
