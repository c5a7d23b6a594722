//! The best launch. Short runs are followed cell by cell here, and `long_runs` scores the others.

use super::ball::roll;
use super::chains::Chains;
use super::{Blast, Direction, Field, Launch, Object, long_runs};

/// A run is long once it has crossed the field's height this many times.
const SHORT_CROSSINGS: usize = 4;

impl Field {
    /// The launch with the highest score, and that score. Of equals it gives the leftmost,
    /// straight up before left before right.
    pub fn best_launch(&self, blast: Blast) -> (Launch, u32) {
        let directions = [Direction::Straight, Direction::Left, Direction::Right];
        let from = |x| directions.map(|direction| Launch { x, direction }.within(self.width()));
        let launches: Vec<_> = (0..self.width()).flat_map(from).collect();

        let mut chains = Chains::new(self, blast);
        let mut has_fallen = vec![false; self.cells.len()];
        let short_score = |&launch| short_score(self, launch, &mut chains, &mut has_fallen);
        let short_scores: Vec<_> = launches.iter().map(short_score).collect();
        let long = launches.iter().zip(&short_scores).filter(|(_, score)| score.is_none());
        let long: Vec<_> = long.map(|(&launch, _)| launch).collect();
        let mut long_scores = long_runs::scores(self, &long, &mut chains).into_iter();

        let scores =
            short_scores.into_iter().filter_map(|score| score.or_else(|| long_scores.next()));
        let first = (launches[0], 0);
        launches
            .into_iter()
            .zip(scores)
            .fold(first, |best, next| if next.1 > best.1 { next } else { best })
    }
}

/// `None` for a long run. `chains` and `has_fallen` are left as they were found.
fn short_score(
    field: &Field,
    launch: Launch,
    chains: &mut Chains,
    has_fallen: &mut [bool],
) -> Option<u32> {
    let max_steps = SHORT_CROSSINGS * field.height();
    let mut steps = 0;
    let mut fallen = Vec::new();
    roll(field, launch, |ball| {
        steps += 1;
        // A hole ends the run.
        if steps > max_steps {
            return Some(Object::Hole);
        }
        let cell = ball.advance();
        let met = chains.enter(field, cell)?;
        if matches!(met, Object::Pin(_)) && !has_fallen[cell] {
            has_fallen[cell] = true;
            fallen.push((cell, met.points()));
        }
        Some(met)
    });
    // Each pin counts once: in its destroyed zone, or else by itself.
    let hit = fallen.iter().copied().filter(|&(cell, _)| !chains.is_destroyed(cell));
    let score = chains.destroyed_zones().chain(hit).map(|(_, points)| points).sum();

    chains.reset();
    fallen.into_iter().for_each(|(cell, _)| has_fallen[cell] = false);
    (steps <= max_steps).then_some(score)
}
