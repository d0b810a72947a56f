//! The cursor in the hero's inventory.

use deepwarren_sdk::protocol::{Carried, HeroSheet, Kind, Usage};

use crate::input::wrapped;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inventory {
    pub row: usize,
    /// The scroll that is being read, while the inventory asks which piece of gear it is for.
    pub scroll: Option<Kind>,
}

impl Inventory {
    pub fn rows<'a>(&self, hero: &'a HeroSheet) -> Vec<&'a Carried> {
        let is_gear = |item: &Carried| {
            matches!(item.usage, Usage::Wield | Usage::Wear) && item.slot.is_none()
        };
        hero.items.iter().filter(|item| self.scroll.is_none() || is_gear(item)).collect()
    }

    pub fn selected<'a>(&self, hero: &'a HeroSheet) -> Option<&'a Carried> {
        self.rows(hero).get(self.row).copied()
    }

    /// Moves down by `rows`, wrapping round.
    pub fn shift(&mut self, rows: i32, hero: &HeroSheet) {
        self.row = wrapped(self.row, rows, self.rows(hero).len());
    }
}
