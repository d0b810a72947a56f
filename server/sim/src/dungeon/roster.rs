//! Heroes coming and going: descending, going away and coming back.

use deepwarren_protocol::{Event, Pos};

use super::Dungeon;
use crate::engine::refusal::Refusal;
use crate::world::body::Who;
use crate::world::hero::Owed;
use crate::world::members::Members;
use crate::world::memory::Memory;

/// The rounds for which an away hero stays on the map, so that going away is no way to dodge a blow.
const AWAY_ROUNDS: u32 = 3;

impl Dungeon {
    /// Takes a hero to the floor below, and brings along every ally who is down and no deeper.
    pub(super) fn descend(&mut self, index: usize) {
        let depth = self.heroes[index].depth + 1;
        let floor =
            self.floors.entry(depth).or_insert_with(|| self.setup.floor(depth, None).into());
        let start = floor.starts[0];
        let fallen = self.heroes_where(|hero| hero.fall.is_some() && hero.depth <= depth);
        for index in [index].into_iter().chain(fallen.iter()) {
            let hero = &mut self.heroes[index];
            let revived = hero.fall.is_some();
            hero.leave_map();
            hero.body.pos = start;
            let amount = hero.rest_on_stairs(&self.setup.pack.content);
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

    pub(super) fn set_depth(&mut self, index: usize, depth: u32) {
        let (hero, tiles) = (&mut self.heroes[index], &self.floors[&depth].tiles);
        if hero.depth != depth {
            hero.depth = depth;
            hero.memory = Memory::blank(tiles.bounds());
            hero.owed = Owed::BRIEFING;
        }
    }

    pub(super) fn appear(&mut self, index: usize, pos: Pos) {
        let mut scene = self.scene(self.heroes[index].depth, Members::NONE);
        scene.put(Who::Hero(index), pos);
        let hero = &mut scene.heroes[index];
        (hero.on_map, hero.arriving, hero.owed.view) = (true, true, true);
        scene.relight();
        scene.sense(index);
    }
}
