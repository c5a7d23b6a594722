//! Fitting a game into the room that there is.

use std::ops::Range;

/// Of layouts from large to small, the first that shows the whole game, or else the smallest.
pub fn largest<T>(layouts: impl Iterator<Item = T>, shows_all: impl Fn(&T) -> bool) -> T {
    let chosen =
        layouts.reduce(|larger, smaller| if shows_all(&larger) { larger } else { smaller });
    chosen.expect("every terminal has a size")
}

/// Those of `total` things that fit in `room`, with `focus` as near the middle as it can be.
pub fn window(focus: usize, room: i32, total: usize) -> Range<usize> {
    let visible = total.min(room.max(1) as usize);
    let first = focus.saturating_sub(visible / 2).min(total - visible);
    first..first + visible
}
