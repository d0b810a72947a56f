//! Watching a hero, live or in a replay. Either takes the player out of its own dungeon.

use deepwarren_protocol::{ErrorCode, ErrorReply, Replay, ReplayRequest, ServerMessage, Watch};
use tokio::sync::oneshot;

use super::find::{Denial, knock_at};
use super::session::Session;
use crate::dungeons::{Purpose, Request};
use crate::net::text::clean_name;
use crate::storage::RunId;

fn not_found(why: &str) -> ErrorReply {
    ErrorReply::new(ErrorCode::NotFound, why)
}

impl Session<'_> {
    pub async fn watch(
        &mut self,
        name: &str,
        Watch { dungeon, hero, key, .. }: Watch,
    ) -> Result<(), Denial> {
        let not_in_play = || not_found("no dungeon of that name is in play");
        let dungeon = clean_name(&dungeon, "dungeon")?;
        let door = loop {
            match (self.find(&dungeon).await?, &self.shared.cluster) {
                (Some(door), _) => break door,
                (None, Some(cluster)) if cluster.await_failover().await => {}
                (None, _) => return Err(not_in_play().into()),
            }
        };
        let admission = knock_at(&door, name, Purpose::Watch(hero.clone())).await?;
        let admission = admission.ok_or_else(not_in_play)?;
        self.unlock(admission.lock, key.as_deref()).await?;

        self.leave(false).await;
        (self.door, self.watching, self.practising) = (Some(door), true, false);
        let (reply, answer) = oneshot::channel();
        self.forward(Request::Watch { outbox: self.outbox.clone(), hero, reply }).await;
        Ok(answer.await.map_err(|_| not_in_play())??)
    }

    pub async fn replay(&mut self, request: ReplayRequest) -> Result<(), ErrorReply> {
        let no_run = || not_found("no finished run has that id");
        let id = RunId::parse(&request.run).ok_or_else(no_run)?;
        let run =
            self.shared.ask(move |storage| storage.finished_run(id)).await?.ok_or_else(no_run)?;
        self.unlock(run.access.lock, request.key.as_deref()).await?;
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
        let chunks = self.shared.ask(move |storage| storage.replay_chunks(id, hero)).await?;

        self.leave(false).await;
        let messages = chunks.iter().map(|chunk| chunk.messages).sum();
        self.outbox.send(&ServerMessage::Replay(Replay::new(hero, run.heroes, messages)));
        for chunk in chunks {
            let lines =
                zstd::decode_all(&chunk.lines[..]).ok().and_then(|it| String::from_utf8(it).ok());
            let damaged =
                || ErrorReply::new(ErrorCode::Unavailable, "the rest of that replay is damaged");
            for line in lines.ok_or_else(damaged)?.lines() {
                self.outbox.has_room().await;
                self.outbox.send_json(line.to_owned());
            }
            tokio::task::yield_now().await;
        }
        Ok(())
    }
}
