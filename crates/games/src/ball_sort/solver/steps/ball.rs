//! The steps of Ball Sort, where a move is one ball.
//!
//! A step spreads a mixed tube's whole top run over other tubes. If the run needs an empty tube and
//! there is none, the step first spreads a pure tube in the same way.

use super::super::budget::OutOfBudget;
use super::super::level::{RunLevel, Tube};
use super::super::position::{Colour, NONE, Pour, RunPosition};
use super::Finder;

/// The most sets of tubes that one run is spread over. Their number can be exponential.
const MAX_SETS: usize = 256;

/// One move for each ball, less the best saving of each tubeful.
pub(super) fn lower_bound(position: &RunPosition) -> u32 {
    let level = position.level;
    let moves =
        |number| level.tubefuls(number) * level.height - saved(level, number, &position.tubes);
    (0..level.colours()).map(moves).sum()
}

/// The moves that a colour saves by ending in its best tubes.
fn saved(level: &RunLevel, colour: usize, tubes: &[Tube]) -> u32 {
    // With several tubefuls, the balls above a bottom run need not come back to it.
    let has_several = level.fills_several_tubes(colour);
    let mixed = level.runs_over_bottoms(colour, tubes);
    let mixed = mixed.map(|run| if has_several { run.bottom_balls } else { run.saving });
    let pure = tubes.iter().filter(|tube| !tube.is_mixed() && tube.colour() == colour);
    let mut savings: Vec<u32> = mixed.chain(pure.map(|&tube| level.balls(tube))).collect();
    savings.sort_unstable();
    savings.iter().rev().take(level.tubefuls(colour) as usize).sum()
}

/// The most moves that a colour of one tubeful saves by ending in a tube that is now mixed.
fn saving_of_mixed_tubes(position: &RunPosition, colour: &Colour) -> u32 {
    let runs = position.level.runs_over_bottoms(colour.number, &position.tubes);
    runs.fold(0, |most, run| most.max(run.saving))
}

/// The store's balls then move twice, and a mixed tube's saving takes the place of the store's.
pub(super) fn waste_of_pouring_out_store(position: &RunPosition, colour: &Colour) -> Option<u32> {
    let mut runs = position.level.runs_over_bottoms(colour.number, &position.tubes);
    if runs.any(|run| run.bottom_balls > colour.stored) {
        return None;
    }
    Some(2 * colour.stored - saving_of_mixed_tubes(position, colour))
}

/// A top run to spread.
struct Source<'a> {
    from: u32,
    colour: &'a Colour,
    /// A pure or empty tube that can take it all, or `NONE`.
    store: u32,
    /// Whether the store was freed for it, and so must get a ball.
    is_store_freed: bool,
    /// The waste of freeing that store.
    earlier_waste: u32,
}

impl Finder<'_, '_> {
    pub(super) fn ball_steps(&mut self) -> Result<(), OutOfBudget> {
        let position = self.position;
        let empty = position.empty_tube();
        for colour in &position.movable {
            let store = if colour.store == NONE { empty } else { colour.store };
            for (from, tube) in position.mixed(colour.first) {
                if store != NONE || colour.room >= position.level.run(tube).cells {
                    self.spread(&Source::new(from, colour, store))?;
                }
            }
        }
        for colour in position.able_to_free_a_tube().filter(|_| empty == NONE) {
            let store = if colour.store == colour.emptiest { NONE } else { colour.store };
            self.spread(&Source::new(colour.emptiest, colour, store))?;
        }
        Ok(())
    }

    /// Tries each way to spread a run: fill a set of tubes to the rim, and put the rest in one
    /// more, or in the store.
    fn spread(&mut self, source: &Source) -> Result<(), OutOfBudget> {
        let &Source { from, colour, store, .. } = source;
        let position = self.position;
        let has_no_store = position.level.fills_several_tubes(colour.number);
        let is_target = |&(to, tube): &(u32, Tube)| {
            to != from && tube.room > 0 && (tube.is_mixed() || has_no_store)
        };
        let targets = |first| position.showing(first).filter(is_target);
        let mut balls = position.balls(from);
        let mut next_to_fill = colour.first;
        let mut sets_tried = 0;
        loop {
            if store != NONE {
                self.end_spread(source, Pour { from, to: store, balls })?;
            }
            for (to, tube) in targets(colour.first).filter(|_| !source.is_store_freed) {
                self.budget.work(self.found.begun.len() + 1)?;
                if tube.room >= balls && self.found.begun.iter().all(|filled| filled.to != to) {
                    self.end_spread(source, Pour { from, to, balls })?;
                }
            }
            // On to the next set, depth first, with the begun pours as the stack.
            let (to, tube) = loop {
                if let Some(target) = targets(next_to_fill).find(|(_, tube)| tube.room < balls) {
                    break target;
                }
                let Some(undone) = self.found.begun.pop_if(|last| last.from == from) else {
                    return Ok(());
                };
                balls += undone.balls;
                next_to_fill = position.after(undone.to);
                sets_tried += 1;
            };
            if sets_tried >= MAX_SETS {
                self.found.is_incomplete = true;
                self.found.begun.retain(|pour| pour.from != from);
                return Ok(());
            }
            self.found.begun.push(Pour { from, to, balls: tube.room });
            balls -= tube.room;
            next_to_fill = position.after(to);
        }
    }

    /// Goes on from the last pour of a run.
    #[inline]
    fn end_spread(&mut self, source: &Source, last: Pour) -> Result<(), OutOfBudget> {
        let waste = source.earlier_waste + self.waste(source, last)?;
        if self.position.tube(source.from).is_mixed() {
            return self.add(last, waste);
        }
        if self.may_waste(waste) {
            self.found.begun.push(last);
            if self.is_best_way_to_free(waste) {
                self.fill_freed_tube(source, waste)?;
            }
            self.found.begun.pop();
        }
        Ok(())
    }

    /// Adds the steps in which another colour takes the pure tube that has just been spread.
    fn fill_freed_tube(&mut self, freed: &Source, waste: u32) -> Result<(), OutOfBudget> {
        let position = self.position;
        for (from, tube) in (0..).zip(&position.tubes).filter(|(_, tube)| tube.is_mixed()) {
            let colour = &position.colour(tube.colour());
            if colour.store == NONE && colour.number != freed.colour.number {
                let source = Source::new(from, colour, freed.from);
                self.spread(&Source { is_store_freed: true, earlier_waste: waste, ..source })?;
            }
        }
        self.budget.work(position.tubes.len())
    }

    /// The balls of the run that `last` ends, plus what its colour saved, less what it saves then.
    #[inline]
    fn waste(&mut self, source: &Source, last: Pour) -> Result<u32, OutOfBudget> {
        let position = self.position;
        let level = position.level;
        let colour = source.colour;
        let balls = position.balls(source.from);
        if level.fills_several_tubes(colour.number) {
            self.budget.work(position.tubes.len())?;
            let mut tubes = position.tubes.clone();
            for &pour in self.found.begun.iter().chain([&last]) {
                pour.apply(level, &mut tubes);
            }
            let saved_before = saved(level, colour.number, &position.tubes);
            return Ok(balls + saved_before - saved(level, colour.number, &tubes));
        }
        let mut saving = saving_of_mixed_tubes(position, colour);
        let saved_before = saving.max(colour.stored);
        let run = level.run(position.tube(source.from));
        if run.bottom_colour == colour.number {
            saving = saving.max(level.run(run.below).saving);
        }
        let kept = if source.from == colour.store { 0 } else { colour.stored };
        let added = if last.to == source.store { last.balls } else { 0 };
        Ok(balls + saved_before - saving.max(kept + added))
    }
}

impl<'a> Source<'a> {
    fn new(from: u32, colour: &'a Colour, store: u32) -> Self {
        Self { from, colour, store, is_store_freed: false, earlier_waste: 0 }
    }
}
