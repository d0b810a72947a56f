//! The ground on a cell, and one layer of it, kept so that a round can look through it many times.

use deepwarren_protocol::{ActorId, Pos, Rect};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::content::Content;
use crate::content::grounds::Ground;
use crate::world::stored::small;

/// Ground on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Coat {
    pub ground: Ground,
    #[serde(deserialize_with = "small")]
    pub rounds: i32,
    /// That of the status which it gives.
    #[serde(deserialize_with = "small")]
    pub power: i32,
    /// The hero whose doing it is, if any.
    pub maker: Option<ActorId>,
    /// How many more cells of short grass it can cross.
    #[serde(deserialize_with = "small")]
    pub vigour: i32,
    /// These two repeat its row, so that a floor can answer without its pack.
    pub is_hazard: bool,
    pub obscures: bool,
}

impl Coat {
    pub fn new(ground: Ground, power: i32, maker: Option<ActorId>, content: &Content) -> Self {
        let row = &content.grounds[ground];
        let (rounds, vigour, obscures) = (row.rounds, row.spread, row.obscures);
        Self { ground, rounds, power, maker, vigour, is_hazard: row.shown_as().is_some(), obscures }
    }
}

/// A map from cell to ground, in reading order. It is read far more often than it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coats {
    cells: Vec<(Pos, Coat)>,
    /// For each row, a bit for each column that may have ground, counted round and round. Most
    /// cells are bare, and this tells so at once. Empty while the layer is.
    sieve: Vec<u64>,
}

const SIEVE_ROWS: usize = 64;

impl Coats {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    #[inline]
    pub fn get(&self, pos: Pos) -> Option<&Coat> {
        let (row, bit) = sieved(pos);
        let is_likely = self.sieve.get(row)? & bit != 0;
        Some(&self.cells[is_likely.then(|| self.find(pos))?.ok()?].1)
    }

    /// Returns what was there.
    pub fn replace(&mut self, pos: Pos, coat: Option<Coat>) -> Option<Coat> {
        let (row, bit) = sieved(pos);
        match (self.find(pos), coat) {
            (Ok(index), Some(coat)) => Some(std::mem::replace(&mut self.cells[index].1, coat)),
            (Ok(index), None) => {
                let (_, old) = self.cells.remove(index);
                if self.cells.is_empty() {
                    *self = Self::default();
                } else if self.cells.iter().all(|&(other, _)| sieved(other) != (row, bit)) {
                    self.sieve[row] &= !bit;
                }
                Some(old)
            }
            (Err(index), Some(coat)) => {
                self.cells.insert(index, (pos, coat));
                self.sieve.resize(SIEVE_ROWS, 0);
                self.sieve[row] |= bit;
                None
            }
            (Err(_), None) => None,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Pos, &Coat)> {
        self.cells.iter().map(|(pos, coat)| (*pos, coat))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Coat> {
        self.cells.iter_mut().map(|(_, coat)| coat)
    }

    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Pos, &Coat)> {
        let below = |y: i32| self.cells.partition_point(|(pos, _)| pos.y < y);
        let rows = &self.cells[below(area.y)..below(area.y + area.height.max(0))];
        rows.iter().filter(move |(pos, _)| area.contains(*pos)).map(|(pos, coat)| (*pos, coat))
    }

    fn find(&self, pos: Pos) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&pos, |&(pos, _)| pos)
    }
}

fn sieved(pos: Pos) -> (usize, u64) {
    (pos.y as usize % SIEVE_ROWS, 1 << (pos.x & 63))
}

impl FromIterator<(Pos, Coat)> for Coats {
    fn from_iter<Cells: IntoIterator<Item = (Pos, Coat)>>(cells: Cells) -> Self {
        let mut coats = Self::default();
        cells.into_iter().for_each(|(pos, coat)| _ = coats.replace(pos, Some(coat)));
        coats
    }
}

impl Serialize for Coats {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.cells.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Coats {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Vec::<(Pos, Coat)>::deserialize(from)?.into_iter().collect())
    }
}
