//! The position that a search is looking at, with its tubes listed by the colour on top.

use super::level::{NO_COLOUR, RunLevel, Tube};
use super::tree::Undoable;

/// In place of a tube's index.
pub(super) const NONE: u32 = u32::MAX;

/// Balls that go from the top of one tube to another: the whole run, or as many as fit.
#[derive(Clone, Copy)]
pub(super) struct Pour {
    pub from: u32,
    pub to: u32,
    pub balls: u32,
}

impl Pour {
    #[inline]
    pub fn apply(self, level: &RunLevel, tubes: &mut [Tube]) {
        let source = tubes[self.from as usize];
        let target = tubes[self.to as usize];
        tubes[self.from as usize] = level.take(source, self.balls);
        tubes[self.to as usize] = level.put(target, source.colour(), self.balls);
    }

    /// What it adds to the position's key, given its two tubes.
    #[inline]
    pub fn key_change(self, level: &RunLevel, source: Tube, target: Tube) -> u64 {
        let source_after = level.take(source, self.balls);
        let target_after = level.put(target, source.colour(), self.balls);
        let key_after = source_after.key().wrapping_add(target_after.key());
        key_after.wrapping_sub(source.key()).wrapping_sub(target.key())
    }
}

/// The tubes that show one colour on top.
#[derive(Clone, Copy)]
pub(super) struct Colour {
    pub number: usize,
    /// The first of them. [`RunPosition::showing`] gives them all.
    pub first: u32,
    /// Their free cells.
    pub room: u32,
    /// The fullest pure one, and the balls in it. A colour that fills several tubes has no store.
    pub store: u32,
    pub stored: u32,
    /// The emptiest pure one, which is the store only if there is no other.
    pub emptiest: u32,
}

/// All but `tubes` is valid only from [`index_colours`](Self::index_colours) until the next pour.
pub(super) struct RunPosition<'a> {
    pub level: &'a RunLevel,
    pub tubes: Vec<Tube>,
    /// The colours that may be able to move.
    pub movable: Vec<Colour>,
    /// By colour, the first tube that shows it and the room in all that do.
    tops: Box<[(u32, u32); 256]>,
    /// By tube, the next one that shows the same colour.
    next: Vec<u32>,
}

impl Undoable for RunPosition<'_> {
    type Move = Pour;

    #[inline]
    fn play(&mut self, pour: Pour) {
        pour.apply(self.level, &mut self.tubes);
    }

    #[inline(always)]
    fn undo(&mut self, Pour { from, to, balls }: Pour) {
        let source = self.tube(from);
        let target = self.tube(to);
        self.tubes[to as usize] = self.level.take(target, balls);
        self.tubes[from as usize] = if source.is_empty() || source.colour() == target.colour() {
            self.level.put(source, target.colour(), balls)
        } else {
            self.level.restore_run(from, source).with_room(source.room - balls)
        };
    }
}

impl<'a> RunPosition<'a> {
    pub fn start(level: &'a RunLevel) -> Self {
        let mut position = Self {
            level,
            tubes: level.start.clone(),
            movable: Vec::new(),
            tops: Box::new([(NONE, 0); 256]),
            next: vec![NONE; level.start.len()],
        };
        position.index_colours();
        position
    }

    /// Lists the tubes by the colour that they show.
    #[inline]
    pub fn index_colours(&mut self) {
        let tops = &mut *self.tops;
        tops[..self.level.colours()].fill((NONE, 0));
        tops[NO_COLOUR] = (NONE, 0);
        // Without an empty tube, a colour moves only if it shows twice and has room. A branch on
        // that would be mispredicted, so it sets a bit instead. Colours 64 apart share a bit.
        let mut bits = 0_u64;
        for (index, (tube, next)) in self.tubes.iter().zip(&mut self.next).enumerate() {
            let (first, room) = &mut tops[tube.colour()];
            *room += tube.room;
            bits |= u64::from((*first != NONE) & (*room > 0)) << (tube.colour() % 64);
            *next = std::mem::replace(first, index as u32);
        }
        if self.empty_tube() != NONE {
            bits = !u64::MAX.unbounded_shl(self.level.colours() as u32);
        }
        self.movable.clear();
        while bits != 0 {
            let mut number = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            while number < self.level.colours() {
                self.movable.push(self.colour(number));
                number += 64;
            }
        }
    }

    pub fn tube(&self, index: u32) -> Tube {
        self.tubes[index as usize]
    }

    /// The balls in a tube's top run.
    pub fn balls(&self, index: u32) -> u32 {
        self.level.balls(self.tube(index))
    }

    /// The pour from one tube to another.
    #[inline]
    pub fn pour(&self, from: u32, to: u32) -> Pour {
        Pour { from, to, balls: self.balls(from).min(self.tube(to).room) }
    }

    /// What these pours would add to the position's key. It is left as it was.
    #[inline(always)]
    pub fn key_change(&mut self, pours: &[Pour]) -> u64 {
        let Some((last, earlier)) = pours.split_last() else { return 0 };
        let mut change = 0_u64;
        for pour in earlier {
            change = change.wrapping_add(self.key_change_of(*pour));
            self.play(*pour);
        }
        change = change.wrapping_add(self.key_change_of(*last));
        for pour in earlier.iter().rev() {
            self.undo(*pour);
        }
        change
    }

    #[inline(always)]
    fn key_change_of(&self, pour: Pour) -> u64 {
        pour.key_change(self.level, self.tube(pour.from), self.tube(pour.to))
    }

    pub fn has_borders(&self) -> bool {
        self.tubes.iter().any(|tube| tube.is_mixed())
    }

    pub fn is_solved(&self) -> bool {
        self.tubes.iter().all(|tube| tube.is_empty() || (!tube.is_mixed() && tube.room == 0))
    }

    /// An empty tube, or `NONE`.
    pub fn empty_tube(&self) -> u32 {
        self.tops[NO_COLOUR].0
    }

    #[inline(always)]
    pub fn colour(&self, number: usize) -> Colour {
        let (first, room) = self.tops[number];
        let mut colour = Colour { number, first, room, store: NONE, stored: 0, emptiest: NONE };
        let mut fewest = u32::MAX;
        for (index, tube) in self.pure(first) {
            let balls = self.level.height - tube.room;
            if balls > colour.stored && !self.level.fills_several_tubes(number) {
                colour.store = index;
                colour.stored = balls;
            }
            if balls <= fewest {
                colour.emptiest = index;
                fewest = balls;
            }
        }
        colour
    }

    /// The colours whose emptiest pure tube can be poured out into their other tubes.
    pub fn able_to_free_a_tube(&self) -> impl Iterator<Item = &Colour> {
        let height = self.level.height;
        self.movable.iter().filter(move |colour| colour.emptiest != NONE && colour.room >= height)
    }

    /// A tube, and the later ones that show the same colour.
    pub fn showing(&self, mut index: u32) -> impl Iterator<Item = (u32, Tube)> {
        std::iter::from_fn(move || {
            let found = (index, *self.tubes.get(index as usize)?);
            index = self.after(index);
            Some(found)
        })
    }

    /// The mixed tubes among [`showing`](Self::showing).
    pub fn mixed(&self, first: u32) -> impl Iterator<Item = (u32, Tube)> {
        self.showing(first).filter(|(_, tube)| tube.is_mixed())
    }

    /// The pure tubes among [`showing`](Self::showing).
    pub fn pure(&self, first: u32) -> impl Iterator<Item = (u32, Tube)> {
        self.showing(first).filter(|(_, tube)| !tube.is_mixed())
    }

    /// The next tube in the order of [`showing`](Self::showing), or `NONE`.
    pub fn after(&self, index: u32) -> u32 {
        self.next[index as usize]
    }

    /// The fullest pure tube of `from`'s colour that has room, other than `from`.
    pub fn best_pure_target(&self, from: u32) -> Option<u32> {
        let (first, _) = self.tops[self.tube(from).colour()];
        let targets = self.pure(first).filter(|&(to, tube)| to != from && tube.room > 0);
        targets.min_by_key(|(_, tube)| tube.room).map(|(to, _)| to)
    }
}
