//! The steps that a shortest solution is made of.
//!
//! A step removes one border: it pours a mixed tube's whole top run elsewhere. If the run needs an
//! empty tube and there is none, the step first pours out a pure tube. A step's waste is what it
//! adds to the moves made plus the bound on those left.
//! docs/ball-sort-solver.md shows why no other move is ever needed.

use std::mem::take;

use super::budget::{Budget, Spent};
use super::level::{Pour, Tube};
use super::survey::{Colour, NONE, Survey};
use crate::ball_sort::Rule;

/// The most sets of tubes that one run is tried in. Their number can be exponential.
const MOST_SETS: usize = 256;

/// The pours of the step being visited, and the budget that pays for the visit.
pub(super) struct Cursor<'a> {
    pub pours: Vec<Pour>,
    pub budget: Budget<'a>,
    /// Set when a run could be spread in too many ways to visit them all.
    pub has_skipped: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self { pours: Vec::new(), budget, has_skipped: false }
    }

    #[inline(always)]
    pub fn offer(&mut self, last: Pour, number: u32, visit: &mut impl Visit) -> Result<(), Spent> {
        self.pours.push(last);
        visit(self, number)?;
        self.pours.pop();
        Ok(())
    }
}

/// Takes a step and its waste.
pub(super) trait Visit: FnMut(&mut Cursor, u32) -> Result<(), Spent> {}
impl<F: FnMut(&mut Cursor, u32) -> Result<(), Spent>> Visit for F {}

/// A top run to pour out.
#[derive(Clone, Copy)]
struct Source<'a> {
    from: u32,
    colour: &'a Colour,
    /// A pure or empty tube that can take it all, or `NONE`.
    store: u32,
    /// Whether the store was freed for it, and so must get a ball.
    is_store_freed: bool,
    /// Whether the step that pours it all into the store has been visited already.
    has_joined: bool,
}

impl Survey<'_> {
    /// Visits steps, always in the same order. If the shortest solutions waste less than `slack`,
    /// one of them starts with one of these.
    pub fn steps(
        &self,
        slack: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        match self.level.rule {
            _ if !self.has_borders() => self.merges(cursor, visit),
            Rule::Ball => self.ball_steps(slack, cursor, visit),
            Rule::Pour => self.water_steps(slack, cursor, visit),
        }
    }

    fn ball_steps(
        &self,
        slack: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        // A run that can join its store loses nothing by going now, unless the store is later
        // poured out. If no fuller one can turn up, that takes room and wastes moves.
        let (mut waste_of_waiting, mut offered) = (0, 0_u128);
        for colour in self.lively.iter().filter(|colour| colour.store != NONE) {
            let Some((from, tube)) = self.mixed(colour.first).next() else { continue };
            let mut bottoms = self.level.over_bottoms(colour.number, &self.tubes);
            if bottoms.any(|run| run.bottom_balls > colour.stored) {
                continue;
            }
            let join = Pour { from, to: colour.store, balls: self.level.balls(tube) };
            cursor.offer(join, 0, visit)?;
            offered |= 1 << colour.number;
            waste_of_waiting += 2 * colour.stored - colour.saving;
            if waste_of_waiting >= slack || !self.level.may_hold_all(colour.number, &self.tubes) {
                return Ok(());
            }
        }
        for colour in &self.lively {
            let mut has_joined = offered >> colour.number & 1 == 1;
            for (from, _) in self.mixed(colour.first) {
                self.plain_steps(from, colour, take(&mut has_joined), cursor, visit)?;
            }
        }
        self.free_a_tube(cursor, &mut |cursor: &mut Cursor, waste| {
            for (from, tube) in (0..).zip(&self.tubes).filter(|(_, tube)| tube.is_mixed()) {
                let colour = self.colour(tube.colour());
                let freed = self.tubes[cursor.pours[0].from as usize];
                if colour.store == NONE && colour.number != freed.colour() {
                    self.steps_into_freed(from, &colour, waste, cursor, visit)?;
                }
            }
            cursor.budget.work(self.tubes.len())
        })
    }

    /// Visits the steps from one tube, those that free no tube first.
    pub fn steps_from(
        &self,
        from: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        let colour = self.colour(self.tubes[from as usize].colour());
        self.plain_steps(from, &colour, false, cursor, visit)?;
        self.free_a_tube(cursor, &mut |cursor: &mut Cursor, waste| {
            self.steps_into_freed(from, &colour, waste, cursor, visit)
        })
    }

    /// Visits the steps that are left once no border is: pours between a colour's unfinished tubes.
    pub fn merges(&self, cursor: &mut Cursor, visit: &mut impl Visit) -> Result<(), Spent> {
        let Some(colour) = self.lively.iter().find(|colour| colour.room > 0) else { return Ok(()) };
        let from = colour.least;
        let run = self.level.balls(self.tubes[from as usize]);
        let targets = self.showing(colour.first).filter(|&(to, tube)| to != from && tube.room > 0);
        if self.level.rule == Rule::Pour && self.level.fills_several_tubes(colour.number) {
            for (to, tube) in targets {
                let pour = Pour { from, to, balls: run.min(tube.room) };
                cursor.offer(pour, u32::from(pour.balls < run), visit)?;
            }
        } else if let Some((to, tube)) = targets.min_by_key(|(_, tube)| tube.room) {
            cursor.offer(Pour { from, to, balls: run.min(tube.room) }, 0, visit)?;
        }
        Ok(())
    }

    /// Visits the steps from one tube that use only the room there is.
    #[inline]
    fn plain_steps(
        &self,
        from: u32,
        colour: &Colour,
        has_joined: bool,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        let store = if colour.store == NONE { self.empty() } else { colour.store };
        if store == NONE && colour.room < self.level.run(self.tubes[from as usize]).cells {
            return Ok(());
        }
        self.remove_border(
            Source { from, colour, store, is_store_freed: false, has_joined },
            0,
            cursor,
            visit,
        )
    }

    /// Visits the steps from one tube that go on from pours which have freed another.
    #[inline]
    fn steps_into_freed(
        &self,
        from: u32,
        colour: &Colour,
        waste: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        let source = Source {
            from,
            colour,
            store: cursor.pours[0].from,
            is_store_freed: true,
            has_joined: false,
        };
        self.remove_border(source, waste, cursor, visit)
    }

    /// Visits each way to pour out a pure tube, unless a tube is empty already.
    #[inline]
    fn free_a_tube(&self, cursor: &mut Cursor, visit: &mut impl Visit) -> Result<(), Spent> {
        let can_free = |colour: &&Colour| colour.least != NONE && colour.room >= self.level.height;
        for colour in self.lively.iter().filter(can_free).filter(|_| self.empty() == NONE) {
            let is_only = colour.least == colour.store;
            let (store, stored) = if is_only { (NONE, 0) } else { (colour.store, colour.stored) };
            let waste = self.level.balls(self.tubes[colour.least as usize]) + colour.spared();
            let source = Source {
                from: colour.least,
                colour,
                store,
                is_store_freed: false,
                has_joined: false,
            };
            self.spread(source, cursor, &mut |cursor: &mut Cursor, added| {
                if self.level.fills_several_tubes(colour.number) {
                    return visit(
                        cursor,
                        waste.wrapping_add(self.change_of_bound(colour, &cursor.pours)),
                    );
                }
                visit(cursor, waste - colour.saving.max(stored + added))
            })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn remove_border(
        &self,
        source: Source,
        waste: u32,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        let (tube, colour) = (self.tubes[source.from as usize], source.colour);
        let run = self.level.run(tube);
        let waste = waste + self.level.balls(tube) + colour.spared();
        let mut saving = colour.saving;
        if run.bottom_colour == colour.number {
            saving = saving.max(self.level.run(run.below).saving);
        }
        self.spread(source, cursor, &mut |cursor: &mut Cursor, added| {
            if self.level.fills_several_tubes(colour.number) {
                let change = self.change_of_bound(colour, &cursor.pours);
                return visit(cursor, waste.wrapping_add(change));
            }
            visit(cursor, waste - saving.max(colour.stored + added))
        })
    }

    fn change_of_bound(&self, colour: &Colour, pours: &[Pour]) -> u32 {
        self.balls_to_move(colour, pours).wrapping_sub(self.balls_to_move(colour, &[]))
    }

    /// Visits each way to pour out a top run: fill some mixed tubes to the rim, and put the rest
    /// in one more, or in the store. Passes on the number of balls that went to the store.
    #[inline(always)]
    fn spread(
        &self,
        source: Source,
        cursor: &mut Cursor,
        visit: &mut impl Visit,
    ) -> Result<(), Spent> {
        let Source { from, colour, store, is_store_freed, mut has_joined } = source;
        let has_several = self.level.fills_several_tubes(colour.number);
        let takes = move |tube: Tube| tube.room > 0 && (tube.is_mixed() || has_several);
        let others =
            |first| self.showing(first).filter(move |&(to, tube)| to != from && takes(tube));
        let mut balls = self.level.balls(self.tubes[from as usize]);
        let first = others(colour.first).next().map_or(NONE, |(to, _)| to);
        let (mut next, mut sets_tried) = (first, 0);
        loop {
            if store != NONE && !take(&mut has_joined) {
                cursor.offer(Pour { from, to: store, balls }, balls, visit)?;
            }
            if first == NONE {
                return Ok(());
            }
            for (to, tube) in others(first) {
                cursor.budget.work(cursor.pours.len() + 1)?;
                let is_filled = || cursor.pours.iter().any(|filled| filled.to == to);
                if !is_store_freed && tube.room >= balls && !is_filled() {
                    cursor.offer(Pour { from, to, balls }, 0, visit)?;
                }
            }
            // On to the next set of tubes to fill, with the pours as the stack.
            loop {
                if let Some((to, tube)) = others(next).find(|(_, tube)| tube.room < balls) {
                    if sets_tried >= MOST_SETS {
                        cursor.has_skipped = true;
                        cursor.pours.retain(|pour| pour.from != from);
                        return Ok(());
                    }
                    cursor.pours.push(Pour { from, to, balls: tube.room });
                    (balls, next) = (balls - tube.room, self.after(to));
                    break;
                }
                let Some(undone) = cursor.pours.pop_if(|last| last.from == from) else {
                    return Ok(());
                };
                (balls, next) = (balls + undone.balls, self.after(undone.to));
                sets_tried += 1;
            }
        }
    }
}
