//! Ground that burns: where it catches, whom it affects, and how it spreads and dies.

use deepwarren_protocol::Pos;

use super::Scene;
use crate::terrain::tile::Tile;
use crate::world::body::{Who, spares};
use crate::world::floor::Coat;

impl Scene<'_> {
    /// Lays ground on a cell, if that is dry and open.
    pub fn coat(&mut self, pos: Pos, coat: Coat) {
        let tile = self.floor.tile(pos);
        let takes = tile.is_flammable() || tile.is_standable() && !tile.is_wet();
        // A hero's never takes over another, which could turn it on an ally.
        if takes && (coat.maker.is_none() || !self.floor.coats.contains_key(&pos)) {
            self.lay(pos, coat);
            // Heroes have a round's warning of a monster's. Monsters move after a hero's, and would
            // step out of it unharmed.
            if let Some(index) = self.floor.monster_at(pos).filter(|_| coat.maker.is_some())
                && !self.is_watched_by_others(pos)
            {
                self.touch_ground(Who::Monster(index));
            }
        }
    }

    fn lay(&mut self, pos: Pos, coat: Coat) {
        if self.floor.tile(pos).is_flammable() {
            self.set_tile(pos, Tile::Dirt);
        }
        self.floor.coats.insert(pos, coat);
    }

    /// Gives an actor the status of the ground that it stands in.
    pub fn touch_ground(&mut self, who: Who) {
        let Some(&Coat { ground, power, maker, .. }) = self.floor.coats.get(&self.pos(who)) else {
            return;
        };
        if !matches!(who, Who::Hero(index) if spares(maker, self.heroes[index].id)) {
            self.afflict(who, self.content.grounds[ground].status, power, maker);
        }
    }

    /// The ground on each of these cells spreads to the grass at its four sides, and ages a round.
    pub fn spread_ground(&mut self, cells: &[Pos]) {
        for &pos in cells {
            let coat = self.floor.coats[&pos];
            let row = &self.content.grounds[coat.ground];
            for side in pos.sides() {
                let vigour = match self.floor.tile(side) {
                    Tile::TallGrass => row.spread,
                    Tile::Grass if coat.vigour > 0 => coat.vigour - 1,
                    _ => continue,
                };
                self.lay(side, Coat { rounds: row.rounds, vigour, ..coat });
            }
            if coat.rounds > 1 {
                self.floor.coats.insert(pos, Coat { rounds: coat.rounds - 1, ..coat });
            } else {
                self.floor.coats.remove(&pos);
            }
        }
    }
}
