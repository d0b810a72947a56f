//! How a server stops: players are told or sent on, dungeons are saved, and the database is let go.

use std::time::Duration;

use deepwarren_protocol::{Notice, NoticeKind, Redirect, ServerMessage, close};
use tokio::time::{Instant, timeout_at};

use crate::admin::ServerInfo;
use crate::app::shared::Shared;
use crate::replay;

/// When each part of a stop must be over, counted from its start so that delays do not add up.
const DRAINED_BY: Duration = Duration::from_millis(1000);
const SAVED_BY: Duration = Duration::from_millis(3500);
const DISCONNECTED_BY: Duration = Duration::from_millis(3800);
const CLOSED_BY: Duration = Duration::from_millis(4400);
/// The longest that a client who does not read can delay a stop.
const DISCONNECT_TIME: Duration = Duration::from_millis(800);

pub(crate) async fn shut_down(shared: &Shared) {
    let began = Instant::now();
    let mut other_nodes = Vec::new();
    if let Some(cluster) = &shared.cluster
        && let Ok(Ok(urls)) = timeout_at(began + DRAINED_BY, cluster.drain()).await
    {
        other_nodes = urls;
    }
    disconnect_all(shared, &other_nodes);
    shared.stopping.cancel();
    // For whoever enrolled between the two.
    disconnect_all(shared, &other_nodes);
    shared.dungeon_tasks.close();
    shared.connection_tasks.close();
    let saved_by = began + SAVED_BY;
    if timeout_at(saved_by, shared.dungeon_tasks.wait()).await.is_err() {
        tracing::warn!(
            "some dungeons had no time for a checkpoint; their journals hold every move"
        );
    }
    let mut another_renders = false;
    if let Some(cluster) = &shared.cluster {
        match timeout_at(began + DISCONNECTED_BY, cluster.leave()).await {
            Ok(Ok(can_render)) => another_renders = can_render,
            _ => tracing::warn!("cannot give up the leases, so the others must wait them out"),
        }
    }
    if timeout_at(saved_by, replay::catch_up(shared)).await.is_err() && !another_renders {
        tracing::warn!(
            "some replays are not rendered yet; run this release again before an upgrade"
        );
    }
    let disconnected_by = (began + DISCONNECTED_BY).min(Instant::now() + DISCONNECT_TIME);
    let _ = timeout_at(disconnected_by, shared.connection_tasks.wait()).await;
    let _ = timeout_at(began + CLOSED_BY, shared.store.close()).await;
    if let Some(data) = &shared.settings.data {
        // A card that stays is harmless: nobody believes it while the folder is free.
        let _ = std::fs::remove_file(ServerInfo::path(data));
    }
}

/// Shares the players out among those other nodes, if there are any.
fn disconnect_all(shared: &Shared, other_nodes: &[String]) {
    let notice =
        Notice::new(NoticeKind::Stopping, "The server is stopping. Stored games are saved.");
    let mut redirects =
        other_nodes.iter().cycle().map(|url| ServerMessage::Redirect(Redirect::new(url)));
    for connection in shared.connections.connections() {
        connection.outbox.send(&redirects.next().unwrap_or(ServerMessage::Notice(notice.clone())));
        connection.outbox.close(close::STOPPING, "the server is stopping");
    }
}
