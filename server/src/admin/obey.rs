//! Carries out the host's orders.

use std::fmt::Write as _;
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use deepwarren_protocol::{ErrorReply, Notice, NoticeKind, ServerMessage, close};

use super::Order;
use crate::connection::{address_target, name_target};
use crate::journal::Journal;
use crate::shared::Shared;
use crate::storage::{SavedRun, Sqlite, Write};
use crate::text::{clean_line, clean_name, random_hex};

const ANNOUNCEMENT_CHARS: usize = 1000;

pub(super) async fn obey(shared: &Shared, database: &Path, order: Order) -> anyhow::Result<String> {
    let store = &shared.store;
    match order {
        Order::List => list(shared).await,
        Order::Kick { who } => {
            let closed = kick(shared, &target(&who)?, "the host closed your connection");
            ensure!(closed > 0, "{who:?} is not connected");
            Ok(format!("Closed {closed} connection(s)."))
        }
        Order::Ban { who } => {
            let (target, stored) = (target(&who)?, target(&who)?);
            store.call(move |storage| storage.set_banned(&stored, true)).await?;
            let closed = kick(shared, &target, "the host has banned you from this server");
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
            let notice = ServerMessage::Notice(Notice::new(NoticeKind::Announcement, text));
            let mut callers = shared.roll.callers();
            callers.retain(|caller| caller.player.is_some());
            callers.iter().for_each(|caller| caller.outbox.send(&notice));
            Ok(format!("Told {} connection(s).", callers.len()))
        }
        Order::ResetToken { name } => {
            let (token, wanted) = (random_hex(32), name.clone());
            let hash = blake3::hash(token.as_bytes());
            let known = store.call(move |storage| storage.replace_token(&wanted, &hash)).await?;
            ensure!(known, "nobody has claimed the name {name:?}");
            kick(shared, &name_target(&name), "the host has reset this name's token");
            Ok(token)
        }
        Order::Backup { file } => {
            let (database, copy) = (database.to_owned(), file.clone());
            tokio::task::spawn_blocking(move || Sqlite::back_up(&database, &copy)).await??;
            Ok(format!("Backed up to {}.", file.display()))
        }
        Order::Rewind { dungeon } => {
            mend(shared, &dungeon, |saved| Ok(Journal::rewind(saved, &shared.rules)?)).await?;
            Ok("It goes on from its checkpoint. The moves after that stay in the journal."
                .to_owned())
        }
        Order::Close { dungeon } => {
            mend(shared, &dungeon, |_| Ok(Write::Close { hash: None })).await?;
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

fn kick(shared: &Shared, target: &str, why: &str) -> usize {
    let mut callers = shared.roll.callers();
    callers.retain(|caller| {
        let named = caller.player.as_ref().is_some_and(|it| name_target(&it.name) == target);
        named || address_target(caller.address) == target
    });
    callers.iter().for_each(|caller| caller.outbox.close(close::KICKED, why));
    callers.len()
}

async fn list(shared: &Shared) -> anyhow::Result<String> {
    let mut text = "Players:\n".to_owned();
    for caller in shared.roll.callers() {
        if let Some(player) = caller.player {
            let kind = if player.bot { " (bot)" } else { "" };
            writeln!(text, "  {}{kind}, from {}", player.name, caller.address)?;
        }
    }
    text += "Dungeons:\n";
    for listing in shared.lobby.listings(true, usize::MAX) {
        let kind = if listing.practice { " (practice)" } else { "" };
        writeln!(
            text,
            "  {}{kind}, floor {}: {}",
            listing.dungeon,
            listing.depth,
            listing.heroes.join(", ")
        )?;
    }
    text += "Bans:";
    for ban in shared.store.call(|storage| storage.bans()).await? {
        write!(text, "\n  {ban}")?;
    }
    Ok(text)
}

/// Changes a saved run that cannot be opened. Its name is held meanwhile, so that nobody opens it.
async fn mend(
    shared: &Shared,
    dungeon: &str,
    change: impl FnOnce(&SavedRun) -> anyhow::Result<Write>,
) -> anyhow::Result<()> {
    let (_, tenancy) = shared.lobby.door(Some(dungeon)).map_err(plain)?;
    ensure!(tenancy.is_some(), "{dungeon:?} is in play, so it needs no mending");
    let wanted = dungeon.to_owned();
    let saved = shared.store.call(move |storage| storage.unfinished_run(&wanted)).await?;
    let saved = saved.with_context(|| format!("there is no unfinished dungeon {dungeon:?}"))?;
    let (trial, rules) = (saved.clone(), Arc::clone(&shared.rules));
    let opens = tokio::task::spawn_blocking(move || Journal::recover(&trial, &rules).is_ok()).await;
    ensure!(!opens.unwrap_or(false), "{dungeon:?} opens as it is, so it needs no mending");
    Ok(shared.store.write(saved.id, Arc::new([change(&saved)?])).await?)
}
