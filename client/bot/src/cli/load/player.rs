//! One guest on one connection, with one action in flight.

use std::pin::pin;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use deepwarren_sdk::protocol::{
    ClientMessage, ErrorCode, ErrorReply, Hello, Join, Leave, NoticeKind, Outcome, ServerMessage,
    Status, View,
};
use deepwarren_sdk::{Connection, printable};
use tokio::time::{Instant, sleep_until, timeout};

use super::Load;
use super::mind::Mind;
use super::schedule::Schedule;
use crate::cli::login::explain;

/// The time allowed for entering a dungeon, and for giving one up.
const ANSWER_TIME: Duration = Duration::from_secs(30);

pub struct Player<'a> {
    load: &'a Load,
    nth: u32,
    connection: Connection,
    mind: Mind,
    /// The dungeon and floor of its unfinished run.
    place: Option<(String, u32)>,
    view: Option<View>,
    pending: Option<u64>,
}

/// All that it takes to go back to a run that was left unfinished.
pub struct Absentee {
    nth: u32,
    token: String,
    dungeon: String,
}

impl<'a> Player<'a> {
    pub async fn connect(load: &'a Load, nth: u32, token: Option<String>) -> anyhow::Result<Self> {
        let mut hello = Hello::new();
        (hello.token, hello.password, hello.bot) = (token, load.options.password.clone(), true);
        let connection =
            Connection::open(load.options.server(nth), hello).await.map_err(explain)?;
        let mind = Mind::new(connection.welcome());
        Ok(Self { load, nth, connection, mind, place: None, view: None, pending: None })
    }

    /// Sends a `join` or a `practice`, and returns the dungeon's name once there is a view of it.
    pub async fn enter(&mut self, entry: &ClientMessage) -> anyhow::Result<String> {
        (self.view, self.pending) = (None, None);
        self.ask(entry, |player| player.view.is_some()).await?;
        Ok(self.place.as_ref().context("the server sent a view with no floor")?.0.clone())
    }

    /// Plays until the run ends, or this hero can do no more in it. Dropping the future loses nothing.
    pub async fn play(&mut self, schedule: &mut Schedule) -> anyhow::Result<()> {
        let mut turn = pin!(sleep_until(schedule.due()));
        while self.place.is_some() && !self.mind.is_stuck() {
            let status = self.view.as_ref().map(|view| view.you.status);
            if status == Some(Status::Fallen) {
                break;
            }
            let may_act = self.pending.is_none() && status.is_some_and(|it| it != Status::Downed);
            // A timer would round even a past time up to the next millisecond.
            if may_act && schedule.due() <= Instant::now() {
                self.act().await?;
                continue;
            }
            if may_act && turn.deadline() != schedule.due() {
                turn.as_mut().reset(schedule.due());
            }
            let message = tokio::select! {
                biased;
                () = &mut turn, if may_act => continue,
                message = self.connection.next() => message?,
            };
            let now = Instant::now();
            if self.take_in(message, now)? {
                self.load.tally().answered(schedule, now);
            } else if status == Some(Status::Downed) {
                schedule.skip_to(now);
            }
        }
        Ok(())
    }

    /// Gives up its run, if it has one.
    pub async fn abandon(&mut self) -> anyhow::Result<()> {
        if self.place.is_none() {
            return Ok(());
        }
        self.ask(&ClientMessage::Leave(Leave::new(true)), |player| player.place.is_none()).await
    }

    pub async fn say_goodbye(self) {
        self.connection.close().await;
    }

    /// Drops the socket with no word.
    pub fn vanish(self) -> Option<Absentee> {
        let (dungeon, _) = self.place.filter(|_| !self.load.options.practice)?;
        Some(Absentee { nth: self.nth, token: self.connection.welcome().token.clone(), dungeon })
    }

    async fn act(&mut self) -> anyhow::Result<()> {
        let action = self.mind.choose(self.view.as_ref().context("it has no view")?);
        self.pending = Some(self.connection.act(action, None).await?);
        Ok(())
    }

    async fn ask(
        &mut self,
        request: &ClientMessage,
        is_done: impl Fn(&Self) -> bool,
    ) -> anyhow::Result<()> {
        let exchange = async {
            self.connection.send(request).await?;
            while !is_done(self) {
                let message = self.connection.next().await?;
                self.take_in(message, Instant::now())?;
            }
            Ok(())
        };
        let late = |_| anyhow!("the server gave no answer in {} seconds", ANSWER_TIME.as_secs());
        timeout(ANSWER_TIME, exchange).await.map_err(late)?
    }

    /// Returns whether it answers the pending action.
    fn take_in(&mut self, message: ServerMessage, now: Instant) -> anyhow::Result<bool> {
        let mut tally = self.load.tally();
        let mut answered = None;
        match message {
            ServerMessage::View(view) => {
                let bytes = self.connection.latest_bytes() as u64;
                tally.count(now, |it| {
                    (it.views, it.view_bytes) = (it.views + 1, it.view_bytes + bytes)
                });
                self.mind.see(&view);
                answered = Some(view.ack);
                self.view = Some(view);
            }
            ServerMessage::Floor(floor) => {
                if self.place.as_ref().is_some_and(|&(_, depth)| depth < floor.depth) {
                    tally.count(now, |it| it.descents += 1);
                }
                self.mind.enter(&floor);
                (self.place, self.view) = (Some((floor.dungeon, floor.depth)), None);
            }
            ServerMessage::Hero(hero) => self.mind.read(&hero),
            // The action is still due, and is chosen again from the view that follows.
            ServerMessage::Notice(notice) if notice.kind == NoticeKind::Reconnecting => {
                (self.view, self.pending) = (None, None);
                tally.count(now, |it| it.reconnects += 1);
            }
            ServerMessage::Rejected(rejected) => {
                tally.count(now, |it| it.rejected += 1);
                self.mind.think_again();
                answered = Some(rejected.seq);
            }
            ServerMessage::Ended(ended) => {
                tally.count(now, |it| it.deaths += u64::from(ended.outcome == Outcome::Died));
                self.place = None;
            }
            // The run ended by itself while a `leave` was on its way.
            ServerMessage::Error(error) if error.code == ErrorCode::NotInDungeon => {}
            ServerMessage::Error(error) if error.seq.is_some() => {
                tally.error(&refusal(&error));
                answered = error.seq;
            }
            ServerMessage::Error(error) => bail!(refusal(&error)),
            _ => {}
        }
        Ok(self.pending.take_if(|seq| Some(*seq) == answered).is_some())
    }
}

impl Absentee {
    /// Comes back, only to give the run up.
    pub async fn abandon(self, load: &Load) -> anyhow::Result<()> {
        let mut player = Player::connect(load, self.nth, Some(self.token)).await?;
        let mut join = Join::new(Some(self.dungeon.clone()));
        (join.resume, player.place) = (true, Some((self.dungeon, u32::MAX)));
        let is_answered = |player: &Player| player.view.is_some() || player.place.is_none();
        player.ask(&ClientMessage::Join(join), is_answered).await?;
        player.abandon().await?;
        player.say_goodbye().await;
        Ok(())
    }
}

fn refusal(error: &ErrorReply) -> String {
    let hint = match error.code {
        ErrorCode::DungeonFull => "; --party must fit its max-heroes",
        _ => "",
    };
    format!("the server refused: {}{hint}", printable(&error.message))
}
