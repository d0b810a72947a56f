//! What one client's messages do: before `hello`, in the lobby and in a dungeon.

use std::sync::Arc;

use deepwarren_protocol::{
    Chat, ClientMessage, Dungeons, ErrorCode, ErrorReply, Ping, Redirect, RejectCode, Rejected,
    Runs, ServerMessage, close, limits,
};

use super::find::Denial;
use super::hello::authenticate;
use super::parse::{bad_message, parse};
use super::rates::{Rates, Verdict};
use crate::app::shared::Shared;
use crate::dungeons::DungeonHandle;
use crate::dungeons::Request;
use crate::dungeons::outbox::Outbox;
use crate::net::connections::ConnectionGuard;
use crate::net::peer::Peer;
use crate::net::text::clean_line;
use crate::storage::{self, Player};

pub(super) struct Session<'a> {
    pub shared: &'a Arc<Shared>,
    pub peer: Peer,
    pub outbox: Outbox,
    guard: ConnectionGuard<'a>,
    rates: Rates,
    player: Option<Player>,
    /// The dungeon last entered. Only it knows whether this connection still has a hero there.
    pub door: Option<DungeonHandle>,
    /// Whether that was for practice, where play has no rate.
    pub practising: bool,
    /// Whether it was only to watch, so that nothing of play need reach it.
    pub watching: bool,
}

impl<'a> Session<'a> {
    pub fn new(shared: &'a Arc<Shared>, peer: Peer, outbox: Outbox) -> Self {
        let guard = shared.connections.register(peer.address, outbox.clone());
        let rates = Rates::new(&shared.settings);
        Self {
            shared,
            peer,
            outbox,
            guard,
            rates,
            player: None,
            door: None,
            practising: false,
            watching: false,
        }
    }

    pub fn is_welcomed(&self) -> bool {
        self.player.is_some()
    }

    pub async fn receive(&mut self, text: &str) {
        self.shared.metrics.messages.inc();
        let message = parse(text);
        let (is_play, seq) = match &message {
            Ok(ClientMessage::Act(act)) => (true, Some(act.seq)),
            Ok(ClientMessage::Cancel | ClientMessage::Practice(_) | ClientMessage::Leave(_)) => {
                (true, None)
            }
            _ => (false, None),
        };
        let is_counted = !(is_play && self.practising);
        if is_counted && !self.is_within_rate(seq) {
            return;
        }
        let outcome = match message {
            Ok(ClientMessage::Act(act)) if self.is_welcomed() => {
                self.shared.metrics.actions.inc();
                self.await_backlog().await;
                return self.forward(Request::Act(self.outbox.clone(), act)).await;
            }
            // Boxed, so that an idle connection does not hold room for the rare, large steps.
            Ok(message) => Box::pin(self.on_message(message)).await,
            Err(error) => Err(error.into()),
        };
        match outcome {
            Ok(()) => {}
            Err(Denial::Error(mut error)) => {
                error.seq = error.seq.or(seq);
                self.outbox.refuse(error);
            }
            Err(Denial::Elsewhere(url)) => {
                self.outbox.send(&ServerMessage::Redirect(Redirect::new(url)))
            }
        }
    }

    pub fn receive_binary(&self) {
        if self.is_within_rate(None) {
            self.outbox.refuse(bad_message("messages must be text frames"));
        }
    }

    /// Pings and pongs get no error, but a flood of them ends the connection like any other.
    pub fn receive_control(&self) {
        self.verdict();
    }

    pub async fn end(self) {
        self.forward(Request::Disconnect(self.outbox.clone())).await;
        if let Some(Player { name, guest, .. }) = self.player {
            tracing::info!(name, address = %self.peer.address, "disconnected");
            if guest {
                // A failure is logged, and the guest merely expires a little early.
                let _ = self.shared.ask(|storage| storage.mark_seen(&[name], storage::now())).await;
            }
        }
    }

    async fn on_message(&mut self, message: ClientMessage) -> Result<(), Denial> {
        let Some(name) = self.player.as_ref().map(|player| player.name.clone()) else {
            let ClientMessage::Hello(hello) = message else {
                return Err(bad_message("the first message must be `hello`").into());
            };
            let (player, welcome) = authenticate(self.shared, self.peer, hello).await?;
            tracing::info!(name = player.name, address = %self.peer.address, bot = player.bot, "connected");
            self.guard.identify(&player);
            self.player = Some(player);
            self.outbox.send(&ServerMessage::Welcome(welcome));
            return Ok(());
        };
        match message {
            ClientMessage::Join(join) => self.join(&name, join).await?,
            ClientMessage::Practice(practice) => self.practise(&name, &practice).await?,
            ClientMessage::Cancel => self.forward(Request::Cancel(self.outbox.clone())).await,
            ClientMessage::Leave(leave) => match self.leave(leave.abandon).await {
                true if leave.abandon => {}
                true => self.outbox.send(&ServerMessage::Left),
                false => self.outbox.send(&crate::game::host::lobby_error()),
            },
            ClientMessage::Chat(say) => {
                let text = clean_line(&say.text, self.shared.settings.chat_chars)?;
                self.relay(ServerMessage::Chat(Chat::new(name, text))).await?;
            }
            ClientMessage::Ping(ping) => self.relay(signed(ping, name)?).await?,
            ClientMessage::Watch(watch) => {
                self.spend_chat()?;
                self.watch(&name, watch).await?;
            }
            ClientMessage::Replay(request) => {
                self.spend_chat()?;
                self.replay(request).await?;
            }
            ClientMessage::Runs => {
                let runs = crate::replay::runs(self.shared).await?;
                self.outbox.send(&ServerMessage::Runs(Runs::clone(&runs)));
            }
            ClientMessage::List => {
                self.outbox.send(&ServerMessage::Dungeons(Dungeons::new(self.shared.listings())));
            }
            _ => return Err(bad_message("you have said `hello` already").into()),
        }
        Ok(())
    }

    async fn relay(&self, message: ServerMessage) -> Result<(), ErrorReply> {
        self.spend_chat()?;
        self.forward(Request::Relay(self.outbox.clone(), Arc::new(message))).await;
        Ok(())
    }

    /// The slow rate, for all that costs other people attention or the server much work.
    fn spend_chat(&self) -> Result<(), ErrorReply> {
        if !self.rates.allows_chat() {
            self.shared.metrics.refusals.inc();
            let limit = self.shared.settings.chats_per_minute;
            let why = format!(
                "too fast: the limit is {limit} chats, pings, watches and replays a minute"
            );
            return Err(ErrorReply::new(ErrorCode::RateLimited, why));
        }
        Ok(())
    }

    pub async fn forward(&self, request: Request) {
        let is_play = matches!(request, Request::Act(..) | Request::Cancel(_) | Request::Relay(..));
        match self.door.as_ref().filter(|_| !(is_play && self.watching)) {
            Some(door) => {
                door.send(request).await.unwrap_or_else(|gone| gone.0.answer_from_lobby())
            }
            None => request.answer_from_lobby(),
        }
    }

    /// Practice has no pace, so each action that waits at the dungeon's door will become a view.
    async fn await_backlog(&self) {
        if let Some(door) = self.door.as_ref().filter(|_| self.practising) {
            let places = door.max_capacity().saturating_sub(self.outbox.answers_that_fit());
            // A dungeon that has gone has no backlog.
            let _ = door.reserve_many(places).await;
        }
    }

    /// If it is not, the message is answered here. `seq` is an action's.
    fn is_within_rate(&self, seq: Option<u64>) -> bool {
        if matches!(self.verdict(), Verdict::Allowed) {
            return true;
        }
        let limit = self.shared.settings.messages_per_second;
        let why = format!("too fast: the limit is {limit} messages a second");
        self.outbox.send(&match seq {
            Some(seq) => ServerMessage::Rejected(Rejected::new(seq, RejectCode::RateLimited, why)),
            None => ServerMessage::Error(ErrorReply::new(ErrorCode::RateLimited, why)),
        });
        false
    }

    fn verdict(&self) -> Verdict {
        let verdict = self.rates.message();
        if !matches!(verdict, Verdict::Allowed) {
            self.shared.metrics.refusals.inc();
        }
        if matches!(verdict, Verdict::Flooding) {
            self.outbox.close(close::POLICY, "you kept sending faster than the limit");
        }
        verdict
    }
}

fn signed(mut ping: Ping, name: String) -> Result<ServerMessage, ErrorReply> {
    let on_a_map = [ping.x, ping.y].iter().all(|side| (0..limits::MAP_SIDE).contains(side));
    if !on_a_map || !(1..=deepwarren_sim::FLOORS).contains(&ping.depth) {
        return Err(bad_message("no floor has the cell that this `ping` points to"));
    }
    ping.from = name;
    Ok(ServerMessage::Ping(ping))
}
