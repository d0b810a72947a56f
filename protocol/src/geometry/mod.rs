//! Cells, directions, rectangles and lines on the square grid. x grows east and y south.

mod flight;
mod grid;
mod pos;
mod rect;

pub use flight::flight;
pub use grid::Grid;
pub use pos::{Dir, Pos};
pub use rect::Rect;
