//! Deals that are solvable by construction, because they are solved while they are dealt.
//!
//! Only the top balls have colours at first. The dealer *digs* a tube: it takes off the top ball,
//! which it may do if all balls that have colours would fit elsewhere. The ball beneath then gets a
//! random colour, among those that leave at least one tube that can be dug.
//! Whether the balls fit is a matter of counting (Ito et al., "Sorting Balls and Water").
//!
//! Every draw from `Random` here is part of the seed format: players keep their seeds.

use super::rules::BLANK;
use crate::grid::GridMut;
use crate::random::Random;

pub(crate) const MAX_COLOURS: usize = 94;
const SPARE_TUBES: usize = 2;
/// The widest deal: a tube for each printable ASCII symbol, and two empty ones.
pub const MAX_COLUMNS: usize = MAX_COLOURS + SPARE_TUBES;

/// The course's four symbols, then the rest of printable ASCII, the most legible first.
pub const SYMBOLS: &[u8; MAX_COLOURS] = b"*@+^#$%&=?~ABCDEFGHJKLMNPRSTUVWXYZ23456789\
    abdefghkmnqrtuy<>/\\!OQIcijlopsvwxz01()[]{}\":;_-',.`|";

/// Fresh starts for a group of colours before it is dealt as two halves.
const ATTEMPTS: usize = 12;

/// Deals onto a blank field of at most `MAX_COLUMNS` columns, using the first of `symbols`.
/// `digs` receives the tubes in an order in which they can be dug, a ball at a time.
pub fn deal(field: GridMut, symbols: &[u8; MAX_COLOURS], seed: u64, digs: Option<&mut Vec<usize>>) {
    debug_assert!(field.cells().iter().all(|&cell| cell == BLANK));
    let mut random = Random::new(seed);
    let colours = field.columns().saturating_sub(SPARE_TUBES);
    let mut columns: [u8; MAX_COLUMNS] = std::array::from_fn(|column| column as u8);
    let mut symbols = *symbols;
    random.shuffle(&mut columns[..field.columns()]);
    random.shuffle(&mut symbols[..colours]);
    Dealer { field, random, colours, digs }.deal_group(&columns[..colours], &symbols[..colours]);
}

struct Dealer<'a, 'b> {
    field: GridMut<'a>,
    random: Random,
    colours: usize,
    digs: Option<&'b mut Vec<usize>>,
}

impl Dealer<'_, '_> {
    /// Groups are solved one after another with the same two spare tubes, so halving is always
    /// safe. Groups under four colours cannot be halved, and rarely need a second attempt.
    fn deal_group(&mut self, columns: &[u8], symbols: &[u8]) {
        let digs_before = self.digs.as_ref().map_or(0, |digs| digs.len());
        let mut attempts = 0;
        while self.attempt(columns, symbols).is_none() {
            if let Some(digs) = &mut self.digs {
                digs.truncate(digs_before);
            }
            attempts += 1;
            if attempts >= ATTEMPTS && columns.len() >= 4 {
                let half = columns.len() / 2;
                self.deal_group(&columns[..half], &symbols[..half]);
                return self.deal_group(&columns[half..], &symbols[half..]);
            }
        }
    }

    /// `None` at a dead end.
    fn attempt(&mut self, columns: &[u8], symbols: &[u8]) -> Option<()> {
        let height = self.field.rows();
        let tubes = columns.len();
        let mut group = Tubes::new(height, tubes);
        for step in 0..height * tubes {
            let tube = if step < tubes { step } else { Self::choose_tube(&group)? };
            if step >= tubes {
                group.dig(tube);
                if let Some(digs) = &mut self.digs {
                    digs.push(columns[tube].into());
                }
            }
            let row = group.depth[tube];
            let colour = self.uncover(&mut group, tube)?;
            self.field[(row, columns[tube].into())] = symbols[colour];
        }
        Some(())
    }

    /// The deepest diggable tube: emptying tubes early is what keeps room for the rest.
    fn choose_tube(group: &Tubes) -> Option<usize> {
        (0..group.count).filter(|&tube| group.can_dig(tube)).max_by_key(|&tube| group.depth[tube])
    }

    /// Colours the next ball of `tube` as a shuffle would, but never into a dead end.
    fn uncover(&mut self, group: &mut Tubes, tube: usize) -> Option<usize> {
        let above = (group.depth[tube] > 0).then_some(group.top[tube] as usize);
        // The colour above repeats with the odds of the whole field, so a small group is as well
        // mixed.
        let pool = group.hidden * self.colours / group.count;
        if let Some(above) = above
            && self.random.below(pool) < group.unused[above]
            && group.try_uncover(tube, above)
        {
            return Some(above);
        }
        let mut refused: u128 = above.map_or(0, |above| 1 << above);
        let mut pool = group.hidden - above.map_or(0, |above| group.unused[above]);
        while pool > 0 {
            let mut ticket = self.random.below(pool);
            let colour =
                (0..group.count).filter(|colour| refused >> colour & 1 == 0).find(|&colour| {
                    let drawn = ticket < group.unused[colour];
                    ticket = ticket.wrapping_sub(group.unused[colour]);
                    drawn
                })?;
            if group.try_uncover(tube, colour) {
                return Some(colour);
            }
            refused |= 1 << colour;
            pool -= group.unused[colour];
        }
        above.filter(|&above| group.unused[above] > 0 && group.try_uncover(tube, above))
    }
}

/// A group of tubes, partly dug. A tube that still hides balls can hold as many of its top
/// colour as it is deep; a colour that overflows those tubes needs an open tube to itself.
struct Tubes {
    height: usize,
    count: usize,
    hidden: usize,
    /// Tubes that hide nothing, less the colours that overflow.
    spare: isize,
    depth: [usize; MAX_COLOURS],
    top: [u8; MAX_COLOURS],
    is_mixed: [bool; MAX_COLOURS],
    /// For each colour: its balls still hidden, and its room less its uncovered balls.
    unused: [usize; MAX_COLOURS],
    room: [isize; MAX_COLOURS],
}

impl Tubes {
    fn new(height: usize, tubes: usize) -> Self {
        Self {
            height,
            count: tubes,
            hidden: height * tubes,
            spare: SPARE_TUBES as isize,
            depth: [0; MAX_COLOURS],
            top: [0; MAX_COLOURS],
            // With one row or one colour, finished tubes cannot be avoided.
            is_mixed: [height == 1 || tubes == 1; MAX_COLOURS],
            unused: [height; MAX_COLOURS],
            room: [0; MAX_COLOURS],
        }
    }

    fn can_dig(&self, tube: usize) -> bool {
        let depth = self.depth[tube];
        let room = self.room[self.top[tube] as usize];
        depth < self.height && (self.spare > 0 || room < 0 || room >= depth as isize)
    }

    fn dig(&mut self, tube: usize) {
        self.add_room(self.top[tube].into(), -(self.depth[tube] as isize));
    }

    fn add_room(&mut self, colour: usize, change: isize) {
        self.spare += isize::from(self.room[colour] < 0);
        self.room[colour] += change;
        self.spare -= isize::from(self.room[colour] < 0);
    }

    /// Changes nothing if the colour would finish the tube or leave no tube to dig.
    fn try_uncover(&mut self, tube: usize, colour: usize) -> bool {
        let depth = self.depth[tube];
        let above = self.top[tube];
        let spare = self.spare;
        let is_mixed = self.is_mixed[tube] || (depth > 0 && colour != above as usize);
        let is_bottom = depth + 1 == self.height;
        if is_bottom && !is_mixed {
            return false;
        }
        let room = self.room[colour];
        self.add_room(colour, if is_bottom { -1 } else { depth as isize });
        self.spare += isize::from(is_bottom);
        self.depth[tube] = depth + 1;
        self.top[tube] = colour as u8;
        if self.hidden > 1 && !(0..self.count).any(|tube| self.can_dig(tube)) {
            self.depth[tube] = depth;
            self.top[tube] = above;
            self.room[colour] = room;
            self.spare = spare;
            return false;
        }
        self.is_mixed[tube] = is_mixed;
        self.unused[colour] -= 1;
        self.hidden -= 1;
        true
    }
}

#[cfg(test)]
mod tests;
