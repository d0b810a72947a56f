//! Quick digests of a dungeon, to tell whether a replay has strayed. They are stored, so each must
//! give the same number in every release.

use super::Dungeon;
use crate::world::body::Body;

impl Dungeon {
    /// Where everyone is and how they fare: what a journal of sim version 1 holds.
    pub fn fingerprint(&self) -> u64 {
        let facts = self.bodies().flat_map(|Body { pos, health, dice, .. }| {
            [pair(pos.y, pos.x), (health.now() as u64) << 32 ^ dice.throws()]
        });
        let growth = self.heroes.iter().map(|hero| {
            let stats = hero.prowess(&self.setup.pack.content).stats();
            pair(stats.attack, stats.defense)
        });
        facts.chain(growth).fold(self.ledger.experience.into(), mix)
    }

    /// What a journal of that sim version holds. From version 2 it also covers what heroes carry,
    /// statuses and ground.
    pub fn fingerprint_for(&self, sim_version: u32) -> u64 {
        let mut digest = self.fingerprint();
        if sim_version < 2 {
            return digest;
        }
        let mut add = |fact| digest = mix(digest, fact);
        for inventory in self.heroes.iter().map(|hero| &hero.inventory) {
            add(u64::MAX);
            for (item, bundle) in inventory.bundles() {
                add(pair(item.index() as i32, inventory.is_equipped(item).into()));
                add(pair(bundle.count as i32, bundle.enchantment as i32));
            }
        }
        for (body, nth) in self.bodies().zip(0..) {
            for it in &body.statuses {
                add(pair(nth, it.status.index() as i32));
                add(pair(it.rounds, it.power));
                add(it.maker.map_or(0, |hero| hero.0.into()));
            }
        }
        for (pos, coat) in self.floors.values().flat_map(|floor| floor.grounds()) {
            add(pair(pos.y, pos.x));
            add(pair(coat.ground.index() as i32, coat.vigour));
            add(pair(coat.rounds, coat.power));
            add(coat.maker.map_or(0, |hero| hero.0.into()));
        }
        digest
    }

    fn bodies(&self) -> impl Iterator<Item = &Body> {
        let monsters = self.floors.values().flat_map(|floor| &floor.monsters);
        self.heroes.iter().map(|it| &it.body).chain(monsters.map(|it| &it.body))
    }
}

fn pair(high: i32, low: i32) -> u64 {
    (high as u64) << 32 | low as u64
}

fn mix(digest: u64, fact: u64) -> u64 {
    (digest.rotate_left(23) ^ fact).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
