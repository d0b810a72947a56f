//! The parts of an order that concern connections, and so every node.

use anyhow::Context;
use deepwarren_protocol::{Listing, Notice, NoticeKind, ServerMessage, close};
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};

use super::mail::{Letter, ask};
use crate::ban::{address_target, name_target};
use crate::shared::Shared;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Errand {
    List,
    Kick { target: String, why: String },
    Announce { text: String },
}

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

impl Errand {
    pub async fn run_everywhere(self, shared: &Shared) -> anyhow::Result<Vec<Report>> {
        let mut reports = vec![self.run(shared)];
        if let Some(cluster) = &shared.cluster {
            let others = cluster.others().await?;
            let asked = others
                .iter()
                .map(|it| ask::<Report>(&cluster.database, it, Letter::Errand(self.clone())));
            for report in join_all(asked).await {
                reports.extend(report.context("the order reached only some nodes")?);
            }
        }
        Ok(reports)
    }

    /// Returns how many connections it reached.
    pub async fn count_everywhere(self, shared: &Shared) -> anyhow::Result<usize> {
        Ok(self.run_everywhere(shared).await?.iter().map(|report| report.reached).sum())
    }

    pub fn run(&self, shared: &Shared) -> Report {
        let node = shared.cluster.as_ref().map(|cluster| cluster.url.clone());
        let (mut report, mut callers) =
            (Report { node, ..Report::default() }, shared.roll.callers());
        match self {
            Self::List => {
                for caller in &callers {
                    report.players.extend(caller.player.as_ref().map(|player| {
                        let kind = if player.bot { " (bot)" } else { "" };
                        format!("{}{kind}, from {}", player.name, caller.address)
                    }));
                }
                report.dungeons = shared.lobby.listings(true, usize::MAX);
            }
            Self::Kick { target, why } => {
                callers.retain(|caller| {
                    caller.player.as_ref().is_some_and(|it| name_target(&it.name) == *target)
                        || address_target(caller.address) == *target
                });
                callers.iter().for_each(|caller| caller.outbox.close(close::KICKED, why));
            }
            Self::Announce { text } => {
                let notice = ServerMessage::Notice(Notice::new(NoticeKind::Announcement, text));
                callers.retain(|caller| caller.player.is_some());
                callers.iter().for_each(|caller| caller.outbox.send(&notice));
            }
        }
        Report { reached: callers.len(), ..report }
    }
}
