//! Watching a hero, live or in a replay. Either takes the player out of its own dungeon.

use deepwarren_protocol::{ErrorCode, ErrorReply, Replay, ReplayRequest, ServerMessage, Watch};

use super::Session;
use crate::dungeons::{Denial, Gate, Purpose};
use crate::game::reel::ReelReader;
use crate::net::text::clean_name;
use crate::storage::RunId;

const NOT_IN_PLAY: &str = "no dungeon of that name is in play";

fn not_found(why: &str) -> ErrorReply {
    ErrorReply::new(ErrorCode::NotFound, why)
}

impl Session<'_> {
    pub async fn watch(
        &mut self,
        name: &str,
        Watch { dungeon, hero, key, .. }: Watch,
    ) -> Result<(), Denial> {
        let dungeon = clean_name(&dungeon, "dungeon")?;
        let Some(handle) = self.context.directory.find_in_play(&dungeon).await? else {
            return Err(self.missed(dungeon).await?.into());
        };
        let Some(admission) = handle.admit(name, Purpose::Watch(hero.clone())).await? else {
            return Err(self.missed(dungeon).await?.into());
        };
        self.check_may_see(name, admission.day).await?;
        self.unlock(admission.gate, key.as_deref()).await?;

        self.leave(false).await;
        (self.watching, self.practising, self.pack) = (true, false, Some(admission.pack));
        let is_watching = self.dungeon.insert(handle).watch(&self.outbox, hero).await?;
        if is_watching { Ok(()) } else { Err(not_found(NOT_IN_PLAY).into()) }
    }

    /// Why a dungeon cannot be watched, with the run that it last had if that is over.
    async fn missed(&self, dungeon: String) -> Result<ErrorReply, ErrorReply> {
        let find = self.context.store.call_or_refuse(move |it| it.last_run_if_over(&dungeon));
        let mut error = not_found(NOT_IN_PLAY);
        error.run = find.await?.map(|run| run.to_string());
        Ok(error)
    }

    pub async fn replay(&mut self, name: &str, request: ReplayRequest) -> Result<(), ErrorReply> {
        let store = &self.context.store;
        let no_run = || not_found("no finished run has that id");
        let id = RunId::parse(&request.run).ok_or_else(no_run)?;
        let run = store
            .call_or_refuse(move |storage| storage.finished_run(id))
            .await?
            .ok_or_else(no_run)?;
        self.check_may_see(name, run.access.day).await?;
        let gate = run.access.lock.map(|lock| Gate::of_key(vec![lock]));
        self.unlock(gate, request.key.as_deref()).await?;
        if !run.verified {
            return Err(not_found(
                "that run has no replay: it is still being made, or did not check out",
            ));
        }
        let hero = run
            .heroes
            .iter()
            .map(|it| it.hero)
            .find(|&it| request.hero.is_none_or(|asked| asked == it));
        let hero = hero.ok_or_else(|| not_found("that run had no such hero"))?;
        let index = store.call_or_refuse(move |storage| storage.replay_index(id, hero)).await?;
        let dropped =
            || not_found("that run's replay has been dropped, to make room for newer ones");
        if index.is_empty() {
            return Err(dropped());
        }

        self.leave(false).await;
        let messages = index.iter().map(|&(_, messages)| messages).sum();
        let heroes = run.listed_heroes(Some(hero)).into_iter().cloned().collect();
        self.outbox.send(&ServerMessage::Replay(Replay::new(hero, heroes, messages)));
        drop(run);
        // A chunk at a time, so that a reader costs the same however long the run was.
        for (first, messages) in index {
            if self.outbox.is_closing() {
                break;
            }
            let chunk = store.call_or_refuse(move |storage| storage.replay_reel(id, hero, first));
            let damaged =
                || ErrorReply::new(ErrorCode::Unavailable, "the rest of that replay is damaged");
            let mut reel =
                ReelReader::open(&chunk.await?.ok_or_else(dropped)?).ok_or_else(damaged)?;
            for _ in 0..messages {
                self.outbox.wait_for_room().await;
                self.outbox.send_json(reel.message().ok_or_else(damaged)?);
            }
        }
        Ok(())
    }
}
