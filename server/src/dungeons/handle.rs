//! A connection's only way to a dungeon. Once the dungeon has closed, it answers as the lobby does.

use std::sync::Arc;
use std::time::Duration;

use deepwarren_protocol::{Act, Action, ErrorCode, ErrorReply, Lead, ServerMessage};
use tokio::sync::{mpsc, oneshot};

use super::outbox::Outbox;
use super::request::{AdminRequest, Admission, AdmissionRequest, Purpose, Request};

/// How many requests may wait for one dungeon before its senders do.
const INBOX: usize = 128;
/// A dungeon answers nobody while its play is paused.
const ADMISSION_TIME: Duration = Duration::from_secs(10);

/// Two handles are equal if they lead to the same dungeon in memory.
#[derive(Clone)]
pub(crate) struct DungeonHandle(mpsc::Sender<Request>);

impl PartialEq for DungeonHandle {
    fn eq(&self, other: &Self) -> bool {
        self.0.same_channel(&other.0)
    }
}

impl DungeonHandle {
    pub(super) fn with_inbox() -> (Self, mpsc::Receiver<Request>) {
        let (sender, inbox) = mpsc::channel(INBOX);
        (Self(sender), inbox)
    }

    /// Asks whether it would let this player in. None if it closes first.
    pub async fn admit(
        &self,
        name: &str,
        purpose: Purpose,
    ) -> Result<Option<Admission>, ErrorReply> {
        let name = name.to_owned();
        let asking = self.call(|reply| Request::Admit(AdmissionRequest { name, purpose, reply }));
        unless_paused(asking).await
    }

    /// None if it closes first.
    pub async fn admin(&self, request: AdminRequest) -> Result<Option<String>, ErrorReply> {
        unless_paused(self.call(|reply| Request::Admin(request, reply))).await
    }

    /// False if it closed before it answered.
    pub async fn join(
        &self,
        outbox: &Outbox,
        name: &str,
        class: Option<String>,
    ) -> Result<bool, ErrorReply> {
        let (outbox, name) = (outbox.clone(), name.to_owned());
        Ok(self
            .call(|reply| Request::Join { outbox, name, class, reply })
            .await
            .transpose()?
            .is_some())
    }

    /// False if it closed before it answered.
    pub async fn watch(&self, outbox: &Outbox, hero: Option<String>) -> Result<bool, ErrorReply> {
        let outbox = outbox.clone();
        Ok(self.call(|reply| Request::Watch { outbox, hero, reply }).await.transpose()?.is_some())
    }

    /// Returns whether there was a hero to leave. Nothing more comes from the dungeon afterwards.
    pub async fn leave(&self, outbox: &Outbox, abandon: bool) -> bool {
        let outbox = outbox.clone();
        self.call(|reply| Request::Leave { outbox, abandon, reply }).await.unwrap_or(false)
    }

    pub async fn act(&self, outbox: &Outbox, act: Act) {
        self.send(Request::Act(outbox.clone(), act)).await;
    }

    pub async fn cancel(&self, outbox: &Outbox) {
        self.send(Request::Cancel(outbox.clone())).await;
    }

    pub async fn preview(&self, outbox: &Outbox, action: Action) {
        self.send(Request::Preview(outbox.clone(), action)).await;
    }

    pub async fn relay(&self, outbox: &Outbox, message: ServerMessage) {
        self.send(Request::Relay(outbox.clone(), Arc::new(message))).await;
    }

    pub async fn lead(&self, outbox: &Outbox, lead: Lead) {
        self.send(Request::Lead(outbox.clone(), lead)).await;
    }

    pub async fn disconnect(&self, outbox: &Outbox) {
        self.send(Request::Disconnect(outbox.clone())).await;
    }

    /// Waits until no more than `most` requests are queued.
    pub async fn await_backlog(&self, most: usize) {
        // A dungeon that has gone has no backlog.
        let _ = self.0.reserve_many(INBOX.saturating_sub(most)).await;
    }

    async fn call<T>(&self, request: impl FnOnce(oneshot::Sender<T>) -> Request) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.send(request(reply)).await;
        answer.await.ok()
    }

    async fn send(&self, request: Request) {
        self.0.send(request).await.unwrap_or_else(|gone| gone.0.answer_from_lobby());
    }
}

async fn unless_paused<T>(
    asking: impl Future<Output = Option<Result<T, ErrorReply>>>,
) -> Result<Option<T>, ErrorReply> {
    let paused = |_| ErrorReply::new(ErrorCode::Unavailable, "that dungeon is paused; try again");
    tokio::time::timeout(ADMISSION_TIME, asking).await.map_err(paused)?.transpose()
}
