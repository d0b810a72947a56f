//! What ground and statuses do when an element touches them.

use deepwarren_protocol::Pos;

use super::Cause;
use crate::content::grounds::{Ground, Layer, Reaction};
use crate::content::ids::Id;
use crate::content::limits;
use crate::content::mechanics::Element;
use crate::content::statuses::StatusRow;
use crate::engine::scene::Scene;
use crate::terrain::sight::Field;
use crate::terrain::tile::Tile;
use crate::world::body::Who;
use crate::world::coats::Coat;

impl Scene<'_> {
    /// Returns whether the surface reacted.
    pub fn touch(&mut self, pos: Pos, element: Element, cause: Cause) -> bool {
        self.touch_statuses(pos, element, cause);
        self.touch_grounds(pos, element, cause)
    }

    /// Returns whether the surface reacted.
    pub fn touch_grounds(&mut self, pos: Pos, element: Element, cause: Cause) -> bool {
        let (cloud, was) =
            (self.floor.clouds.get(pos).copied(), self.floor.surface(pos, self.content));
        cloud.into_iter().for_each(|cloud| _ = self.touch_coat(pos, cloud, element, cause));
        // What the cloud has just let fall is not touched too.
        let surface =
            was.filter(|_| cloud.is_none() || was == self.floor.surface(pos, self.content));
        surface.is_some_and(|surface| self.touch_coat(pos, surface, element, cause))
    }

    /// Returns whether it reacted. What comes of it is the toucher's doing, if that is a hero.
    pub fn touch_coat(&mut self, pos: Pos, coat: Coat, element: Element, cause: Cause) -> bool {
        let reaction = self.content.grounds[coat.ground].meets.get(&element);
        let Some(reaction) = reaction.filter(|_| !self.is_watched_by_others(pos)) else {
            return false;
        };
        let (maker, power) = (self.maker_of(cause).or(coat.maker), coat.power.max(cause.power));
        self.react_ground(pos, Coat { maker, power, ..coat }, reaction);
        true
    }

    pub fn react_ground(&mut self, pos: Pos, coat: Coat, reaction: &Reaction) {
        let layer = |ground| self.content.grounds[ground].layer;
        if !reaction.stays {
            self.replace_ground(pos, layer(coat.ground), None);
            if reaction.becomes.is_none_or(|next| layer(next) != Layer::Prop) {
                self.clear_footing(pos);
            }
        }
        let Coat { maker, power, ground, .. } = coat;
        self.follow(reaction, pos, Cause { bearer: None, maker, power, id: ground.name() });
    }

    /// A blow or a collision on a prop is force.
    pub(super) fn knock_prop(&mut self, pos: Pos, cause: Cause) {
        if self.floor.prop_at(pos).is_some() {
            self.touch_grounds(pos, Element::Force, cause);
        }
    }

    pub(super) fn wreck(&mut self, pos: Pos, ground: Ground) {
        if self.floor.has(pos, ground) && !self.is_watched_by_others(pos) {
            self.replace_ground(pos, self.content.grounds[ground].layer, None);
            self.clear_footing(pos);
        }
    }

    fn clear_footing(&mut self, pos: Pos) {
        if self.floor.tile(pos) == Tile::Footing && self.floor.prop_at(pos).is_none() {
            self.set_tile(pos, Tile::Stone);
        }
    }

    pub fn touch_statuses(&mut self, pos: Pos, element: Element, cause: Cause) {
        let Some(who) = self.victim(pos, cause) else { return };
        for status in self.body(who).statuses.clone() {
            let reaction = self.content.statuses[status.status].meets.get(&element);
            let still_has = self.is_up(who) && self.body(who).status(status.status).is_some();
            let Some(reaction) = reaction.filter(|_| still_has) else { continue };
            if !reaction.stays {
                self.body_mut(who).clear(status.status);
                self.relight();
            }
            let (maker, power) =
                (self.maker_of(cause).or(status.maker), status.power.max(cause.power));
            self.follow(
                reaction,
                pos,
                Cause { bearer: None, maker, power, id: status.status.name() },
            );
        }
    }

    fn follow(&mut self, reaction: &Reaction, pos: Pos, cause: Cause) {
        if self.budget.depth >= limits::CHAIN || !self.budget.spend(limits::ACTOR_WORK) {
            return;
        }
        self.budget.depth += 1;
        if let Some(ground) = reaction.becomes {
            self.lay(pos, Coat::new(ground, cause.power, cause.maker, self.content));
        }
        let mut cells = vec![pos];
        if let Some(steps) = reaction.burst {
            let around = Field::new(&self.floor.opacity, pos, 2 * steps.0 + 1);
            cells.extend(around.cells().filter(|&it| it != pos && it.steps_to(pos) <= steps.0));
        }
        self.apply_all_bearerless(&reaction.effects, &cells, cause);
        self.budget.depth -= 1;
    }

    pub(super) fn take_flame(&mut self, taker: Who, besides: Pos, otherwise: Id<StatusRow>) {
        let (here, field) = (self.pos(taker), self.field_from(self.pos(taker)));
        let seen = self
            .floor
            .flames(field.bounds(), self.content)
            .filter(|&pos| pos != besides && field.contains(pos));
        match seen.min_by_key(|pos| pos.distance_squared(here)) {
            Some(source) if self.floor.prop_at(source).is_some() => {
                let cause =
                    Cause { bearer: Some(taker), maker: None, power: 0, id: otherwise.name() };
                self.touch_grounds(source, Element::Water, cause);
            }
            Some(source) => self.replace_ground(source, Layer::Blaze, None),
            None => self.afflict(taker, otherwise, 0, self.cast(taker, here).maker),
        }
    }
}
