//! Heroes coming and going: joining, descending, going away, coming back and giving up.

use deepwarren_protocol::{ActorId, Event, Outcome, Pos, limits};

use super::{Delivery, Dungeon};
use crate::engine::refusal::Refusal;
use crate::world::body::Who;
use crate::world::floor::Claim;
use crate::world::hero::{Hero, Owed};
use crate::world::inventory::Bundle;
use crate::world::members::Members;
use crate::world::memory::Memory;
use crate::world::stats::percent_of;

/// The rounds for which an away hero stays on the map, so that going away is no way to dodge a blow.
const AWAY_ROUNDS: u32 = 3;

impl Dungeon {
    /// A late joiner arrives beside the party with its experience, and gear like its host's.
    pub(super) fn join(&mut self, name: String) -> Result<(), Refusal> {
        if self.hero_named(&name).is_some() {
            return Err(Refusal::NameInUse);
        }
        let host = self
            .heroes
            .iter()
            .rev()
            .max_by_key(|hero| (hero.stands() && hero.away.is_none(), hero.on_map, hero.depth));
        let first_floor = self.floors.values().next().expect("a dungeon has a floor");
        let floor = host.map_or(first_floor, |host| &self.floors[&host.depth]);
        let start = floor.starts.get(self.joined as usize).copied();
        let wanted = start.or(host.map(Hero::pos)).unwrap_or(floor.starts[0]);
        let (depth, host_inventory) =
            (floor.depth, host.map(|host| host.inventory.clone()).unwrap_or_default());
        let landing = self.scene(depth, Members::NONE).landing_near(wanted);
        let pos = landing.filter(|_| self.heroes.len() < limits::HEROES).ok_or(Refusal::NoRoom)?;

        let content = &self.setup.pack.content;
        let mut hero =
            Hero::new(self.ledger.next_id(), name, self.joined, &self.setup.seed, content);
        for gear in host_inventory.equipped() {
            hero.inventory.add(gear, host_inventory.bundle(gear), content);
            hero.inventory.equip(gear, content);
        }
        for &item in &self.setup.items {
            hero.inventory.add(item, Bundle::of(1), content);
        }
        self.joined += 1;
        self.heroes.reserve_exact(1);
        self.heroes.push(hero);
        let index = self.heroes.len() - 1;
        self.set_depth(index, depth);
        self.appear(index, pos);
        self.take_in_view(index);
        self.heroes[index].owed = Owed::default();
        Ok(())
    }

    /// Takes a hero to the floor below, and brings along every ally who is down and no deeper.
    pub(super) fn descend(&mut self, index: usize) {
        let depth = self.heroes[index].depth + 1;
        let floor =
            self.floors.entry(depth).or_insert_with(|| self.setup.floor(depth, None).into());
        let start = floor.starts[0];
        let fallen = self.heroes_where(|hero| hero.fall.is_some() && hero.depth <= depth);
        for index in [index].into_iter().chain(fallen.iter()) {
            let hero = &mut self.heroes[index];
            let revived = hero.fall.take().is_some();
            hero.leave_map();
            hero.body.clear_passing();
            hero.body.pos = start;
            let healing =
                percent_of(hero.body.health.max(), self.setup.pack.content.hero.descent_healing);
            let amount = hero
                .body
                .health
                .gain(hero.healing(healing, &self.setup.pack.content).max(revived.into()));
            // These name cells of the floor above.
            hero.events.retain(|it| !matches!(it, Event::Missile { .. } | Event::Landed { .. }));
            hero.events.extend(revived.then_some(Event::Revived { actor: hero.id }));
            hero.events.extend((amount > 0).then_some(Event::Healed { actor: hero.id, amount }));
            let stays_away = revived && hero.away.is_some();
            self.set_depth(index, depth);
            let landing = self.scene(depth, Members::NONE).landing_near(start);
            match landing.filter(|_| !stays_away) {
                Some(pos) => self.appear(index, pos),
                None => self.heroes[index].away = Some(0),
            }
        }
    }

    pub(super) fn go_away(&mut self, index: usize) {
        self.heroes[index].away.get_or_insert(AWAY_ROUNDS);
    }

    pub(super) fn come_back(&mut self, index: usize) -> Result<(), Refusal> {
        let hero = &self.heroes[index];
        if !hero.on_map && hero.fall.is_none() {
            let wanted = hero.pos();
            let landing = self.scene(hero.depth, Members::NONE).landing_near(wanted);
            self.appear(index, landing.ok_or(Refusal::NoRoom)?);
        }
        self.heroes[index].away = None;
        Ok(())
    }

    /// Giving up is not falling: those who are away can still come back to the run.
    pub(super) fn abandon(&mut self, index: usize) -> Delivery {
        if self.heroes.iter().enumerate().all(|(it, hero)| it == index || hero.fall.is_some()) {
            self.outcome =
                Some(if self.heroes.len() == 1 { Outcome::Abandoned } else { Outcome::Died });
        }
        let ending = self.ending(&self.heroes[index], Outcome::Abandoned);
        let gone = self.heroes.remove(index).id;
        self.forget_claims(gone);
        ending
    }

    fn forget_claims(&mut self, gone: ActorId) {
        for floor in self.floors.values_mut() {
            floor.loot.retain_mut(|find| match &mut find.claim {
                Claim::Everyone { but } => {
                    but.retain(|&id| id != gone);
                    true
                }
                Claim::Left(owner) | Claim::Dropped(owner) => *owner != gone,
            });
        }
    }

    fn set_depth(&mut self, index: usize, depth: u32) {
        let (hero, tiles) = (&mut self.heroes[index], &self.floors[&depth].tiles);
        if hero.depth != depth {
            hero.depth = depth;
            hero.memory = Memory::blank(tiles.bounds());
            hero.owed = Owed { floor: true, sheet: true, view: true };
        }
    }

    fn appear(&mut self, index: usize, pos: Pos) {
        self.scene(self.heroes[index].depth, Members::NONE).put(Who::Hero(index), pos);
        let hero = &mut self.heroes[index];
        (hero.on_map, hero.arriving, hero.owed.view) = (true, true, true);
    }
}
