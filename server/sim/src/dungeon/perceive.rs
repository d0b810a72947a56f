//! The one place where the world becomes what a hero is told. Nothing hidden gets past it.

use deepwarren_protocol::{
    Ability, Actor, ActorId, Carried, Companion, FloorInfo, Ground, Hazard, HazardKind, HeroSheet,
    Loot, Party, Pos, ServerMessage, Tiles, Trait, View,
};

use super::Dungeon;
use crate::content::items::Item;
use crate::content::statuses::Sign;
use crate::content::{Content, FLOORS};
use crate::terrain::sight::Field;
use crate::terrain::tile;
use crate::world::body::{Body, spares};
use crate::world::floor::Floor;
use crate::world::hero::Hero;
use crate::world::monster::Monster;

impl Dungeon {
    /// All that a connection needs in order to take a hero up: `floor`, `hero`, `party` and `view`.
    pub fn briefing(&self, hero: ActorId) -> Vec<ServerMessage> {
        let Some(hero) = self.hero(hero) else { return Vec::new() };
        vec![
            ServerMessage::Floor(self.floor_info(hero)),
            ServerMessage::Hero(self.sheet(hero)),
            ServerMessage::Party(self.party(hero)),
            ServerMessage::View(self.view(hero)),
        ]
    }

    /// What a hero sees, without events. Every list is in an order that hidden things cannot affect.
    pub(super) fn view(&self, hero: &Hero) -> View {
        let (floor, field) = (&self.floors[&hero.depth], &hero.field);
        let (content, mut view) = (self.content(), View::default());
        view.round = hero.rounds;
        // Unnamed, so that the same seed gives the same views, whoever plays.
        view.you = hero_actor(hero, None, content);
        view.tiles = tile::draw(&floor.tiles, field.bounds(), field.runs());

        let allies = self.heroes_where(|it| {
            it.id != hero.id && it.is_on(hero.depth) && field.contains(it.pos())
        });
        view.actors.reserve(allies.len());
        let allies = allies.iter().map(|index| &self.heroes[index]);
        view.actors.extend(allies.map(|ally| hero_actor(ally, Some(ally.name.clone()), content)));
        let monsters = floor.living().filter(|(_, monster)| field.contains(monster.pos()));
        view.actors.extend(
            monsters.map(|(_, monster)| {
                monster_actor(&monster.as_seen_by(hero, content), floor, content)
            }),
        );
        view.actors.sort_unstable_by_key(|actor| actor.id);

        for find in
            floor.loot.iter().filter(|it| field.contains(it.pos) && it.is_for(hero, content))
        {
            let mut loot = Loot::new(find.item.name(), find.pos.x, find.pos.y, find.bundle.count);
            (loot.choice, loot.price) = (find.choice.is_some(), find.price);
            // Released bots go on asking for all of `loot` that they have none of.
            let is_ware = find.price.is_some() || hero.inventory.lacks_slot_for(find.item, content);
            if is_ware { view.wares.push(loot) } else { view.loot.push(loot) }
        }
        view.loot.sort_by_key(Loot::pos);
        view.wares.sort_by_key(Loot::pos);
        let traps = floor.traps.iter().filter(|&(&pos, laid)| laid.found && field.contains(pos));
        view.traps.extend(traps.map(|(pos, laid)| Ground::new(laid.trap.name(), pos.x, pos.y)));
        let room =
            floor.places.iter().find(|(bounds, _)| hero.on_map && bounds.contains(hero.pos()));
        view.room = room.map(|(_, place)| place.name().into());

        self.show_ground(hero, &mut view);
        view.dark = dark_cells(floor, field);
        view.echoes.clone_from(&hero.signals.echoes);
        view.echoes.sort_by_key(|echo| (echo.pos(), echo.kind));
        for (pos, mark) in floor.marks().filter(|&(pos, _)| field.contains(pos)) {
            view.hazards.push(hazard(content.marks[mark].hazard, mark.name(), pos));
        }
        view.hazards.sort_by_key(|hazard| (hazard.pos(), hazard.kind, hazard.id.clone()));
        view.hazards.dedup();
        view
    }

    fn show_ground(&self, hero: &Hero, view: &mut View) {
        let floor = &self.floors[&hero.depth];
        // A cloud that cannot be seen into shows where it borders on what is seen.
        let is_glimpsed = |pos: Pos| {
            let is_open = |it| {
                hero.field.contains(it) && !floor.tile(it).is_opaque() && !floor.is_obscured(it)
            };
            pos.neighbours().into_iter().any(is_open)
                && Field::new(&floor.opacity, hero.pos(), self.setup.sight).contains(pos)
        };
        for (pos, coat) in floor.grounds_near(hero.field.bounds().grown(1)) {
            if !(hero.field.contains(pos) || coat.obscures && !coat.is_hazard && is_glimpsed(pos)) {
                continue;
            }
            let (id, harmless) = (coat.ground.name(), spares(coat.maker, hero.id));
            if let Some(kind) = self.content().grounds[coat.ground].shown_as() {
                let mut ground = hazard(kind, id, pos);
                ground.harmless = harmless;
                view.hazards.push(ground);
            } else {
                let mut ground = Ground::new(id, pos.x, pos.y);
                ground.harmless = harmless;
                view.grounds.push(ground);
            }
        }
    }

    pub(super) fn floor_info(&self, hero: &Hero) -> FloorInfo {
        let floor = &self.floors[&hero.depth];
        let mut info = FloorInfo::default();
        info.dungeon.clone_from(&self.setup.name);
        (info.depth, info.floors, info.level) = (floor.depth, FLOORS, floor.level.name().into());
        (info.width, info.height) = (floor.tiles.width(), floor.tiles.height());
        info.sight = self.setup.sight;
        info.remembered = hero.memory.draw();
        (info.pack, info.pack_hash) = (self.pack().name().into(), self.pack().hash().into());
        info
    }

    pub(super) fn sheet(&self, hero: &Hero) -> HeroSheet {
        let content = self.content();
        let mut sheet = HeroSheet::default();
        (sheet.id, sheet.name, sheet.status) = (hero.id, hero.name.clone(), hero.status());
        sheet.level = self.ledger.level(&content.growth);
        sheet.experience = self.ledger.experience;
        sheet.next_level = self.ledger.next_level(&content.growth);
        (sheet.stats, sheet.reach) = (hero.prowess(content).stats(), hero.reach(content));
        sheet.healing = hero.cards.total(Trait::Healing, content);
        sheet.throwing = hero.cards.total(Trait::Throwing, content);
        sheet.items = hero.inventory.bundles().map(|(item, _)| self.carried(hero, item)).collect();
        sheet.cards = hero.cards.face_up(sheet.level, content);
        sheet.class = hero.class.map(|class| class.name().into());
        sheet.slots = content.hero.slots.map(|slots| slots.0 as usize);
        sheet.abilities.extend(hero.abilities(content).iter().map(|&id| {
            let row = &content.abilities[id];
            Ability::new(id.name(), row.aim, row.range, hero.ready_in(id))
        }));
        sheet
    }

    fn carried(&self, hero: &Hero, item: Item) -> Carried {
        let (content, bundle) = (self.content(), hero.inventory.bundle(item));
        let (row, power) = (&content.items[item], hero.power(item, content));
        let power = row.shown_power(power, hero.healing(power, content), &content.gear);
        let (limit, about) = (row.carry as u32, row.describe(power));
        let mut carried = Carried::new(item.name(), bundle.count, limit, row.usage, about);
        carried.equipped = hero.inventory.is_equipped(item);
        (carried.enchantment, carried.power) = (bundle.enchantment, power);
        (carried.range, carried.burst, carried.slot) = (row.range, row.burst(), row.slot);
        carried
    }

    pub(super) fn party(&self, hero: &Hero) -> Party {
        Party::new(self.heroes.iter().filter(|ally| ally.id != hero.id).map(companion).collect())
    }
}

pub(super) fn companion(ally: &Hero) -> Companion {
    let mut it = Companion::default();
    (it.id, it.name, it.status) = (ally.id, ally.name.clone(), ally.status());
    (it.health, it.max_health) = (ally.body.health.now(), ally.body.health.max());
    (it.depth, it.x, it.y) = (ally.depth, ally.pos().x, ally.pos().y);
    it.class = ally.class.map(|class| class.name().into());
    it
}

fn dark_cells(floor: &Floor, field: &Field) -> Option<Tiles> {
    let dark = floor.dark_part(field)?;
    let runs = dark.runs().map(|(start, length)| (start, floor.tiles.run(start, length)));
    (dark.bounds().width > 0).then(|| Tiles::from_runs(dark.bounds(), runs, |_| b'*'))
}

fn hazard(kind: HazardKind, id: &'static str, pos: Pos) -> Hazard {
    let mut hazard = Hazard::new(kind, pos.x, pos.y);
    hazard.id = (id != kind.name()).then_some(id.into());
    hazard
}

fn actor(id: ActorId, kind: &'static str, body: &Body, content: &Content) -> Actor {
    let Body { pos, health, statuses, .. } = body;
    let mut actor = Actor::new(id, kind, pos.x, pos.y, health.now(), health.max());
    (actor.shield, actor.burning) = (body.shield(content), body.is_aflame(content));
    let named = statuses.iter().filter(|it| content.statuses[it.status].sign == Sign::Id);
    actor.statuses.extend(named.map(|it| it.status.name().into()));
    actor
}

fn hero_actor(hero: &Hero, name: Option<String>, content: &Content) -> Actor {
    let mut actor = actor(hero.id, Actor::HERO, &hero.body, content);
    (actor.name, actor.status) = (name, hero.status());
    (actor.class, actor.hooded) = (hero.class.map(|it| it.name().into()), hero.signals.hooded);
    actor.revivable = hero.fall.as_ref().filter(|_| hero.on_map).map(|fall| fall.revivable);
    actor
}

fn monster_actor(monster: &Monster, floor: &Floor, content: &Content) -> Actor {
    let id = monster.id.expect("a monster is numbered before any view shows it");
    let mut actor = actor(id, monster.species.name(), &monster.body, content);
    actor.state = Some(monster.mind.state());
    let mights = monster.traits(content).filter_map(|it| it.might);
    let prowess = mights.fold(monster.prowess, |prowess, might| prowess.scaled(might.0));
    actor.stats = Some(prowess.standing_on(floor.tile(monster.pos())).stats());
    actor.facing = monster.facing;
    actor.leader = content.monsters[monster.species].leader;
    actor
}
