//! Checks that a dungeon which was read back is one that could be, and works out what is not stored.

use std::collections::BTreeSet;
use std::sync::Arc;

use deepwarren_protocol::limits;

use super::{CheckpointError, Dungeon};
use crate::content::Content;
use crate::content::FLOORS;
use crate::content::pack::Pack;
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::monster::{Mind, Monster};

/// What is wrong, if anything.
type Verdict = Result<(), &'static str>;

impl Dungeon {
    pub(crate) fn rebuilt(mut self, pack: &Arc<Pack>) -> Result<Self, CheckpointError> {
        self.setup.pack = Arc::clone(pack);
        self.rebuild(&pack.content).map_err(CheckpointError::Unsound)?;
        Ok(self)
    }

    fn rebuild(&mut self, content: &Content) -> Verdict {
        ensure((1..=limits::SIGHT).contains(&self.setup.sight), "its sight is wrong")?;
        ensure(!self.floors.is_empty(), "it has no floor")?;
        ensure(self.heroes.len() <= limits::HEROES, "it has too many heroes")?;
        for (&depth, floor) in &mut self.floors {
            rebuild_floor(floor, depth, content)?;
        }
        let mut cells = BTreeSet::new();
        for hero in &mut self.heroes {
            let floor = self.floors.get(&hero.depth).ok_or("a hero is on no floor")?;
            rebuild_hero(hero, floor, content, self.setup.sight)?;
            let level = self.ledger.level(&content.growth);
            ensure(hero.cards.is_sound(level), "a hero's cards are wrong")?;
            ensure(!hero.on_map || cells.insert((hero.depth, hero.pos())), "heroes share a cell")?;
        }
        let monsters = self.floors.values().flat_map(|floor| &floor.monsters);
        let mut ids = self.heroes.iter().map(|it| it.id).chain(monsters.filter_map(|it| it.id));
        let mut taken = BTreeSet::new();
        ensure(ids.all(|id| self.ledger.has_given(id) && taken.insert(id)), "an id is wrong")
    }
}

fn rebuild_floor(floor: &mut Floor, depth: u32, content: &Content) -> Verdict {
    ensure(floor.depth == depth && (1..=FLOORS).contains(&depth), "a floor has a wrong depth")?;
    ensure(!floor.starts.is_empty(), "a floor has no start")?;
    let lying = floor.loot.iter().map(|find| find.pos).chain(floor.hazards());
    let grounded =
        lying.chain(floor.starts.iter().copied()).all(|pos| floor.tile(pos).is_walkable());
    ensure(grounded, "something lies off the ground")?;
    floor.monsters.iter().try_for_each(|monster| check_monster(monster, floor, content))?;
    floor.index().ok_or("a monster is misplaced")
}

fn check_monster(monster: &Monster, floor: &Floor, content: &Content) -> Verdict {
    let sound = monster.body.is_sound() && monster.prowess.is_sound();
    ensure(sound, "a monster's stats are wrong")?;
    let mut known = [monster.born_at].into_iter().chain(monster.mind.quarry());
    ensure(
        known.all(|pos| floor.tiles.get(pos).is_some()),
        "a monster knows a cell off its floor",
    )?;
    ensure(
        !matches!(monster.mind, Mind::Fleeing { rounds: ..0, .. }),
        "a monster's mind is wrong",
    )?;
    if !monster.is_alive() {
        return ensure(monster.windup.is_none(), "a dead monster has marked a blow");
    }
    let tile = floor.tile(monster.pos());
    ensure(
        content.monsters[monster.species].can_enter(tile) && !tile.is_opaque(),
        "a monster is misplaced",
    )
}

fn rebuild_hero(hero: &mut Hero, floor: &Floor, content: &Content, sight: i32) -> Verdict {
    let (pos, health) = (hero.pos(), hero.body.health);
    ensure(floor.tile(pos).is_walkable(), "a hero is off the ground")?;
    ensure(hero.memory.floor() == floor.tiles.bounds(), "a hero remembers another floor")?;
    ensure(
        hero.body.is_sound() && health.is_zero() == hero.fall.is_some(),
        "a hero's health is wrong",
    )?;
    ensure(hero.inventory.is_sound(content), "a hero's inventory is wrong")?;
    if !hero.on_map {
        return Ok(());
    }
    ensure(
        floor.tile(pos).is_standable() && floor.monster_at(pos).is_none(),
        "a hero is misplaced",
    )?;
    hero.field.look(&floor.opacity, pos, sight);
    let mut seen = floor.living().filter(|(_, it)| hero.field.contains(it.pos()));
    ensure(seen.all(|(_, it)| it.id.is_some()), "a monster in sight has no id")
}

fn ensure(holds: bool, flaw: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(flaw) }
}
