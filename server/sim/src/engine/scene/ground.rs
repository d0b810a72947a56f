//! Ground: where it takes, whom it affects, and how it spreads and fades.

use deepwarren_protocol::Pos;

use super::Scene;
use crate::content::grounds::Layer;
use crate::content::mechanics::Element;
use crate::engine::rules::Cause;
use crate::terrain::tile::Tile;
use crate::world::body::Who;
use crate::world::coats::Coat;

impl Coat {
    fn cause(self) -> Cause {
        Cause { bearer: None, maker: self.maker, power: self.power, id: self.ground.name() }
    }
}

impl Scene<'_> {
    /// Lays ground on a cell, unless the surface there reacts to it instead.
    pub fn coat(&mut self, pos: Pos, coat: Coat) {
        let element = self.content.grounds[coat.ground].element;
        if !element.is_some_and(|element| self.touch(pos, element, coat.cause())) {
            self.lay(pos, coat);
        }
    }

    /// Lays ground on a cell, if that suits it.
    pub fn lay(&mut self, pos: Pos, coat: Coat) {
        let (row, tile) = (&self.content.grounds[coat.ground], self.floor.tile(pos));
        let takes = match row.layer {
            Layer::Blaze => tile.is_flammable() || tile.is_standable() && !tile.is_wet(),
            Layer::Surface => tile.is_standable() && (row.floats || !tile.is_wet()),
            Layer::Cloud => tile.is_standable(),
            Layer::Prop => tile == Tile::Footing,
        };
        // A hero's never takes over a hazard, which could turn it on an ally.
        let is_hazard = self.floor.layer(row.layer).get(pos).is_some_and(|old| old.is_hazard);
        let is_watched = row.layer != Layer::Blaze && self.is_watched_by_others(pos);
        if !takes || is_watched || is_hazard && (coat.maker.is_some() || !coat.is_hazard) {
            return;
        }
        self.cover(pos, coat);
        // Heroes have a round's warning of a monster's. Monsters move after a hero's, and would step
        // out of it unharmed.
        if let Some(index) = self.floor.monster_at(pos).filter(|_| coat.maker.is_some())
            && !self.is_watched_by_others(pos)
        {
            self.stand_in(Who::Monster(index), coat);
        }
    }

    fn cover(&mut self, pos: Pos, coat: Coat) {
        let layer = self.content.grounds[coat.ground].layer;
        if layer == Layer::Blaze && self.floor.tile(pos).is_flammable() {
            self.set_tile(pos, Tile::Dirt);
        }
        self.replace_ground(pos, layer, Some(coat));
    }

    pub fn replace_ground(&mut self, pos: Pos, layer: Layer, coat: Option<Coat>) {
        if self.floor.replace(pos, layer, coat) {
            self.look_again(pos);
        } else {
            self.relight();
        }
    }

    /// Gives an actor the statuses of the ground that it stands in. A hazard waits for the round's
    /// end, unless `is_lingering`.
    #[inline]
    pub fn feel_ground(&mut self, who: Who, is_lingering: bool) {
        let is_bare = self.floor.coats.is_empty() && self.floor.clouds.is_empty();
        if !is_bare || self.content.physics.water.is_some() {
            self.feel_ground_at(who, self.pos(who), is_lingering);
        }
    }

    fn feel_ground_at(&mut self, who: Who, pos: Pos, is_lingering: bool) {
        let ground = self.floor.surface_and_cloud(pos, self.content);
        for coat in ground.into_iter().flatten().filter(|it| is_lingering || !it.is_hazard) {
            self.stand_in(who, coat);
        }
        // An ally's cloud is not set off by accident.
        if let (Who::Hero(index), Some(cloud)) = (who, ground[1])
            && self.heroes[index].bears_flame(self.content)
            && !self.is_spared(who, cloud.maker)
        {
            self.touch_coat(pos, cloud, Element::Light, cloud.cause());
        }
    }

    fn stand_in(&mut self, who: Who, Coat { ground, power, maker, .. }: Coat) {
        let is_spared = self.is_spared(who, maker);
        if let Some(status) = self.content.grounds[ground].status.filter(|_| !is_spared) {
            self.afflict(who, status, power, maker);
        }
    }

    /// The ground in each of these places spreads and ages a round. What another has changed meanwhile
    /// waits for the next, so nothing goes more than a cell a round.
    pub fn spread_ground(&mut self, places: &[(Pos, Layer)]) {
        let at = |scene: &Self, pos, layer| scene.floor.layer(layer).get(pos).copied();
        let before: Vec<_> = places.iter().map(|&(pos, layer)| at(self, pos, layer)).collect();
        for (&(pos, layer), before) in places.iter().zip(before) {
            let is_same = |coat: &Coat| before.is_some_and(|it| it.ground == coat.ground);
            let Some(coat) = at(self, pos, layer).filter(is_same) else { continue };
            self.spread(pos, coat);
            if at(self, pos, layer) == Some(coat) {
                self.age(pos, coat);
            }
        }
    }

    fn spread(&mut self, pos: Pos, coat: Coat) {
        let row = &self.content.grounds[coat.ground];
        for side in pos.sides().into_iter().filter(|_| row.layer == Layer::Blaze) {
            let vigour = match self.floor.tile(side) {
                Tile::TallGrass => row.spread,
                Tile::Grass if coat.vigour > 0 => coat.vigour - 1,
                _ => continue,
            };
            self.cover(side, Coat { rounds: row.rounds, vigour, ..coat });
        }
        let Some(element) = row.element.filter(|_| row.radiates) else { return };
        for next in pos.neighbours() {
            self.touch_statuses(next, element, coat.cause());
            // Only what was laid: a fire by the shore does not boil the lake.
            for other in [Layer::Cloud, Layer::Surface] {
                if let Some(&other) = self.floor.layer(other).get(next) {
                    self.touch_coat(next, other, element, coat.cause());
                }
            }
        }
    }

    fn age(&mut self, pos: Pos, coat: Coat) {
        let row = &self.content.grounds[coat.ground];
        if coat.rounds == 1 {
            self.replace_ground(pos, row.layer, None);
            return row.fades.iter().for_each(|reaction| self.react_ground(pos, coat, reaction));
        }
        self.floor.replace(pos, row.layer, Some(Coat { rounds: (coat.rounds - 1).max(0), ..coat }));
        row.each_round.iter().for_each(|reaction| self.react_ground(pos, coat, reaction));
    }
}
