//! In a pack with `party.courtesy`, one hero's steps never cost another anything.

use super::Dungeon;
use super::round::Intent;
use crate::content::classes::Phase;
use crate::engine::check::Checked;
use crate::world::body::Who;
use crate::world::members::Members;

impl Dungeon {
    /// Stances, steps, set-ups and strikes come in that order. Of steps, those that flee a mark go
    /// first, and then those that flee a blow. A swap comes last, so that it can spoil nothing.
    pub(super) fn order_by_phase<'a>(&self, mut intents: Vec<Intent<'a>>) -> Vec<Intent<'a>> {
        intents.sort_by_key(|intent| {
            let (floor, here) = (&self.floors[&intent.from.0], intent.from.1);
            let moves = intent.meant.and_then(|it| it.destination(self.content())).is_some();
            match intent.meant.map(|it| (it, it.phase(self.content()))) {
                Some((Checked::Swap { .. }, _)) => 6,
                Some((_, Phase::Stance)) => 0,
                _ if moves && floor.is_hazard(here) => 1,
                _ if moves && floor.living().any(|(_, it)| it.pos().steps_to(here) == 1) => 2,
                _ if moves => 3,
                Some((_, Phase::SetUp)) => 4,
                _ => 5,
            }
        });
        let mut ordered = Vec::with_capacity(intents.len());
        while !intents.is_empty() {
            let is_ready = |intent: &Intent| match intent.meant {
                Some(Checked::Swap { ally, .. }) => intents.iter().all(|it| it.hero != ally),
                _ => true,
            };
            ordered.push(intents.remove(intents.iter().position(is_ready).unwrap_or(0)));
        }
        ordered
    }

    /// If an ally has taken the cell that a hero chose, nothing harms that hero this round.
    pub(super) fn excuse_if_blocked(&mut self, intent: &Intent) {
        let meant = intent.meant.filter(|it| !matches!(it, Checked::Swap { .. }));
        let Some(to) = meant.and_then(|it| it.destination(self.content())) else { return };
        let is_taken = self.heroes.iter().any(|it| it.is_on(intent.from.0) && it.pos() == to);
        self.heroes[intent.hero].arriving |= is_taken;
    }

    /// An idle hero that was moved aside steps back, once that is safe.
    pub(super) fn return_to_posts(&mut self, group: Members, depth: u32) {
        let mut scene = self.scene(depth, group);
        for index in group.iter() {
            let (hero, who) = (&scene.heroes[index], Who::Hero(index));
            let is_safe = |&post: &_| {
                hero.stands() && scene.is_open(who, post) && !scene.floor.shows_danger(&hero.field)
            };
            if let Some(post) = hero.post.filter(is_safe) {
                scene.put(who, post);
                scene.heroes[index].post = None;
            }
        }
    }
}
