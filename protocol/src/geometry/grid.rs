//! One value for each cell of a floor.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Pos, Rect};

/// A value for each cell from 0, 0. Indexing panics outside it; [`Grid::get`] does not.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid<T> {
    width: i32,
    height: i32,
    cells: Vec<T>,
}

impl<T: Clone> Grid<T> {
    /// A grid with `value` in every cell. A negative size counts as zero.
    pub fn new(width: i32, height: i32, value: T) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        Self { width, height, cells: vec![value; width as usize * height as usize] }
    }
}

impl<T> Grid<T> {
    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The rectangle of all its cells.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The value at a cell, if the grid has that cell.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.slot(pos).map(|slot| &self.cells[slot])
    }

    /// The value at a cell, to change, if the grid has that cell.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.slot(pos).map(|slot| &mut self.cells[slot])
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.bounds().cells().zip(&self.cells)
    }

    /// The cells whose value passes a test, in reading order.
    pub fn find_all(&self, test: impl Fn(&T) -> bool + Copy) -> impl Iterator<Item = Pos> {
        self.bounds().rows().flat_map(move |(start, length)| {
            let found = self.run(start, length).iter().zip(0..).filter(move |it| test(it.0));
            found.map(move |(_, x)| Pos::new(x, start.y))
        })
    }

    /// The values of `length` cells from `start` eastwards. Panics if any is outside the grid.
    pub fn run(&self, start: Pos, length: usize) -> &[T] {
        let width = self.width as usize;
        &self.cells[start.y as usize * width..][..width][start.x as usize..][..length]
    }

    /// The same as [`Grid::run`], to change.
    pub fn run_mut(&mut self, start: Pos, length: usize) -> &mut [T] {
        let width = self.width as usize;
        &mut self.cells[start.y as usize * width..][..width][start.x as usize..][..length]
    }

    fn slot(&self, pos: Pos) -> Option<usize> {
        self.bounds().contains(pos).then(|| pos.y as usize * self.width as usize + pos.x as usize)
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        self.get(pos).expect("the cell is outside the grid")
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        self.get_mut(pos).expect("the cell is outside the grid")
    }
}
