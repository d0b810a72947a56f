//! Carries out the host's orders.

use std::fmt::Write as _;
use std::net::IpAddr;

use anyhow::{Context, ensure};
use deepwarren_protocol::{Listing, name_key};

use super::dungeons::{list_heroes, repair, send};
use super::node_command::Report;
use super::{Admin, NodeCommand, Order, Ranked, to_anyhow};
use crate::dungeons::AdminRequest;
use crate::game::journal::Journal;
use crate::net::ban::{address_target, name_target};
use crate::net::text::{clean_line, clean_name};
use crate::primitives::names::is_guest_name;
use crate::primitives::secret::{hash_token, new_token};
use crate::storage::boards::Unranked;
use crate::storage::{DataFolder, RunId, Sqlite};

const ANNOUNCEMENT_CHARS: usize = 1000;

/// Returns what to tell the host, either way.
pub(super) async fn execute(admin: &Admin, order: Order) -> Result<String, String> {
    tracing::info!(?order, "admin");
    dispatch(admin, order).await.map_err(|cause| format!("{cause:#}"))
}

async fn dispatch(admin: &Admin, order: Order) -> anyhow::Result<String> {
    let store = &admin.store;
    match order {
        Order::List => list(admin).await,
        Order::Kick { who } => {
            let closed = kick(admin, &target(&who)?, "the host closed your connection").await?;
            ensure!(closed > 0, "{who:?} is not connected");
            Ok(format!("Closed {closed} connection(s)."))
        }
        Order::Ban { who } => {
            let target = target(&who)?;
            let stored = target.clone();
            store.call(move |storage| storage.set_banned(&stored, true)).await?;
            let closed = kick(admin, &target, "the host has banned you from this server").await?;
            let is_range = who.split_once('/').is_some_and(|it| it.0.parse::<IpAddr>().is_ok());
            let caveat = if is_range { " A range of addresses cannot be banned." } else { "" };
            Ok(format!("Banned the {target}, and closed {closed} connection(s).{caveat}"))
        }
        Order::Unban { who } => {
            let target = target(&who)?;
            let stored = target.clone();
            let lifted = store.call(move |storage| storage.set_banned(&stored, false)).await?;
            ensure!(lifted, "the {target} is not banned");
            Ok(format!("Lifted the ban on the {target}."))
        }
        Order::Announce { text } => {
            let text = clean_line(&text, ANNOUNCEMENT_CHARS).map_err(to_anyhow)?;
            let told = NodeCommand::Announce { text }.count_everywhere(admin).await?;
            Ok(format!("Told {told} connection(s)."))
        }
        Order::ResetToken { name } => {
            let (token, wanted) = (new_token(), name.clone());
            let hash = hash_token(&token);
            let known = store.call(move |storage| storage.replace_token(&wanted, &hash)).await?;
            ensure!(known, "nobody has claimed the name {name:?}");
            kick(admin, &name_target(&name), "the host has reset this name's token").await?;
            Ok(token)
        }
        Order::Backup { file } => {
            let data = admin.data.as_ref();
            let data =
                data.context("a cluster's data is in PostgreSQL: back it up with pg_dump")?;
            let (database, copy) = (DataFolder::database_in(data), file.clone());
            tokio::task::spawn_blocking(move || Sqlite::back_up(&database, &copy)).await??;
            Ok(format!("Backed up to {}.", file.display()))
        }
        Order::Rewind { dungeon } => {
            repair(admin, &dungeon, |saved, pack| Ok(Journal::rewind(saved, pack)?)).await?;
            Ok("It goes on from its checkpoint. The moves after that stay in the journal."
                .to_owned())
        }
        Order::Close { ref dungeon } => send(admin, dungeon, AdminRequest::Close, &order).await,
        Order::Heroes { dungeon: None } => list_heroes(admin).await,
        Order::Heroes { dungeon: Some(ref dungeon) } => {
            send(admin, dungeon, AdminRequest::Describe, &order).await
        }
        Order::Remove { ref dungeon, ref hero } => {
            send(admin, dungeon, AdminRequest::Remove(hero.clone()), &order).await
        }
        Order::Unrank(ranked) => set_unranked(admin, ranked, true).await,
        Order::Rerank(ranked) => set_unranked(admin, ranked, false).await,
    }
}

fn target(who: &str) -> anyhow::Result<String> {
    match who.trim().parse::<IpAddr>() {
        Ok(address) => Ok(address_target(address)),
        Err(_) => Ok(name_target(&clean_name(who, "hero").map_err(to_anyhow)?)),
    }
}

async fn kick(admin: &Admin, target: &str, why: &str) -> anyhow::Result<usize> {
    NodeCommand::Kick { target: target.to_owned(), why: why.to_owned() }
        .count_everywhere(admin)
        .await
}

async fn list(admin: &Admin) -> anyhow::Result<String> {
    let mut text = String::new();
    for Report { node, players, dungeons, .. } in NodeCommand::List.run_everywhere(admin).await? {
        node.iter().try_for_each(|url| writeln!(text, "== {url}"))?;
        text += "Players:\n";
        players.iter().try_for_each(|player| writeln!(text, "  {player}"))?;
        text += "Dungeons:\n";
        for Listing { dungeon, practice, depth, heroes, .. } in dungeons {
            let kind = if practice { " (practice)" } else { "" };
            writeln!(text, "  {dungeon}{kind}, floor {depth}: {}", heroes.join(", "))?;
        }
    }
    let unranked = admin.store.call(|storage| storage.unranked()).await?;
    if !unranked.is_empty() {
        writeln!(text, "Off the leaderboards:\n  {}", unranked.join("\n  "))?;
    }
    text += "Bans:";
    for ban in admin.store.call(|storage| storage.bans()).await? {
        write!(text, "\n  {ban}")?;
    }
    Ok(text)
}

async fn set_unranked(admin: &Admin, ranked: Ranked, unranked: bool) -> anyhow::Result<String> {
    let what = match ranked {
        Ranked { run: Some(id), .. } => Unranked::Run(
            RunId::parse(id.trim()).with_context(|| format!("{id:?} is not a run's id"))?,
        ),
        Ranked { name, .. } => {
            Unranked::Name(clean_name(&name.unwrap_or_default(), "hero").map_err(to_anyhow)?)
        }
    };
    let target = what.target();
    let change = admin.store.call(move |storage| {
        let exists = match &what {
            Unranked::Run(run) => storage.finished_run(*run)?.is_some(),
            Unranked::Name(name) => {
                storage.name_like(name)?.is_some_and(|it| name_key(&it) == name_key(name))
            }
        };
        // A guest's name may have expired, and its runs still be on a board.
        let is_guest = matches!(&what, Unranked::Name(name) if is_guest_name(name));
        (exists || is_guest || !unranked).then(|| storage.set_unranked(&what, unranked)).transpose()
    });
    let has_changed = change.await?.with_context(|| format!("this server knows no {target}"))?;
    ensure!(has_changed || unranked, "the {target} was not taken off the leaderboards");
    admin.leaderboards.invalidate();
    Ok(format!("The {target} is {} the leaderboards.", if unranked { "off" } else { "back on" }))
}
