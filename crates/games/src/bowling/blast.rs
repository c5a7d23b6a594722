//! What a bomb reaches, and the bombs that it sets off.

use std::collections::VecDeque;

use super::{Field, Object};

/// The two readings of what a bomb destroys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blast {
    /// Its whole row, its column and both its diagonals. Nothing blocks them.
    #[default]
    Lines,
    /// The eight cells around it.
    Neighbours,
}

pub(super) enum Step {
    /// The bomb in this cell explodes.
    Explodes(usize),
    /// The last bomb to explode reaches the object in this cell, perhaps not for the first time.
    Reaches(usize, Object),
}

/// Remembers what has exploded, so that no bomb goes off and no line is swept twice.
pub(super) struct Explosions<'a> {
    field: &'a Field,
    blast: Blast,
    is_lit: Vec<bool>,
    /// For each row, column, diagonal and antidiagonal.
    is_swept: [Vec<bool>; 4],
}

impl<'a> Explosions<'a> {
    pub fn new(field: &'a Field, blast: Blast) -> Self {
        let is_swept = std::array::from_fn(|_| vec![false; field.width() + field.height()]);
        Self { field, blast, is_lit: vec![false; field.cells.len()], is_swept }
    }

    pub fn is_lit(&self, bomb: usize) -> bool {
        self.is_lit[bomb]
    }

    /// Explodes a bomb and then, nearest in the chain first, all that it sets off.
    pub fn set_off(&mut self, bomb: usize, mut visit: impl FnMut(Step)) {
        let width = self.field.width();
        let height = self.field.height();
        let mut queue = VecDeque::from([bomb]);
        self.is_lit[bomb] = true;
        while let Some(bomb) = queue.pop_front() {
            visit(Step::Explodes(bomb));
            let x = bomb % width;
            let y = bomb / width;
            let right = width - 1 - x;
            let above = height - 1 - y;
            // A line's number, the step between its cells, and its cells before and after the bomb.
            let lines = [
                (y, 1, x, right),
                (x, width, y, above),
                (x + above, width + 1, x.min(y), right.min(above)),
                (x + y, width - 1, right.min(y), x.min(above)),
            ];
            for (is_swept, (line, step, before, after)) in self.is_swept.iter_mut().zip(lines) {
                let reach = match self.blast {
                    Blast::Neighbours => 1,
                    Blast::Lines if std::mem::replace(&mut is_swept[line], true) => continue,
                    Blast::Lines => usize::MAX,
                };
                let first = bomb - before.min(reach) * step;
                let last = bomb + after.min(reach) * step;
                for cell in (first..last + 1).step_by(step) {
                    match self.field.cells[cell] {
                        Some(Object::Bomb) if !self.is_lit[cell] => {
                            self.is_lit[cell] = true;
                            queue.push_back(cell);
                        }
                        Some(Object::Bomb) | None => {}
                        Some(object) => visit(Step::Reaches(cell, object)),
                    }
                }
            }
        }
    }
}
