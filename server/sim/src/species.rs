//! The kinds of monster. Their numbers are in the rules file, and their tactics in `tactics`.

use crate::FLOORS;
use crate::names::named_enum;
use crate::tile::Tile;

named_enum! {
    pub(crate) enum Species {
        Goblin = "goblin",
        Archer = "archer",
        Shaman = "shaman",
        Scout = "scout",
        Brute = "brute",
        Bomber = "bomber",
        Eel = "eel",
        Chief = "chief",
        Champion = "champion",
        King = "king",
    }
}

impl Species {
    /// Who holds the boss room of a floor.
    pub fn leader_of(depth: u32) -> Self {
        match depth {
            FLOORS => Self::King,
            3 => Self::Champion,
            _ => Self::Chief,
        }
    }

    pub fn is_leader(self) -> bool {
        matches!(self, Self::Chief | Self::Champion | Self::King)
    }

    /// Whether it hears and answers the tribe's calls.
    pub fn is_tribe(self) -> bool {
        self != Self::Eel
    }

    pub fn can_enter(self, tile: Tile) -> bool {
        if self == Self::Eel { tile.is_wet() } else { tile.is_walkable() }
    }
}
