//! The way into a dungeon and out again: connecting, sending and leaving.

use std::time::Instant;

use anyhow::bail;
use deepwarren_sdk::Error;
use deepwarren_sdk::protocol::{ClientMessage, Hello, Leave};

use super::form::Field;
use super::menu::Page;
use super::{App, Plan};
use crate::Options;
use crate::net::Line;
use crate::play::Tone;

impl App {
    /// Waits for the server's first word, so that a command line that cannot work fails as one.
    pub(crate) fn go_straight_in(
        &mut self,
        options: &Options,
        entry: ClientMessage,
    ) -> anyhow::Result<()> {
        let server = options.server.clone();
        let name = if server.is_some() { options.name.clone() } else { self.form.get(Field::Name) };
        self.plan = Plan { server, name, entry, companions: self.form.companions, hosted: false };
        let mut line = self.dial()?;
        match line.wait() {
            Some(Err(error @ Error::Unreachable { .. })) => bail!(
                "{error}\nCheck the address and that deepwarren-server runs there, or leave out --server to play alone."
            ),
            news => {
                self.line = Some(line);
                news.into_iter().for_each(|news| self.hear(news, Instant::now()));
            }
        }
        Ok(())
    }

    pub fn set_companions(&mut self, count: usize) {
        self.form.companions = count;
    }

    /// Starts on the plan. The menu stays until the server answers.
    pub(super) fn set_out(&mut self) {
        self.drop_game();
        self.status = Some((Tone::Notable, "Connecting...".into()));
        match self.dial() {
            Ok(line) => self.line = Some(line),
            Err(error) => self.fail(&format!("{error:#}")),
        }
    }

    /// Goes to the title screen. The hero stays in its dungeon, out of everyone's way.
    pub fn leave(&mut self) {
        if let Some(line) = self.line.as_ref().filter(|_| self.play.is_some()) {
            // If it cannot be sent, the server notices a little later.
            let _ = line.send(ClientMessage::Leave(Leave::new(false)));
        }
        self.drop_game();
        // Or the next new dungeon would be locked with it.
        self.form.text(Field::Key).clear();
        (self.pages, self.status) = (vec![(Page::Title, 0)], None);
    }

    pub(super) fn drop_game(&mut self) {
        self.net.dismiss();
        (self.play, self.line, self.chore) = (None, None, None);
        if self.pages.is_empty() {
            self.pages.push((Page::Title, 0));
        }
    }

    fn dial(&mut self) -> anyhow::Result<Line> {
        let mut hello = Hello::new();
        hello.name.clone_from(&self.plan.name);
        if let Some(server) = &self.plan.server {
            self.form.turn_to(server);
            hello.password = self.form.get(Field::Password);
            hello.token =
                self.form.token.clone().filter(|_| self.plan.entry != ClientMessage::List);
        }
        self.net.dial(self.plan.server.as_ref(), hello)
    }

    pub(super) fn send(&mut self) {
        let (Some(play), Some(line)) = (&mut self.play, &self.line) else { return };
        for message in play.outgoing() {
            if let Err(error) = line.send(message) {
                play.lose_connection(&error.to_string());
            }
        }
    }
}
