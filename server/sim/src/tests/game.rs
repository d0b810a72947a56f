//! A dungeon drawn as text, with a client for each hero. Every input is held to the promises.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use deepwarren_protocol::{
    Action, ActorId, Attack, AttackResult, Dir, Ended, Event, MonsterState, Pos, Practice,
    PracticeMonster, View,
};
use serde_json::Value;

use super::client::Client;
use super::promises;
use crate::content::items::Item;
use crate::loader::NoArt;
use crate::world::floor::Floor;
use crate::world::hero::{Fall, Hero};
use crate::world::monster::Monster;
use crate::world::stats::Health;
use crate::{Delivery, Dungeon, Input, Pack, Refusal, Rules};

pub const ADA: &str = "Ada";
pub const BO: &str = "Bo";
pub const CY: &str = "Cy";

/// How monsters are drawn. A capital is asleep, and an eel is in shallow water.
pub const LETTERS: [(char, &str); 10] = [
    ('g', "goblin"),
    ('a', "archer"),
    ('s', "shaman"),
    ('c', "scout"),
    ('b', "brute"),
    ('o', "bomber"),
    ('e', "eel"),
    ('h', "chief"),
    ('m', "champion"),
    ('k', "king"),
];

pub fn pinned_rules() -> Rules {
    static RULES: LazyLock<Rules> =
        LazyLock::new(|| Rules::with_overrides(include_str!("pinned.toml")).unwrap());
    RULES.clone()
}

/// One of classic's.
pub fn item(name: &str) -> Item {
    Pack::classic().content.items.find(name).unwrap()
}

/// A pack that extends classic with the pinned numbers.
pub fn modded(rows: &str) -> Arc<Pack> {
    let text = format!("name = 'test'\nextends = 'classic'\n{rows}");
    Pack::read(&text, &[pinned_rules().pack()], &NoArt).map(Arc::new).unwrap()
}

/// Asks for a map, whose rows are parted by any white space. Beyond its edge is wall.
pub fn request(map: &str) -> Practice {
    let mut request = Practice::default();
    let mut ground = |glyph: char, x, y| {
        let drawn = LETTERS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&glyph));
        let Some(&(_, kind)) = drawn else { return glyph };
        let mut monster = PracticeMonster::new(kind, x, y);
        monster.state = glyph.is_uppercase().then_some(MonsterState::Asleep);
        request.monsters.push(monster);
        if kind == "eel" { '~' } else { '.' }
    };
    let rows = map.split_whitespace().zip(0..);
    let rows = rows.map(|(row, y)| row.chars().zip(0..).map(|(it, x)| ground(it, x, y)).collect());
    request.map = Some(rows.collect());
    request
}

#[derive(Clone)]
pub struct Game {
    pub dungeon: Dungeon,
    pub clients: BTreeMap<ActorId, Client>,
}

impl Game {
    /// Ada, Bo and Cy stand on each `@`, in reading order.
    pub fn new(map: &str) -> Self {
        Self::carrying(map, &[])
    }

    pub fn carrying(map: &str, items: &[&'static str]) -> Self {
        Self::asking(map, |request| request.items = items.iter().map(|&it| it.into()).collect())
    }

    pub fn asking(map: &str, ask: impl FnOnce(&mut Practice)) -> Self {
        Self::tuned(map, "", ask)
    }

    /// With some keys of a rules file changed.
    pub fn ruled(map: &str, overrides: &str) -> Self {
        Self::tuned(map, overrides, |_| {})
    }

    pub fn tuned(map: &str, overrides: &str, ask: impl FnOnce(&mut Practice)) -> Self {
        Self::of_pack(map, pinned_rules().overridden(overrides).unwrap().pack(), ask)
    }

    /// In a pack that is classic but for its name, and so has the manners of any new one.
    pub fn new_pack(map: &str) -> Self {
        Self::of_pack(map, modded(""), |_| {})
    }

    pub fn of_pack(map: &str, pack: Arc<Pack>, ask: impl FnOnce(&mut Practice)) -> Self {
        let mut request = request(map);
        ask(&mut request);
        let mut game = Self::empty(pack, &request);
        for name in &[ADA, BO, CY][..map.matches('@').count()] {
            game.apply(Input::Join((*name).into())).unwrap();
        }
        // The scene is set as if they had walked here.
        game.dungeon.heroes.iter_mut().for_each(|hero| hero.arriving = false);
        game
    }

    /// At a sight radius of 4, Ada is seen for a round and then blinks and steps out of sight.
    pub fn slipping_away(map: &str, to: Pos, onward: Dir) -> Self {
        let mut game = Self::asking(map, |request| {
            (request.sight, request.items) = (Some(4), vec!["blink_scroll".into()]);
        });
        game.act(Action::Wait);
        game.act(super::prelude::blink(to));
        game.act(Action::Move { dir: onward });
        game
    }

    pub fn empty(pack: Arc<Pack>, request: &Practice) -> Self {
        let seed = request.seed.as_deref().unwrap_or("seed");
        Self::around(Dungeon::with_pack("test", seed, pack, request).unwrap())
    }

    pub fn around(dungeon: Dungeon) -> Self {
        Self { dungeon, clients: BTreeMap::new() }
    }

    pub fn apply(&mut self, input: Input) -> Result<Vec<Delivery>, Refusal> {
        let before = self.clone();
        let deliveries = self.dungeon.apply(input.clone()).inspect_err(|why| {
            assert!(self.dungeon == before.dungeon, "{why:?} changed the dungeon");
        })?;
        self.clients.values_mut().for_each(|client| client.events.clear());
        for Delivery { to, message } in &deliveries {
            self.clients.get_mut(to).expect("a joiner is told nothing").fold(message.clone());
        }
        for (id, _) in self.dungeon.heroes() {
            self.clients.entry(id).or_insert_with(|| Client::briefed(self.dungeon.briefing(id)));
        }
        promises::hold(&before, &input, self);
        Ok(deliveries)
    }

    /// Ada acts. Returns what she witnesses.
    pub fn act(&mut self, action: Action) -> Vec<String> {
        self.round([(ADA, action)])
    }

    /// Returns what the first of these heroes witnesses.
    pub fn round<const N: usize>(&mut self, choices: [(&str, Action); N]) -> Vec<String> {
        let first = choices[0].0;
        let choices = choices.map(|(name, action)| (self.id(name), action));
        choices.iter().for_each(|(id, action)| self.dungeon.check(*id, action).unwrap());
        let input = match &choices[..] {
            [(id, action)] if action.is_free() => Input::Free(*id, action.clone()),
            _ => Input::Round(choices.into()),
        };
        self.apply(input).unwrap();
        self.events(first)
    }

    /// Ada does the same for some rounds. Returns all that she witnesses.
    pub fn repeat(&mut self, rounds: usize, action: Action) -> Vec<String> {
        (0..rounds).flat_map(|_| self.act(action.clone())).collect()
    }

    pub fn join(&mut self, name: &str) {
        self.apply(Input::Join(name.into())).unwrap();
    }

    /// Applies `Input::GoAway` or its like to a hero.
    pub fn make(&mut self, name: &str, input: fn(ActorId) -> Input) -> Vec<Delivery> {
        self.apply(input(self.id(name))).unwrap()
    }

    pub fn refusal(&self, name: &str, action: Action) -> Refusal {
        self.dungeon.check(self.id(name), &action).unwrap_err()
    }

    /// Changes the world by hand, and tells every client afresh.
    pub fn stage(&mut self, change: impl FnOnce(&mut Vec<Hero>, &mut Floor)) {
        let floor = self.dungeon.floors.values_mut().next().unwrap();
        change(&mut self.dungeon.heroes, floor);
        for (&id, client) in &mut self.clients {
            *client = Client::briefed(self.dungeon.briefing(id));
        }
    }

    pub fn set_health(&mut self, name: &str, health: i32) {
        self.stage(|heroes, _| {
            let hero = heroes.iter_mut().find(|hero| hero.name == name).unwrap();
            hero.body.health = Health::full(100);
            hero.body.health.lose(100 - health);
            hero.fall = (health == 0).then(|| Fall { cause: "goblin".into(), revivable: 10 });
        });
    }

    pub fn id(&self, name: &str) -> ActorId {
        self.client(name).sheet.id
    }

    pub fn client(&self, name: &str) -> &Client {
        self.clients.values().rfind(|client| client.sheet.name == name).unwrap()
    }

    pub fn ended(&self, name: &str) -> Option<&Ended> {
        self.client(name).ended.as_ref()
    }

    pub fn view(&self, name: &str) -> &View {
        &self.client(name).view
    }

    pub fn pos(&self, name: &str) -> Pos {
        self.view(name).you.pos()
    }

    pub fn health(&self, name: &str) -> i32 {
        self.view(name).you.health
    }

    pub fn count(&self, name: &str, item: &str) -> u32 {
        self.client(name).sheet.item(item).map_or(0, |it| it.count)
    }

    pub fn floor(&self) -> &Floor {
        self.dungeon.floors.values().next().unwrap()
    }

    /// The first of a kind in reading order of birth, seen or not.
    pub fn monster(&self, kind: &str) -> &Monster {
        self.floor().monsters.iter().find(|it| it.species.name() == kind).unwrap()
    }

    pub fn states(&self) -> Vec<MonsterState> {
        self.floor().living().map(|(_, monster)| monster.mind.state()).collect()
    }

    pub fn attack(&self, kind: &str) -> Action {
        Action::Attack { target: self.monster(kind).id.unwrap() }
    }

    /// What Ada sees, with `!` for a hazard and `?` for an unseen cell.
    pub fn picture(&self) -> Vec<String> {
        let view = self.view(ADA);
        let shown = |pos: Pos, ground: char| match view.actor_at(pos) {
            Some(it) => LETTERS.iter().find(|one| one.1 == it.kind).map_or('@', |one| one.0),
            None if pos == view.you.pos() => '@',
            None if view.hazards.iter().any(|hazard| hazard.pos() == pos) => '!',
            None if ground == ' ' => '?',
            None => ground,
        };
        let corner = view.tiles.corner();
        let draw = |(row, y): (&str, i32)| {
            row.chars().zip(0..).map(|(glyph, x)| shown(corner.offset(x, y), glyph)).collect()
        };
        view.tiles.rows().zip(0..).map(draw).collect()
    }

    /// A hero's events of the latest input, in words.
    pub fn events(&self, name: &str) -> Vec<String> {
        self.client(name).events.iter().map(|event| self.describe(event)).collect()
    }

    /// An attack as a sentence; the rest as the actor, the kind, and the plain fields by name.
    fn describe(&self, event: &Event) -> String {
        if let &Event::Attack(Attack { attacker, target, result, damage, ambush, .. }) = event {
            let attacker = attacker.map_or("something", |id| self.name_of(id));
            let verb = match result {
                AttackResult::Dodged => "misses",
                _ if ambush => "ambushes",
                _ => "hits",
            };
            return format!("{attacker} {verb} {} {damage}", self.name_of(target));
        }
        let fields: BTreeMap<String, Value> =
            serde_json::from_value(serde_json::to_value(event).unwrap()).unwrap();
        let actor = fields.get("actor").and_then(Value::as_u64);
        let mut words: Vec<_> =
            actor.iter().map(|&id| self.name_of(ActorId(id as u32)).into()).collect();
        let rest = fields.iter().filter(|(key, _)| !["actor", "kind"].contains(&key.as_str()));
        for value in [&fields["kind"]].into_iter().chain(rest.map(|(_, value)| value)) {
            match value {
                Value::String(text) => words.push(text.clone()),
                Value::Number(number) => words.push(number.to_string()),
                _ => {}
            }
        }
        words.join(" ")
    }

    fn name_of(&self, id: ActorId) -> &str {
        let mut monsters = self.dungeon.floors.values().flat_map(|floor| &floor.monsters);
        match self.clients.get(&id) {
            Some(client) => &client.sheet.name,
            None => monsters.find(|it| it.id == Some(id)).unwrap().species.name(),
        }
    }
}
