//! The best launch, without exploding anything more than once.
//!
//! Bombs that set each other off form a chain, which does the same whichever of them is hit. So
//! each chain is exploded once, in advance, and the objects are sorted into zones by the chains
//! that reach them. A launch then only notes which chains it sets off.

use std::iter::successors;
use std::ops::Range;

use super::ball::roll;
use super::blast::{Explosions, Step};
use super::{Blast, Direction, Field, Launch, Object};

/// The objects of the parent zone that one more chain reaches.
#[derive(Clone, Copy)]
struct Zone {
    parent: u32,
    chain: u32,
    /// The value of its pins, those in its own children included.
    points: u32,
}

/// The zone of every object that no chain reaches, and the root of all other zones.
const UNREACHED: u32 = 0;

struct Chains {
    zones: Vec<Zone>,
    zone_of_cell: Vec<u32>,
    zones_of_chain: Vec<Range<u32>>,
}

impl Chains {
    fn new(field: &Field, blast: Blast) -> Self {
        let mut zones = vec![Zone { parent: UNREACHED, chain: u32::MAX, points: 0 }];
        let mut newest_child = vec![UNREACHED];
        let mut zone_of_cell = vec![UNREACHED; field.cells.len()];
        let mut zones_of_chain = Vec::new();
        let mut explosions = Explosions::new(field, blast);
        for (bomb, &object) in field.cells.iter().enumerate() {
            if object != Some(Object::Bomb) || explosions.is_lit(bomb) {
                continue;
            }
            let (chain, first) = (zones_of_chain.len() as u32, zones.len() as u32);
            explosions.set_off(bomb, |step| {
                let (cell, points) = match step {
                    Step::Explodes(cell) => (cell, 0),
                    Step::Reaches(cell, object) => (cell, object.points()),
                };
                let parent = zone_of_cell[cell];
                if parent >= first {
                    return;
                }
                if newest_child[parent as usize] < first {
                    newest_child[parent as usize] = zones.len() as u32;
                    zones.push(Zone { parent, chain, points: 0 });
                    newest_child.push(UNREACHED);
                }
                zone_of_cell[cell] = newest_child[parent as usize];
                zones[zone_of_cell[cell] as usize].points += points;
            });
            zones_of_chain.push(first..zones.len() as u32);
        }
        Self { zones, zone_of_cell, zones_of_chain }
    }

    /// Whether an exploded chain reaches the zone. At most four chains reach any.
    fn is_destroyed(&self, zone: u32, has_exploded: &[bool]) -> bool {
        successors(Some(zone), |&zone| Some(self.zones[zone as usize].parent))
            .take_while(|&zone| zone != UNREACHED)
            .any(|zone| has_exploded[self.zones[zone as usize].chain as usize])
    }
}

/// Scratch space that each launch leaves as it found it.
struct Scorer<'a> {
    field: &'a Field,
    chains: Chains,
    has_exploded: Vec<bool>,
    has_fallen: Vec<bool>,
}

impl Scorer<'_> {
    fn score(&mut self, launch: Launch) -> u32 {
        let Self { field, chains, has_exploded, has_fallen } = self;
        let (mut exploded, mut fallen) = (Vec::new(), Vec::new());
        roll(field, launch, |cell| {
            let object = field.cells[cell]?;
            let zone = chains.zone_of_cell[cell];
            if chains.is_destroyed(zone, has_exploded) {
                return None;
            }
            match object {
                Object::Pin(_) if !has_fallen[cell] => {
                    has_fallen[cell] = true;
                    fallen.push((cell, object));
                }
                Object::Bomb => {
                    let chain = chains.zones[zone as usize].chain as usize;
                    has_exploded[chain] = true;
                    exploded.push(chain);
                }
                _ => {}
            }
            Some(object)
        });

        // Each pin counts once: in the outermost destroyed zone that holds it, or else by itself.
        let zones = exploded.iter().flat_map(|&chain| chains.zones_of_chain[chain].clone());
        let zones =
            zones.map(|zone| chains.zones[zone as usize]).map(|zone| (zone.parent, zone.points));
        let pins = fallen.iter().map(|&(cell, pin)| (chains.zone_of_cell[cell], pin.points()));
        let counted =
            zones.chain(pins).filter(|&(within, _)| !chains.is_destroyed(within, has_exploded));
        let score = counted.map(|(_, points)| points).sum();

        exploded.into_iter().for_each(|chain| has_exploded[chain] = false);
        fallen.into_iter().for_each(|(cell, _)| has_fallen[cell] = false);
        score
    }
}

impl Field {
    /// The launch with the highest score, and that score. Of equals it gives the leftmost,
    /// straight up before left before right.
    pub fn best_launch(&self, blast: Blast) -> (Launch, u32) {
        let chains = Chains::new(self, blast);
        let has_exploded = vec![false; chains.zones_of_chain.len()];
        let mut scorer =
            Scorer { field: self, chains, has_exploded, has_fallen: vec![false; self.cells.len()] };
        let mut best = (Launch { x: 0, direction: Direction::Straight }, 0);
        for x in 0..self.width() {
            for direction in [Direction::Straight, Direction::Left, Direction::Right] {
                let launch = Launch { x, direction }.within(self.width());
                let score = scorer.score(launch);
                if score > best.1 {
                    best = (launch, score);
                }
            }
        }
        best
    }
}
