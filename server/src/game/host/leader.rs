//! The leader of a dungeon, what it can settle, and who may come in.
//!
//! The lead goes by seniority, so it passes on by itself and comes back with the creator. Whoever
//! stands in cannot harm a hero that came earlier or is not there.

use std::time::Duration;

use deepwarren_protocol::{
    ActorId, ErrorCode, ErrorReply, Lead, Notice, NoticeKind, ServerMessage, Status, Terms, limits,
};
use deepwarren_sim::Input;

use super::{Host, Record, lobby_error};
use crate::primitives::secret::random_hex;
use crate::storage::Settled;

const INVITE_BYTES: usize = 10;
/// How many of the removed names are kept out.
const REMOVED_NAMES: usize = 64;

fn forbidden(why: impl Into<String>) -> ErrorReply {
    ErrorReply::new(ErrorCode::Forbidden, why)
}

impl Settled {
    /// Makes a code if one is needed and there is none. Returns whether it did.
    pub fn provide_invite(&mut self, has_key: bool) -> bool {
        let is_missing = self.invite.is_none() && self.needs_invite(has_key);
        if is_missing {
            self.invite = Some(random_hex(INVITE_BYTES));
        }
        is_missing
    }

    fn needs_invite(&self, has_key: bool) -> bool {
        self.locked || has_key || !self.removed.is_empty()
    }
}

impl<L: Clone + PartialEq> Host<L> {
    pub fn settled(&self) -> &Settled {
        &self.settled
    }

    pub fn lead(&mut self, link: &L, lead: &Lead) {
        let hero = self.hero_of(link).ok_or_else(lobby_error);
        if let Err(refusal) = hero.and_then(|hero| self.try_to_lead(hero, lead)) {
            self.send(link, refusal);
        }
    }

    /// The hero that has that name, in any letter case.
    pub fn find_hero(&self, name: &str) -> Result<ActorId, ErrorReply> {
        let nobody = || ErrorReply::new(ErrorCode::NotFound, "no hero there has that name");
        self.hero_named(name).ok_or_else(nobody)
    }

    /// Ends a hero's run. Its name then needs a new invitation. `by` starts a sentence.
    pub fn remove(&mut self, hero: ActorId, by: &str) {
        let name = self.seat(hero).name.clone();
        self.announce(&format!("{by} removed {name} from the dungeon."));
        self.apply(Input::Abandon(hero)).expect("a seated hero can give up");
        self.settled.removed.retain(|it| *it != name);
        self.settled.removed.insert(0, name);
        self.settled.removed.truncate(REMOVED_NAMES);
        self.settled.invite = None;
        self.settle();
    }

    /// Ends every hero's run, as given up.
    pub fn close(&mut self, why: &str) {
        self.announce(why);
        // Those who are down go first, or they would count as defeated when the others have gone.
        let mut heroes = self.dungeon.companions();
        heroes.sort_by_key(|it| !matches!(it.status, Status::Downed | Status::Fallen));
        for hero in heroes {
            if self.seats.contains_key(&hero.id) {
                self.apply(Input::Abandon(hero.id)).expect("a seated hero can give up");
            }
        }
    }

    pub fn leader(&self) -> Option<ActorId> {
        let mut heroes = self.seats.keys().copied();
        heroes.clone().find(|&hero| self.is_there(hero)).or(heroes.next())
    }

    pub(super) fn round_time(&self) -> Duration {
        let settled = self.settled.round_seconds.map(|it| Duration::from_secs(it.into()));
        settled.unwrap_or(self.options.round_time)
    }

    /// What a player is told. None in a dungeon that nobody else can find.
    pub(super) fn terms(&self) -> Option<Terms> {
        let leader = self.leader().filter(|_| self.options.named)?;
        let mut terms = Terms::default();
        (terms.leader, terms.locked) = (self.seats[&leader].name.clone(), self.settled.locked);
        terms.invite = self.settled.invite.clone().filter(|_| self.options.day.is_none());
        terms.round_ms = self.round_time().as_millis() as u64;
        terms.daily = self.options.day.map(|day| day.to_string());
        Some(terms)
    }

    /// Tells those who have not been told the terms as they are now.
    pub(super) fn tell_terms(&mut self) {
        let Some(terms) = self.terms() else { return };
        for seat in self.seats.values_mut().filter(|it| it.terms.as_ref() != Some(&terms)) {
            seat.terms = Some(terms.clone());
            let message = || ServerMessage::Terms(terms.clone()).into();
            self.messages.extend(seat.link.clone().map(|link| (link, message())));
        }
        let public = without_invite(terms);
        if self.public_terms.replace(public.clone()).as_ref() != Some(&public) {
            let message =
                |(link, _): &(L, _)| (link.clone(), ServerMessage::Terms(public.clone()).into());
            self.messages.extend(self.spectators.iter().map(message));
        }
    }

    fn try_to_lead(&mut self, hero: ActorId, lead: &Lead) -> Result<(), ErrorReply> {
        let leader = self.leader().expect("this hero is one");
        if leader != hero {
            return Err(forbidden(format!(
                "only the leader, {}, can do that",
                self.seats[&leader].name
            )));
        }
        if lead.round_seconds.is_some_and(|it| !limits::ROUND_SECONDS.contains(&it)) {
            let (least, most) = limits::ROUND_SECONDS.into_inner();
            let why = format!("in `lead`, `round_seconds` must be from {least} to {most}");
            return Err(ErrorReply::new(ErrorCode::BadMessage, why));
        }
        let removed = lead.remove.as_deref().map(|name| self.removable(hero, name)).transpose()?;
        if let Some(locked) = lead.locked.filter(|&it| it != self.settled.locked) {
            (self.settled.locked, self.settled.invite) = (locked, None);
        }
        self.settled.round_seconds = lead.round_seconds.or(self.settled.round_seconds);
        // Even a `lead` that changes nothing gets its answer.
        self.seat(hero).terms = None;
        match removed {
            Some(removed) => self.remove(removed, &self.seats[&hero].name.clone()),
            None => self.settle(),
        }
        Ok(())
    }

    fn removable(&self, leader: ActorId, name: &str) -> Result<ActorId, ErrorReply> {
        let hero = self.find_hero(name)?;
        let (&eldest, seat) = self.seats.first_key_value().expect("the leader has a seat");
        if hero == leader {
            Err(forbidden("you cannot remove your own hero, but you can give up"))
        } else if leader != eldest && !self.is_there(hero) {
            Err(forbidden(format!("only {} can remove a hero whose player is away", seat.name)))
        } else {
            Ok(hero)
        }
    }

    /// Stores and tells a change to `settled`.
    fn settle(&mut self) {
        self.settled.provide_invite(self.options.has_key);
        self.records.extend(self.options.run.map(|_| Record::Settled(self.settled.clone())));
        self.terms_are_stale = true;
    }

    fn is_there(&self, hero: ActorId) -> bool {
        self.seats[&hero].link.is_some() || !self.dungeon.is_away(hero)
    }

    fn announce(&mut self, text: &str) {
        self.broadcast(ServerMessage::Notice(Notice::new(NoticeKind::Announcement, text)));
    }
}

pub(super) fn without_invite(mut terms: Terms) -> Terms {
    terms.invite = None;
    terms
}
