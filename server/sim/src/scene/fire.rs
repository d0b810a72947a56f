//! Fire: where it catches, whom it burns, and how it spreads and dies. It rolls no dice, so that a
//! player can tell where it will go.

use deepwarren_protocol::{Event, Pos};

use super::Scene;
use crate::body::{Flame, Who};
use crate::floor::Fire;
use crate::monster::Mind;
use crate::tile::Tile;

impl Scene<'_> {
    /// Sets cells alight with a bomb's oil, which burns on any dry, open ground.
    pub fn kindle(&mut self, cells: &[Pos], flame: Flame) {
        for &pos in cells {
            let tile = self.floor.tile(pos);
            let burns = tile.is_flammable() || tile.is_standable() && !tile.is_wet();
            // A hero's fire never takes over another, which could turn it on an ally.
            if burns && (flame.lit_by.is_none() || !self.floor.fires.contains_key(&pos)) {
                self.ignite(pos, Fire { flame, vigour: self.rules.fire.spread });
                // Heroes have a round's warning of a bomb. Monsters move after one, and would step
                // out of it unharmed.
                if let Some(index) = self.floor.monster_at(pos).filter(|_| flame.lit_by.is_some()) {
                    self.floor.monsters[index].body.burning = Some(self.clinging(flame));
                }
            }
        }
    }

    /// What an actor catches from a fire: it burns this round, and then for as long as fire clings.
    fn clinging(&self, flame: Flame) -> Flame {
        Flame { rounds: self.rules.fire.clings + 1, ..flame }
    }

    fn ignite(&mut self, pos: Pos, fire: Fire) {
        if self.floor.tile(pos).is_flammable() {
            self.set_tile(pos, Tile::Dirt);
        }
        self.floor.fires.insert(pos, fire);
    }

    /// Burns an actor that stands in fire or is still alight.
    pub fn scorch(&mut self, who: Who) {
        let spared =
            |flame: &Flame| matches!(who, Who::Hero(it) if flame.spares(self.heroes[it].id));
        let underfoot = self.floor.fires.get(&self.pos(who)).map(|fire| fire.flame);
        let caught = underfoot.filter(|flame| !spared(flame)).map(|flame| self.clinging(flame));
        let body = self.body_mut(who);
        let Some(flame) = caught.or(body.burning).filter(|_| !body.health.is_zero()) else {
            return;
        };
        body.burning = (flame.rounds > 1).then_some(Flame { rounds: flame.rounds - 1, ..flame });
        if let Who::Monster(index) = who
            && self.floor.monsters[index].mind == Mind::Asleep
        {
            self.floor.monsters[index].mind = Mind::IDLE;
        }
        self.tell(who, |actor| Event::Burned { actor, damage: flame.damage });
        let thrower = self.heroes.iter().position(|hero| Some(hero.id) == flame.lit_by);
        self.wound(who, flame.damage, "fire", thrower);
    }

    /// Each of these fires spreads to the grass at its four sides, and burns down by a round.
    pub fn spread_fires(&mut self, fires: &[Pos]) {
        let rules = &self.rules.fire;
        for &pos in fires {
            let Fire { flame, vigour } = self.floor.fires[&pos];
            for side in pos.sides() {
                let vigour = match self.floor.tile(side) {
                    Tile::TallGrass => rules.spread,
                    Tile::Grass if vigour > 0 => vigour - 1,
                    _ => continue,
                };
                self.ignite(side, Fire { flame: Flame { rounds: rules.rounds, ..flame }, vigour });
            }
            if flame.rounds > 1 {
                let flame = Flame { rounds: flame.rounds - 1, ..flame };
                self.floor.fires.insert(pos, Fire { flame, vigour });
            } else {
                self.floor.fires.remove(&pos);
            }
        }
    }
}
