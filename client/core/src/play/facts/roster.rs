//! Everyone seen on this floor, as last seen, since an event may name one who is no longer in the view.

use std::collections::BTreeMap;

use deepwarren_sdk::Game;
use deepwarren_sdk::protocol::{Actor, ActorId, View};

use super::words;

/// With more than this, those out of sight are forgotten.
const REMEMBERED: usize = 1024;

#[derive(Clone, Default)]
pub struct Roster {
    you: Option<ActorId>,
    seen: BTreeMap<ActorId, Actor>,
}

impl Roster {
    pub fn on_view(&mut self, view: &View) {
        if self.seen.len() > REMEMBERED {
            self.seen.clear();
        }
        self.you = Some(view.you.id);
        self.seen.extend(view.actors.iter().chain([&view.you]).map(|it| (it.id, it.clone())));
    }

    /// To a spectator, the hero of the last view is not "you".
    pub fn call_by_name(&mut self, name: &str) {
        if let Some(hero) = self.you.take().and_then(|id| self.seen.get_mut(&id)) {
            hero.name = Some(name.to_owned());
        }
    }

    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.seen.get(&id)
    }

    pub fn is_you(&self, id: ActorId) -> bool {
        Some(id) == self.you
    }

    /// `you`, `Ada` or `the goblin`.
    pub fn name(&self, id: ActorId, game: &Game) -> String {
        let companion = game.party().iter().find(|hero| hero.id == id);
        match (self.get(id), companion) {
            _ if self.is_you(id) => "you".to_owned(),
            (_, Some(hero)) => hero.name.clone(),
            (Some(Actor { name: Some(name), .. }), _) => name.clone(),
            (Some(monster), _) => {
                words::the(&words::entry(&game.catalog().monsters, &monster.kind))
            }
            (None, None) => "something".to_owned(),
        }
    }
}
