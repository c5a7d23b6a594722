//! A rectangle of bytes in the layout of C's `char grid[rows][columns]`.

use std::ops::{Index, IndexMut};

/// Row 0 is the top. `S` is a `Vec<u8>`, or a slice borrowed from a C caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid<S> {
    rows: usize,
    columns: usize,
    cells: S,
}

/// A grid to read.
pub type GridRef<'a> = Grid<&'a [u8]>;
/// A grid to change.
pub type GridMut<'a> = Grid<&'a mut [u8]>;

impl<S: AsRef<[u8]>> Grid<S> {
    /// `cells` holds `rows * columns` bytes.
    pub fn new(rows: usize, columns: usize, cells: S) -> Self {
        debug_assert_eq!(cells.as_ref().len(), rows * columns);
        Self { rows, columns, cells }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Row by row.
    pub fn cells(&self) -> &[u8] {
        self.cells.as_ref()
    }

    /// Borrows the cells.
    pub fn view(&self) -> GridRef<'_> {
        Grid::new(self.rows, self.columns, self.cells())
    }

    /// `None` outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<u8> {
        let is_inside = row < self.rows && column < self.columns;
        is_inside.then(|| self.cells().get(row * self.columns + column).copied())?
    }

    /// From the top down.
    pub fn column(&self, column: usize) -> impl DoubleEndedIterator<Item = u8> {
        (0..self.rows).map(move |row| self[(row, column)])
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> Grid<S> {
    /// Row by row.
    pub fn cells_mut(&mut self) -> &mut [u8] {
        self.cells.as_mut()
    }

    /// Borrows the cells, to change them.
    pub fn view_mut(&mut self) -> GridMut<'_> {
        Grid::new(self.rows, self.columns, self.cells.as_mut())
    }
}

impl<S: AsRef<[u8]>> Index<(usize, usize)> for Grid<S> {
    type Output = u8;

    fn index(&self, (row, column): (usize, usize)) -> &u8 {
        &self.cells()[row * self.columns + column]
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> IndexMut<(usize, usize)> for Grid<S> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut u8 {
        &mut self.cells.as_mut()[row * self.columns + column]
    }
}
