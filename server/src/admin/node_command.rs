//! The parts of an order that concern connections, and so every node.

use anyhow::Context;
use deepwarren_protocol::{Listing, Notice, NoticeKind, ServerMessage, close};
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use super::mail::{Mail, ask};
use super::{Admin, NodeCommand};
use crate::net::ban::{address_target, name_target};

/// From one node.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Report {
    /// Its URL, in a cluster.
    pub node: Option<String>,
    /// How many connections it told or closed.
    pub reached: usize,
    pub players: Vec<String>,
    pub dungeons: Vec<Listing>,
}

impl NodeCommand {
    pub async fn run_everywhere(self, admin: &Admin) -> anyhow::Result<Vec<Report>> {
        let mut reports = vec![self.run(admin)];
        if let Some(cluster) = &admin.cluster {
            let others = cluster.others().await?;
            let asked = others
                .iter()
                .map(|it| ask::<Report>(&cluster.database, it, Mail::NodeCommand(self.clone())));
            for report in join_all(asked).await {
                reports.extend(report.context("the order reached only some nodes")?);
            }
        }
        Ok(reports)
    }

    /// Returns how many connections it reached.
    pub async fn count_everywhere(self, admin: &Admin) -> anyhow::Result<usize> {
        Ok(self.run_everywhere(admin).await?.iter().map(|report| report.reached).sum())
    }

    pub fn run(&self, admin: &Admin) -> Report {
        let node = admin.cluster.as_ref().map(|cluster| cluster.url.clone());
        let (mut report, mut connections) =
            (Report { node, ..Report::default() }, admin.connections.all());
        match self {
            Self::List => {
                for connection in &connections {
                    report.players.extend(connection.player.as_ref().map(|player| {
                        let kind = if player.bot { " (bot)" } else { "" };
                        format!("{}{kind}, from {}", player.name, connection.address)
                    }));
                }
                report.dungeons = admin.directory.registry.listings(true, usize::MAX);
            }
            Self::Kick { target, why } => {
                connections.retain(|connection| {
                    connection.player.as_ref().is_some_and(|it| name_target(&it.name) == *target)
                        || address_target(connection.address) == *target
                });
                connections
                    .iter()
                    .for_each(|connection| connection.outbox.close(close::KICKED, why));
            }
            Self::Announce { text } => {
                let notice = ServerMessage::Notice(Notice::new(NoticeKind::Announcement, text));
                connections.retain(|connection| connection.player.is_some());
                connections.iter().for_each(|connection| connection.outbox.send(&notice));
            }
        }
        Report { reached: connections.len(), ..report }
    }
}
