//! Checks that a dungeon which was read back is one that could be, and works out what is not stored.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use deepwarren_protocol::{Rect, limits};

use super::joining::Spare;
use super::visits::Visit;
use super::{CheckpointError, Dungeon};
use crate::content::grounds::Layer;
use crate::content::pack::Pack;
use crate::content::{Content, FLOORS};
use crate::terrain::tile::Tile;
use crate::world::coats::Coat;
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::ledger::Ledger;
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
        let (ledger, sight) = (&self.ledger, self.setup.sight);
        rebuild_state(&mut self.floors, &mut self.heroes, &self.spares, ledger, content, sight)?;
        ensure(self.visits.len() < limits::HEROES, "it has too many visits")?;
        for Visit { absent, floors, heroes, spares, experience } in &mut self.visits {
            let is_away =
                |heroes: &[Hero], id| heroes.iter().any(|it| it.id == id && it.away.is_some());
            let were_away =
                absent.iter().all(|&id| is_away(heroes, id) && is_away(&self.heroes, id));
            ensure(were_away && absent.is_sorted_by(|one, next| one < next), "a visit is wrong")?;
            let ledger = Ledger { experience: *experience, ..ledger.clone() };
            rebuild_state(floors, heroes, spares, &ledger, content, sight)?;
        }
        Ok(())
    }
}

fn rebuild_state(
    floors: &mut BTreeMap<u32, Box<Floor>>,
    heroes: &mut [Hero],
    spares: &[Spare],
    ledger: &Ledger,
    content: &Content,
    sight: i32,
) -> Verdict {
    ensure(!floors.is_empty(), "it has no floor")?;
    ensure(heroes.len() + spares.len() <= limits::HEROES, "it has too many heroes")?;
    for (&depth, floor) in &mut *floors {
        rebuild_floor(floor, depth, content)?;
    }
    for hero in heroes.iter() {
        let is_placed = floors.get(&hero.depth).is_some_and(|it| it.tile(hero.pos()).is_walkable());
        ensure(is_placed, "a hero is off the ground")?;
    }
    floors.values_mut().for_each(|floor| _ = floor.relight(heroes, content, sight, true));
    let mut cells = BTreeSet::new();
    for hero in &mut *heroes {
        let floor = floors.get(&hero.depth).ok_or("a hero is on no floor")?;
        rebuild_hero(hero, floor, sight)?;
        ensure(!hero.on_map || cells.insert((hero.depth, hero.pos())), "heroes share a cell")?;
    }
    let bodies = heroes.iter().chain(spares.iter().map(|spare| &spare.hero));
    for hero in bodies.clone() {
        let is_down = hero.body.health.is_zero();
        ensure(hero.body.is_sound() && is_down == hero.fall.is_some(), "a hero's health is wrong")?;
        ensure(hero.inventory.is_sound(content), "a hero's inventory is wrong")?;
        ensure(hero.cards.is_sound(ledger.level(&content.growth)), "a hero's cards are wrong")?;
        let is_placed = floors.get(&hero.depth).is_none_or(|it| it.tile(hero.pos()).is_walkable());
        ensure(is_placed, "a hero is off the ground")?;
    }
    let monsters = floors.values().flat_map(|floor| &floor.monsters);
    let mut ids = bodies.map(|it| it.id).chain(monsters.filter_map(|it| it.id));
    let mut taken = BTreeSet::new();
    ensure(ids.all(|id| ledger.has_given(id) && taken.insert(id)), "an id is wrong")
}

fn rebuild_floor(floor: &mut Floor, depth: u32, content: &Content) -> Verdict {
    ensure(floor.depth == depth && (1..=FLOORS).contains(&depth), "a floor has a wrong depth")?;
    ensure(!floor.starts.is_empty(), "a floor has no start")?;
    let lying = floor.loot.iter().map(|find| find.pos).chain(floor.hazards(floor.tiles.bounds()));
    let is_prop = |coat: &Coat| content.grounds[coat.ground].layer == Layer::Prop;
    let is_footed = |(pos, coat)| !is_prop(coat) || floor.tile(pos) == Tile::Footing;
    ensure(floor.grounds().all(is_footed), "a prop has no footing")?;
    let laid = floor.grounds().filter(|(_, coat)| !is_prop(coat)).map(|(pos, _)| pos);
    let lying = lying.chain(laid).chain(floor.traps.keys().copied());
    let is_boxed = |area: Rect| {
        [area.x, area.y, area.width, area.height]
            .iter()
            .all(|it| (0..=limits::MAP_SIDE).contains(it))
    };
    ensure(floor.ambient.iter().all(|it| is_boxed(it.0)), "a light is off the floor")?;
    ensure(floor.places.iter().all(|it| is_boxed(it.0)), "a room is off the floor")?;
    let grounded =
        lying.chain(floor.starts.iter().copied()).all(|pos| floor.tile(pos).is_walkable());
    ensure(grounded, "something lies off the ground")?;
    floor.monsters.iter().try_for_each(|monster| check_monster(monster, floor, content))?;
    floor.index(content).ok_or("a monster is misplaced")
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

fn rebuild_hero(hero: &mut Hero, floor: &Floor, sight: i32) -> Verdict {
    let pos = hero.pos();
    let signals = hero.signals.echoes.iter().map(|it| it.pos()).chain(hero.signals.last_call);
    ensure(
        signals.into_iter().all(|it| floor.tiles.get(it).is_some()),
        "an echo is off the floor",
    )?;
    ensure(hero.memory.floor() == floor.tiles.bounds(), "a hero remembers another floor")?;
    ensure(hero.post.is_none_or(|it| floor.tile(it).is_walkable()), "a hero's post is wrong")?;
    if !hero.on_map {
        return Ok(());
    }
    ensure(
        floor.tile(pos).is_standable() && floor.monster_at(pos).is_none(),
        "a hero is misplaced",
    )?;
    floor.look(&mut hero.field, pos, sight);
    let mut seen = floor.living().filter(|(_, it)| hero.field.contains(it.pos()));
    ensure(seen.all(|(_, it)| it.id.is_some()), "a monster in sight has no id")
}

fn ensure(holds: bool, flaw: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(flaw) }
}
