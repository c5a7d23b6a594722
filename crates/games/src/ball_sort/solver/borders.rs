//! A position as far as it matters for whether it can be solved at all.
//!
//! Balls of one colour move freely among the tubes that show it, and back. What can't be undone is
//! removing a border: taking a tube's top run off the other colour under it. So only the highest
//! border left in each tube matters (Ito et al., "Sorting Balls and Water", arXiv 2202.09495).

use super::level::{RunLevel, Tube};
use super::tree::Undoable;

/// The highest borders, and what follows from them. A move removes one tube's border.
pub(super) struct Borders<'a> {
    pub level: &'a RunLevel,
    /// Each tube as it was at the start, less the runs that have gone.
    pub tops: Vec<Tube>,
    /// By colour, the pure tubes that its uncovered balls need, if they first fill the cells above
    /// the borders that it lies on.
    pure_tubes: [i32; 256],
    /// By colour, the cells that are then still free.
    room: [i32; 256],
    /// The tubes without a border that no colour needs.
    pub spare_tubes: i32,
}

impl Undoable for Borders<'_> {
    type Move = u32;

    #[inline]
    fn play(&mut self, tube: u32) {
        let top = self.tops[tube as usize];
        self.tops[tube as usize] = self.level.run(top).below;
        self.count_removal(top, 1);
    }

    #[inline]
    fn undo(&mut self, tube: u32) {
        let top = self.level.restore_run(tube, self.tops[tube as usize]);
        self.tops[tube as usize] = top;
        self.count_removal(top, -1);
    }
}

impl<'a> Borders<'a> {
    pub fn start(level: &'a RunLevel) -> Self {
        let tops = level.start.clone();
        let mut borders =
            Self { level, tops, pure_tubes: [0; 256], room: [0; 256], spare_tubes: 0 };
        for &top in &level.start {
            borders.count_uncovered(top, 1);
        }
        borders
    }

    /// Whether the tube has a border, and there is room elsewhere for the balls above it.
    #[inline]
    pub fn can_go(&self, top: Tube) -> bool {
        (self.fits(top) | (self.spare_tubes > 0)) & top.is_mixed()
    }

    /// Whether the top run can go without taking a spare tube.
    #[inline]
    pub fn fits(&self, top: Tube) -> bool {
        self.level.run(top).cells as i32 <= self.room[top.colour()]
    }

    /// Counts the removal of a top run (`sign` 1), or takes it back (-1).
    #[inline(always)]
    fn count_removal(&mut self, top: Tube, sign: i32) {
        let run = self.level.run(top);
        self.add_room(top.colour(), -sign * run.cells as i32);
        self.count_uncovered(run.below, sign);
    }

    /// Counts a run that has come to the top (`sign` 1), or takes that back (-1).
    fn count_uncovered(&mut self, top: Tube, sign: i32) {
        if top.is_mixed() {
            self.add_room(top.colour(), sign * top.room as i32);
        } else {
            self.spare_tubes += sign;
            self.add_room(top.colour(), -sign * self.level.balls(top) as i32);
        }
    }

    /// Adds or takes up to a tube's height of room, so the colour may need one tube more or less.
    fn add_room(&mut self, colour: usize, cells: i32) {
        let height = self.level.height as i32;
        let room = self.room[colour] + cells;
        let can_free_a_tube = room >= height && self.pure_tubes[colour] > 0;
        let more_tubes = i32::from(room < 0) - i32::from(can_free_a_tube);
        self.room[colour] = room + more_tubes * height;
        self.pure_tubes[colour] += more_tubes;
        self.spare_tubes -= more_tubes;
    }
}
