//! Checks that a dungeon which was read back is one that could be, and works out what is not stored.

use std::collections::BTreeSet;

use deepwarren_protocol::{HazardKind, limits};

use super::Dungeon;
use crate::FLOORS;
use crate::floor::Floor;
use crate::hero::Hero;
use crate::monster::{Mind, Monster};
use crate::rules::Rules;

/// What is wrong, if anything.
type Verdict = Result<(), &'static str>;

impl Dungeon {
    pub(super) fn rebuild(&mut self) -> Verdict {
        ensure(!self.floors.is_empty(), "it has no floor")?;
        ensure(self.heroes.len() <= limits::HEROES, "it has too many heroes")?;
        for (&depth, floor) in &mut self.floors {
            rebuild_floor(floor, depth)?;
        }
        let (rules, mut cells) = (&*self.setup.rules, BTreeSet::new());
        for hero in &mut self.heroes {
            let floor = self.floors.get(&hero.depth).ok_or("a hero is on no floor")?;
            rebuild_hero(hero, floor, rules)?;
            let level = self.ledger.level(&rules.growth);
            ensure(hero.cards.is_sound(level), "a hero's cards are wrong")?;
            ensure(!hero.on_map || cells.insert((hero.depth, hero.pos())), "heroes share a cell")?;
        }
        let monsters = self.floors.values().flat_map(|floor| &floor.monsters);
        let mut ids = self.heroes.iter().map(|it| it.id).chain(monsters.filter_map(|it| it.id));
        let mut taken = BTreeSet::new();
        ensure(ids.all(|id| self.ledger.has_given(id) && taken.insert(id)), "an id is wrong")
    }
}

fn rebuild_floor(floor: &mut Floor, depth: u32) -> Verdict {
    ensure(floor.depth == depth && (1..=FLOORS).contains(&depth), "a floor has a wrong depth")?;
    ensure(!floor.starts.is_empty(), "a floor has no start")?;
    let lying = floor.loot.iter().map(|find| find.pos).chain(floor.hazards().map(|(pos, _)| pos));
    let grounded =
        lying.chain(floor.starts.iter().copied()).all(|pos| floor.tile(pos).is_walkable());
    ensure(grounded, "something lies off the ground")?;
    let is_blow = |kind| !matches!(kind, HazardKind::Fire | HazardKind::Unknown);
    ensure(floor.marks().all(|(_, kind)| is_blow(kind)), "a mark is of no blow")?;
    floor.monsters.iter().try_for_each(|monster| check_monster(monster, floor))?;
    floor.index().ok_or("a monster is misplaced")
}

fn check_monster(monster: &Monster, floor: &Floor) -> Verdict {
    let sound = monster.body.health.is_sound() && monster.prowess.is_sound();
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
    ensure(monster.species.can_enter(tile) && !tile.is_opaque(), "a monster is misplaced")
}

fn rebuild_hero(hero: &mut Hero, floor: &Floor, rules: &Rules) -> Verdict {
    let (pos, health) = (hero.pos(), hero.body.health);
    ensure(floor.tile(pos).is_walkable(), "a hero is off the ground")?;
    ensure(hero.memory.floor() == floor.tiles.bounds(), "a hero remembers another floor")?;
    ensure(
        health.is_sound() && health.is_zero() == hero.fall.is_some(),
        "a hero's health is wrong",
    )?;
    ensure(hero.pack.is_sound(rules), "a hero's pack is wrong")?;
    if !hero.on_map {
        return Ok(());
    }
    ensure(
        floor.tile(pos).is_standable() && floor.monster_at(pos).is_none(),
        "a hero is misplaced",
    )?;
    hero.field.look(&floor.opacity, pos, rules.sight);
    let mut seen = floor.living().filter(|(_, it)| hero.field.contains(it.pos()));
    ensure(seen.all(|(_, it)| it.id.is_some()), "a monster in sight has no id")
}

fn ensure(holds: bool, flaw: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(flaw) }
}
