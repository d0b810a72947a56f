//! Opens a dungeon: from a save, as a new stored dungeon, or for practice.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ErrorCode, ErrorReply, Practice};
use deepwarren_sim::{Dungeon, Pack};
use futures_util::FutureExt;
use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;

use super::admission::{Admission, Purpose, no_hero};
use super::live::LiveDungeon;
use super::pipeline::DungeonContext;
use super::slow_lane::SlowLane;
use super::task::DungeonTask;
use super::{DungeonHandle, Registration, Registry};
use crate::cluster::Cluster;
use crate::game::host::{Host, HostOptions, PACE};
use crate::game::journal::{Journal, Unplayable};
use crate::primitives::secret::new_seed;
use crate::storage::{Access, Daily, Day, Packs, RunId, SavedRun, Settled};

pub(crate) struct Opener {
    pub registry: Arc<Registry>,
    pub cluster: Option<Arc<Cluster>>,
    pub packs: Arc<Packs>,
    pub max_heroes: usize,
    pub chats_per_minute: usize,
    pub context: Arc<DungeonContext>,
    pub tasks: TaskTracker,
    pub slow_lane: SlowLane,
}

/// How to create a dungeon that turns out not to exist.
pub(crate) struct Creation {
    pub access: Access,
    /// The name of its pack, if one was asked for.
    pub pack: Option<String>,
    pub locked: bool,
    pub attempt: Option<Attempt>,
    /// Called only then. It may refuse, and else counts against the creator's quota.
    pub check_and_charge: Box<dyn FnOnce() -> Result<(), ErrorReply> + Send>,
}

/// One player's try at a daily dungeon.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub day: Day,
    pub player: String,
}

/// A stored dungeon, ready to be hosted.
struct Opened {
    dungeon: Dungeon,
    access: Access,
    settled: Settled,
    journal: Journal,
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
        let player = player.to_owned();
        self.tasks.spawn(async move {
            let opening = Box::pin(opener.open(&mut registration, &name, creation));
            let opened = AssertUnwindSafe(opening).catch_unwind().await;
            match opened.unwrap_or_else(|_| Err(opener.unplayable(&name, &Unplayable::Damaged))) {
                // With no answer, the player looks again and finds it there.
                Ok(None) => drop(registration),
                Ok(Some(Opened { dungeon, access, settled, journal })) => {
                    let options = opener.options(&access, Some(journal.run));
                    let is_new = dungeon.heroes().next().is_none();
                    let host = Host::new(dungeon, options, settled, Instant::now());
                    let live = LiveDungeon::new(
                        host,
                        access,
                        Some(journal),
                        registration,
                        &opener.context,
                    );
                    let admission = live.admission(&player, &purpose);
                    // Its creator needs no invitation.
                    let let_in =
                        |it: Admission| Admission { gate: it.gate.filter(|_| !is_new), ..it };
                    let _ = reply.send(admission.map(let_in));
                    // A task of its own, which holds no room for the opening.
                    DungeonTask::spawn(live, &opener.tasks);
                }
                Err(why) => {
                    drop(registration);
                    let _ = reply.send(Err(why));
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
        request: &Practice,
    ) -> Result<DungeonHandle, ErrorReply> {
        let lane = SlowLane::is_for(request)
            .then(|| self.slow_lane.runtime(&self.context.stopping, &self.tasks).cloned());
        let lane = lane.transpose().map_err(|cause| {
            ErrorReply::new(
                ErrorCode::ServerFull,
                format!("the server cannot start a thread: {cause}"),
            )
        })?;
        let taken =
            || ErrorReply::new(ErrorCode::DungeonTaken, "an unfinished dungeon has that name");
        let (handle, registration) = self.registry.get_or_register(name.as_deref())?;
        let named = name.is_some();
        let (mut registration, store) = (registration.ok_or_else(taken)?, &self.context.store);
        if let Some(name) = name {
            self.check_new_name(&name)?;
            if !self.take_lease(&mut registration, &name).await? {
                return Err(taken());
            }
            if store.call_or_refuse(move |it| it.unfinished_run(&name)).await?.is_some() {
                return Err(taken());
            }
        }
        let access = Access { listed: true, ..Access::default() };
        let options = HostOptions {
            pace: Duration::ZERO,
            lockstep: request.lockstep,
            named,
            ..self.options(&access, None)
        };
        let host = Host::new(dungeon, options, Settled::default(), Instant::now());
        let mut live = LiveDungeon::new(host, access, None, registration, &self.context);
        live.lane = lane;
        DungeonTask::spawn(live, &self.tasks);
        Ok(handle)
    }

    /// None if another node has just opened it.
    async fn open(
        &self,
        registration: &mut Registration,
        name: &str,
        creation: Option<Creation>,
    ) -> Result<Option<Opened>, ErrorReply> {
        if !self.take_lease(registration, name).await? {
            return Ok(None);
        }
        if let Some((saved, pack)) =
            self.context.store.or_refuse(self.packs.saved_run(name).await)?
        {
            let recovered = Journal::recover(&saved, &pack);
            let (journal, dungeon) = recovered.map_err(|why| self.unplayable(name, &why))?;
            let SavedRun { access, settled, .. } = saved;
            return Ok(Some(Opened { dungeon, access, settled, journal }));
        }
        let Creation { access, pack, locked, attempt, check_and_charge } =
            creation.ok_or_else(no_hero)?;
        let (seed, pack) = match attempt {
            Some(attempt) => self.daily(attempt, name).await?,
            None => {
                self.check_new_name(name)?;
                (new_seed(), self.packs.offered(pack.as_deref())?)
            }
        };
        check_and_charge()?;
        let dungeon = Dungeon::with_pack(name, &seed, pack, &Practice::default())
            .expect("nothing is asked of an ordinary dungeon");
        let mut settled = Settled { locked, ..Settled::default() };
        settled.provide_invite(access.lock.is_some());
        let journal =
            Journal::create(RunId(rand::random()), &dungeon, access.clone(), settled.clone());
        tracing::info!(dungeon = name, pack = dungeon.pack().name(), "dungeon created");
        Ok(Some(Opened { dungeon, access, settled, journal }))
    }

    /// The day's seed and pack, for a player who has not had its attempt. The first to ask settles them.
    async fn daily(
        &self,
        attempt: Attempt,
        dungeon: &str,
    ) -> Result<(String, Arc<Pack>), ErrorReply> {
        let (store, favourite, dungeon) =
            (&self.context.store, self.packs.favourite(), dungeon.to_owned());
        let proposed = Daily { seed: new_seed(), pack: favourite.hash().to_owned() };
        let daily = store.call_or_refuse(move |storage| {
            let is_spent = storage.membership(&attempt.player, Some(&dungeon))?.is_some();
            (!is_spent).then(|| storage.daily(attempt.day, &proposed)).transpose()
        });
        let spent =
            "you have had your attempt at today's daily dungeon; the next opens at 00:00 UTC";
        let Daily { seed, pack } =
            daily.await?.ok_or_else(|| ErrorReply::new(ErrorCode::Forbidden, spent))?;
        // A pack that is not stored has not been played by anyone.
        Ok((seed, store.or_refuse(self.packs.with_hash(&pack).await)?.unwrap_or(favourite)))
    }

    fn check_new_name(&self, name: &str) -> Result<(), ErrorReply> {
        let why = match self.registry.listed_like(name) {
            _ if Day::reserves(name) => "a name of that form is kept for daily dungeons".to_owned(),
            Some(other) => format!("that name looks too like that of the dungeon {other}"),
            None => return Ok(()),
        };
        Err(ErrorReply::new(ErrorCode::BadName, why))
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

    fn options(&self, access: &Access, run: Option<RunId>) -> HostOptions {
        HostOptions {
            round_time: self.context.round_time,
            pace: PACE,
            max_heroes: self.max_heroes,
            run,
            lockstep: false,
            chats_per_minute: u32::try_from(self.chats_per_minute).unwrap_or(u32::MAX).max(1),
            named: true,
            has_key: access.lock.is_some(),
            day: access.day,
        }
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
