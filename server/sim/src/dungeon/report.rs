//! Decides which messages each hero is due after an input.

use deepwarren_protocol::{Action, ActorId, ServerMessage, Status, View};
use serde::{Deserialize, Serialize};

use super::{Delivery, Dungeon, Input};
use crate::world::hero::Hero;
use crate::world::members::Members;

/// Health and positions are sent again after this many rounds for each hero, so that the cost of
/// `party` for each view does not grow with the party.
const PARTY_ROUNDS: usize = 4;

/// What the last `party` said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PartyNews {
    #[serde(rename = "roll")]
    heroes: Vec<(ActorId, Status, u32)>,
    #[serde(deserialize_with = "crate::world::stored::count")]
    pub rounds_since: usize,
}

impl Dungeon {
    /// The views, before an input, of those who take no part in it but might see it.
    pub(super) fn onlookers(&self, input: &Input) -> Vec<(ActorId, View)> {
        let on_map = self.heroes.iter().filter(|hero| hero.on_map);
        let snapshot = |hero: &Hero| (hero.id, self.view(hero));
        let choices = match input {
            Input::Free(_, Action::Draw | Action::Place { .. }) if !self.pack().reaches_far => {
                return Vec::new();
            }
            Input::Round(_) if self.heroes.len() == 1 => return Vec::new(),
            Input::Round(choices) => choices,
            _ => return self.views_on_map(),
        };
        let Some(Ok(first)) = choices.first().map(|&(id, _)| self.index_of(id)) else {
            return Vec::new();
        };
        let group: Vec<_> = self.group_of(first).iter().map(|it| &self.heroes[it]).collect();
        let reaches_anywhere = choices.iter().any(|(_, action)| *action == Action::Descend)
            || self.pack().reaches_far
            || self.heroes.iter().any(|hero| hero.on_map && hero.away.is_some());
        // A monster two radii from a member can charge, mark or summon one more, and be seen from a
        // fourth.
        let reach = 4 * self.setup.sight + 4;
        let is_near = |hero: &Hero| {
            group.iter().any(|it| it.depth == hero.depth && it.pos().steps_to(hero.pos()) <= reach)
        };
        let outside = on_map.filter(|hero| group.iter().all(|member| member.id != hero.id));
        outside.filter(|hero| reaches_anywhere || is_near(hero)).map(snapshot).collect()
    }

    pub(super) fn views_on_map(&self) -> Vec<(ActorId, View)> {
        self.heroes.iter().filter(|hero| hero.on_map).map(|it| (it.id, self.view(it))).collect()
    }

    /// Returns the heroes whose runs have ended in a dungeon that goes on.
    pub(super) fn report(
        &mut self,
        onlookers: &[(ActorId, View)],
        deliveries: &mut Vec<Delivery>,
    ) -> Vec<usize> {
        self.relight();
        let mut ended = Vec::new();
        let known_before = |news: &PartyNews, id| news.heroes.iter().any(|entry| entry.0 == id);
        let old_news = self.refresh_party_news();
        for index in 0..self.heroes.len() {
            let hero = &mut self.heroes[index];
            let (to, owed) = (hero.id, std::mem::take(&mut hero.owed));
            let before = onlookers.iter().find(|(id, _)| *id == to).map(|(_, view)| view);
            let mut send = |message| deliveries.push(Delivery { to, message });
            if owed.floor {
                send(ServerMessage::Floor(self.floor_info(&self.heroes[index])));
            }
            let hero = &self.heroes[index];
            let status_changed = old_news.as_ref().is_some_and(|news| {
                news.heroes.iter().any(|&(id, status, _)| id == to && status != hero.status())
            });
            if owed.sheet || status_changed {
                send(ServerMessage::Hero(self.sheet(hero)));
            }
            // A joiner's briefing has the party, and a lone hero has none to hear of.
            if old_news.as_ref().is_some_and(|news| {
                known_before(news, to) && news.heroes.len().max(self.heroes.len()) > 1
            }) {
                send(ServerMessage::Party(self.party(hero)));
            }
            if owed.view || before.is_some() {
                self.take_in_view(index);
                let mut view = self.view(&self.heroes[index]);
                view.events = std::mem::take(&mut self.heroes[index].events);
                if owed.view || before != Some(&view) {
                    send(ServerMessage::View(view));
                }
            }
            if let Some(outcome) = owed.ending.or(self.outcome) {
                deliveries.push(self.ending(index, outcome));
                ended.extend((!self.is_over()).then_some(index));
            }
        }
        ended
    }

    /// Numbers the monsters that a hero sees, and commits the tiles to its memory.
    pub(super) fn take_in_view(&mut self, index: usize) {
        let mut scene = self.scene(self.heroes[index].depth, Members::NONE);
        scene.number_new_monsters(index);
        let hero = &mut scene.heroes[index];
        hero.memory.learn(&hero.field, &scene.floor.tiles);
    }

    /// If `party` is due, notes that it is being sent and returns what the last one said.
    fn refresh_party_news(&mut self) -> Option<PartyNews> {
        let heroes = self.heroes.iter().map(|hero| (hero.id, hero.status(), hero.depth));
        let news = &self.party_news;
        let stale = news.rounds_since >= PARTY_ROUNDS * self.heroes.len();
        if !stale && heroes.clone().eq(news.heroes.iter().copied()) {
            return None;
        }
        let fresh = PartyNews { heroes: heroes.collect(), rounds_since: 0 };
        Some(std::mem::replace(&mut self.party_news, fresh))
    }
}
