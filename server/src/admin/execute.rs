//! Carries out the host's orders.

use std::fmt::Write as _;
use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use deepwarren_protocol::{ErrorReply, Listing};
use deepwarren_sim::Pack;

use super::node_command::Report;
use super::{Admin, NodeCommand, Order};
use crate::game::journal::Journal;
use crate::net::ban::{address_target, name_target};
use crate::net::text::{clean_line, clean_name};
use crate::primitives::secret::{hash_token, new_token};
use crate::storage::{DataFolder, SavedRun, Sqlite, Write};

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
            let (target, stored) = (target(&who)?, target(&who)?);
            store.call(move |storage| storage.set_banned(&stored, true)).await?;
            let closed = kick(admin, &target, "the host has banned you from this server").await?;
            Ok(format!("Banned the {target}, and closed {closed} connection(s)."))
        }
        Order::Unban { who } => {
            let (target, stored) = (target(&who)?, target(&who)?);
            let lifted = store.call(move |storage| storage.set_banned(&stored, false)).await?;
            ensure!(lifted, "the {target} is not banned");
            Ok(format!("Lifted the ban on the {target}."))
        }
        Order::Announce { text } => {
            let text = clean_line(&text, ANNOUNCEMENT_CHARS).map_err(plain)?;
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
        Order::Close { dungeon } => {
            repair(admin, &dungeon, |_, _| Ok(vec![Write::Close { hash: None }])).await?;
            Ok("It is over, and its name is free. Its data stays as long as any finished run's."
                .to_owned())
        }
    }
}

fn plain(error: ErrorReply) -> anyhow::Error {
    anyhow!(error.message)
}

fn target(who: &str) -> anyhow::Result<String> {
    match who.trim().parse::<IpAddr>() {
        Ok(address) => Ok(address_target(address)),
        Err(_) => Ok(name_target(&clean_name(who, "hero").map_err(plain)?)),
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
    text += "Bans:";
    for ban in admin.store.call(|storage| storage.bans()).await? {
        write!(text, "\n  {ban}")?;
    }
    Ok(text)
}

/// Changes a saved run that cannot be opened. Its name is held meanwhile, so that nobody opens it.
async fn repair(
    admin: &Admin,
    dungeon: &str,
    change: impl FnOnce(&SavedRun, &Arc<Pack>) -> anyhow::Result<Vec<Write>>,
) -> anyhow::Result<()> {
    let (_, registration) = admin.registry.get_or_register(Some(dungeon)).map_err(plain)?;
    let in_play = || anyhow!("{dungeon:?} is in play, so it needs no mending");
    let mut registration = registration.ok_or_else(in_play)?;
    let leased = registration.take_lease(admin.cluster.as_deref(), dungeon).await;
    ensure!(admin.store.or_refuse(leased).map_err(plain)?, in_play());
    let wanted = dungeon.to_owned();
    let saved = admin.store.call(move |storage| storage.unfinished_run(&wanted)).await?;
    let saved = saved.with_context(|| format!("there is no unfinished dungeon {dungeon:?}"))?;
    let pack = admin.packs.for_run(saved.pack.as_deref()).await?;
    let trial = (saved.clone(), Arc::clone(&pack));
    let opens =
        tokio::task::spawn_blocking(move || Journal::recover(&trial.0, &trial.1).is_ok()).await;
    ensure!(!opens.unwrap_or(false), "{dungeon:?} opens as it is, so it needs no mending");
    Ok(admin.store.write(saved.id, registration.epoch(), change(&saved, &pack)?.into()).await?)
}
