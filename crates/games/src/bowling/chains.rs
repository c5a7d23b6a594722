//! Bombs that set each other off form a chain, which does the same whichever of them is hit. So
//! each chain is exploded once, in advance, and the objects are sorted into zones by the chains
//! that reach them. A launch then only notes which chains it sets off.

use std::iter::successors;
use std::ops::Range;

use super::blast::{Explosions, Step};
use super::{Blast, Field, Object};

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

/// A field's chains, and which of them the current launch has set off.
pub(super) struct Chains {
    zones: Vec<Zone>,
    zone_of_cell: Vec<u32>,
    zones_of_chain: Vec<Range<u32>>,
    has_exploded: Vec<bool>,
    exploded: Vec<usize>,
}

impl Chains {
    pub fn new(field: &Field, blast: Blast) -> Self {
        let mut zones = vec![Zone { parent: UNREACHED, chain: u32::MAX, points: 0 }];
        let mut newest_child = vec![UNREACHED];
        let mut zone_of_cell = vec![UNREACHED; field.cells.len()];
        let mut zones_of_chain = Vec::new();
        let mut explosions = Explosions::new(field, blast);
        for (bomb, &object) in field.cells.iter().enumerate() {
            if object != Some(Object::Bomb) || explosions.is_lit(bomb) {
                continue;
            }
            let chain = zones_of_chain.len() as u32;
            let first = zones.len() as u32;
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
        let has_exploded = vec![false; zones_of_chain.len()];
        Self { zones, zone_of_cell, zones_of_chain, has_exploded, exploded: Vec::new() }
    }

    pub fn zone_count(&self) -> usize {
        self.zones.len()
    }

    /// The zones that hold a cell, from the innermost. At most four chains reach any cell.
    pub fn zones_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.outwards(self.zone_of_cell[cell])
    }

    fn outwards(&self, zone: u32) -> impl Iterator<Item = usize> {
        successors(Some(zone), |&zone| Some(self.zones[zone as usize].parent))
            .take_while(|&zone| zone != UNREACHED)
            .map(|zone| zone as usize)
    }

    fn is_zone_destroyed(&self, zone: u32) -> bool {
        self.outwards(zone).any(|zone| self.has_exploded[self.zones[zone].chain as usize])
    }

    pub fn is_destroyed(&self, cell: usize) -> bool {
        self.is_zone_destroyed(self.zone_of_cell[cell])
    }

    /// What the ball meets in a cell. A bomb sets off its chain.
    #[inline]
    pub fn enter(&mut self, field: &Field, cell: usize) -> Option<Object> {
        let object = field.cells[cell].filter(|_| !self.is_destroyed(cell))?;
        if object == Object::Bomb {
            let chain = self.zones[self.zone_of_cell[cell] as usize].chain as usize;
            self.has_exploded[chain] = true;
            self.exploded.push(chain);
        }
        Some(object)
    }

    /// The outermost destroyed zones, with their points. Each destroyed pin is in one of them.
    pub fn destroyed_zones(&self) -> impl Iterator<Item = (usize, u32)> {
        let zones = self.exploded.iter().flat_map(|&chain| self.zones_of_chain[chain].clone());
        zones
            .map(|zone| zone as usize)
            .filter(|&zone| !self.is_zone_destroyed(self.zones[zone].parent))
            .map(|zone| (zone, self.zones[zone].points))
    }

    /// Gives the next launch an untouched field.
    pub fn reset(&mut self) {
        for chain in self.exploded.drain(..) {
            self.has_exploded[chain] = false;
        }
    }
}
