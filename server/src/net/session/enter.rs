//! Entering and leaving dungeons. The old one is left only once the new one will have the player.

use std::sync::Arc;

use deepwarren_protocol::{ErrorCode, ErrorReply, Join, Practice, ServerMessage};
use deepwarren_sim::{Dungeon, Pack};

use super::Session;
use crate::dungeons::{Attempt, Creation, Denial, Directory, DungeonHandle, Gate, Purpose};
use crate::net::parse::bad_message;
use crate::net::text::clean_name;
use crate::primitives::secret::{hash_secret, new_seed, random_hex};
use crate::storage::{Access, Membership};

/// What `floor` calls a practice dungeon that has no name.
const NAMELESS: &str = "practice";

impl Session<'_> {
    pub async fn join(&mut self, name: &str, join: Join) -> Result<(), Denial> {
        let attempt = self.attempt(&join)?;
        let mut dungeon =
            join.dungeon.as_deref().map(|it| clean_name(it, "dungeon")).transpose()?;
        dungeon = dungeon.or(attempt.as_ref().map(|it| it.day.dungeon_of(name)));
        let [key, invite] =
            [&join.key, &join.invite].map(|it| it.as_deref().filter(|it| !it.is_empty()));
        if invite.is_some() && dungeon.is_none() {
            return Err(bad_message("in `join`, `invite` needs the name of its `dungeon`").into());
        }
        let listed = dungeon.is_some() && key.is_none();
        if dungeon.is_none() {
            dungeon = self.membership(name, None).await?.map(|it| it.dungeon);
        }
        // Nobody can guess this name, so only those who are told it can join.
        let dungeon = dungeon.unwrap_or_else(|| format!("run-{}", random_hex(10)));
        let access =
            Access { listed, lock: key.map(hash_secret), day: attempt.as_ref().map(|it| it.day) };

        for _ in 0..Directory::TRIES {
            let creates = !join.resume && invite.is_none();
            let creation = creates.then(|| self.creation(&join, access.clone(), attempt.clone()));
            let purpose = if join.resume { Purpose::Resume } else { Purpose::Play };
            let asked = self.context.directory.open(
                &self.context.opener,
                &dungeon,
                creation,
                name,
                purpose,
            );
            let (handle, admission) = match asked.await {
                Ok(Some(admitted)) => admitted,
                Ok(None) => continue,
                Err(Denial::Error(error)) if error.code == ErrorCode::NoHero && join.resume => {
                    return Ok(self.tell_ending(name, &dungeon, error).await?);
                }
                Err(Denial::Error(error)) if error.code == ErrorCode::NoHero => {
                    let why = "the dungeon of that invitation is over";
                    return Err(ErrorReply::new(ErrorCode::NotFound, why).into());
                }
                Err(denial) => return Err(denial),
            };
            self.unlock(admission.gate, invite.or(key)).await?;
            check_class(&admission.pack, &join)?;
            if let Some(run) = admission.new_in {
                self.context.quotas.new_hero(self.peer, run)?;
            }
            if self.enter(handle, name, join.class.clone()).await? {
                (self.practising, self.pack) = (admission.practice, Some(admission.pack));
                return Ok(());
            }
        }
        Err(closing().into())
    }

    pub async fn practise(&mut self, name: &str, request: &Practice) -> Result<(), ErrorReply> {
        if !self.context.settings.practice {
            return Err(ErrorReply::new(
                ErrorCode::Disabled,
                "this server has no practice dungeons",
            ));
        }
        let title = request.dungeon.as_deref().map(|it| clean_name(it, "dungeon")).transpose()?;
        let seed = request.seed.clone().unwrap_or_else(new_seed);
        let pack = self.context.packs.offered(request.pack.as_deref())?;
        let dungeon = Dungeon::with_pack(
            title.as_deref().unwrap_or(NAMELESS),
            &seed,
            Arc::clone(&pack),
            request,
        );
        // Making a floor is slow, and has no rate: let others have the thread.
        tokio::task::yield_now().await;
        let dungeon = dungeon.map_err(|cause| bad_message(&format!("in `practice`, {cause}")))?;

        let handle = self.context.opener.start_practice(title, dungeon, request).await?;
        (self.practising, self.pack) =
            (self.enter(handle, name, request.class.clone()).await?, Some(pack));
        if self.practising { Ok(()) } else { Err(closing()) }
    }

    /// Returns whether there was a hero to leave. Nothing more comes from that dungeon afterwards.
    pub async fn leave(&mut self, abandon: bool) -> bool {
        let Some(dungeon) = &self.dungeon else { return false };
        let had_hero = dungeon.leave(&self.outbox, abandon).await;
        (self.dungeon, self.pack, self.watching) = (None, None, false);
        had_hero
    }

    pub async fn unlock(&self, gate: Option<Gate>, secret: Option<&str>) -> Result<(), ErrorReply> {
        match gate {
            Some(gate) if !self.context.quotas.guess(self.peer, secret, &gate.secrets).await? => {
                let why = if secret.is_some() { gate.if_wrong } else { gate.if_missing };
                Err(ErrorReply::new(ErrorCode::BadKey, why))
            }
            _ => Ok(()),
        }
    }

    fn creation(&self, join: &Join, access: Access, attempt: Option<Attempt>) -> Creation {
        let (quotas, peer) = (Arc::clone(&self.context.quotas), self.peer);
        let (pack, locked) = (join.pack.clone(), join.locked && attempt.is_none());
        // A class that the new dungeon would lack must not leave an empty one behind.
        let offered =
            self.context.packs.offered(pack.as_deref()).ok().filter(|_| attempt.is_none());
        let class_is_known = offered.map_or(Ok(()), |pack| check_class(&pack, join));
        let check_and_charge =
            Box::new(move || class_is_known.and_then(|()| quotas.new_dungeon(peer)));
        Creation { access, pack, locked, attempt, check_and_charge }
    }

    /// False if the dungeon closed before it answered.
    async fn enter(
        &mut self,
        handle: DungeonHandle,
        name: &str,
        class: Option<String>,
    ) -> Result<bool, ErrorReply> {
        if self.dungeon.as_ref().is_some_and(|old| *old != handle) {
            self.leave(false).await;
        }
        self.watching = false;
        // Set first, so that the dungeon is told of a connection that drops in the middle of this.
        self.dungeon.insert(handle).join(&self.outbox, name, class).await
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

    pub(super) async fn membership(
        &self,
        name: &str,
        dungeon: Option<&str>,
    ) -> Result<Option<Membership>, ErrorReply> {
        let (name, dungeon) = (name.to_owned(), dungeon.map(str::to_owned));
        self.context
            .store
            .call_or_refuse(move |storage| storage.membership(&name, dungeon.as_deref()))
            .await
    }
}

fn check_class(pack: &Pack, join: &Join) -> Result<(), ErrorReply> {
    let checked = join.class.as_deref().map_or(Ok(()), |class| pack.check_class(class));
    checked.map_err(|cause| bad_message(&format!("in `join`, `class`: {cause}")))
}

fn closing() -> ErrorReply {
    ErrorReply::new(ErrorCode::Unavailable, "that dungeon is closing; try again")
}
