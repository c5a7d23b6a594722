//! One position sorted by colour, and a lower bound on the moves left in it.

use super::level::{Level, NO_COLOUR, Pour, Tube};
use crate::ball_sort::Rule;

/// In place of a tube's index.
pub(super) const NONE: u32 = u32::MAX;

/// Where one colour shows.
#[derive(Clone, Copy)]
pub(super) struct Colour {
    pub number: usize,
    /// The first tube that shows it. [`Survey::showing`] gives the others.
    pub first: u32,
    /// The free cells of those tubes.
    pub room: u32,
    /// Its store, which is its fullest pure tube, and the balls in that.
    /// A colour that fills several tubes has none, and no saving.
    pub store: u32,
    pub stored: u32,
    /// Its emptiest pure tube, which is the store only if there is no other.
    pub least: u32,
    /// The most that a mixed tube saves it.
    pub saving: u32,
}

impl Colour {
    /// Its balls that the bound does not count.
    pub fn spared(&self) -> u32 {
        self.saving.max(self.stored)
    }
}

pub(super) struct Survey<'a> {
    pub level: &'a Level,
    pub tubes: Vec<Tube>,
    /// The colours that may be able to move.
    pub lively: Vec<Colour>,
    /// By colour, the first tube that shows it and the room in all that do.
    tops: Box<[(u32, u32); 256]>,
    /// By tube, the next that shows the same colour.
    next: Vec<u32>,
}

impl<'a> Survey<'a> {
    /// A survey of the level's start.
    pub fn new(level: &'a Level) -> Self {
        let (tubes, next) = (level.start.clone(), vec![NONE; level.start.len()]);
        let mut survey =
            Self { level, tubes, lively: Vec::new(), tops: Box::new([(NONE, 0); 256]), next };
        survey.load(&level.start);
        survey
    }

    #[inline]
    pub fn load(&mut self, tubes: &[Tube]) {
        self.tubes.copy_from_slice(tubes);
        let (tops, next) = (&mut *self.tops, &mut self.next[..tubes.len()]);
        tops[..self.level.colours()].fill((NONE, 0));
        tops[NO_COLOUR as usize] = (NONE, 0);
        // Without an empty tube, a colour must show twice and have room. No processor can predict
        // which do, so they are gathered without a branch. Colours 64 apart share a bit.
        let mut bits = 0_u64;
        for (at, tube) in tubes.iter().enumerate() {
            let (first, room) = &mut tops[tube.colour()];
            *room += tube.room;
            bits |= u64::from((*first != NONE) & (*room > 0)) << (tube.colour() % 64);
            next[at] = std::mem::replace(first, at as u32);
        }
        if self.empty() != NONE {
            bits = !u64::MAX.unbounded_shl(self.level.colours() as u32);
        }
        self.lively.clear();
        while bits != 0 {
            let mut number = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            while number < self.level.colours() {
                self.lively.push(self.colour(number));
                number += 64;
            }
        }
    }

    /// No solution has fewer moves. It is 0 only for a solved position.
    pub fn bound(&self) -> u32 {
        let colours = (0..self.level.colours()).map(|number| self.colour(number));
        match self.level.rule {
            Rule::Ball => colours.map(|colour| self.balls_to_move(&colour, &[])).sum(),
            Rule::Pour => {
                let bottoms: u32 = colours.map(|colour| self.bottoms_to_pour(&colour)).sum();
                let borders = self.tubes.iter().map(|&tube| self.level.run(tube).borders);
                bottoms + borders.sum::<u32>()
            }
        }
    }

    /// A colour's share of the bound after some pours: its balls, less its best savings.
    pub fn balls_to_move(&self, colour: &Colour, pours: &[Pour]) -> u32 {
        if !self.level.fills_several_tubes(colour.number) {
            return self.level.height - colour.spared();
        }
        let mut tubes = self.tubes.clone();
        for &pour in pours {
            self.level.pour(pour, &mut tubes);
        }
        let covered = self.level.over_bottoms(colour.number, &tubes).map(|run| run.bottom_balls);
        let pure = tubes.iter().filter(|tube| !tube.is_mixed() && tube.colour() == colour.number);
        let mut bottoms: Vec<_> = covered.chain(pure.map(|&tube| self.level.balls(tube))).collect();
        bottoms.sort_unstable();
        let tubefuls = self.level.tubefuls(colour.number);
        tubefuls * self.level.height - bottoms.iter().rev().take(tubefuls as usize).sum::<u32>()
    }

    pub fn has_borders(&self) -> bool {
        self.tubes.iter().any(|tube| tube.is_mixed())
    }

    pub fn is_solved(&self) -> bool {
        self.tubes.iter().all(|tube| tube.is_empty() || (!tube.is_mixed() && tube.room == 0))
    }

    pub fn mixed(&self, first: u32) -> impl Iterator<Item = (u32, Tube)> {
        self.showing(first).filter(|(_, tube)| tube.is_mixed())
    }

    pub fn pure(&self, first: u32) -> impl Iterator<Item = (u32, Tube)> {
        self.showing(first).filter(|(_, tube)| !tube.is_mixed())
    }

    /// An empty tube, or `NONE`.
    pub fn empty(&self) -> u32 {
        self.tops[NO_COLOUR as usize].0
    }

    #[inline(always)]
    pub fn colour(&self, number: usize) -> Colour {
        let (first, room) = self.tops[number];
        let saving =
            self.level.over_bottoms(number, &self.tubes).fold(0, |most, run| run.saving.max(most));
        let mut colour =
            Colour { number, first, room, store: NONE, stored: 0, least: NONE, saving };
        let mut fewest = u32::MAX;
        for (at, tube) in self.pure(first) {
            let balls = self.level.height - tube.room;
            if balls > colour.stored {
                (colour.store, colour.stored) = (at, balls);
            }
            if balls <= fewest {
                (colour.least, fewest) = (at, balls);
            }
        }
        if self.level.fills_several_tubes(number) {
            return Colour { store: NONE, stored: 0, saving: 0, ..colour };
        }
        colour
    }

    /// A tube, and the later ones that show the same colour.
    pub fn showing(&self, mut at: u32) -> impl Iterator<Item = (u32, Tube)> {
        std::iter::from_fn(move || {
            let found = (at, *self.tubes.get(at as usize)?);
            at = self.after(at);
            Some(found)
        })
    }

    /// The next tube in the order of [`showing`](Self::showing).
    pub fn after(&self, tube: u32) -> u32 {
        self.next[tube as usize]
    }
}
