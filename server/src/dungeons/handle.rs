//! A connection's only way to a dungeon. Once the dungeon has closed, it answers as the lobby does.

use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{Act, Action, ErrorCode, ErrorReply, Lead, ServerMessage};
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};

use super::live::LiveDungeon;
use super::outbox::Outbox;
use super::{AdminRequest, Admission, Purpose};
use crate::game::host::{Host, lobby_error, lobby_rejection};

/// A dungeon answers nobody while its play is paused.
const ADMISSION_TIME: Duration = Duration::from_secs(10);
/// A practice dungeon whose step takes longer than this then rests three times as long.
const SLOW_STEP: Duration = Duration::from_millis(5);

/// The lock on a dungeon, which is none until it has opened and once it has closed.
pub(super) type Guard = OwnedMutexGuard<Option<LiveDungeon>>;

/// Two handles are equal if they lead to the same dungeon in memory.
#[derive(Clone)]
pub(crate) struct DungeonHandle(Arc<Mutex<Option<LiveDungeon>>>);

impl PartialEq for DungeonHandle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl DungeonHandle {
    /// Its callers wait for as long as the guard is held.
    pub(super) fn unopened() -> (Self, Guard) {
        let place = Arc::new(Mutex::new(None));
        (Self(Arc::clone(&place)), place.try_lock_owned().expect("nobody else has it"))
    }

    pub(super) fn of(guard: &Guard) -> Self {
        Self(Arc::clone(Guard::mutex(guard)))
    }

    pub(super) async fn lock(&self) -> Guard {
        Arc::clone(&self.0).lock_owned().await
    }

    /// Asks whether it would let this player in, so that a refusal costs nobody the dungeon that they
    /// are in. None if it closes first.
    pub async fn admit(
        &self,
        name: &str,
        purpose: Purpose,
    ) -> Result<Option<Admission>, ErrorReply> {
        let name = name.to_owned();
        unless_paused(self.ask(move |live, _| live.admission(&name, &purpose))).await
    }

    /// None if it closes first.
    pub async fn admin(&self, request: AdminRequest) -> Result<Option<String>, ErrorReply> {
        unless_paused(self.ask(|live, _| request.carry_out(live))).await
    }

    /// False if it closed before it answered.
    pub async fn join(
        &self,
        outbox: &Outbox,
        name: &str,
        class: Option<String>,
    ) -> Result<bool, ErrorReply> {
        let (outbox, name) = (outbox.clone(), name.to_owned());
        let joining = self.ask(move |LiveDungeon { host, .. }, now| {
            (!host.dungeon().is_over()).then(|| host.join(&outbox, &name, class, now))
        });
        Ok(joining.await.flatten().transpose()?.is_some())
    }

    /// False if it closed before it answered.
    pub async fn watch(&self, outbox: &Outbox, hero: Option<String>) -> Result<bool, ErrorReply> {
        let outbox = outbox.clone();
        let watching = self.ask(move |live, _| live.host.watch(&outbox, hero.as_deref())).await;
        Ok(watching.transpose()?.is_some())
    }

    /// Returns whether there was a hero to leave. Nothing more comes from the dungeon afterwards.
    pub async fn leave(&self, outbox: &Outbox, abandon: bool) -> bool {
        let outbox = outbox.clone();
        self.ask(move |live, _| live.host.leave(&outbox, abandon)).await.unwrap_or(false)
    }

    pub async fn act(&self, outbox: &Outbox, act: Act) {
        let (link, seq) = (outbox.clone(), act.seq);
        if self.call(move |live, now| live.host.act(&link, act, now)).await.is_none() {
            outbox.send(&lobby_rejection(seq));
        }
    }

    pub async fn cancel(&self, outbox: &Outbox) {
        self.tell(outbox, |host, link, _| host.cancel(link)).await;
    }

    pub async fn preview(&self, outbox: &Outbox, action: Action) {
        self.tell(outbox, move |host, link, _| host.preview(link, &action)).await;
    }

    pub async fn relay(&self, outbox: &Outbox, message: ServerMessage) {
        self.tell(outbox, |host, link, now| host.relay(link, message, now)).await;
    }

    pub async fn lead(&self, outbox: &Outbox, lead: Lead) {
        self.tell(outbox, move |host, link, _| host.lead(link, &lead)).await;
    }

    pub async fn disconnect(&self, outbox: &Outbox) {
        let outbox = outbox.clone();
        self.call(move |live, now| live.host.disconnect(&outbox, now)).await;
    }

    #[cfg(test)]
    pub async fn panic(&self) {
        self.call(|_, _| panic!("a test asked for this")).await;
    }

    async fn tell(
        &self,
        outbox: &Outbox,
        request: impl FnOnce(&mut Host<Outbox>, &Outbox, Instant) + Send + 'static,
    ) {
        let link = outbox.clone();
        if self.call(move |live, now| request(&mut live.host, &link, now)).await.is_none() {
            outbox.refuse(lobby_error());
        }
    }

    /// Like `call`, but the answer does not overtake the dungeon's messages.
    async fn ask<T: Send + 'static>(
        &self,
        request: impl FnOnce(&mut LiveDungeon, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, released) = oneshot::channel();
        let asking = self.call(|live, now| {
            live.reply = Some(reply);
            request(live, now)
        });
        let answer = asking.await?;
        released.await.ok().map(|()| answer)
    }

    /// None if the dungeon has closed.
    async fn call<T: Send + 'static>(
        &self,
        request: impl FnOnce(&mut LiveDungeon, Instant) -> T + Send + 'static,
    ) -> Option<T> {
        let mut guard = self.lock().await;
        while !guard.as_ref()?.takes_calls() {
            let pipeline = Arc::clone(&guard.as_ref()?.pipeline);
            let progress = Box::pin(pipeline.progress.notified());
            if !guard.as_ref()?.takes_calls() {
                drop(guard);
                progress.await;
                guard = self.lock().await;
            }
        }
        match guard.as_ref()?.lane.clone() {
            Some(lane) => lane.spawn(run_step(guard, request)).await.ok()?,
            None => run_step(guard, request).await,
        }
    }
}

async fn run_step<T>(
    mut guard: Guard,
    request: impl FnOnce(&mut LiveDungeon, Instant) -> T,
) -> Option<T> {
    let (live, began) = (guard.as_mut()?, Instant::now());
    let answer = live.step(began, request);
    if live.is_practice() && began.elapsed() > SLOW_STEP {
        Box::pin(tokio::time::sleep(3 * began.elapsed())).await;
    }
    answer
}

async fn unless_paused<T>(
    asking: impl Future<Output = Option<Result<T, ErrorReply>>>,
) -> Result<Option<T>, ErrorReply> {
    let paused = |_| ErrorReply::new(ErrorCode::Unavailable, "that dungeon is paused; try again");
    tokio::time::timeout(ADMISSION_TIME, asking).await.map_err(paused)?.transpose()
}
