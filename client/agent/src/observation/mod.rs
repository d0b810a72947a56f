//! The arrays that an agent observes. Their shapes are the same for every pack.

mod ids;
mod planes;
mod tables;

use serde::{Deserialize, Serialize};

use crate::ACTIONS;
use crate::knowledge::memory::{RADIUS, SIDE};
use crate::knowledge::{ALLIES, FINDS, FOES, ITEMS, Knowledge, SHOWN, SIGNS, STACKS};

const MAP_RADIUS: i32 = 24;

/// One array of an observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/training.md describes each")]
pub enum Key {
    Tiles,
    Light,
    Actors,
    Loot,
    Ground,
    Hazards,
    Echoes,
    Map,
    Hero,
    Foes,
    Allies,
    Signs,
    Finds,
    Inventory,
    Cards,
    Ids,
    ActionMask,
}

/// The type of an array's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// From 0 to 254. With 255, training libraries would take a stack of planes for a photograph.
    Id,
    /// From -1 to 1.
    Number,
    /// 0 or 1.
    Flag,
}

/// The cells of one or more observations of one key, all 0 until they are written.
#[expect(missing_docs, reason = "one for each `Element`")]
pub enum Cells<'a> {
    Ids(&'a mut [u8]),
    Numbers(&'a mut [f32]),
    Flags(&'a mut [i8]),
}

impl<'a> Cells<'a> {
    /// Splits off the first `count`.
    pub fn take(&mut self, count: usize) -> Self {
        fn first<'a, T>(cells: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            cells.split_off_mut(..count).expect("there are cells for every observation")
        }
        match self {
            Self::Ids(cells) => Self::Ids(first(cells, count)),
            Self::Numbers(cells) => Self::Numbers(first(cells, count)),
            Self::Flags(cells) => Self::Flags(first(cells, count)),
        }
    }
}

impl Key {
    /// Every key.
    pub const ALL: [Self; 17] = {
        use Key::*;
        [
            Tiles, Light, Actors, Loot, Ground, Hazards, Echoes, Map, Hero, Foes, Allies, Signs,
            Finds, Inventory, Cards, Ids, ActionMask,
        ]
    };

    /// Its name in an observation.
    pub fn name(self) -> String {
        serde_json::to_value(self)
            .ok()
            .and_then(|it| it.as_str().map(Into::into))
            .unwrap_or_default()
    }

    /// The type of its cells.
    pub fn element(self) -> Element {
        match self {
            Self::ActionMask => Element::Flag,
            _ if self.table_columns().is_empty() => Element::Id,
            _ => Element::Number,
        }
    }

    /// Its rows, if it has rows, and its columns.
    pub fn shape(self) -> (Option<usize>, usize) {
        let (table, map) = (|rows| (Some(rows), self.table_columns().len()), 2 * MAP_RADIUS + 1);
        match self {
            Self::Map => (Some(map as usize), map as usize),
            Self::Hero => (None, tables::HERO.len()),
            Self::Foes => table(FOES),
            Self::Allies => table(ALLIES),
            Self::Signs => table(SIGNS),
            Self::Finds => table(FINDS),
            Self::Inventory => table(ITEMS),
            Self::Cards => table(STACKS + SHOWN),
            Self::Ids => (None, ids::COUNT),
            Self::ActionMask => (None, ACTIONS),
            _ => (Some(SIDE), SIDE),
        }
    }

    /// How many cells it has.
    pub fn size(self) -> usize {
        let (rows, columns) = self.shape();
        rows.unwrap_or(1) * columns
    }

    /// The names of its columns; none for a plane or the mask.
    pub fn columns(self) -> Vec<String> {
        match self {
            Self::Ids => ids::names(),
            _ => self.table_columns().iter().map(|&name| name.to_owned()).collect(),
        }
    }

    fn table_columns(self) -> &'static [&'static str] {
        match self {
            Self::Hero => &tables::HERO,
            Self::Foes => &tables::FOE,
            Self::Allies => &tables::ALLY,
            Self::Signs => &tables::SIGN,
            Self::Finds => &tables::FIND,
            Self::Inventory => &tables::ITEM,
            Self::Cards => &tables::CARD,
            _ => &[],
        }
    }
}

pub(crate) fn observe(hero: &Knowledge, key: Key, max_rounds: u64, cells: Cells) {
    match (key, cells) {
        (Key::Tiles, Cells::Ids(plane)) => hero.memory.write_window(RADIUS, plane),
        (Key::Map, Cells::Ids(plane)) => hero.memory.write_window(MAP_RADIUS, plane),
        (Key::Light, Cells::Ids(plane)) => plane.copy_from_slice(&hero.memory.light),
        (Key::Actors, Cells::Ids(plane)) => planes::actors(hero, plane),
        (Key::Loot, Cells::Ids(plane)) => planes::loot(hero, plane),
        (Key::Ground, Cells::Ids(plane)) => planes::ground(hero, plane),
        (Key::Hazards, Cells::Ids(plane)) => planes::hazards(hero, plane),
        (Key::Echoes, Cells::Ids(plane)) => planes::echoes(hero, plane),
        (Key::Ids, Cells::Ids(cells)) => ids::write(hero, cells),
        (Key::Hero, Cells::Numbers(table)) => tables::hero(hero, max_rounds, table),
        (Key::Foes, Cells::Numbers(table)) => tables::foes(hero, table),
        (Key::Allies, Cells::Numbers(table)) => tables::allies(hero, table),
        (Key::Signs, Cells::Numbers(table)) => tables::signs(hero, table),
        (Key::Finds, Cells::Numbers(table)) => tables::finds(hero, table),
        (Key::Inventory, Cells::Numbers(table)) => tables::inventory(hero, table),
        (Key::Cards, Cells::Numbers(table)) => tables::cards(hero, table),
        (Key::ActionMask, Cells::Flags(mask)) => hero.write_mask(mask),
        _ => panic!("{key:?} was given cells of another type"),
    }
}
