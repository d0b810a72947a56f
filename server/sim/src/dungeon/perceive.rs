//! The one place where the world becomes what a hero is told. Nothing hidden gets past it.

use deepwarren_protocol::{
    Actor, ActorId, Carried, Companion, Ended, FloorInfo, Hazard, HazardKind, HeroSheet, Loot,
    Outcome, Party, ServerMessage, Trait, View,
};

use super::{Delivery, Dungeon};
use crate::FLOORS;
use crate::body::Body;
use crate::floor::Floor;
use crate::hero::Hero;
use crate::item::Item;
use crate::monster::Monster;
use crate::tile;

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
        let mut view = View::default();
        view.round = hero.rounds;
        // Unnamed, so that the same seed gives the same views, whoever plays.
        view.you = hero_actor(hero, None);
        view.tiles = tile::draw(&floor.tiles, field.bounds(), field.runs());

        let allies = self.heroes_where(|it| {
            it.id != hero.id && it.is_on(hero.depth) && field.contains(it.pos())
        });
        view.actors.reserve(allies.len());
        let allies = allies.iter().map(|index| &self.heroes[index]);
        view.actors.extend(allies.map(|ally| hero_actor(ally, Some(ally.name.clone()))));
        let monsters = floor.living().filter(|(_, monster)| field.contains(monster.pos()));
        view.actors.extend(monsters.map(|(_, monster)| monster_actor(monster, floor)));
        view.actors.sort_unstable_by_key(|actor| actor.id);

        let finds = floor.loot.iter().filter(|it| field.contains(it.pos) && it.is_for(hero.id));
        view.loot
            .extend(finds.map(|it| Loot::new(it.item.name(), it.pos.x, it.pos.y, it.bundle.count)));
        view.loot.sort_by_key(Loot::pos);

        for (pos, kind) in floor.hazards().filter(|&(pos, _)| field.contains(pos)) {
            let mut hazard = Hazard::new(kind, pos.x, pos.y);
            hazard.harmless = kind == HazardKind::Fire && floor.fires[&pos].flame.spares(hero.id);
            view.hazards.push(hazard);
        }
        view.hazards.sort_by_key(|hazard| (hazard.pos(), hazard.kind));
        view.hazards.dedup();
        view
    }

    pub(super) fn floor_info(&self, hero: &Hero) -> FloorInfo {
        let floor = &self.floors[&hero.depth];
        let mut info = FloorInfo::default();
        info.dungeon.clone_from(&self.setup.name);
        (info.depth, info.floors, info.level) = (floor.depth, FLOORS, floor.level.name().into());
        (info.width, info.height) = (floor.tiles.width(), floor.tiles.height());
        info.sight = self.setup.rules.sight;
        info.remembered = hero.memory.draw();
        info
    }

    pub(super) fn sheet(&self, hero: &Hero) -> HeroSheet {
        let rules = &*self.setup.rules;
        let mut sheet = HeroSheet::default();
        (sheet.id, sheet.name, sheet.status) = (hero.id, hero.name.clone(), hero.status());
        sheet.level = self.ledger.level(&rules.growth);
        sheet.experience = self.ledger.experience;
        sheet.next_level = self.ledger.next_level(&rules.growth);
        (sheet.stats, sheet.reach) = (hero.prowess(rules).stats(), hero.reach());
        sheet.healing = hero.cards.total(Trait::Healing);
        sheet.throwing = hero.cards.total(Trait::Throwing);
        sheet.items = hero.pack.items().map(|item| self.carried(hero, item)).collect();
        sheet.cards = hero.cards.face_up(sheet.level, &rules.growth);
        sheet
    }

    fn carried(&self, hero: &Hero, item: Item) -> Carried {
        let rules = &*self.setup.rules;
        let (bundle, power) = (hero.pack.bundle(item), hero.power(item, rules));
        let (limit, about) = (item.limit(rules), item.about(power, rules));
        let mut carried = Carried::new(item.name(), bundle.count, limit, item.usage(), about);
        (carried.equipped, carried.enchantment) = (hero.pack.is_equipped(item), bundle.enchantment);
        (carried.power, carried.range, carried.burst) = (power, item.range(rules), item.burst());
        carried
    }

    pub(super) fn party(&self, hero: &Hero) -> Party {
        let companion = |ally: &Hero| {
            let mut it = Companion::default();
            (it.id, it.name, it.status) = (ally.id, ally.name.clone(), ally.status());
            (it.health, it.max_health) = (ally.body.health.now(), ally.body.health.max());
            (it.depth, it.x, it.y) = (ally.depth, ally.pos().x, ally.pos().y);
            it
        };
        Party::new(self.heroes.iter().filter(|ally| ally.id != hero.id).map(companion).collect())
    }

    pub(super) fn ending(&self, hero: &Hero, outcome: Outcome) -> Delivery {
        let points = &self.setup.rules.score;
        let victory = if outcome == Outcome::Won { points.victory as u32 } else { 0 };
        let score =
            self.ledger.experience.saturating_add(hero.depth * points.floor as u32 + victory);
        let mut ended = Ended::new(outcome, hero.depth, hero.rounds, hero.kills, score);
        ended.cause = hero.fall.as_ref().map(|fall| fall.cause.clone());
        // While others play on, the seed would show them every floor.
        ended.seed = self.is_over().then(|| self.setup.seed_text.clone());
        Delivery { to: hero.id, message: ServerMessage::Ended(ended) }
    }
}

fn actor(id: ActorId, kind: &'static str, body: &Body) -> Actor {
    let Body { pos, health, shield, burning, .. } = body;
    let mut actor = Actor::new(id, kind, pos.x, pos.y, health.now(), health.max());
    (actor.shield, actor.burning) = (*shield, burning.is_some());
    actor
}

fn hero_actor(hero: &Hero, name: Option<String>) -> Actor {
    let mut actor = actor(hero.id, Actor::HERO, &hero.body);
    (actor.name, actor.status) = (name, hero.status());
    actor.revivable = hero.fall.as_ref().filter(|_| hero.on_map).map(|fall| fall.revivable);
    actor
}

fn monster_actor(monster: &Monster, floor: &Floor) -> Actor {
    let id = monster.id.expect("a monster is numbered before any view shows it");
    let mut actor = actor(id, monster.species.name(), &monster.body);
    actor.state = Some(monster.mind.state());
    actor.stats = Some(monster.prowess.standing_on(floor.tile(monster.pos())).stats());
    actor.leader = monster.species.is_leader();
    actor
}
