//! Which pack a new dungeon plays: the one of `--pack`, or else the server's favourite.

use anyhow::{Context, bail, ensure};
use deepwarren_sdk::printable;
use deepwarren_sdk::protocol::Welcome;

use super::{App, PackChoice};
use crate::play::{Tone, words};

/// All that a server from before there were packs can play.
pub(super) const FIRST_PACK: &str = "classic";

impl App {
    /// A path is loaded at once, so that a bad pack fails as a command line does.
    pub(super) fn choose_pack(&mut self, choice: PackChoice) -> anyhow::Result<()> {
        self.form.pack = Some(match choice {
            PackChoice::Name(name) => name,
            PackChoice::Path(path) => {
                let local = self.shell.home.local_mut().context("a browser cannot read a pack")?;
                let name = local.offer_pack(&path)?;
                if local.is_borrowed() {
                    let text = "Another window runs this computer's server, so the pack is not read again.";
                    self.tell(Tone::Notable, text);
                }
                name
            }
        });
        Ok(())
    }

    /// The name to send to this server; none if it predates packs.
    pub fn pack_on(&self, welcome: &Welcome) -> anyhow::Result<Option<String>> {
        let Some(wanted) = &self.form.pack else { return Ok(welcome.packs.first().cloned()) };
        if welcome.packs.is_empty() {
            ensure!(
                wanted == FIRST_PACK,
                "that server is from before there were packs, so it cannot play {}: leave out --pack, or ask its host to upgrade",
                printable(wanted)
            );
            return Ok(None);
        }
        if !welcome.packs.contains(wanted) {
            let offered: Vec<_> = welcome.packs.iter().map(String::as_str).collect();
            let advice = match self.plan.server {
                Some(_) => "",
                None if self.local().is_some_and(|it| it.is_borrowed()) => {
                    ". Another window runs it: close that one first"
                }
                None => ". For a pack of your own, give --pack its path",
            };
            let (wanted, offered) = (printable(wanted), printable(&words::listed(&offered)));
            bail!("the server has no pack named {wanted}; it offers {offered}{advice}");
        }
        Ok(Some(wanted.clone()))
    }
}
