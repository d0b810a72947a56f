//! The orders that concern one dungeon, wherever it is and whether or not it is in play.

use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};
use deepwarren_protocol::ErrorCode;
use deepwarren_sim::Pack;

use super::mail::{Mail, ask};
use super::{Admin, Order, to_anyhow};
use crate::dungeons::{AdminRequest, Denial, Directory, Purpose};
use crate::game::journal::Journal;
use crate::net::text::clean_name;
use crate::storage::{SavedRun, Storage, Write, now};

/// The most that `heroes` lists.
const LISTED_HEROES: usize = 1000;

pub(super) async fn list_heroes(admin: &Admin) -> anyhow::Result<String> {
    let heroes = admin.store.call(|storage| storage.heroes(LISTED_HEROES)).await?;
    let line = |party: &[(String, String)]| {
        let names: Vec<_> = party.iter().map(|(_, name)| name.as_str()).collect();
        format!("{}: {}", party[0].0, names.join(", "))
    };
    let mut lines: Vec<_> = heroes.chunk_by(|one, next| one.0 == next.0).map(line).collect();
    match heroes.len() {
        0 => lines.push("No stored dungeon is unfinished.".to_owned()),
        LISTED_HEROES => lines.push(format!("Only the first {LISTED_HEROES} heroes are shown.")),
        _ => {}
    }
    Ok(lines.join("\n"))
}

/// Opens the dungeon if need be. If another node has it, that one gets the whole `order`.
pub(super) async fn send(
    admin: &Admin,
    dungeon: &str,
    request: AdminRequest,
    order: &Order,
) -> anyhow::Result<String> {
    let dungeon = &clean_name(dungeon, "dungeon").map_err(to_anyhow)?;
    for _ in 0..Directory::TRIES {
        match admin.directory.open(&admin.opener, dungeon, None, "", Purpose::Admin).await {
            Ok(Some((handle, _))) => {
                match handle.admin(request.clone()).await.map_err(to_anyhow)? {
                    Some(answer) => return Ok(answer),
                    None => continue,
                }
            }
            Ok(None) => {}
            Err(Denial::Elsewhere(url)) => return forward(admin, &url, order).await,
            Err(Denial::Error(error)) => match (error.code, &request) {
                (ErrorCode::NoHero, _) => bail!("there is no unfinished dungeon {dungeon:?}"),
                (ErrorCode::Unavailable, AdminRequest::Close) => {
                    return close_damaged(admin, dungeon).await;
                }
                _ => return Err(to_anyhow(error)),
            },
        }
    }
    bail!("that dungeon is closing; try again")
}

async fn forward(admin: &Admin, url: &str, order: &Order) -> anyhow::Result<String> {
    let cluster = admin.cluster.as_ref().expect("only a node is sent to another");
    let gone = || format!("the node {url}, which had that dungeon, has stopped; try again");
    let node = cluster.others().await?.into_iter().find(|it| it.url == url).with_context(gone)?;
    ask(&cluster.database, &node, Mail::Order(order.clone())).await?.with_context(gone)
}

async fn close_damaged(admin: &Admin, dungeon: &str) -> anyhow::Result<String> {
    repair(admin, dungeon, |_, _| Ok(vec![Write::Close { hash: None }])).await?;
    Ok("It is over, and its name is free. Its data stays as long as any finished run's.".to_owned())
}

/// Changes a saved run that cannot be opened. Its name is held meanwhile, so that nobody opens it.
pub(super) async fn repair(
    admin: &Admin,
    dungeon: &str,
    change: impl FnOnce(&SavedRun, &Arc<Pack>) -> anyhow::Result<Vec<Write>>,
) -> anyhow::Result<()> {
    let (_, registration) =
        admin.directory.registry.get_or_register(Some(dungeon)).map_err(to_anyhow)?;
    let in_play = || anyhow!("{dungeon:?} is in play, so it needs no mending");
    let mut registration = registration.ok_or_else(in_play)?;
    let leased = registration.take_lease(admin.cluster.as_deref(), dungeon).await;
    ensure!(admin.store.or_refuse(leased).map_err(to_anyhow)?, in_play());
    let saved = admin.packs.saved_run(dungeon).await?;
    let (saved, pack) =
        saved.with_context(|| format!("there is no unfinished dungeon {dungeon:?}"))?;
    let trial = (saved.clone(), Arc::clone(&pack));
    let opens =
        tokio::task::spawn_blocking(move || Journal::recover(&trial.0, &trial.1).is_ok()).await;
    ensure!(!opens.unwrap_or(false), "{dungeon:?} opens as it is, so it needs no mending");
    let (writes, epoch) = (change(&saved, &pack)?, registration.epoch());
    let write =
        move |it: &mut dyn Storage| it.write(&[(saved.id, &writes)], epoch.as_slice(), now());
    Ok(admin.store.call(write).await?)
}
