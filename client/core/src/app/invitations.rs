//! Invitation links: making one for a friend, opening a run to the network, and taking one up.

use web_time::Instant;

use anyhow::{Context, ensure};
use deepwarren_sdk::protocol::ClientMessage;
use deepwarren_sdk::{Address, Invitation};

use super::menu::{BrowseMode, Field, MenuAction, Page, Row};
use super::{App, Plan};
use crate::input::Command;
use crate::play::{Tone, words};
use crate::short;

impl App {
    /// None where nobody else can enter.
    pub fn invitation(&self) -> Option<Invitation> {
        let play = self.play.as_ref().filter(|it| it.is_playing())?;
        let is_nameless =
            matches!(&self.plan.entry, ClientMessage::Practice(it) if it.dungeon.is_none());
        let terms = play.game.terms();
        if is_nameless || terms.is_some_and(|it| it.daily.is_some()) {
            return None;
        }
        let shared = || self.local()?.addresses_for_friends()?.first()?.parse().ok();
        let address = self.plan.server.clone().or_else(shared).or_else(|| self.local()?.address());
        let code = terms.and_then(|it| it.invite.clone());
        Some(Invitation::new(address?, &play.game.floor()?.dungeon, code))
    }

    /// For a saved run on a server that only this computer can reach so far.
    pub(super) fn open_row(&self) -> Option<Row> {
        let is_private =
            self.plan.server.is_none() && self.local()?.addresses_for_friends().is_none();
        self.invitation().filter(|_| is_private && self.plan.is_saved())?;
        let about = "Lets your network reach this computer, and copies this run's link. Your other runs stay locked.";
        Some(Row::new("Open to a friend", MenuAction::OpenToFriend, about))
    }

    pub(super) fn copy_row(&self) -> Option<Row> {
        let invitation = self.invitation()?;
        let reach = if invitation.address.is_loopback() { "this computer only" } else { "" };
        let row = Row::new("Copy invitation link", MenuAction::CopyLink, invitation.to_string());
        Some(row.noting(reach))
    }

    /// What to send to a friend: the invitation, or else the way to what is being watched.
    pub fn link(&self) -> Option<String> {
        let watched = || {
            let page = self.play.as_ref()?.watched_page(true)?;
            Some(self.plan.server.as_ref()?.front_page() + &page)
        };
        self.invitation().map(|it| it.to_string()).or_else(watched)
    }

    /// For a browser's address bar, from the front page: what a reload should come back to. It holds
    /// no secret.
    pub fn page_address(&self) -> Option<String> {
        let Some(play) = &self.play else {
            return (self.pages.len() == 1 && self.connection.is_none() && self.status.is_none())
                .then(|| "play".to_owned());
        };
        if play.playback.is_some() {
            return play.watched_page(false);
        }
        let dungeon = &play.game.floor().filter(|_| self.plan.is_saved())?.dungeon;
        Some(match play.game.ended() {
            Some(_) => "play".to_owned(),
            None => words::page("play", &[("dungeon", dungeon)]),
        })
    }

    pub(super) fn copy_link(&mut self) {
        let Some(link) = self.link() else { return };
        let (tone, text) = match self.shell.clipboard.copy(&link) {
            true => (Tone::Good, format!("Copied: {link}")),
            false => (Tone::Notable, format!("No clipboard, so type it out: {link}")),
        };
        if self.pages.is_empty() {
            self.tell_at_length(tone, &text);
        } else {
            self.status = Some((tone, text));
        }
    }

    /// The server starts again on the network, and the run is resumed there.
    pub(super) fn open_to_friend(&mut self) -> anyhow::Result<()> {
        ensure!(
            !self.local().is_some_and(|it| it.is_running_elsewhere()),
            "another window runs this computer's server: close it, and try again"
        );
        self.drop_game();
        self.pages = vec![(Page::Title, 0)];
        let outcome = self.host();
        (self.plan.hosted, self.plan.copies_link) = (outcome.is_ok(), outcome.is_ok());
        self.plan.news = outcome.is_ok().then_some("Your network can now reach this computer.");
        self.report(outcome);
        if let ClientMessage::Join(join) = &mut self.plan.entry {
            join.resume = true;
        }
        self.connect();
        Ok(())
    }

    /// Lets the network in, once the solo runs that were saved open have been locked.
    pub(super) fn host(&mut self) -> anyhow::Result<()> {
        let local = self.local().context("a browser cannot host")?;
        if local.addresses_for_friends().is_none() && !local.is_running_elsewhere() {
            let mut runs = self.history.value.runs.clone();
            runs.retain(|run| run.server.is_none() && !run.hosted && !run.locked);
            for run in runs {
                let local = self.shell.home.local_mut();
                match local.map_or(Ok(false), |it| it.lock(&run.dungeon, &run.name)) {
                    Ok(true) => self.change_history(|history| {
                        history
                            .runs
                            .iter_mut()
                            .filter(|it| **it == run)
                            .for_each(|it| it.locked = true)
                    }),
                    outcome => self.report(outcome.map(drop)),
                }
            }
        }
        let announces = self.settings.value.local_network;
        self.shell.home.local_mut().map_or(Ok(()), |it| it.host(announces))
    }

    /// Finishes opening a run to a friend, or says how to bring one into a dungeon just made.
    pub(super) fn offer_invitation(&mut self, now: Instant) {
        let Some(play) = &mut self.play else { return };
        let Some(is_locked) = play.game.terms().map(|terms| terms.locked) else { return };
        if self.plan.copies_link && !is_locked && play.leads() {
            play.lead(|lead| lead.locked = Some(true));
        } else if std::mem::take(&mut self.plan.copies_link) {
            self.copy_link();
        } else if std::mem::take(&mut self.plan.explains_lock) && is_locked && play.leads() {
            if self.shell.home.page().is_some() {
                let text = "To bring friends, choose Invite a friend in the menu.";
                return play.log.say(Tone::Notable, text, now);
            }
            let key = self.settings.value.keys.name(&Command::Party);
            let text = format!(
                "This dungeon is locked. To bring friends, press {key} and copy the invitation link."
            );
            play.log.say(Tone::Notable, &text, now);
            self.tell_at_length(Tone::Notable, &text);
        }
    }

    /// A link is taken up on any page outside a game. Other text goes to the field or the chat.
    pub(super) fn paste(&mut self, now: Instant) {
        let text = match self.shell.clipboard.paste() {
            Ok(text) => text,
            Err(why) => return self.tell(Tone::Plain, &words::sentence(&why.to_string())),
        };
        let is_on_servers = matches!(self.pages.last(), Some((Page::Servers(_), _)));
        match text.parse::<Invitation>() {
            Ok(invitation) if self.play.is_none() && !self.is_watching() => self.accept(invitation),
            _ if self.focus().takes_text() => self.on_command(Command::Type(text), now),
            _ if is_on_servers => self.perform(MenuAction::Browse(Some(text)), 1, now),
            Err(error) if self.play.is_none() => self.fail(&error.to_string()),
            _ => {}
        }
    }

    /// Goes to an address, or into the dungeon of a link.
    pub(super) fn go_to(&mut self, text: &str) -> anyhow::Result<()> {
        match text.parse::<Invitation>() {
            Ok(invitation) if self.is_watching() => self.browse(Some(invitation.address)),
            Ok(invitation) => self.accept(invitation),
            Err(_) => self.browse(Some(text.parse::<Address>()?)),
        }
        Ok(())
    }

    pub(super) fn accept(&mut self, mut invitation: Invitation) {
        // A page reaches only its own server, which the link may know by another name.
        invitation.address = self.shell.home.page().cloned().unwrap_or(invitation.address);
        let is_asked = matches!(self.pages.last(), Some((Page::Ask(Field::Key), _)));
        let server = self.plan.server.clone().or_else(|| self.local()?.address());
        self.form.text(Field::Key).clear();
        // The server that asked for it knows the player already, perhaps by another name.
        if is_asked && server.as_ref() == Some(&invitation.address) {
            match &mut self.plan.entry {
                ClientMessage::Join(join) => {
                    let class = join.class.take();
                    *join = invitation.join();
                    join.class = class;
                }
                _ => *self.form.text(Field::Key) = invitation.code.unwrap_or_default(),
            }
            return self.connect();
        }
        *self.form.text(Field::Address) = short(&invitation.address.to_string()).to_owned();
        let (name, entry) = (Some(self.form.name()), ClientMessage::Join(invitation.join()));
        self.plan = Plan { server: Some(invitation.address), name, entry, ..Plan::default() };
        self.connect();
    }

    /// Whether the open menus were entered by Watch.
    pub(super) fn is_watching(&self) -> bool {
        let is_watch = |page| {
            matches!(page, Page::Servers(BrowseMode::Watch) | Page::Lobby(BrowseMode::Watch))
        };
        self.pages.iter().any(|&(page, _)| is_watch(page))
    }
}
