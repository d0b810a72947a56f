//! Starts a dungeon's task: from a save, as a new stored dungeon, or for practice.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ErrorCode, ErrorReply, Practice};
use deepwarren_sim::Dungeon;
use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;

use super::live::LiveDungeon;
use super::request::{Admission, AdmissionRequest, Purpose, no_hero};
use super::task::{DungeonTask, TaskContext};
use super::{DungeonHandle, Registration, Registry};
use crate::cluster::Cluster;
use crate::game::host::{Host, HostOptions, PACE};
use crate::game::journal::{Journal, Unplayable};
use crate::primitives::secret::random_hex;
use crate::storage::{Access, Packs, RunId};

pub(crate) struct Opener {
    pub registry: Arc<Registry>,
    pub cluster: Option<Arc<Cluster>>,
    pub packs: Arc<Packs>,
    pub max_heroes: usize,
    pub context: Arc<TaskContext>,
    pub tasks: TaskTracker,
}

/// How to create a dungeon that turns out not to exist.
pub(crate) struct Creation {
    pub access: Access,
    /// The name of its pack, if one was asked for.
    pub pack: Option<String>,
    /// Called only then, and may refuse.
    pub spend_quota: Box<dyn FnOnce() -> Result<(), ErrorReply> + Send>,
}

impl Opener {
    /// Opens a stored dungeon for a player, who alone is told if that fails, and asks it to admit them.
    /// None if another node has just opened it.
    pub async fn start_stored(
        self: &Arc<Self>,
        mut registration: Registration,
        dungeon: &str,
        creation: Option<Creation>,
        player: &str,
        purpose: Purpose,
    ) -> Result<Option<Admission>, ErrorReply> {
        let (opener, name, (reply, answer)) =
            (Arc::clone(self), dungeon.to_owned(), oneshot::channel());
        let request = AdmissionRequest { name: player.to_owned(), purpose, reply };
        self.tasks.spawn(async move {
            let opening = Box::pin(opener.open(&mut registration, &name, creation));
            let opened = AssertUnwindSafe(opening).catch_unwind().await;
            match opened.unwrap_or_else(|_| Err(opener.unplayable(&name, &Unplayable::Damaged))) {
                // With no answer, the player looks again and finds it there.
                Ok(None) => registration.close().await,
                Ok(Some((dungeon, access, journal))) => {
                    let live = opener.host(dungeon, access, Some(journal), false);
                    live.admit(request);
                    DungeonTask::new(Arc::clone(&opener.context), registration, live).run().await;
                }
                Err(why) => {
                    registration.close().await;
                    let _ = request.reply.send(Err(why));
                }
            }
        });
        answer.await.ok().transpose()
    }

    /// With no `name`, nobody else can find it.
    pub async fn start_practice(
        &self,
        name: Option<String>,
        dungeon: Dungeon,
        lockstep: bool,
    ) -> Result<DungeonHandle, ErrorReply> {
        let taken =
            || ErrorReply::new(ErrorCode::DungeonTaken, "an unfinished dungeon has that name");
        let (handle, registration) = self.registry.get_or_register(name.as_deref())?;
        let (mut registration, store) = (registration.ok_or_else(taken)?, &self.context.store);
        if let Some(name) = name
            && (!self.take_lease(&mut registration, &name).await?
                || store
                    .call_or_refuse(move |storage| storage.unfinished_run(&name))
                    .await?
                    .is_some())
        {
            return Err(taken());
        }
        let live = self.host(dungeon, Access { listed: true, lock: None }, None, lockstep);
        self.tasks.spawn(DungeonTask::new(Arc::clone(&self.context), registration, live).run());
        Ok(handle)
    }

    /// None if another node has just opened it.
    async fn open(
        &self,
        registration: &mut Registration,
        name: &str,
        creation: Option<Creation>,
    ) -> Result<Option<(Dungeon, Access, Journal)>, ErrorReply> {
        if !self.take_lease(registration, name).await? {
            return Ok(None);
        }
        let (store, wanted) = (&self.context.store, name.to_owned());
        if let Some(saved) =
            store.call_or_refuse(move |storage| storage.unfinished_run(&wanted)).await?
        {
            let pack = store.or_refuse(self.packs.for_run(saved.pack.as_deref()).await)?;
            let recovered = Journal::recover(&saved, &pack);
            let (journal, dungeon) = recovered.map_err(|why| self.unplayable(name, &why))?;
            return Ok(Some((dungeon, saved.access, journal)));
        }
        let Creation { access, pack, spend_quota } = creation.ok_or_else(no_hero)?;
        let pack = self.packs.offered(pack.as_deref())?;
        spend_quota()?;
        let dungeon = Dungeon::with_pack(name, &random_hex(16), pack, &Practice::default())
            .expect("nothing is asked of an ordinary dungeon");
        let journal = Journal::create(RunId(rand::random()), &dungeon, access.clone());
        tracing::info!(dungeon = name, pack = dungeon.pack().name(), "dungeon created");
        Ok(Some((dungeon, access, journal)))
    }

    async fn take_lease(
        &self,
        registration: &mut Registration,
        name: &str,
    ) -> Result<bool, ErrorReply> {
        self.context.store.or_refuse(registration.take_lease(self.cluster.as_deref(), name).await)
    }

    fn unplayable(&self, name: &str, why: &Unplayable) -> ErrorReply {
        self.context.metrics.dungeon_failures.inc();
        log_unplayable(name, why);
        let message = "that dungeon's save cannot be opened; it is kept, and the host has been told what to do";
        ErrorReply::new(ErrorCode::Unavailable, message)
    }

    fn host(
        &self,
        dungeon: Dungeon,
        access: Access,
        journal: Option<Journal>,
        lockstep: bool,
    ) -> LiveDungeon {
        let stored = journal.is_some();
        let options = HostOptions {
            round_time: self.context.round_time,
            pace: if stored { PACE } else { Duration::ZERO },
            max_heroes: self.max_heroes,
            stored,
            lockstep,
        };
        LiveDungeon::new(Host::new(dungeon, options, Instant::now()), access, journal)
    }
}

/// Tells the host what is wrong and what can be done.
pub(crate) fn log_unplayable(dungeon: &str, why: &Unplayable) {
    tracing::error!(
        dungeon,
        cause = why.to_string(),
        remedy = why.remedy(),
        "a saved dungeon cannot be opened, and is left as it is"
    );
}
