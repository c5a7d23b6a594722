//! What the user's terminal can show, going by the environment.
//!
//! The names are judged here and not in terminfo, which often lacks a student's new terminal.

use std::env;

use crate::tui::Capabilities;

/// Empty if it is not set.
fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

pub fn terminal_name() -> String {
    variable("TERM")
}

fn is_dumb() -> bool {
    matches!(&*terminal_name(), "" | "dumb" | "unknown")
}

/// A Windows console has no name.
pub fn can_move_cursor() -> bool {
    cfg!(windows) || !is_dumb()
}

/// Whether printed text should be sent colours.
pub fn wants_colour() -> bool {
    !is_dumb() && colours() > 0
}

/// A terminal such as `xterm-direct` takes red, green and blue, and promises no palette.
pub fn has_direct_colour() -> bool {
    terminal_name().contains("direct")
}

pub fn detect() -> Capabilities {
    Capabilities::new(colours(), has_unicode())
}

fn colours() -> i32 {
    let name = terminal_name();
    let (family, variant) = name.split_once(['-', '.']).unwrap_or((&name, ""));
    let is_monochrome =
        matches!(family, "vt100" | "vt102" | "vt220" | "vt320") || matches!(variant, "m" | "mono");
    let is_old = matches!(family, "ansi" | "linux" | "rxvt" | "screen" | "tmux" | "xterm")
        && matches!(variant, "" | "color" | "16color" | "linux");
    if is_monochrome || !variable("NO_COLOR").is_empty() {
        0
    } else if is_old && !matches!(&*variable("COLORTERM"), "truecolor" | "24bit") {
        8
    } else {
        256
    }
}

pub fn has_unicode() -> bool {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable);
    let locale = settings.into_iter().find(|setting| !setting.is_empty()).unwrap_or_default();
    cfg!(windows) || locale.to_ascii_lowercase().replace('-', "").contains("utf8")
}
