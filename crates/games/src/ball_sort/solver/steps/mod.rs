//! The steps that a shortest solution is made of: what both rules share.
//!
//! A step is a few pours that end by removing one border. Once no border is left, it is one pour
//! between pure tubes. A step's *waste* is what it adds to the moves made plus the lower bound on
//! those left. docs/ball-sort-solver.md shows why no other move is ever needed.

mod ball;
mod water;

use super::budget::{Budget, OutOfBudget};
use super::level::Tube;
use super::position::{Colour, NONE, Pour, RunPosition};
use crate::ball_sort::Rule;

/// No solution has fewer moves from the level's start.
pub(super) fn lower_bound(start: &RunPosition) -> u32 {
    match start.level.rule {
        Rule::Ball => ball::lower_bound(start),
        Rule::Pour => water::lower_bound(start),
    }
}

/// The steps from one position.
#[derive(Default)]
pub(super) struct Steps {
    /// The pours of all the steps, one step after another.
    pours: Vec<Pour>,
    /// For each step, its number of pours and its waste.
    steps: Vec<(u32, u32)>,
    /// Whether some were left out because there were too many.
    pub is_incomplete: bool,
    /// Whether more slack could give more steps.
    pub lacks_slack: bool,
    /// The first pours of the steps that are being looked for.
    begun: Vec<Pour>,
    /// Water Sort's queue, kept to reuse its memory.
    prefixes: Vec<water::Prefix>,
    /// A cache of the layer's positions in which a tube has just been freed: each key and slack.
    /// Many nodes lead to one such position, and nearly every run can go on from it.
    freed: Vec<(u64, u32)>,
}

impl Steps {
    /// From now on, leaves out steps that do no better than those from another of this many nodes.
    pub fn begin_layer(&mut self, nodes: usize, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let length = (nodes / 4).next_power_of_two();
        self.freed.clear();
        budget.reserve(&mut self.freed, length)?;
        self.freed.resize(length, (0, 0));
        Ok(())
    }

    /// If the shortest solutions waste less than `slack`, one starts with a step found here.
    pub fn find(
        &mut self,
        position: &mut RunPosition,
        slack: u32,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        budget.work(position.tubes.len())?;
        position.index_colours();
        self.pours.clear();
        self.steps.clear();
        self.is_incomplete = false;
        self.lacks_slack = false;
        let mut finder = Finder { position, slack, found: self, budget };
        if !position.has_borders() {
            return finder.merges();
        }
        if finder.joins_are_enough()? {
            return Ok(());
        }
        match position.level.rule {
            Rule::Ball => finder.ball_steps(),
            Rule::Pour => finder.water_steps(),
        }
    }

    /// Each step's pours and waste.
    pub fn iter(&self) -> impl Iterator<Item = (&[Pour], u32)> {
        let mut rest = &self.pours[..];
        self.steps.iter().map(move |&(length, waste)| {
            let (pours, later) = rest.split_at(length as usize);
            rest = later;
            (pours, waste)
        })
    }
}

struct Finder<'a, 'b> {
    position: &'a RunPosition<'a>,
    slack: u32,
    found: &'a mut Steps,
    budget: &'a mut Budget<'b>,
}

impl Finder<'_, '_> {
    /// Whether a step may waste this much. A refusal is remembered.
    #[inline]
    fn may_waste(&mut self, waste: u32) -> bool {
        self.found.lacks_slack |= waste >= self.slack;
        waste < self.slack
    }

    /// Adds the step that ends the begun pours with `last`, unless it wastes too much.
    #[inline(always)]
    fn add(&mut self, last: Pour, waste: u32) -> Result<(), OutOfBudget> {
        if !self.may_waste(waste) {
            return Ok(());
        }
        let Steps { pours, steps, begun, .. } = &mut *self.found;
        for &pour in begun.iter() {
            self.budget.push(pours, pour)?;
        }
        self.budget.push(pours, last)?;
        self.budget.work(begun.len() + 1)?;
        self.budget.push(steps, (begun.len() as u32 + 1, waste))
    }

    /// A run that can join its store loses nothing by going now, unless the store is later poured
    /// out. Adds such joins, and tells whether those stores cannot all be poured out in a good
    /// solution. If they can, it adds nothing.
    fn joins_are_enough(&mut self) -> Result<bool, OutOfBudget> {
        let position = self.position;
        let mut waste_of_waiting = 0;
        for colour in position.movable.iter().filter(|colour| colour.store != NONE) {
            let Some((from, _)) = position.mixed(colour.first).next() else { continue };
            let Some(waste) = self.waste_of_pouring_out_store(colour) else { continue };
            if !position.level.mixed_tubes_may_hold(colour.number, &position.tubes) {
                self.forget_steps();
                self.add(position.pour(from, colour.store), 0)?;
                return Ok(true);
            }
            self.add(position.pour(from, colour.store), 0)?;
            waste_of_waiting += waste;
            if !self.may_waste(waste_of_waiting) {
                return Ok(true);
            }
        }
        self.forget_steps();
        Ok(false)
    }

    /// The begun pours free a tube. False if the layer has got there before with as much slack.
    fn is_best_way_to_free(&mut self, waste: u32) -> bool {
        if self.found.freed.is_empty() {
            return true;
        }
        let tubes = (0..self.position.tubes.len() as u32).map(|index| self.tube_now(index));
        let key = tubes.map(Tube::key).fold(0, u64::wrapping_add);
        let slack = self.slack - waste;
        let index = key as usize & (self.found.freed.len() - 1);
        let known = &mut self.found.freed[index];
        let is_best = known.0 != key || known.1 < slack;
        if is_best {
            *known = (key, slack);
        }
        is_best
    }

    /// A tube after the begun pours.
    #[inline(always)]
    fn tube_now(&self, index: u32) -> Tube {
        let mut tube = self.position.tube(index);
        for pour in &self.found.begun {
            if pour.from == index {
                tube = self.position.level.take(tube, pour.balls);
            } else if pour.to == index {
                tube.room -= pour.balls;
            }
        }
        tube
    }

    fn forget_steps(&mut self) {
        self.found.pours.clear();
        self.found.steps.clear();
    }

    /// `None` if the colour has a better tube to end in than its store.
    fn waste_of_pouring_out_store(&self, colour: &Colour) -> Option<u32> {
        match self.position.level.rule {
            Rule::Ball => ball::waste_of_pouring_out_store(self.position, colour),
            Rule::Pour => Some(water::waste_of_pouring_out_store(self.position, colour)),
        }
    }

    /// Adds the steps that are left once no border is: pours out of one colour's emptiest tube.
    fn merges(&mut self) -> Result<(), OutOfBudget> {
        let position = self.position;
        let Some(colour) = position.able_to_free_a_tube().next() else { return Ok(()) };
        let from = colour.emptiest;
        if position.level.rule == Rule::Ball || colour.store != NONE {
            let to = position.best_pure_target(from).expect("the colour has room");
            return self.add(position.pour(from, to), 0);
        }
        // In several tubefuls, the right choice of target can save a pour.
        for (to, tube) in position.pure(colour.first) {
            if to != from && tube.room > 0 {
                self.add(position.pour(from, to), u32::from(tube.room < position.balls(from)))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::level::RunLevel;
    use super::*;

    #[test]
    fn a_layer_goes_on_from_a_freed_tube_again_only_with_more_slack() {
        for rule in [Rule::Ball, Rule::Pour] {
            let budget = &mut Budget::new(1 << 20, &|| false);
            // The only way on is to join the two tubes of A, and pour B or C into the freed one.
            let level = RunLevel::new(&"AA,A,BCB,CBC".parse().unwrap(), rule, budget).unwrap();
            let mut steps = Steps::default();
            for _ in 0..2 {
                steps.begin_layer(100, budget).unwrap();
                let counts = [5, 5, 4, 6].map(|slack| {
                    steps.find(&mut RunPosition::start(&level), slack, budget).unwrap();
                    steps.iter().count()
                });
                assert_eq!(counts, [2, 0, 0, 2], "{rule:?}");
            }
        }
    }
}
