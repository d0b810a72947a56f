//! Plays one run on a connection: when to ask the bot, and what to do with each answer.

use std::time::Duration;

use deepwarren_sdk::protocol::{
    Action, ClientMessage, Ended, ErrorCode, ErrorReply, RejectCode, ServerMessage,
};
use deepwarren_sdk::{Connection, Game, printable};
use futures_util::FutureExt;

use crate::Bot;

/// How long to hold back when the server cannot take a message just now.
const BACK_OFF: Duration = Duration::from_millis(250);

/// Why a run could not be played to its end. Its text is safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The connection failed.
    #[error(transparent)]
    Connection(#[from] deepwarren_sdk::Error),
    /// The server would not let the bot into the dungeon, or put it out.
    #[error("the server refused: {}", printable(&.0.message))]
    Refused(ErrorReply),
}

/// Enters a dungeon by `entry`, a `join` or a `practice`, and plays until the run ends.
///
/// Dropping the future closes the connection, and leaves the hero in the dungeon.
pub async fn play(connection: Connection, entry: &ClientMessage, bot: Bot) -> Result<Ended, Error> {
    Run::enter(connection, entry, bot).await?.finish().await
}

/// A bot in a dungeon. It has at most one action unanswered, so the server sets its pace.
#[derive(Debug)]
pub struct Run {
    connection: Connection,
    game: Game,
    bot: Bot,
    pending: Option<Pending>,
    /// Whether something has come that the bot has not been asked about.
    has_news: bool,
    /// The last round in which an action was refused, and how many were.
    refusals: (u64, u32),
    /// The last round in which it took its action back, and so must not be the first to choose.
    withdrew_in: Option<u64>,
    /// Whether it has asked for the catalog since the last `floor`.
    awaits_catalog: bool,
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    seq: u64,
    round: u64,
    cancelled: bool,
}

impl Run {
    /// Sends `entry`, a `join` or a `practice`, and returns once the hero has its first view.
    pub async fn enter(
        mut connection: Connection,
        entry: &ClientMessage,
        bot: Bot,
    ) -> Result<Self, Error> {
        connection.send(entry).await?;
        let mut game = Game::new(connection.welcome());
        while game.view().is_none() && game.ended().is_none() {
            match connection.next().await? {
                ServerMessage::Error(refusal) => return Err(Error::Refused(refusal)),
                message => game.learn(&message),
            }
        }
        let (pending, withdrew_in) = (None, None);
        let (has_news, refusals, awaits_catalog) = (true, (0, 0), false);
        Ok(Self { connection, game, bot, pending, has_news, refusals, withdrew_in, awaits_catalog })
    }

    /// All that the bot knows.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Acts if it is time to, then waits for the server's next word. After the end it does nothing.
    pub async fn advance(&mut self) -> Result<(), Error> {
        if self.game.ended().is_some() {
            return Ok(());
        }
        self.respond().await?;
        let message = self.connection.next().await?;
        self.take_in(message).await?;
        // Allies make rounds pass too, and only the newest view is worth an answer.
        while !self.game.party().is_empty()
            && self.game.ended().is_none()
            && let Some(message) = self.connection.next().now_or_never()
        {
            self.take_in(message?).await?;
        }
        Ok(())
    }

    /// Plays to the end, and closes the connection.
    pub async fn finish(mut self) -> Result<Ended, Error> {
        loop {
            if let Some(ended) = self.game.ended().cloned() {
                self.connection.close().await;
                return Ok(ended);
            }
            self.advance().await?;
        }
    }

    async fn respond(&mut self) -> Result<(), Error> {
        let Some(round) = self.game.view().map(|view| view.round) else { return Ok(()) };
        // It chooses nothing until it knows the rules, or a seed would not repeat.
        if let Some(request) = self.game.catalog_request() {
            if !std::mem::replace(&mut self.awaits_catalog, true) {
                self.connection.send(&request).await?;
            }
            return Ok(());
        }
        if let Some(pending) = &mut self.pending {
            if !pending.cancelled && self.bot.is_hurrying(&self.game) {
                (pending.cancelled, self.withdrew_in) = (true, Some(round));
                self.connection.send(&ClientMessage::Cancel).await?;
            }
            return Ok(());
        }
        let holds_back = self.withdrew_in == Some(round) && self.game.waiting().is_none();
        if !std::mem::take(&mut self.has_news) || holds_back {
            return Ok(());
        }
        // Asked again about the same round, the bot would only repeat itself.
        let action = match self.refusals {
            (refused_in, 1) if refused_in == round => Some(Action::Wait),
            (refused_in, 2..) if refused_in == round => None,
            _ => self.bot.choose(&self.game),
        };
        if let Some(action) = action {
            let seq = if self.bot.acts_automatically() {
                self.connection.act_automatically(action, Some(round)).await?
            } else {
                self.connection.act(action, Some(round)).await?
            };
            self.pending = Some(Pending { seq, round, cancelled: false });
        }
        Ok(())
    }

    async fn take_in(&mut self, message: ServerMessage) -> Result<(), Error> {
        self.game.learn(&message);
        match message {
            ServerMessage::View(view) => drop(self.pending.take_if(|it| it.seq <= view.ack)),
            ServerMessage::Rejected(rejected) => {
                let lapsed = [RejectCode::Stale, RejectCode::Superseded, RejectCode::Cancelled];
                let refused = self.pending.take_if(|it| it.seq == rejected.seq);
                // The connection broke, and the last view may be out of date. A fresh one follows.
                if rejected.code == RejectCode::Cancelled && refused.is_some_and(|it| !it.cancelled)
                {
                    self.has_news = false;
                    return Ok(());
                }
                if let Some(Pending { round, .. }) = refused
                    && !lapsed.contains(&rejected.code)
                {
                    let earlier = if self.refusals.0 == round { self.refusals.1 } else { 0 };
                    self.refusals = (round, earlier + 1);
                }
            }
            ServerMessage::Error(error)
                if matches!(error.code, ErrorCode::RateLimited | ErrorCode::Unavailable) =>
            {
                self.pending.take_if(|it| error.seq.is_none_or(|seq| seq == it.seq));
                self.awaits_catalog = false;
                tokio::time::sleep(BACK_OFF).await;
            }
            ServerMessage::Error(error) => return Err(Error::Refused(error)),
            ServerMessage::Party(_)
            | ServerMessage::Waiting(_)
            | ServerMessage::Choices(_)
            | ServerMessage::Catalog(_) => {}
            ServerMessage::Floor(_) => self.awaits_catalog = false,
            _ => return Ok(()),
        }
        self.has_news = true;
        Ok(())
    }
}
