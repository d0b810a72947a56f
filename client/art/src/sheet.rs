//! Reads the text grids under `sprites/`, whose format the crate's README describes.
//!
//! The sheets are compiled in and every test reads them all, so a flaw in one panics.

use std::collections::BTreeMap;

use crate::sprite::{CLEAR, Rgba, SIZE, Sprite};

const BLANK: char = '.';
const OUTLINE: char = 'k';
const INKS: &str = include_str!("../sprites/inks.txt");

type Grid = [[char; SIZE]; SIZE];

/// Named drawings, each a row of frames or variants, and the inks to paint them with.
#[derive(Default)]
pub(crate) struct Sheet {
    inks: BTreeMap<char, Rgba>,
    drawings: BTreeMap<&'static str, Vec<Grid>>,
}

impl Sheet {
    /// Reads texts in order. A later ink or drawing replaces an earlier one of the same name.
    pub fn read(texts: &[&'static str]) -> Self {
        let mut sheet = Self::default();
        for text in [INKS].iter().chain(texts) {
            let mut lines = text.lines().filter(|line| !line.starts_with('#'));
            while let Some(line) = lines.next() {
                match line.split_whitespace().collect::<Vec<_>>()[..] {
                    [] => {}
                    ["ink", ref inks @ ..] => {
                        sheet.inks.extend(inks.iter().map(|ink| read_ink(ink)))
                    }
                    ["draw", name, ref options @ ..] => {
                        let rows: Vec<_> =
                            lines.by_ref().take_while(|row| !row.trim().is_empty()).collect();
                        sheet.drawings.insert(name, read_drawing(name, options, &rows));
                    }
                    _ => panic!("expected `ink` or `draw`, found {line:?}"),
                }
            }
        }
        sheet
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.drawings.keys().copied()
    }

    pub fn ink(&self, ink: char) -> Rgba {
        match ink {
            BLANK => CLEAR,
            _ => *self.inks.get(&ink).unwrap_or_else(|| panic!("there is no ink {ink:?}")),
        }
    }

    /// The frames or variants of a drawing.
    pub fn paint(&self, name: &str) -> Vec<Sprite> {
        let grids =
            self.drawings.get(name).unwrap_or_else(|| panic!("there is no drawing {name:?}"));
        grids.iter().map(|grid| Sprite::from_fn(|x, y| self.ink(grid[y][x]))).collect()
    }
}

/// Reads `c=rrggbb` or `c=rrggbbaa`.
fn read_ink(text: &str) -> (char, Rgba) {
    let ink = text.split_once('=').filter(|(_, hex)| matches!(hex.len(), 6 | 8)).and_then(
        |(name, hex)| {
            Some((
                name.parse().ok()?,
                u32::from_str_radix(&format!("{hex:f<8}"), 16).ok()?.to_be_bytes(),
            ))
        },
    );
    ink.unwrap_or_else(|| panic!("{text:?} is not an ink"))
}

fn read_drawing(name: &str, options: &[&str], rows: &[&str]) -> Vec<Grid> {
    let (mut left, mut top, mut waist, mut outlined) = (0, 0, None, false);
    for option in options {
        let number = |text: &str| {
            text.parse::<usize>().unwrap_or_else(|_| panic!("{name}: bad option {option:?}"))
        };
        match option.split_once('=') {
            Some(("x", value)) => left = number(value),
            Some(("y", value)) => top = number(value),
            Some(("bob", value)) => waist = Some(number(value)),
            None if *option == "outline" => outlined = true,
            _ => panic!("{name}: unknown option {option:?}"),
        }
    }

    let widths = |row: &str| row.split_whitespace().map(str::len).collect::<Vec<_>>();
    let shape = widths(rows.first().unwrap_or_else(|| panic!("{name} has no rows")));
    let fits = top + rows.len() <= SIZE && shape.iter().all(|width| left + width <= SIZE);
    assert!(fits, "{name} does not fit in a cell");
    let mut grids = vec![[[BLANK; SIZE]; SIZE]; shape.len()];
    for (y, row) in rows.iter().enumerate() {
        assert!(widths(row) == shape, "{name}: row {y} is not as wide as the first");
        for (grid, part) in grids.iter_mut().zip(row.split_whitespace()) {
            grid[top + y][left..].iter_mut().zip(part.chars()).for_each(|(cell, ink)| *cell = ink);
        }
    }
    if let Some(waist) = waist {
        grids.push(bob(grids[0], waist));
    }
    if outlined {
        grids = grids.iter().map(outline).collect();
    }
    grids
}

/// A breath out: all above the waist sinks by a pixel, and the feet stay put.
fn bob(mut grid: Grid, waist: usize) -> Grid {
    grid.copy_within(..waist, 1);
    grid[0] = [BLANK; SIZE];
    grid
}

fn outline(grid: &Grid) -> Grid {
    let inked = |x: usize, y: usize| {
        grid.get(y).and_then(|row| row.get(x)).is_some_and(|&ink| ink != BLANK)
    };
    let touches = |x: usize, y: usize| {
        inked(x + 1, y)
            || inked(x, y + 1)
            || inked(x.wrapping_sub(1), y)
            || inked(x, y.wrapping_sub(1))
    };
    std::array::from_fn(|y| {
        std::array::from_fn(|x| if !inked(x, y) && touches(x, y) { OUTLINE } else { grid[y][x] })
    })
}
