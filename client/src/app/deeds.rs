//! What taking up each row of a menu does.

use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ClientMessage, Join};

use super::form::Field;
use super::menu::{Deed, Page};
use super::{App, Plan, Request};
use crate::files::SavedRun;
use crate::input::{self, Bindings, Command};
use crate::net::COMPANIONS;

/// A new dungeon is named for one of these, and a number.
const PLACES: [&str; 8] =
    ["burrow", "hollow", "delve", "grotto", "barrow", "cellar", "gully", "crypt"];

impl App {
    /// `step` says which way a choice moves.
    pub(super) fn perform(&mut self, deed: Deed, step: i32, now: Instant) {
        if let Err(error) = self.try_to_perform(deed, step, now) {
            self.fail(&format!("{error:#}"));
        }
    }

    fn try_to_perform(&mut self, deed: Deed, step: i32, now: Instant) -> anyhow::Result<()> {
        match deed {
            Deed::Open(page) => self.open(page),
            Deed::Back => self.close_page(),
            Deed::Quit => self.request = Some(Request::Quit),
            Deed::Leave => self.leave(),
            Deed::Continue(run) => self.resume(run)?,
            Deed::Solo => self.begin(false)?,
            Deed::Host => self.begin(true)?,
            Deed::StopHosting => self.net.stop_server(),
            Deed::Companions => {
                let count = self.form.companions as i32 + step;
                self.form.companions = count.rem_euclid(COMPANIONS.len() as i32 + 1) as usize;
            }
            Deed::AddCompanion => {
                self.plan.companions += 1;
                self.pages.clear();
                self.settle_in();
            }
            Deed::Edit(_) => {}
            Deed::PasteAddress => {
                let text =
                    input::paste().ok_or_else(|| anyhow::anyhow!("the clipboard holds no text"))?;
                self.browse(Some(text.parse()?));
            }
            Deed::Browse(server) => self.browse(server.as_deref().map(str::parse).transpose()?),
            Deed::Enter(entry) => self.enter(entry),
            Deed::Retry => {
                if let Some((Page::Ask(Field::Name), _)) = self.pages.last() {
                    self.plan.name = self.form.get(Field::Name);
                }
                self.set_out();
            }
            Deed::Prefer(preference) => self.prefer(preference, step),
            Deed::Rebind(binding) => self.rebinding = Some(binding),
            Deed::ResetKeys => self.change_settings(|settings| settings.keys = Bindings::default()),
            Deed::Obey(command) => {
                if command != Command::Fullscreen {
                    self.pages.clear();
                }
                self.obey(command, now);
            }
            Deed::Abandon => {
                self.pages.clear();
                self.net.retire();
                self.play.iter_mut().for_each(|play| play.abandon());
            }
        }
        Ok(())
    }

    fn begin(&mut self, hosted: bool) -> anyhow::Result<()> {
        let roll = RandomState::new().hash_one(()) as usize;
        let dungeon =
            format!("{}-{:04}", PLACES[roll % PLACES.len()], roll / PLACES.len() % 10_000);
        if hosted {
            self.net.host(self.form.listen)?;
        }
        let entry = ClientMessage::Join(Join::new(Some(dungeon)));
        let name = Some(self.form.name());
        self.plan =
            Plan { name, entry, companions: self.form.companions, hosted, ..Plan::default() };
        self.set_out();
        Ok(())
    }

    fn resume(&mut self, run: SavedRun) -> anyhow::Result<()> {
        if run.hosted {
            // It can still be played, on the server of the window that is in the way.
            let outcome = self.net.host(self.form.listen);
            self.report(outcome);
        }
        let mut join = Join::new(Some(run.dungeon));
        join.resume = true;
        self.plan = Plan {
            server: run.server.as_deref().map(str::parse).transpose()?,
            name: Some(run.name),
            entry: ClientMessage::Join(join),
            companions: run.companions.min(COMPANIONS.len()),
            hosted: run.hosted,
        };
        self.set_out();
        Ok(())
    }

    pub(super) fn browse(&mut self, server: Option<Address>) {
        self.plan = Plan { server, ..Plan::default() };
        self.set_out();
    }

    fn enter(&mut self, entry: ClientMessage) {
        let mut name = None;
        if let ClientMessage::Join(join) = &entry {
            let listing =
                self.lobby.dungeons.iter().find(|it| Some(&it.dungeon) == join.dungeon.as_ref());
            let is_playing = |name: &String| {
                self.plan.server.is_none() && listing.is_some_and(|it| it.heroes.contains(name))
            };
            // A second window has the first one's name, and should not take its hero.
            let own = self.form.name();
            name = [own.clone()]
                .into_iter()
                .chain((2..).map(|n| format!("{own} {n}")))
                .find(|it| !is_playing(it));
        }
        self.plan = Plan { server: self.plan.server.take(), name, entry, ..Plan::default() };
        self.set_out();
    }
}
