//! The way into a dungeon and out again: connecting, sending and leaving.

use web_time::Instant;

use anyhow::{Context, bail};
use deepwarren_sdk::Error;
use deepwarren_sdk::protocol::{ClientMessage, Hello, Leave, ServerMessage};

use super::menu::{Field, Page};
use super::plan::PackSource;
use super::{App, Launch, Plan};
use crate::play::Tone;
use crate::shell::Link;

const CONNECTING: &str = "Connecting...";

/// What has let the player in.
#[derive(serde::Serialize)]
pub struct Secrets {
    pub name: Option<String>,
    pub password: Option<String>,
    pub key: Option<String>,
    /// What the key is for.
    pub dungeon: String,
    pub run: Option<String>,
}

impl App {
    pub fn launch(&mut self, launch: &Launch) -> anyhow::Result<()> {
        let Some(entry) = launch.entry.clone() else { return Ok(()) };
        let usual = self.form.get(Field::Name).filter(|_| launch.uses_usual_name);
        self.plan = Plan {
            server: launch.server.clone(),
            name: usual.or(launch.name.clone()),
            entry,
            round: launch.round,
            companions: self.form.companions,
            pack: PackSource::Flag,
            ..Plan::default()
        };
        self.watch_by_name();
        if !self.asks_for_name() {
            self.status = Some((Tone::Notable, CONNECTING.into()));
            self.connection = Some(self.open_connection()?);
        }
        Ok(())
    }

    /// Waits for the server's first word, so that a command line that cannot work fails as one.
    pub fn wait_for_welcome(&mut self) -> anyhow::Result<()> {
        let Some(incoming) = self.connection.as_mut().and_then(Link::wait) else { return Ok(()) };
        match &incoming {
            Err(error @ Error::Unreachable { .. }) => bail!(
                "{error}\nCheck the address and that deepwarren-server runs there, or leave out --server to play alone."
            ),
            Ok(ServerMessage::Welcome(welcome)) => {
                self.plan.check_daily(welcome)?;
                if self.plan.needs_pack() {
                    self.pack_on(welcome)?;
                }
            }
            _ => {}
        }
        self.on_message(incoming, Instant::now());
        Ok(())
    }

    /// Starts on the plan. The menu stays until the server answers.
    pub(super) fn connect(&mut self) {
        self.drop_game();
        if self.asks_for_name() {
            return;
        }
        self.status = Some((Tone::Notable, CONNECTING.into()));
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
        self.save_notes();
        self.notebook = Default::default();
        self.stop_companions(false);
        self.held_entry = None;
        (self.play, self.connection, self.next_poll) = (None, None, None);
        if self.pages.is_empty() {
            self.pages.push((Page::Title, 0));
        }
    }

    fn open_connection(&mut self) -> anyhow::Result<Link> {
        let mut hello = Hello::new();
        hello.name.clone_from(&self.plan.name);
        let Some(server) = &self.plan.server else {
            return self.shell.home.local_mut().context("no server is named")?.connect(hello);
        };
        self.form.turn_to(server);
        hello.password = self.form.get(Field::Password);
        let is_named = self.plan.entry != ClientMessage::List || self.plan.adopts_name;
        hello.token = self.form.token.clone().filter(|_| is_named);
        Ok(self.shell.network.connect(server, hello))
    }

    /// Those that have let the player in, for a shell that must ask no more after a reload.
    pub fn secrets(&self) -> Option<Secrets> {
        let play = self.play.as_ref()?;
        Some(Secrets {
            name: self.plan.name.clone(),
            password: self.form.get(Field::Password),
            key: self.form.get(Field::Key),
            dungeon: play.game.floor()?.dungeon.clone(),
            run: play.run().map(str::to_owned),
        })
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
