//! Scores for launches whose ball is caught behind reflectors, and crosses most of the field.
//!
//! Such runs share most of their way. A *stop* is a cell where launches may differ or end: a bomb,
//! a hole, a reflector that a bomb can reach, or the bottom row. A *leg* leads from one stop to the
//! next, and is the same for every launch. So each leg is walked once, and a ball then jumps over it.
//!
//! Legs cross, so their points cannot just be added. Instead we keep, for each pin, a count of the
//! current run's legs that pass it. The launches are taken in an order in which each has nearly the
//! legs of the one before, and only the difference is counted.

use std::ops::Range;

use super::ball::{Ball, roll};
use super::chains::Chains;
use super::{Field, Launch, Object};

/// The score of each launch.
pub(super) fn scores(field: &Field, launches: &[Launch], chains: &mut Chains) -> Vec<u32> {
    if launches.is_empty() {
        return Vec::new();
    }
    let mut legs = Legs::new(field);
    let mut waiting = Vec::new();
    for (index, &launch) in launches.iter().enumerate() {
        waiting.push((index, Fingerprint::of(&legs.follow(launch, chains))));
        chains.reset();
    }

    let mut scores = vec![0; launches.len()];
    let mut hits = Hits::new(field, chains);
    let mut last_run = Vec::new();
    let mut last_print = Fingerprint::of(&[]);
    while let Some(nearest) = (0..waiting.len()).min_by_key(|&i| waiting[i].1.distance(&last_print))
    {
        let (index, print) = waiting.swap_remove(nearest);
        let run = legs.follow(launches[index], chains);
        // The new run is added before the old one is removed, so the legs that they share cost
        // nothing.
        for (change, list) in [(1, &run), (-1, &last_run)] {
            for &leg in list {
                legs.change_users(leg, change)
                    .iter()
                    .for_each(|&pin| hits.change(pin, change, chains));
            }
        }
        scores[index] = hits.score(chains);
        chains.reset();
        last_run = run;
        last_print = print;
    }
    scores
}

struct Leg {
    /// The ball's state as it reaches the next stop.
    end: u32,
    /// Its part of `Legs::pins`.
    pins: Range<u32>,
    /// How many of the current and the last run have it.
    users: i8,
    is_listed: bool,
}

struct Legs<'a> {
    field: &'a Field,
    all: Vec<Leg>,
    /// The cells of each leg's pins.
    pins: Vec<u32>,
    /// For each state of the ball: the index of its leg plus 1, or 0 if that is not known yet.
    leg_of_state: Vec<u32>,
}

impl<'a> Legs<'a> {
    fn new(field: &'a Field) -> Self {
        let leg_of_state = vec![0; field.cells.len() * Ball::STATES_A_CELL];
        Self { field, all: Vec::new(), pins: Vec::new(), leg_of_state }
    }

    /// Plays a launch, and lists the legs with pins that it passes, each once.
    fn follow(&mut self, launch: Launch, chains: &mut Chains) -> Vec<usize> {
        let mut run = Vec::new();
        roll(self.field, launch, |ball| {
            let index = self.leg_from(*ball, chains);
            let leg = &mut self.all[index];
            if !leg.pins.is_empty() && !leg.is_listed {
                leg.is_listed = true;
                run.push(index);
            }
            ball.set_state(leg.end as usize);
            chains.enter(self.field, ball.cell())
        });
        run.iter().for_each(|&index| self.all[index].is_listed = false);
        run
    }

    fn leg_from(&mut self, start: Ball, chains: &Chains) -> usize {
        if self.leg_of_state[start.state()] == 0 {
            let leg = self.walk(start, chains);
            self.all.push(leg);
            self.leg_of_state[start.state()] = self.all.len() as u32;
        }
        self.leg_of_state[start.state()] as usize - 1
    }

    fn walk(&mut self, mut ball: Ball, chains: &Chains) -> Leg {
        let first_pin = self.pins.len() as u32;
        loop {
            let cell = ball.advance();
            let object = self.field.cells[cell];
            match object {
                Some(Object::Pin(_)) => self.pins.push(cell as u32),
                Some(Object::Reflector) if chains.zones_around(cell).next().is_none() => {}
                None if cell >= self.field.width() => {}
                _ => break,
            }
            ball.turn(object);
        }
        let pins = first_pin..self.pins.len() as u32;
        Leg { end: ball.state() as u32, pins, users: 0, is_listed: false }
    }

    /// Adds or removes a user. Returns the leg's pins if it was the first or the last.
    fn change_users(&mut self, index: usize, change: i8) -> &[u32] {
        let leg = &mut self.all[index];
        let was_used = leg.users > 0;
        leg.users += change;
        let pins = &self.pins[leg.pins.start as usize..leg.pins.end as usize];
        if was_used == (leg.users > 0) { &[] } else { pins }
    }
}

/// The pins that the current run passes.
struct Hits<'a> {
    field: &'a Field,
    /// For each cell, how many legs pass it.
    passes: Vec<i8>,
    points: u32,
    points_in_zone: Vec<u32>,
}

impl<'a> Hits<'a> {
    fn new(field: &'a Field, chains: &Chains) -> Self {
        let passes = vec![0; field.cells.len()];
        Self { field, passes, points: 0, points_in_zone: vec![0; chains.zone_count()] }
    }

    fn change(&mut self, pin: u32, change: i8, chains: &Chains) {
        let cell = pin as usize;
        let was_hit = self.passes[cell] > 0;
        self.passes[cell] += change;
        if was_hit != (self.passes[cell] > 0) {
            let points =
                self.field.cells[cell].map_or(0, Object::points) as i32 * i32::from(change);
            self.points = self.points.wrapping_add_signed(points);
            for zone in chains.zones_around(cell) {
                self.points_in_zone[zone] = self.points_in_zone[zone].wrapping_add_signed(points);
            }
        }
    }

    /// The pins that were hit, and the other pins of the destroyed zones.
    fn score(&self, chains: &Chains) -> u32 {
        let others =
            chains.destroyed_zones().map(|(zone, points)| points - self.points_in_zone[zone]);
        self.points + others.sum::<u32>()
    }
}

/// Each leg of a run flips one bit. So runs that differ in a few legs differ in as many bits.
struct Fingerprint([u64; 8]);

impl Fingerprint {
    fn of(run: &[usize]) -> Self {
        let mut words = [0; 8];
        for &leg in run {
            // Fibonacci hashing, to one of 512 bits.
            let bit = ((leg as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 55) as usize;
            words[bit / 64] ^= 1 << (bit % 64);
        }
        Self(words)
    }

    fn distance(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(a, b)| (a ^ b).count_ones()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bowling::{Blast, Direction};

    #[test]
    fn every_launch_scores_as_it_does_cell_by_cell() {
        for seed in 0..200 {
            let width = 2 + seed % 23;
            let mut field = Field::random(width, 4 + seed % 17, seed as u64).unwrap();
            if seed % 2 == 0 {
                field.cells[2 * width..3 * width].fill(Some(Object::Reflector));
                field.cells[width..2 * width].iter_mut().step_by(2 + seed % 7).for_each(|cell| {
                    *cell = Some(Object::Bomb);
                });
            }
            let from = |x| Direction::ALL.map(|direction| Launch { x, direction });
            let launches: Vec<_> = (0..width).flat_map(from).collect();
            for blast in [Blast::Lines, Blast::Neighbours] {
                let expected =
                    launches.iter().map(|&launch| field.run(launch, blast).unwrap().score);
                let found = scores(&field, &launches, &mut Chains::new(&field, blast));
                assert_eq!(found, expected.collect::<Vec<_>>(), "{field}");
            }
        }
    }
}
