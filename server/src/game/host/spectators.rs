//! Connections that follow a hero. They are sent what its player is sent, and nothing waits for them.

use deepwarren_protocol::{ActorId, ErrorCode, ErrorReply, ServerMessage};

use super::Host;
use super::leader::without_invite;

/// In one dungeon. Each costs it a copy of every message.
const MAX_SPECTATORS: usize = 64;

impl<L: Clone + PartialEq> Host<L> {
    /// The hero that one more spectator would follow: the one named, or the first that is played.
    pub fn hero_to_watch(&self, name: Option<&str>) -> Result<ActorId, ErrorReply> {
        if self.spectators.len() >= MAX_SPECTATORS {
            let why = format!("that dungeon has {MAX_SPECTATORS} spectators, which is the limit");
            return Err(ErrorReply::new(ErrorCode::DungeonFull, why));
        }
        let found = match name {
            Some(name) => self.hero_named(name),
            None => self.seats.iter().find(|(_, seat)| seat.link.is_some()).map(|(&hero, _)| hero),
        };
        let nobody =
            || ErrorReply::new(ErrorCode::NotFound, "there is no such hero to watch there");
        found.ok_or_else(nobody)
    }

    pub fn watch(&mut self, link: &L, name: Option<&str>) -> Result<(), ErrorReply> {
        let hero = self.hero_to_watch(name)?;
        self.spectators.push((link.clone(), hero));
        let terms = self.terms().map(|terms| ServerMessage::Terms(without_invite(terms)));
        let briefing = self.dungeon.briefing(hero).into_iter().chain(terms);
        self.messages.extend(briefing.map(|it| (link.clone(), it.into())));
        Ok(())
    }

    pub fn spectators(&self) -> impl Iterator<Item = &L> {
        self.spectators.iter().map(|(link, _)| link)
    }

    /// Returns whether the connection was watching.
    pub(super) fn stop_watching(&mut self, link: &L) -> bool {
        self.spectators.extract_if(.., |(watcher, _)| watcher == link).count() > 0
    }
}
