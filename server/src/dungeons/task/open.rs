//! Starts a dungeon's task: from a save, as a new stored dungeon, or for practice.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deepwarren_protocol::{ErrorCode, ErrorReply, Practice};
use deepwarren_sim::Dungeon;
use futures_util::FutureExt;

use super::{AdmissionRequest, DungeonTask, FIRST_WAIT};
use crate::app::shared::Shared;
use crate::cluster::Lease;
use crate::dungeons::Registration;
use crate::dungeons::request::{close_inbox, no_hero};
use crate::game::host::{Host, HostOptions, PACE};
use crate::game::journal::{Journal, Unplayable};
use crate::net::peer::Peer;
use crate::primitives::secret::random_hex;
use crate::storage::{Access, RunId};

/// Who would create a dungeon that turns out not to exist, and on what terms.
pub(crate) struct Creation {
    pub peer: Peer,
    pub access: Access,
}

/// `knock` is from the player for whom it is opened, who alone hears if that fails.
pub(crate) fn start_stored(
    shared: &Arc<Shared>,
    mut registration: Registration,
    name: String,
    creation: Option<Creation>,
    knock: AdmissionRequest,
) {
    let shared = Arc::clone(shared);
    shared.dungeon_tasks.clone().spawn(async move {
        let opening = Box::pin(open(&shared, &mut registration, &name, creation));
        let opened = AssertUnwindSafe(opening).catch_unwind().await;
        match opened.unwrap_or_else(|_| Err(unplayable(&shared, &name, &Unplayable::Damaged))) {
            // With no answer, the player looks again and finds it there.
            Ok(None) => close_inbox(registration).await,
            Ok(Some((dungeon, access, journal))) => {
                let keeper = keeper(shared, registration, dungeon, access, Some(journal), false);
                keeper.answer(knock);
                keeper.run().await;
            }
            Err(why) => {
                close_inbox(registration).await;
                let _ = knock.reply.send(Err(why));
            }
        }
    });
}

pub(crate) fn start_practice(
    shared: &Arc<Shared>,
    registration: Registration,
    dungeon: Dungeon,
    lockstep: bool,
) {
    let access = Access { listed: true, lock: None };
    shared
        .dungeon_tasks
        .spawn(keeper(Arc::clone(shared), registration, dungeon, access, None, lockstep).run());
}

/// None if another node has just opened it.
async fn open(
    shared: &Shared,
    registration: &mut Registration,
    name: &str,
    creation: Option<Creation>,
) -> Result<Option<(Dungeon, Access, Journal)>, ErrorReply> {
    if !shared.lease(registration, name).await? {
        return Ok(None);
    }
    let wanted = name.to_owned();
    if let Some(saved) = shared.ask(move |storage| storage.unfinished_run(&wanted)).await? {
        let recovered = Journal::recover(&saved, &shared.rules);
        let (journal, dungeon) = recovered.map_err(|why| unplayable(shared, name, &why))?;
        return Ok(Some((dungeon, saved.access, journal)));
    }
    let Creation { peer, access } = creation.ok_or_else(no_hero)?;
    shared.quotas.new_dungeon(peer)?;
    let dungeon =
        Dungeon::new(name, &random_hex(16), Arc::clone(&shared.rules), &Practice::default())
            .expect("nothing is asked of an ordinary dungeon");
    let journal = Journal::create(RunId(rand::random()), &dungeon, access.clone());
    tracing::info!(dungeon = name, "dungeon created");
    Ok(Some((dungeon, access, journal)))
}

fn unplayable(shared: &Shared, name: &str, why: &Unplayable) -> ErrorReply {
    shared.metrics.dungeon_failures.inc();
    why.log(name);
    let message =
        "that dungeon's save cannot be opened; it is kept, and the host has been told what to do";
    ErrorReply::new(ErrorCode::Unavailable, message)
}

fn keeper(
    shared: Arc<Shared>,
    registration: Registration,
    dungeon: Dungeon,
    access: Access,
    journal: Option<Journal>,
    lockstep: bool,
) -> DungeonTask {
    let (now, stored) = (Instant::now(), journal.is_some());
    let options = HostOptions {
        round_time: shared.settings.round_time,
        pace: if stored { PACE } else { Duration::ZERO },
        max_heroes: shared.settings.max_heroes,
        stored,
        lockstep,
    };
    DungeonTask {
        // Its own child, since all dungeons would otherwise poll one lock.
        must_close: registration
            .lease
            .as_ref()
            .map_or(&shared.stopping, Lease::ended)
            .child_token(),
        shared,
        registration,
        host: Host::new(dungeon, options, now),
        access,
        journal,
        closes_at: Some(now + FIRST_WAIT),
        replies: Vec::new(),
        listing_is_stale: false,
    }
}
