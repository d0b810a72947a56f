//! What a monster sees and hears, and how it wakes.

use deepwarren_protocol::{Event, Pos};
use rand::RngExt;

use super::{Foe, Turn};
use crate::content::mechanics::{Quarry, Rule};
use crate::engine::scene::Scene;
use crate::terrain::flood::flood;
use crate::terrain::tile::Tile;
use crate::world::body::Who;
use crate::world::monster::Mind;

/// Farther off than this, a hero is half as likely to wake a sleeper.
const LIGHT_SLEEP_STEPS: i32 = 3;

impl Turn<'_, '_> {
    pub(super) fn nearest_foe(&self) -> Option<Foe> {
        let foes = self.scene.foes(self.index);
        foes.min_by_key(|foe| (foe.steps, foe.pos.distance_squared(self.pos())))
    }

    /// The hero that a rule is aimed at.
    pub(super) fn aim(&self, rule: &Rule, nearest: Foe) -> Foe {
        let foes = || self.scene.foes(self.index);
        let chosen = match rule.aim {
            Quarry::Nearest => None,
            Quarry::Farthest => foes().max_by_key(|foe| foe.steps),
            Quarry::Weakest => {
                foes().min_by_key(|foe| self.scene.heroes[foe.index].body.health.now())
            }
        };
        chosen.unwrap_or(nearest)
    }

    /// Lamplight that spills round a corner draws a wanderer to it. Returns whether any has.
    pub(super) fn follow_lamplight(&mut self) -> bool {
        let (scene, here) = (&*self.scene, self.pos());
        let is_curious = !self.row.leader && !self.row.swims && !self.row.traits.blind;
        let has_alarms = scene.content.light.as_ref().is_some_and(|light| light.alarms.is_some());
        let near =
            scene.group.iter().filter(|_| has_alarms && is_curious).map(|it| &scene.heroes[it]);
        let mut near =
            near.filter(|hero| hero.can_be_hurt() && hero.pos().steps_to(here) <= scene.sight);
        let glow = near.find_map(|hero| {
            hero.lamp(scene.content)
                .filter(|&reach| reach > 0 && scene.floor.is_gloomy(hero.pos()))?;
            let field = scene.field_from(here);
            let is_seen = |&pos: &Pos| field.contains(pos) && scene.floor.tile(pos).is_standable();
            hero.pos().neighbours().into_iter().find(is_seen)
        });
        glow.inspect(|&pos| self.scene.inform(self.index, pos)).is_some()
    }

    /// Waking takes the turn.
    pub(super) fn doze(&mut self) {
        let content = self.scene.content;
        let chance = |foe: &Foe| {
            let hero = &self.scene.heroes[foe.index];
            let shines = || hero.lamp(content).is_some() && self.scene.floor.is_gloomy(foe.pos);
            let glare = content.light.as_ref().and_then(|it| it.alarms).filter(|_| shines());
            let near = content.tribe.wake + hero.noise(content) + glare.map_or(0, |it| it.0);
            if foe.steps <= LIGHT_SLEEP_STEPS { near } else { near / 2 }
        };
        let Some(loudest) = self.scene.foes(self.index).max_by_key(chance) else { return };
        if chance(&loudest) > self.throw_dice().random_range(0..100) {
            self.scene.alert(self.index, loudest.pos);
            self.me_mut().dazed = false;
        }
    }
}

impl Scene<'_> {
    /// Sight is mutual, so a monster sees just those heroes in whose field it stands. A blind one
    /// notices only its neighbours.
    pub fn foes(&self, monster: usize) -> impl Iterator<Item = Foe> {
        let here = self.floor.monsters[monster].pos();
        self.heroes_here().filter_map(move |(index, hero)| {
            let seen = hero.can_be_hurt() && hero.field.contains(here);
            let foe =
                seen.then(|| Foe { index, pos: hero.pos(), steps: here.steps_to(hero.pos()) });
            foe.filter(|it| it.steps <= 1 || !self.has_trait(Who::Monster(monster), |it| it.blind))
        })
    }

    /// A monster learns at first hand where a hero is. If that is news, it shouts to its tribe.
    pub fn alert(&mut self, index: usize, hero: Pos) {
        let monster = &self.floor.monsters[index];
        if !monster.is_alive() {
            return;
        }
        let shouts = monster.is_unaware() && !self.content.monsters[monster.species].loner;
        self.inform(index, hero);
        if shouts {
            self.call_tribe(self.floor.monsters[index].pos(), hero, self.content.tribe.earshot);
        }
    }

    /// Tells the unaware within earshot where a hero is. Sound goes round corners, not through
    /// walls or shut doors, and is not passed on.
    pub fn call_tribe(&mut self, from: Pos, hero: Pos, earshot: i32) {
        let floor = &*self.floor;
        let carries = |pos| !matches!(floor.tile(pos), Tile::Wall | Tile::ClosedDoor);
        let hearers: Vec<_> = flood(floor.tiles.bounds(), from, earshot, carries)
            .filter_map(|reached| floor.monster_at(reached.pos))
            .filter(|&index| {
                let monster = &floor.monsters[index];
                // A leader keeps to its post until it sees for itself.
                let row = &self.content.monsters[monster.species];
                let answers = !row.loner && !row.leader;
                answers && monster.is_unaware() && !self.is_watched_by_others(monster.pos())
            })
            .collect();
        for index in hearers {
            self.inform(index, hero);
        }
    }

    pub fn inform(&mut self, index: usize, quarry: Pos) {
        let monster = &mut self.floor.monsters[index];
        let news = monster.is_unaware();
        monster.dazed |= monster.mind == Mind::Asleep;
        monster.mind = match monster.mind {
            Mind::Fleeing { rounds, .. } => Mind::Fleeing { quarry, rounds },
            _ => Mind::Hunting { quarry },
        };
        if news {
            self.tell(Who::Monster(index), |actor| Event::Noticed { actor });
        }
    }
}
