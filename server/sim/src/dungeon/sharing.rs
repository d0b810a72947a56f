//! In a pack with `party.share_maps`, heroes who meet show each other what they have mapped.

use deepwarren_protocol::{ActorId, Mapped, ServerMessage};

use super::{Delivery, Dungeon};

/// Those who stay in sight compare their maps again after so many rounds.
const SHARING_ROUNDS: u64 = 16;

impl Dungeon {
    /// Each hero with each ally that it sees. None in a pack that does not share.
    pub(super) fn pairs_in_sight(&self) -> Vec<(ActorId, ActorId)> {
        let heroes =
            self.heroes.iter().filter(|hero| self.content().party.share_maps && hero.on_map);
        let pairs = heroes.clone().flat_map(|one| heroes.clone().map(move |other| (one, other)));
        let seen = pairs.filter(|(one, other)| {
            one.id != other.id && one.depth == other.depth && one.field.contains(other.pos())
        });
        seen.map(|(one, other)| (one.id, other.id)).collect()
    }

    /// `before` are the pairs that were in sight already. A `joiner` finds its share in its briefing.
    pub(super) fn share_maps(
        &mut self,
        before: &[(ActorId, ActorId)],
        joiner: Option<ActorId>,
        deliveries: &mut Vec<Delivery>,
    ) {
        for (to, from) in self.pairs_in_sight() {
            let pair = [to, from].map(|id| self.index_of(id).expect("it has just been seen"));
            let [hero, ally] = self.heroes.get_disjoint_mut(pair).expect("they are two");
            let has_viewed = || {
                let mut own = deliveries.iter().filter(|it| it.to == to);
                own.any(|it| matches!(it.message, ServerMessage::View(_)))
            };
            let is_due = hero.rounds % SHARING_ROUNDS == 0 && has_viewed();
            if before.contains(&(to, from)) && !is_due {
                continue;
            }
            let news = hero.memory.learn_from(&ally.memory).filter(|_| joiner != Some(to));
            let message = news.map(|tiles| ServerMessage::Mapped(Mapped::new(tiles)));
            deliveries.extend(message.map(|message| Delivery { to, message }));
        }
    }
}
