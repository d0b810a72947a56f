//! The way into a dungeon and out again: connecting, sending and leaving.

use std::time::Instant;

use anyhow::bail;
use deepwarren_sdk::Error;
use deepwarren_sdk::protocol::{ClientMessage, Hello, Leave, ServerMessage};

use super::form::Field;
use super::menu::Page;
use super::plan::PackSource;
use super::{App, Plan};
use crate::Options;
use crate::net::ConnectionHandle;
use crate::play::Tone;

impl App {
    /// Waits for the server's first word, so that a command line that cannot work fails as one.
    pub(crate) fn connect_blocking(
        &mut self,
        options: &Options,
        entry: ClientMessage,
    ) -> anyhow::Result<()> {
        let server = options.server();
        let name =
            if options.needs_name() { self.form.get(Field::Name) } else { options.name.clone() };
        self.plan = Plan {
            server,
            name,
            entry,
            companions: self.form.companions,
            pack: PackSource::Flag,
            ..Plan::default()
        };
        let mut connection = self.open_connection()?;
        match connection.wait() {
            Some(Err(error @ Error::Unreachable { .. })) => bail!(
                "{error}\nCheck the address and that deepwarren-server runs there, or leave out --server to play alone."
            ),
            incoming => {
                if let Some(Ok(ServerMessage::Welcome(welcome))) = &incoming {
                    self.plan.check_daily(welcome)?;
                    if self.plan.needs_pack() {
                        self.pack_on(welcome)?;
                    }
                }
                self.connection = Some(connection);
                incoming.into_iter().for_each(|incoming| self.on_message(incoming, Instant::now()));
            }
        }
        Ok(())
    }

    #[cfg(feature = "harness")]
    pub fn set_companions(&mut self, count: usize) {
        self.form.companions = count;
    }

    /// Starts on the plan. The menu stays until the server answers.
    pub(super) fn connect(&mut self) {
        self.drop_game();
        self.status = Some((Tone::Notable, "Connecting...".into()));
        match self.open_connection() {
            Ok(connection) => self.connection = Some(connection),
            Err(error) => self.fail(&format!("{error:#}")),
        }
    }

    /// Goes to the title screen. The hero stays in its dungeon, out of everyone's way.
    pub fn leave(&mut self) {
        if let Some(connection) = self.connection.as_ref().filter(|_| self.play.is_some()) {
            // If it cannot be sent, the server notices a little later.
            let _ = connection.send(ClientMessage::Leave(Leave::new(false)));
        }
        self.drop_game();
        // Or the next new dungeon would be locked with it.
        self.form.text(Field::Key).clear();
        (self.pages, self.status) = (vec![(Page::Title, 0)], None);
    }

    pub(super) fn drop_game(&mut self) {
        self.net.stop_companions();
        self.held_entry = None;
        (self.play, self.connection, self.next_poll) = (None, None, None);
        if self.pages.is_empty() {
            self.pages.push((Page::Title, 0));
        }
    }

    fn open_connection(&mut self) -> anyhow::Result<ConnectionHandle> {
        let mut hello = Hello::new();
        hello.name.clone_from(&self.plan.name);
        if let Some(server) = &self.plan.server {
            self.form.turn_to(server);
            hello.password = self.form.get(Field::Password);
            hello.token =
                self.form.token.clone().filter(|_| self.plan.entry != ClientMessage::List);
        }
        self.net.open_connection(self.plan.server.as_ref(), hello)
    }

    pub(super) fn send(&mut self) {
        let (Some(play), Some(connection)) = (&mut self.play, &self.connection) else { return };
        for message in play.outgoing() {
            if let Err(error) = connection.send(message) {
                play.lose_connection(&error.to_string());
            }
        }
    }
}
