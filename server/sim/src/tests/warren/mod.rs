//! The Warren, on small maps.

mod abilities;
mod bosses;
mod cards;
mod floors;
mod grounds;
mod items;
mod monsters;
mod pairs;
mod practice;
mod previews;
mod props;
mod senses;
mod statuses;
mod stealth;
mod traps;

use std::sync::{Arc, LazyLock};

use deepwarren_protocol::{EchoKind, MonsterState, Placed, Practice, PracticeMonster};

use super::game::{pinned_rules, request};
use super::prelude::*;
use crate::Pack;
use crate::loader::NoArt;
use crate::world::monster::Monster;

/// How ground is drawn.
const GROUNDS: [(char, &str); 9] = [
    ('w', "water"),
    ('l', "oil"),
    ('i', "ice"),
    ('f', "fire"),
    ('u', "glowcaps"),
    ('x', "shards"),
    ('z', "smoke"),
    ('y', "gas"),
    ('q', "keg"),
];

pub fn pack() -> Arc<Pack> {
    static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
        let read = |text, base| Arc::new(Pack::read(text, &[base], &NoArt).unwrap());
        read(include_str!("pinned.toml"), read(Pack::BUILT_IN[1].1, pinned_rules().pack()))
    });
    Arc::clone(&PACK)
}

/// A map that is being set. Beside the usual letters, `d` is a dummy and `r` a bruiser, each with 100
/// health.
#[derive(Clone)]
struct Stage(Practice);

fn stage(map: &str) -> Stage {
    let mut asked = request(map);
    let (mut ground, mut monsters) = (Vec::new(), Vec::new());
    for (row, y) in asked.map.iter_mut().flatten().zip(0..) {
        let mut tile = |(glyph, x): (char, i32)| {
            if let Some((_, kind)) = GROUNDS.iter().find(|it| it.0 == glyph) {
                ground.push(Placed::new(*kind, x, y));
            } else if "dDrR".contains(glyph) {
                let kind = if "dD".contains(glyph) { "dummy" } else { "bruiser" };
                let mut monster = PracticeMonster::new(kind, x, y);
                monster.state = glyph.is_uppercase().then_some(MonsterState::Asleep);
                monsters.push(monster);
            } else {
                return glyph;
            }
            '.'
        };
        *row = row.chars().zip(0..).map(&mut tile).collect();
    }
    asked.ground = ground;
    asked.monsters.extend(monsters);
    asked.monsters.sort_by_key(|it| (it.y, it.x));
    Stage(asked)
}

impl Stage {
    fn dark(self) -> Self {
        self.lit("")
    }

    /// Only where these rows have a `*`.
    fn lit(mut self, rows: &str) -> Self {
        self.0.light = Some(rows.split_whitespace().map(Into::into).collect());
        self
    }

    fn ground(mut self, kind: &'static str, x: i32, y: i32) -> Self {
        self.0.ground.push(Placed::new(kind, x, y));
        self
    }

    /// Tests count monsters in reading order, as the floor does.
    fn monster(mut self, kind: &'static str, x: i32, y: i32) -> Self {
        self.0.monsters.push(PracticeMonster::new(kind, x, y));
        self
    }

    /// Every monster so far has this much of its 100 health.
    fn health(mut self, health: i32) -> Self {
        self.0
            .monsters
            .iter_mut()
            .for_each(|it| (it.health, it.max_health) = (Some(health), Some(100)));
        self
    }

    fn trap(mut self, kind: &'static str, x: i32, y: i32) -> Self {
        self.0.traps.push(Placed::new(kind, x, y));
        self
    }

    fn ware(mut self, kind: &'static str, x: i32, y: i32, price: u32) -> Self {
        self.0.loot.push(Placed::new(kind, x, y));
        self.0.loot.last_mut().unwrap().price = Some(price);
        self
    }

    fn card(mut self, id: &'static str) -> Self {
        self.0.cards.push(id.into());
        self
    }

    fn item(mut self, id: &'static str) -> Self {
        self.0.items.push(id.into());
        self
    }

    /// For every monster.
    fn status(mut self, id: &'static str) -> Self {
        self.0.monsters.iter_mut().for_each(|it| it.statuses.push(id.into()));
        self
    }

    /// Ada, Bo and Cy have these classes, and stand on each `@`.
    fn play(&self, classes: &str) -> Game {
        let mut game = Game::empty(pack(), &self.0);
        for (name, class) in [ADA, BO, CY].into_iter().zip(classes.split(' ')) {
            game.apply(Input::JoinAs(name.into(), class.into())).unwrap();
        }
        game.dungeon.heroes.iter_mut().for_each(|hero| hero.arriving = false);
        game
    }
}

fn ability(slot: i64, x: i32, y: i32) -> Action {
    Action::Ability { slot, at: Some(at(x, y)), dir: None }
}

fn call_out(x: i32, y: i32) -> Action {
    Action::CallOut { at: at(x, y) }
}

/// Monsters count in the reading order of the map.
impl Game {
    fn foe(&self, nth: usize) -> &Monster {
        &self.floor().monsters[nth]
    }

    fn lost(&self, nth: usize) -> i32 {
        let health = self.foe(nth).body.health;
        health.max() - health.now()
    }

    fn statuses(&self, nth: usize) -> Vec<&str> {
        self.foe(nth).body.statuses.iter().map(|it| it.status.name()).collect()
    }

    fn own_statuses(&self, name: &str) -> Vec<&str> {
        let hero = self.dungeon.heroes.iter().find(|it| it.name == name).unwrap();
        hero.body.statuses.iter().map(|it| it.status.name()).collect()
    }

    fn hit(&self, nth: usize) -> Action {
        Action::Attack { target: self.foe(nth).id.unwrap() }
    }

    /// The surface and then the cloud.
    fn ground_at(&self, x: i32, y: i32) -> Vec<&str> {
        let here = self.floor().grounds().filter(|(pos, _)| *pos == at(x, y));
        here.map(|(_, coat)| coat.ground.name()).collect()
    }

    fn cells_of(&self, kind: &str) -> usize {
        self.floor().grounds().filter(|(_, coat)| coat.ground.name() == kind).count()
    }

    /// Each as its cell, and what or how loud it is.
    fn echoes(&self, name: &str, kind: EchoKind) -> Vec<String> {
        let echoes = self.view(name).echoes.iter().filter(|it| it.kind == kind);
        let told = echoes.map(|it| match (&it.what, it.loudness) {
            (Some(what), _) => format!("{},{} {what}", it.x, it.y),
            (None, 0) => format!("{},{}", it.x, it.y),
            (None, loudness) => format!("{},{} {loudness}", it.x, it.y),
        });
        told.collect()
    }

    fn sounds(&self) -> Vec<String> {
        self.echoes(ADA, EchoKind::Sound)
    }

    fn ready_in(&self, name: &str) -> Vec<u32> {
        self.client(name).sheet.abilities.iter().map(|it| it.ready_in).collect()
    }

    /// The kinds that a hero takes the monsters in its sight for, from west to east.
    fn seen(&self, name: &str) -> Vec<&str> {
        let mut enemies: Vec<_> = self.view(name).enemies().collect();
        enemies.sort_by_key(|it| (it.x, it.y));
        enemies.into_iter().map(|it| &*it.kind).collect()
    }

    fn marked(&self) -> Vec<(i32, i32)> {
        self.view(ADA).hazards.iter().map(|it| (it.x, it.y)).collect()
    }

    fn sees(&self, name: &str, nth: usize) -> bool {
        self.view(name).actor_at(self.foe(nth).pos()).is_some()
    }
}
