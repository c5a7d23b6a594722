//! The level format: `ABAB,BABA,-,-`.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::puzzle::{LETTERS, blank_field, colours, count_colours, require_whole_tubes};
use super::{Puzzle, PuzzleError};

const EMPTY_TUBE: &str = "-";

impl FromStr for Puzzle {
    type Err = PuzzleError;

    fn from_str(level: &str) -> Result<Self, PuzzleError> {
        let tubes = || level.trim().split(',').enumerate().filter(|&(_, text)| text != EMPTY_TUBE);
        for (tube, text) in tubes() {
            if text.is_empty() {
                return Err(PuzzleError::MissingTube { tube });
            }
            let is_ball = |ball: char| u8::try_from(ball).is_ok_and(|ball| LETTERS.contains(&ball));
            if let Some(found) = text.chars().find(|&ball| !is_ball(ball)) {
                return Err(PuzzleError::NotABall { tube, found });
            }
        }
        let counts = count_colours(tubes().flat_map(|(_, text)| balls(text)));
        let rarest = colours(&counts).map(|colour| counts[usize::from(colour)]).min();
        let height = rarest.ok_or(PuzzleError::NoBalls)?;
        if height == 1 || require_whole_tubes(&counts, height).is_err() {
            require_whole_tubes(&counts, commonest_count(&counts).unwrap_or(height))?;
        }

        let mut field = blank_field(height, level.split(',').count())?;
        for (tube, text) in tubes() {
            let count = balls(text).count();
            if count > height {
                return Err(PuzzleError::Overfull { tube, count, height });
            }
            for (row, ball) in (0..height).rev().zip(balls(text)) {
                field[(row, tube)] = ball;
            }
        }
        Self::from_field(height, field.columns(), field.cells())
    }
}

fn balls(tube: &str) -> impl Iterator<Item = u8> {
    tube.chars().map(|ball| ball as u8)
}

/// Taking the height from the majority lets an error blame the mistyped colour.
fn commonest_count(counts: &[usize; 256]) -> Option<usize> {
    let present = colours(counts).map(|colour| counts[usize::from(colour)]);
    present.max_by_key(|&count| (counts.iter().filter(|&&other| other == count).count(), count))
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for tube in 0..self.columns() {
            if tube > 0 {
                f.write_char(',')?;
            }
            if self.tube(tube).next().is_none() {
                f.write_str(EMPTY_TUBE)?;
            }
            self.tube(tube).try_for_each(|ball| f.write_char(ball))?;
        }
        Ok(())
    }
}
