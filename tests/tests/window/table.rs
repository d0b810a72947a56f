//! A real server with a staged dungeon, and a second player who watches the window's hero.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use deepwarren_sdk::protocol::{Action, Actor, ClientMessage, Hello, ServerMessage};
use deepwarren_sdk::{Connection, Game};
use serde_json::Value;
use tokio::runtime::Runtime;

use crate::desktop::PATIENCE;

pub const EXAMPLE_MOD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples/rats");

pub struct Table {
    /// The flags that join the dungeon, on its second `@`.
    pub flags: String,
    server: deepwarren_server::Server,
    seat: Seat,
}

/// The test's own connection to a server.
pub struct Seat {
    pub game: Game,
    connection: Connection,
    runtime: Runtime,
}

impl Table {
    /// `practice` holds the fields of a `practice` message.
    pub fn set(mut practice: Value) -> Self {
        (practice["dungeon"], practice["seed"]) = ("stage".into(), "1".into());
        let runtime = Runtime::new().unwrap();
        let mut settings = deepwarren_server::Settings::default();
        settings.listen = "127.0.0.1:0".parse().unwrap();
        settings.pack = vec![EXAMPLE_MOD.into()];
        settings.round_time = 2 * PATIENCE;
        let server = runtime.block_on(deepwarren_server::start(settings)).unwrap();
        let flags = format!("--server {} --dungeon stage --name Ada --still", server.url());
        let mut seat = Seat::on(runtime, &server.url());
        seat.send(&ClientMessage::Practice(serde_json::from_value(practice).unwrap()));
        seat.until(|_, game| game.view().map(drop));
        Self { flags, server, seat }
    }

    pub fn address(&self) -> String {
        self.server.address().to_string()
    }

    pub fn stop_server(self) {
        self.seat.runtime.block_on(self.server.stop());
    }
}

impl Deref for Table {
    type Target = Seat;

    fn deref(&self) -> &Seat {
        &self.seat
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut Seat {
        &mut self.seat
    }
}

impl Seat {
    pub fn at(url: &str) -> Self {
        Self::on(Runtime::new().unwrap(), url)
    }

    fn on(runtime: Runtime, url: &str) -> Self {
        let connection =
            runtime.block_on(Connection::open(&url.parse().unwrap(), Hello::new())).unwrap();
        Self { game: Game::new(connection.welcome()), connection, runtime }
    }

    pub fn send(&mut self, message: &ClientMessage) {
        self.runtime.block_on(self.connection.send(message)).unwrap();
    }

    pub fn act(&mut self, action: Action) {
        self.runtime.block_on(self.connection.act(action, None)).unwrap();
    }

    /// Reads messages until `look` finds something in the last one, or in all that is known.
    #[track_caller]
    pub fn until<T>(&mut self, look: impl FnMut(&ServerMessage, &Game) -> Option<T>) -> T {
        let Some(found) = self.before_a_lull(PATIENCE, look) else {
            panic!("gave up waiting, with this in view: {:?}", self.game.view());
        };
        found
    }

    /// The same, unless nothing comes for that long.
    #[track_caller]
    pub fn before_a_lull<T>(
        &mut self,
        lull: Duration,
        mut look: impl FnMut(&ServerMessage, &Game) -> Option<T>,
    ) -> Option<T> {
        loop {
            let next = async { tokio::time::timeout(lull, self.connection.next()).await };
            let message = self.runtime.block_on(next).ok()?.unwrap();
            assert!(!matches!(message, ServerMessage::Error(_)), "{message:?}");
            self.game.learn(&message);
            if let Some(found) = look(&message, &self.game) {
                return Some(found);
            }
        }
    }

    /// Waits to see the window's hero on a cell.
    #[track_caller]
    pub fn await_hero(&mut self, x: i32, y: i32) {
        let is_there = |ally: &Actor| (ally.x, ally.y) == (x, y);
        self.until(|_, game| game.view()?.allies().any(is_there).then_some(()));
    }
}
