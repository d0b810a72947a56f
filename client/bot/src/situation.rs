//! What a bot knows at the moment of choosing, and the questions that every strategy asks of it.

use deepwarren_sdk::protocol::{
    Action, Actor, EchoKind, Entry, FloorInfo, HazardKind, HeroSheet, Pos, View, flight,
};
use deepwarren_sdk::{Game, Map};

use crate::Skill;

#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub game: &'a Game,
    pub map: &'a Map,
    pub floor: &'a FloorInfo,
    pub view: &'a View,
    pub hero: &'a HeroSheet,
    pub here: Pos,
    /// Whether marks and fire are to be kept off.
    pub is_careful: bool,
    pub ignored: &'a [Skill],
}

impl<'a> Situation<'a> {
    /// None in the lobby, between floors and after the end.
    pub fn of(game: &'a Game) -> Option<Self> {
        let view = game.view().filter(|_| game.ended().is_none())?;
        let (floor, hero) = (game.floor()?, game.hero()?);
        Some(Self {
            game,
            map: game.map(),
            floor,
            view,
            hero,
            here: view.you.pos(),
            is_careful: true,
            ignored: &[],
        })
    }

    pub fn heeds(&self, skill: Skill) -> bool {
        !self.ignored.contains(&skill)
    }

    /// Whether the pack has classes with abilities, and so is played by forecasts.
    pub fn has_abilities(&self) -> bool {
        !self.hero.abilities.is_empty()
    }

    pub fn steps_to(&self, actor: &Actor) -> i32 {
        self.here.steps_to(actor.pos())
    }

    pub fn in_reach(&self) -> impl Iterator<Item = &'a Actor> {
        self.view.enemies().filter(|enemy| self.steps_to(enemy) <= self.hero.reach)
    }

    /// The enemies in sight on the cells around that one.
    pub fn enemies_beside(&self, pos: Pos) -> impl Iterator<Item = &'a Actor> {
        self.view.enemies().filter(move |enemy| enemy.pos().steps_to(pos) == 1)
    }

    pub fn is_beside_enemy(&self) -> bool {
        self.enemies_beside(self.here).next().is_some()
    }

    /// The steps from a cell to the nearest enemy in sight.
    pub fn gap_to_enemies(&self, pos: Pos) -> Option<i32> {
        self.view.enemies().map(|enemy| enemy.pos().steps_to(pos)).min()
    }

    pub fn sees_ally(&self) -> bool {
        self.view.allies().next().is_some()
    }

    /// Whether the hero could be on a cell next round without moving anybody.
    pub fn is_vacant(&self, pos: Pos) -> bool {
        self.map.is_walkable(pos) && self.view.actor_at(pos).is_none()
    }

    /// Whether it could also come to no harm there.
    pub fn is_refuge(&self, pos: Pos) -> bool {
        self.is_vacant(pos) && !self.is_harmful(pos)
    }

    pub fn is_harmful(&self, pos: Pos) -> bool {
        self.is_careful && (self.view.is_harmful(pos) || self.would_catch_fire(pos))
    }

    /// Whether a fire beside that cell would spread to the hero, or to the ground there.
    fn would_catch_fire(&self, pos: Pos) -> bool {
        let mut fires =
            self.view.hazards.iter().filter(|it| it.kind == HazardKind::Fire && !it.harmless);
        let is_by_fire = self.has_abilities() && fires.any(|it| it.pos().steps_to(pos) == 1);
        is_by_fire && self.heeds(Skill::Ground) && {
            let given =
                self.grounds_on(pos).filter_map(|it| Some(self.status(it.status.as_ref()?)));
            let is_tinder = |row: &Entry| row.has("takes_fire") > Some(100);
            self.statuses().chain(given).any(is_tinder)
        }
    }

    pub fn is_wet(&self, pos: Pos) -> bool {
        self.map.tile(pos).is_some_and(|tile| tile.wet)
    }

    /// Whether a cell has at most two neighbours that may be open.
    pub fn is_hallway(&self, pos: Pos) -> bool {
        let may_be_open = |&next: &Pos| self.map.tile(next).is_none_or(|tile| tile.walkable);
        pos.neighbours().into_iter().filter(may_be_open).count() <= 2
    }

    /// Whether no known tile would stop a shot.
    pub fn has_line(&self, from: Pos, to: Pos, cover_stops_it: bool) -> bool {
        let stops = |pos| {
            self.map
                .tile(pos)
                .is_some_and(|it| it.opaque && pos != to || it.cover && cover_stops_it)
        };
        !flight(from, to).any(stops)
    }

    /// Whether it has called out in this round. A call starts with more rounds left than it ever has again.
    pub fn has_called_out(&self) -> bool {
        let mut calls = self.view.echoes.iter().filter(|it| it.kind == EchoKind::CallOut);
        calls.any(|it| it.hero == Some(self.hero.id) && it.rounds > 1)
    }

    /// Whether the round is held up for the hero of that name.
    pub fn awaits(&self, name: &str) -> bool {
        self.game.waiting().is_some_and(|waiting| waiting.names.iter().any(|it| it == name))
    }

    pub fn step_to(&self, neighbour: Pos) -> Action {
        self.here.dir_to(neighbour).map_or(Action::Wait, |dir| Action::Move { dir })
    }
}

pub(crate) fn is_unaware(enemy: &Actor) -> bool {
    enemy.state.is_some_and(|state| state.is_unaware())
}
