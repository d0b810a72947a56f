//! Connections taking up heroes, and letting them go.

use std::time::Instant;

use deepwarren_protocol::{ActorId, ErrorCode, ErrorReply, RejectCode, ServerMessage};
use deepwarren_sim::{Input, Refusal};

use super::{Host, Seat};
use crate::primitives::names::is_guest_name;

impl<L: Clone + PartialEq> Host<L> {
    pub fn has_hero(&self, name: &str) -> bool {
        self.dungeon.hero_named(name).is_some()
    }

    /// How many more heroes may join.
    pub fn room(&self) -> usize {
        (self.options.max_heroes + self.passers_by().len()).saturating_sub(self.seats.len())
    }

    /// Whether there is a seat for that player. If so, whose it would take.
    pub fn admits(&self, name: &str) -> Result<Vec<ActorId>, ErrorReply> {
        let lacking = (self.seats.len() + 1).saturating_sub(self.options.max_heroes);
        if self.has_hero(name) || lacking == 0 {
            return Ok(Vec::new());
        }
        let mut leaving = self.passers_by();
        let is_guest = |hero: &ActorId| is_guest_name(&self.seats[hero].name);
        leaving.sort_by_key(|hero| !is_guest(hero));
        leaving.retain(|hero| is_guest(hero) || !is_guest_name(name));
        leaving.truncate(lacking);
        if leaving.len() == lacking {
            return Ok(leaving);
        }
        let message = format!("that dungeon is full: it takes {} heroes", self.options.max_heroes);
        Err(ErrorReply::new(ErrorCode::DungeonFull, message))
    }

    /// Those who have hardly played and are not connected. They keep their seats only until somebody
    /// needs one. The eldest hero always keeps its own.
    fn passers_by(&self) -> Vec<ActorId> {
        let mut heroes = self.dungeon.passers_by();
        let has_gone = |hero: &ActorId| self.seats.get(hero).is_some_and(|it| it.link.is_none());
        heroes.retain(|hero| has_gone(hero) && self.seats.keys().next() != Some(hero));
        heroes
    }

    /// Seats a connection at the hero of that name, which is made if need be, of that class.
    pub fn join(
        &mut self,
        link: &L,
        name: &str,
        class: Option<String>,
        now: Instant,
    ) -> Result<(), ErrorReply> {
        for hero in self.admits(name)? {
            // One that gives up can take those who are down with it.
            let _ = self.apply(Input::Abandon(hero));
        }
        self.stop_watching(link);
        let no_room =
            |refusal: Refusal| ErrorReply::new(ErrorCode::DungeonFull, refusal.to_string());
        if !self.has_hero(name) {
            let input = match class {
                Some(class) => Input::JoinAs(name.to_owned(), class),
                None => Input::Join(name.to_owned()),
            };
            self.apply(input).map_err(no_room)?;
        }
        let hero = self.dungeon.hero_named(name).expect("it has just joined, or had before");
        let class = self.dungeon.class_of(hero);
        self.seats.entry(hero).or_insert_with(|| {
            let seat = Seat::new(name, class.clone(), now);
            Box::new(Seat {
                allowance: self.spare_allowances.pop().unwrap_or(seat.allowance),
                ..seat
            })
        });
        self.come_back(hero).map_err(no_room)?;

        self.drop_pending(hero, RejectCode::Cancelled, "the hero was taken up afresh");
        if self.seat(hero).link.as_ref() != Some(link) {
            let notice = ErrorReply::new(ErrorCode::Replaced, "a newer connection has your hero");
            self.answer(hero, notice);
        }
        let seat = self.seat(hero);
        let Seat { rested_at, allowance, .. } = *seat;
        *seat =
            Seat { link: Some(link.clone()), rested_at, allowance, ..Seat::new(name, class, now) };
        (self.terms_are_stale, self.choices_are_stale) = (true, true);
        for message in self.dungeon.briefing(hero) {
            self.tell(hero, message);
        }
        Ok(())
    }

    /// Returns whether the connection was here. A hero that is kept is away at once: its player
    /// has said so, and nobody should wait to find out.
    pub fn leave(&mut self, link: &L, abandon: bool) -> bool {
        let Some(hero) = self.hero_of(link) else {
            let was_watching = self.stop_watching(link);
            // It has no run to give up, and so gets no `ended`.
            if was_watching && abandon {
                self.send(link, ServerMessage::Left);
            }
            return was_watching;
        };
        if abandon {
            self.apply(Input::Abandon(hero)).expect("a seated hero can give up");
        } else {
            self.drop_pending(hero, RejectCode::Cancelled, "you left the dungeon");
            (self.seat(hero).link, self.terms_are_stale) = (None, true);
            self.go_away(hero);
        }
        true
    }

    pub fn disconnect(&mut self, link: &L, now: Instant) {
        self.stop_watching(link);
        if let Some(hero) = self.hero_of(link) {
            let away_at = Some(now + self.options.round_time);
            let seat = self.seat(hero);
            (seat.link, seat.pending, seat.away_at) = (None, None, away_at);
            (self.terms_are_stale, self.choices_are_stale) = (true, true);
        }
    }

    pub(super) fn go_away(&mut self, hero: ActorId) {
        self.seat(hero).away_at = None;
        if !self.dungeon.is_away(hero) {
            self.apply(Input::GoAway(hero)).expect("a seated hero can go away");
        }
    }

    pub(super) fn come_back(&mut self, hero: ActorId) -> Result<(), Refusal> {
        if self.dungeon.is_away(hero) {
            self.apply(Input::ComeBack(hero))?;
            self.seat(hero).misses = 0;
        }
        Ok(())
    }
}
