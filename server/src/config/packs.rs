//! Which packs a host offers.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{bail, ensure};
use deepwarren_files::read_pack;
use deepwarren_sim::Pack;

use super::{Settings, rules_file};

const MOST_PACKS: usize = 64;

/// What a server offers, its favourite first.
pub(crate) fn on_offer(settings: &Settings) -> anyhow::Result<Vec<Arc<Pack>>> {
    let mut offer = vec![Pack::warren(), rules_file::load(settings.rules.as_deref())?.pack()];
    // A host who has tuned `classic` means it to be played.
    if settings.rules.is_some() {
        offer.reverse();
    }
    for (pack, path) in read_all(&settings.pack)?.into_iter().zip(&settings.pack) {
        match offer.iter().find(|other| other.name() == pack.name()) {
            Some(other) if *other == pack => {}
            Some(_) => bail!(
                "{}: there is a pack named {} already; give this one another `name`",
                path.display(),
                pack.name()
            ),
            None => offer.push(pack),
        }
    }
    Ok(offer)
}

/// Each may extend a built-in pack, or one that comes before it.
pub(crate) fn read_all(paths: &[PathBuf]) -> anyhow::Result<Vec<Arc<Pack>>> {
    ensure!(paths.len() <= MOST_PACKS, "a server takes at most {MOST_PACKS} packs");
    let mut known = vec![Pack::classic(), Pack::warren()];
    for path in paths {
        known.push(Arc::new(read_pack(path, &known)?));
    }
    Ok(known.split_off(known.len() - paths.len()))
}
