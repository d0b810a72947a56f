//! What one client's messages do: before `hello`, in the lobby and in a dungeon.

mod catalog;
mod daily;
mod enter;
mod rates;
mod watch;

use std::sync::Arc;

use deepwarren_protocol::{
    Act, Chat, ClientMessage, Dungeons, ErrorCode, ErrorReply, Hello, Ping, Redirect, RejectCode,
    Rejected, ServerMessage, close, limits,
};
use deepwarren_sim::Pack;

use rates::{Rates, Verdict};

use super::connections::ConnectionGuard;
use super::parse::{bad_message, parse};
use super::peer::Peer;
use super::text::clean_line;
use super::{Authenticator, Quotas};
use crate::config::Settings;
use crate::dungeons::outbox::Outbox;
use crate::dungeons::{Denial, Directory, DungeonHandle, Opener};
use crate::game::host::{lobby_error, lobby_rejection};
use crate::primitives::Metrics;
use crate::replay::Leaderboards;
use crate::storage::{self, Packs, Player, Store};

/// What the sessions of all clients use to answer their messages.
pub(crate) struct SessionContext {
    pub settings: Arc<Settings>,
    pub authenticator: Authenticator,
    pub directory: Directory,
    pub opener: Arc<Opener>,
    pub packs: Arc<Packs>,
    pub leaderboards: Arc<Leaderboards>,
    pub store: Store,
    pub quotas: Arc<Quotas>,
    pub metrics: Arc<Metrics>,
}

pub(super) struct Session<'a> {
    context: &'a SessionContext,
    peer: Peer,
    pub outbox: Outbox,
    guard: ConnectionGuard<'a>,
    rates: Rates,
    player: Option<Player>,
    /// The dungeon last entered. Only it knows whether this connection still has a hero there.
    dungeon: Option<DungeonHandle>,
    /// That dungeon's pack.
    pack: Option<Arc<Pack>>,
    /// Whether that was for practice, where play has no rate.
    practising: bool,
    /// Whether it was only to watch, so that nothing of play need reach it.
    watching: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        context: &'a SessionContext,
        peer: Peer,
        outbox: Outbox,
        guard: ConnectionGuard<'a>,
    ) -> Self {
        Self {
            context,
            peer,
            outbox,
            guard,
            rates: Rates::new(&context.settings),
            player: None,
            dungeon: None,
            pack: None,
            practising: false,
            watching: false,
        }
    }

    pub fn is_welcomed(&self) -> bool {
        self.player.is_some()
    }

    pub async fn receive(&mut self, text: &str) {
        self.context.metrics.messages.inc();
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
                self.context.metrics.actions.inc();
                return self.act(act).await;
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
        if let Some(dungeon) = &self.dungeon {
            dungeon.disconnect(&self.outbox).await;
        }
        if let Some(Player { name, guest, .. }) = self.player {
            tracing::info!(name, address = %self.peer.address, "disconnected");
            if guest {
                // A failure is logged, and the guest merely expires a little early.
                let _ = self
                    .context
                    .store
                    .call_or_refuse(|storage| storage.mark_seen(&[name], storage::now()))
                    .await;
            }
        }
    }

    async fn on_message(&mut self, message: ClientMessage) -> Result<(), Denial> {
        let Some(name) = self.player.as_ref().map(|player| player.name.clone()) else {
            let ClientMessage::Hello(hello) = message else {
                return Err(bad_message("the first message must be `hello`").into());
            };
            return Ok(self.hello(hello).await?);
        };
        match message {
            ClientMessage::Join(join) => self.join(&name, join).await?,
            ClientMessage::Practice(practice) => self.practise(&name, &practice).await?,
            ClientMessage::Cancel => self.playing_in()?.cancel(&self.outbox).await,
            ClientMessage::Preview(request) => {
                self.playing_in()?.preview(&self.outbox, request.action).await;
            }
            ClientMessage::Leave(leave) => match self.leave(leave.abandon).await {
                true if leave.abandon => {}
                true => self.outbox.send(&ServerMessage::Left),
                false => return Err(lobby_error().into()),
            },
            ClientMessage::Chat(say) => {
                let text = clean_line(&say.text, self.context.settings.chat_chars)?;
                self.relay(ServerMessage::Chat(Chat::new(name, text))).await?;
            }
            ClientMessage::Ping(ping) => self.relay(signed(ping, name)?).await?,
            ClientMessage::Watch(watch) => {
                self.spend_chat()?;
                self.watch(&name, watch).await?;
            }
            ClientMessage::Replay(request) => {
                self.spend_chat()?;
                self.replay(&name, request).await?;
            }
            ClientMessage::Catalog(request) => self.send_catalog(request).await?,
            ClientMessage::Runs => {
                let runs = self.context.leaderboards.runs().await?;
                self.outbox.send(&ServerMessage::Runs(runs));
            }
            ClientMessage::Boards(request) => {
                let pack = self.context.packs.offered(request.pack.as_deref())?;
                let boards = self.context.leaderboards.boards(&pack).await?;
                self.outbox.send(&ServerMessage::Boards(boards));
            }
            ClientMessage::Lead(lead) => {
                self.spend_chat()?;
                self.playing_in()?.lead(&self.outbox, lead).await;
            }
            ClientMessage::Heartbeat => self.outbox.send(&ServerMessage::Heartbeat),
            ClientMessage::List => {
                self.outbox.send(&ServerMessage::Dungeons(Dungeons::new(
                    self.context.directory.listings(),
                )));
            }
            _ => return Err(bad_message("you have said `hello` already").into()),
        }
        Ok(())
    }

    async fn hello(&mut self, hello: Hello) -> Result<(), ErrorReply> {
        let (player, mut welcome) =
            self.context.authenticator.authenticate(self.peer, hello).await?;
        tracing::info!(name = player.name, address = %self.peer.address, bot = player.bot, "connected");
        welcome.packs = self.context.packs.names();
        self.guard.identify(&player);
        self.player = Some(player);
        self.outbox.send(&ServerMessage::Welcome(welcome));
        Ok(())
    }

    async fn relay(&self, message: ServerMessage) -> Result<(), ErrorReply> {
        self.spend_chat()?;
        self.playing_in()?.relay(&self.outbox, message).await;
        Ok(())
    }

    /// The slow rate, for all that costs other people attention or the server much work.
    fn spend_chat(&self) -> Result<(), ErrorReply> {
        if self.player.as_ref().is_some_and(|it| !self.context.quotas.allows_chat(&it.name)) {
            self.context.metrics.refusals.inc();
            let limit = self.context.settings.chats_per_minute;
            let why = format!(
                "too fast: the limit is {limit} chats, pings, leads, watches and replays a minute"
            );
            return Err(ErrorReply::new(ErrorCode::RateLimited, why));
        }
        Ok(())
    }

    /// The dungeon that messages of play go to.
    fn playing_in(&self) -> Result<&DungeonHandle, ErrorReply> {
        self.dungeon.as_ref().filter(|_| !self.watching).ok_or_else(lobby_error)
    }

    async fn act(&self, act: Act) {
        match self.playing_in() {
            Ok(dungeon) => dungeon.act(&self.outbox, act).await,
            Err(_) => self.outbox.send(&lobby_rejection(act.seq)),
        }
    }

    /// If it is not, the message is answered here. `seq` is an action's.
    fn is_within_rate(&self, seq: Option<u64>) -> bool {
        if matches!(self.verdict(), Verdict::Allowed) {
            return true;
        }
        let limit = self.context.settings.messages_per_second;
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
            self.context.metrics.refusals.inc();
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
