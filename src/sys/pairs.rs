//! Curses shows a limited number of colour pairs at a time. These are handed out as cells need them.

use std::collections::BTreeMap;
use std::ffi::c_short;

use crate::tui::colour::{distance, rgb_of};
use crate::tui::frame::Cell;

type Colours = [Option<u8>; 2];
const DEFAULT: Colours = [None, None];

pub struct Pairs {
    /// Pair 0, the default colours, is among them.
    numbers: BTreeMap<Colours, c_short>,
    limit: usize,
}

fn colours(cell: &Cell) -> Colours {
    [cell.foreground.filter(|_| cell.glyph != ' ' || cell.is_reversed), cell.background]
}

impl Pairs {
    pub fn new(limit: i32) -> Self {
        Self { numbers: [(DEFAULT, 0)].into(), limit: limit.max(1) as usize }
    }

    /// Starts afresh if the pairs have run out and these cells need another.
    pub fn make_room_for(&mut self, cells: &[Cell]) {
        if self.numbers.len() == self.limit
            && cells.iter().any(|cell| !self.numbers.contains_key(&colours(cell)))
        {
            self.numbers.retain(|_, &mut pair| pair == 0);
        }
    }

    /// Calls `define` for a new pair. With none left, it gives the nearest that there is.
    pub fn of(&mut self, cell: &Cell, define: impl FnOnce(c_short)) -> c_short {
        let wanted = colours(cell);
        if let Some(&pair) = self.numbers.get(&wanted) {
            return pair;
        }
        if self.numbers.len() < self.limit {
            let pair = self.numbers.len() as c_short;
            self.numbers.insert(wanted, pair);
            define(pair);
            return pair;
        }
        let apart =
            |a: Option<u8>, b: Option<u8>| distance(rgb_of(a.unwrap_or(0)), rgb_of(b.unwrap_or(0)));
        let nearest = self
            .numbers
            .iter()
            .min_by_key(|(had, _)| apart(had[0], wanted[0]) + apart(had[1], wanted[1]));
        nearest.map_or(0, |(_, &pair)| pair)
    }
}
