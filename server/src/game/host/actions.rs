//! An action's arrival: it is refused, done at once if it is free, or held for its round.

use std::time::Instant;

use deepwarren_protocol::{
    Act, Action, ActorId, ErrorCode, ErrorReply, RejectCode, Rejected, ServerMessage,
};
use deepwarren_sim::{Input, Refusal};

use super::{Host, Pending};

const IN_LOBBY: &str = "you are not in a dungeon: send `join` or `practice` first";

/// The answer to an action from a player who has no hero.
pub(crate) fn lobby_rejection(seq: u64) -> ServerMessage {
    ServerMessage::Rejected(Rejected::new(seq, RejectCode::Invalid, IN_LOBBY))
}

/// The answer to any other message that needs a hero.
pub(crate) fn lobby_error() -> ErrorReply {
    ErrorReply::new(ErrorCode::NotInDungeon, IN_LOBBY)
}

impl<L: Clone + PartialEq> Host<L> {
    pub fn act(&mut self, link: &L, act: Act, now: Instant) {
        let Some(hero) = self.hero_of(link) else {
            return self.send(link, lobby_rejection(act.seq));
        };
        if let Err(rejected) = self.validate(hero, &act) {
            return self.answer(hero, ServerMessage::Rejected(rejected));
        }
        let Act { seq, action, auto, .. } = act;
        let replaced =
            self.drop_pending(hero, RejectCode::Superseded, "a later action replaced it");
        // A change of mind keeps the first deadline, or one hero could put the round off for ever.
        let starts_clock = !auto || self.options.lockstep;
        let since = replaced.and_then(|it| it.since).or(starts_clock.then_some(now));
        self.choices_are_stale = true;
        let seat = self.seat(hero);
        seat.misses = 0;
        if action.is_free() {
            seat.ack = seq;
            self.apply(Input::Free(hero, action)).expect("it was checked");
        } else {
            seat.pending = Some(Pending { seq, action, since, chosen_at: now });
        }
    }

    pub fn preview(&mut self, link: &L, action: &Action) {
        match self.hero_of(link).and_then(|hero| self.dungeon.preview(hero, action)) {
            Some(preview) => self.send(link, ServerMessage::Preview(preview)),
            None => self.send(link, lobby_error()),
        }
    }

    pub fn cancel(&mut self, link: &L) {
        match self.hero_of(link) {
            Some(hero) => drop(self.drop_pending(hero, RejectCode::Cancelled, "you took it back")),
            None => self.send(link, lobby_error()),
        }
    }

    /// Any action shows that its player is back, even one that is then refused.
    fn validate(&mut self, hero: ActorId, act: &Act) -> Result<(), Rejected> {
        let reject = |refusal: Refusal| Rejected::new(act.seq, refusal.code(), refusal.to_string());
        self.come_back(hero).map_err(reject)?;
        let has_passed = act.round.is_some_and(|round| Some(round) < self.dungeon.rounds_of(hero));
        let in_danger =
            || self.dungeon.groups().iter().any(|it| it.in_danger && it.members.contains(&hero));
        if has_passed && in_danger() {
            return Err(Rejected::new(act.seq, RejectCode::Stale, "that round has passed"));
        }
        self.dungeon.check(hero, &act.action).map_err(reject)
    }
}
