//! Connections taking up heroes, and letting them go.

use std::time::Instant;

use deepwarren_protocol::{ActorId, ErrorCode, ErrorReply, RejectCode, ServerMessage};
use deepwarren_sim::{Input, Refusal};

use super::{Host, Seat};

impl<L: Clone + PartialEq> Host<L> {
    pub fn has_hero(&self, name: &str) -> bool {
        self.dungeon.hero_named(name).is_some()
    }

    /// How many more heroes may join.
    pub fn room(&self) -> usize {
        self.options.max_heroes.saturating_sub(self.seats.len())
    }

    /// Whether there is a seat for that player.
    pub fn admits(&self, name: &str) -> Result<(), ErrorReply> {
        if self.has_hero(name) || self.room() > 0 {
            return Ok(());
        }
        let message = format!("that dungeon is full: it takes {} heroes", self.options.max_heroes);
        Err(ErrorReply::new(ErrorCode::DungeonFull, message))
    }

    /// Seats a connection at the hero of that name, which is made if need be.
    pub fn join(&mut self, link: &L, name: &str, now: Instant) -> Result<(), ErrorReply> {
        self.admits(name)?;
        self.stop_watching(link);
        let no_room =
            |refusal: Refusal| ErrorReply::new(ErrorCode::DungeonFull, refusal.to_string());
        if !self.has_hero(name) {
            self.apply(Input::Join(name.to_owned())).map_err(no_room)?;
        }
        let hero = self.dungeon.hero_named(name).expect("it has just joined, or had before");
        self.seats.entry(hero).or_insert_with(|| Seat::new(name, now));
        self.come_back(hero).map_err(no_room)?;

        self.drop_pending(hero, RejectCode::Cancelled, "the hero was taken up afresh");
        if self.seat(hero).link.as_ref() != Some(link) {
            let notice = ErrorReply::new(ErrorCode::Replaced, "a newer connection has your hero");
            self.tell(hero, ServerMessage::Error(notice));
        }
        let seat = self.seat(hero);
        *seat =
            Seat { link: Some(link.clone()), rested_at: seat.rested_at, ..Seat::new(name, now) };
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
            self.messages.extend(
                (was_watching && abandon).then(|| (link.clone(), ServerMessage::Left.into())),
            );
            return was_watching;
        };
        if abandon {
            self.apply(Input::Abandon(hero)).expect("a seated hero can give up");
        } else {
            self.drop_pending(hero, RejectCode::Cancelled, "you left the dungeon");
            self.seat(hero).link = None;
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
