//! Entering and leaving dungeons. The old one is left only once the new one will have the player.

use std::sync::Arc;

use deepwarren_protocol::{ErrorCode, ErrorReply, Join, Practice, ServerMessage};
use deepwarren_sim::Dungeon;
use tokio::sync::oneshot;

use super::find::{Denial, knock_at};
use super::parse::bad_message;
use super::session::Session;
use crate::dungeons::DungeonHandle;
use crate::dungeons::{self, Admission, AdmissionRequest, Creation, Purpose, Request};
use crate::net::text::clean_name;
use crate::primitives::secret::{hash_secret, random_hex};
use crate::storage::{Access, Membership};

/// A dungeon can leave memory, or open on another node, just as a player comes to it.
const ATTEMPTS: usize = 5;
/// What `floor` calls a practice dungeon that has no name.
const NAMELESS: &str = "practice";

impl Session<'_> {
    pub async fn join(&mut self, name: &str, join: Join) -> Result<(), Denial> {
        let mut dungeon =
            join.dungeon.as_deref().map(|it| clean_name(it, "dungeon")).transpose()?;
        let key = join.key.as_deref().filter(|key| !key.is_empty());
        let listed = dungeon.is_some() && key.is_none();
        if dungeon.is_none() {
            dungeon = self.membership(name, None).await?.map(|it| it.dungeon);
        }
        // Nobody can guess this name, so only those who are told it can join.
        let dungeon = dungeon.unwrap_or_else(|| format!("run-{}", random_hex(10)));
        let access = Access { listed, lock: key.map(hash_secret) };

        for _ in 0..ATTEMPTS {
            let creation =
                (!join.resume).then(|| Creation { peer: self.peer, access: access.clone() });
            let (door, admission) = match self.knock(&dungeon, name, creation).await {
                Ok(Some(admitted)) => admitted,
                Ok(None) => continue,
                Err(Denial::Error(error)) if error.code == ErrorCode::NoHero => {
                    return Ok(self.tell_ending(name, &dungeon, error).await?);
                }
                Err(denial) => return Err(denial),
            };
            self.unlock(admission.lock, key).await?;
            if self.enter(door, name).await? {
                self.practising = admission.practice;
                return Ok(());
            }
        }
        Err(closing().into())
    }

    pub async fn practise(&mut self, name: &str, request: &Practice) -> Result<(), ErrorReply> {
        if !self.shared.settings.practice {
            return Err(ErrorReply::new(
                ErrorCode::Disabled,
                "this server has no practice dungeons",
            ));
        }
        let title = request.dungeon.as_deref().map(|it| clean_name(it, "dungeon")).transpose()?;
        let seed = request.seed.clone().unwrap_or_else(|| random_hex(16));
        let rules = Arc::clone(&self.shared.rules);
        let dungeon = Dungeon::new(title.as_deref().unwrap_or(NAMELESS), &seed, rules, request);
        // Making a floor is slow, and has no rate: let others have the thread.
        tokio::task::yield_now().await;
        let dungeon = dungeon.map_err(|cause| bad_message(&format!("in `practice`, {cause}")))?;

        let taken =
            || ErrorReply::new(ErrorCode::DungeonTaken, "an unfinished dungeon has that name");
        let (door, registration) = self.shared.registry.door(title.as_deref())?;
        let mut registration = registration.ok_or_else(taken)?;
        if let Some(title) = title
            && (!self.shared.lease(&mut registration, &title).await?
                || self.shared.ask(move |storage| storage.unfinished_run(&title)).await?.is_some())
        {
            return Err(taken());
        }
        dungeons::start_practice(self.shared, registration, dungeon, request.lockstep);
        self.practising = self.enter(door, name).await?;
        if self.practising { Ok(()) } else { Err(closing()) }
    }

    /// Returns whether there was a hero to leave. Nothing more comes from that dungeon afterwards.
    pub async fn leave(&mut self, abandon: bool) -> bool {
        let (reply, had_hero) = oneshot::channel();
        self.forward(Request::Leave { outbox: self.outbox.clone(), abandon, reply }).await;
        let had_hero = had_hero.await.unwrap_or(false);
        (self.door, self.watching) = (None, false);
        had_hero
    }

    pub async fn unlock(
        &self,
        lock: Option<blake3::Hash>,
        key: Option<&str>,
    ) -> Result<(), ErrorReply> {
        match lock {
            Some(lock) if !self.shared.quotas.guess(self.peer, key, &lock).await? => {
                let why =
                    if key.is_some() { "the key is wrong" } else { "that dungeon needs its key" };
                Err(ErrorReply::new(ErrorCode::BadKey, why))
            }
            _ => Ok(()),
        }
    }

    /// None if the dungeon closed before it answered. With no `founder`, only a member is let in.
    async fn knock(
        &self,
        dungeon: &str,
        name: &str,
        creation: Option<Creation>,
    ) -> Result<Option<(DungeonHandle, Admission)>, Denial> {
        let purpose = if creation.is_some() { Purpose::Play } else { Purpose::Resume };
        let (door, registration) = self.find_or_open(dungeon).await?;
        let admission = match registration {
            Some(registration) => {
                let (reply, answer) = oneshot::channel();
                let knock = AdmissionRequest { name: name.to_owned(), purpose, reply };
                dungeons::start_stored(
                    self.shared,
                    registration,
                    dungeon.to_owned(),
                    creation,
                    knock,
                );
                answer.await.ok().transpose()?
            }
            None => knock_at(&door, name, purpose).await?,
        };
        Ok(admission.map(|admission| (door, admission)))
    }

    /// False if the dungeon closed before it answered.
    async fn enter(&mut self, door: DungeonHandle, name: &str) -> Result<bool, ErrorReply> {
        if self.door.as_ref().is_some_and(|old| !old.same_channel(&door)) {
            self.leave(false).await;
        }
        // Set first, so that the dungeon hears of a connection that drops in the middle of this.
        (self.door, self.watching) = (Some(door), false);
        let (reply, answer) = oneshot::channel();
        self.forward(Request::Join { outbox: self.outbox.clone(), name: name.to_owned(), reply })
            .await;
        Ok(answer.await.ok().transpose()?.is_some())
    }

    /// Tells a player who has no hero to resume how its run ended, if it had one.
    async fn tell_ending(
        &mut self,
        name: &str,
        dungeon: &str,
        otherwise: ErrorReply,
    ) -> Result<(), ErrorReply> {
        let membership = self.membership(name, Some(dungeon)).await?;
        let ending = membership.and_then(|it| it.ending).ok_or(otherwise)?;
        self.leave(false).await;
        self.outbox.send(&ServerMessage::Ended(ending));
        Ok(())
    }

    async fn membership(
        &self,
        name: &str,
        dungeon: Option<&str>,
    ) -> Result<Option<Membership>, ErrorReply> {
        let (name, dungeon) = (name.to_owned(), dungeon.map(str::to_owned));
        self.shared.ask(move |storage| storage.membership(&name, dungeon.as_deref())).await
    }
}

fn closing() -> ErrorReply {
    ErrorReply::new(ErrorCode::Unavailable, "that dungeon is closing; try again")
}
