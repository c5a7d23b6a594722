//! Pours that must be wasted because colours wait for each other.
//!
//! A colour *waits* if it has no pure tube, and lies at the bottom of just one mixed tube: its
//! *home*. Unless it wastes a pour on an empty tube, the tubes that stay mixed for longer than its
//! home must hold all its other balls. In a *knot* of such colours, that fails for the one whose
//! home is cleared last. So each knot wastes a pour.

use super::{COLOURS, Cells, FULL};

/// Some colours, as the [`FULL`] bits of their bytes.
type Set = u128;

/// The waiting colours that are not yet known to be outside a knot.
#[derive(Clone, Copy)]
pub(super) struct Tangle<'a> {
    pub waiting: Set,
    /// By waiting colour, the cells that its home has for each colour.
    pub homes: &'a [Cells; COLOURS],
    /// The cells outside those homes, and the homes' bottom runs.
    pub cells: Cells,
}

impl Tangle<'_> {
    /// Counts knots that share no colour, up to `most`.
    pub fn knots(self, most: u16) -> u16 {
        let mut rest = self.without(self.cells & FULL);
        let mut knots = 0;
        while rest.waiting != 0 {
            knots += 1;
            if knots == most {
                break;
            }
            rest = rest.without(rest.knot());
        }
        knots
    }

    /// Takes out these colours, and then each one that has a tubeful of cells.
    fn without(mut self, colours: Set) -> Self {
        let mut ready = colours & self.waiting;
        while ready != 0 {
            self.waiting ^= ready;
            while ready != 0 {
                self.cells += self.homes[ready.trailing_zeros() as usize / 8];
                ready &= ready - 1;
            }
            ready = self.cells & self.waiting;
        }
        self
    }

    /// A knot with no smaller one inside it.
    fn knot(mut self) -> Set {
        let mut untried = self.waiting;
        while untried != 0 {
            let colour = untried & untried.wrapping_neg();
            let rest = self.without(colour);
            if rest.waiting != 0 {
                self = rest;
            }
            untried &= self.waiting & !colour;
        }
        self.waiting
    }
}
