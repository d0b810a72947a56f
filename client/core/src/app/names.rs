//! The player's name: asking for it once, and the code that carries it to another device.

use anyhow::Context;
use deepwarren_sdk::Address;
use deepwarren_sdk::protocol::{ClientMessage, Welcome};

use super::menu::{BrowseMode, Field, MenuAction, Page, Row};
use super::{App, Plan};
use crate::play::Tone;

impl App {
    pub(super) fn keep_name(&mut self) {
        let name = self.form.get(Field::Name);
        self.change_settings(|settings| settings.name.clone_from(&name));
    }

    /// A browser has no user's name to start from, so it asks before the first hero.
    pub(super) fn asks_for_name(&mut self) -> bool {
        let asks = self.is_in_browser()
            && self.form.get(Field::Name).is_none()
            && !self.plan.adopts_name
            && matches!(self.plan.entry, ClientMessage::Join(_) | ClientMessage::Practice(_));
        if asks {
            self.pages.pop_if(|(page, _)| matches!(page, Page::Ask(_)));
            self.open(Page::Ask(Field::Name));
        }
        asks
    }

    /// A link may be to a daily game, which only a name that has played its own can see.
    pub(super) fn watch_by_name(&mut self) {
        if self.is_in_browser() && self.plan.name.is_none() && self.code().is_some() {
            self.plan.name = self.form.get(Field::Name);
        }
    }

    fn code_server(&self) -> Option<&Address> {
        self.shell.home.page().or(self.plan.server.as_ref())
    }

    /// The name in play, or else the usual one, and its token.
    fn code(&self) -> Option<(String, String)> {
        let playing = self.plan.name.clone().filter(|_| self.play.is_some());
        let name = playing.or(self.form.get(Field::Name))?;
        let token = self.shell.network.token(self.code_server()?, &name)?;
        Some((name, token))
    }

    /// Leads to the page of the code, where there is a server for one to be of use on.
    pub(super) fn code_row(&self, label: &str) -> Option<Row> {
        self.code_server()?;
        let about = "A code carries your name to another browser, or to the desktop game.";
        Some(Row::new(label, MenuAction::Open(Page::Code), about))
    }

    pub(super) fn code_rows(&self) -> Vec<Row> {
        let own = match self.code() {
            Some((name, _)) => {
                let about = "Shows it too. Keep it secret: whoever has it can play as you here.";
                Row::new("Copy your code", MenuAction::CopyCode, about).noting(name)
            }
            None => {
                let about = "A name has a code once it has played on this server.";
                Row::new("Your code", MenuAction::None, about).noting("none yet")
            }
        };
        let about = "Type or paste the code from your other device.";
        let other = [
            self.form.row(Field::Code, about),
            Row::new("Use that code", MenuAction::UseCode, "Play under its name from now on."),
        ];
        [own].into_iter().chain(other.into_iter().filter(|_| self.play.is_none())).collect()
    }

    pub(super) fn copy_code(&mut self) {
        let Some((_, code)) = self.code() else { return };
        let done = if self.shell.clipboard.copy(&code) { "Copied" } else { "Type it out" };
        self.status = Some((Tone::Good, format!("{done}: {code}")));
    }

    pub(super) fn use_code(&mut self) -> anyhow::Result<()> {
        // A phone starts a line with a capital, and no token has one.
        let code = self.form.get(Field::Code).context("type the code first")?.to_lowercase();
        let is_on_its_way = self.pages.iter().any(|(page, _)| *page == Page::Ask(Field::Name));
        if !is_on_its_way {
            self.plan = Plan { server: self.code_server().cloned(), ..Plan::default() };
        }
        (self.plan.name, self.plan.adopts_name, self.form.token) = (None, true, Some(code));
        self.connect();
        Ok(())
    }

    /// The server has taken a code, and says whose it is.
    pub(super) fn adopt_name(&mut self, welcome: &Welcome) {
        if !std::mem::take(&mut self.plan.adopts_name) {
            return;
        }
        (self.plan.name, self.form.token) = (Some(welcome.name.clone()), None);
        self.form.text(Field::Code).clear();
        self.form.text(Field::Name).clone_from(&welcome.name);
        self.keep_name();
        self.tell(Tone::Good, &format!("You are {} here too.", welcome.name));
        self.pages.retain(|(page, _)| !matches!(page, Page::Code | Page::Ask(_) | Page::Lobby(_)));
        if self.plan.entry == ClientMessage::List {
            self.open(Page::Lobby(BrowseMode::Join));
        }
    }
}
