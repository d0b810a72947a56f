//! What a hero that joins is given.
//!
//! Names cost nothing, so a hero that has gone leaves its body behind, and the next to join takes
//! that over. A party thus never has more than it would if everyone had stayed.

use deepwarren_protocol::{Pos, Rect, Usage, limits};
use serde::{Deserialize, Serialize};

use super::Dungeon;
use super::visits::RosterChange;
use crate::content::Content;
use crate::content::items::Item;
use crate::engine::refusal::Refusal;
use crate::world::find::Claim;
use crate::world::floor::Floor;
use crate::world::hero::{Hero, Owed};
use crate::world::inventory::{Bundle, Inventory};
use crate::world::members::Members;
use crate::world::memory::Memory;
use crate::world::merit::Merit;

/// What is left of a hero that has gone: its health, statuses, items, cards and claims to loot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Spare {
    pub hero: Hero,
    /// It left in sight of danger, so it comes back where it stood.
    in_fight: bool,
}

impl Spare {
    pub fn of(mut hero: Hero, floor: &Floor) -> Self {
        let in_fight = floor.shows_danger(&hero.field);
        hero.leave_map();
        let forgotten = Memory::blank(Rect::new(0, 0, 1, 1));
        (hero.memory, hero.events, hero.owed) = (forgotten, Vec::new(), Owed::default());
        Self { hero, in_fight }
    }
}

impl Dungeon {
    /// A late joiner arrives beside the party, with its experience.
    pub(super) fn join(&mut self, name: String, class: Option<&str>) -> Result<(), Refusal> {
        let class = self.content().class_named(class).map_err(Refusal::UnknownClass)?;
        if self.hero_named(&name).is_some() {
            return Err(Refusal::NameInUse);
        }
        let rank = |hero: &Hero| (hero.stands() && hero.away.is_none(), hero.on_map, hero.depth);
        let host = (0..self.heroes.len()).rev().max_by_key(|&it| rank(&self.heroes[it]));
        let first_floor = self.floors.values().next().expect("a dungeon has a floor");
        let floor = host.map_or(first_floor, |host| &self.floors[&self.heroes[host].depth]);
        let (depth, spare) = (floor.depth, self.spare_for(&name));
        let in_fight = spare.map(|it| &self.spares[it]).filter(|it| it.in_fight);
        let wanted = (in_fight.filter(|it| it.hero.depth == depth).map(|it| it.hero.pos()))
            .or(floor.starts.get(self.joined as usize).copied())
            .or(host.map(|host| self.heroes[host].pos()))
            .unwrap_or(floor.starts[0]);
        let landing = self.scene(depth, Members::NONE).landing_near(wanted);
        let pos = landing.filter(|_| self.heroes.len() < limits::HEROES).ok_or(Refusal::NoRoom)?;

        let content = &self.setup.pack.content;
        let mut hero =
            Hero::new(self.ledger.next_id(), name, self.joined, &self.setup.seed, content);
        hero.class = class;
        if !self.ledger.legacy && self.ledger.players.is_empty() {
            hero.merit = Merit::since_the_start(self.ledger.experience, depth);
        }
        match spare {
            Some(spare) => self.take_over(&mut hero, spare, host, depth),
            None => self.outfit(&mut hero, host),
        }
        self.joined += 1;
        self.heroes.reserve_exact(1);
        self.heroes.push(hero);
        self.arrive(self.heroes.len() - 1, depth, pos);
        self.begin_visit(RosterChange::Joined);
        Ok(())
    }

    /// Its own earlier body, or else the healthiest.
    fn spare_for(&self, name: &str) -> Option<usize> {
        let fitness = |Spare { hero, .. }: &Spare| (hero.name == name, hero.body.health.now());
        (0..self.spares.len()).max_by_key(|&it| fitness(&self.spares[it]))
    }

    /// A new body gets gear like its host's. With enchanted gear, it has had the enchantments that its
    /// host has had.
    fn outfit(&mut self, hero: &mut Hero, host: Option<usize>) {
        let (content, host) = (&self.setup.pack.content, host.map(|it| &self.heroes[it]));
        let mut is_enchanted = false;
        let own_weapon = hero.class.and_then(|class| content.classes[class].weapon);
        let copies = host.iter().flat_map(|it| it.inventory.gear()).map(|(gear, bundle)| {
            (own_weapon.filter(|_| content.items[gear].fills(Usage::Wield)).unwrap_or(gear), bundle)
        });
        for (gear, bundle) in copies.chain(own_weapon.map(|it| (it, Bundle::of(1)))) {
            hero.inventory.add(gear, bundle, content);
            hero.inventory.equip(gear, content);
            is_enchanted |= bundle.enchantment > 0 && !self.ledger.legacy;
        }
        hero.cards.bring_to_life(&self.setup.cards, content);
        let has_had = |item| is_enchanted && content.items[item].enchants();
        for &item in self.setup.items.iter().filter(|&&item| !has_had(item)) {
            hero.inventory.add(item, Bundle::of(1), content);
        }
        for find in self.floors.values_mut().flat_map(|floor| &mut floor.loot) {
            if let (Claim::Everyone { but }, Some(host)) = (&mut find.claim, host)
                && has_had(find.item)
                && but.contains(&host.id)
            {
                but.push(hero.id);
            }
        }
    }

    /// The body gets what the stairs that it missed would have given it.
    fn take_over(&mut self, hero: &mut Hero, spare: usize, host: Option<usize>, depth: u32) {
        let (old, content) = (self.spares.remove(spare).hero, &self.setup.pack.content);
        self.floors.values_mut().for_each(|floor| floor.pass_on(old.id, hero.id));
        (hero.body, hero.fall) = (old.body, old.fall);
        (hero.inventory, hero.cards) = (old.inventory, old.cards);
        hero.body.statuses.iter_mut().flat_map(|it| &mut it.maker).for_each(|it| *it = hero.id);
        let [theirs, own] = [old.class, hero.class].map(|it| content.classes[it?].weapon);
        if let (Some(theirs), Some(own)) = (theirs, own) {
            trade_weapon(&mut hero.inventory, theirs, own, content);
        }
        for _ in old.depth..depth {
            hero.rest_on_stairs(content);
        }
        if let Some(host) = host.filter(|_| old.depth < depth) {
            fill_empty_slots(&mut hero.inventory, &self.heroes[host].inventory, content);
        }
        hero.fall.iter_mut().for_each(|fall| fall.revivable = 0);
    }

    fn arrive(&mut self, index: usize, depth: u32, pos: Pos) {
        self.set_depth(index, depth);
        self.heroes[index].body.pos = pos;
        if self.heroes[index].fall.is_none() {
            self.appear(index, pos);
            self.take_in_view(index);
        }
        self.heroes[index].owed = Owed::default();
    }
}

/// A body that changes class has the new one's weapon, if it still had the old one's.
fn trade_weapon(inventory: &mut Inventory, old: Item, new: Item, content: &Content) {
    if inventory.bundle(new).count == 0 {
        let (was_wielded, bundle) = (inventory.is_equipped(old), inventory.remove_all(old));
        inventory.add(new, bundle, content);
        if was_wielded {
            inventory.equip(new, content);
        }
    }
}

fn fill_empty_slots(inventory: &mut Inventory, model: &Inventory, content: &Content) {
    for gear in model.equipped() {
        if inventory.has_place_for(gear, content) {
            inventory.add(gear, Bundle::of(1), content);
            inventory.equip(gear, content);
        }
    }
}
