//! A real server with a staged dungeon, and a second player who watches the window's hero.

use deepwarren_sdk::protocol::{Action, Actor, ClientMessage, Hello, ServerMessage};
use deepwarren_sdk::{Connection, Game};
use serde_json::Value;
use tokio::runtime::Runtime;

use crate::desktop::PATIENCE;

pub struct Table {
    /// The flags that join the dungeon, on its second `@`.
    pub flags: String,
    connection: Connection,
    game: Game,
    server: deepwarren_server::Server,
    runtime: Runtime,
}

impl Table {
    /// `practice` holds the fields of a `practice` message.
    pub fn set(mut practice: Value) -> Self {
        (practice["dungeon"], practice["seed"]) = ("stage".into(), "1".into());
        let runtime = Runtime::new().unwrap();
        let mut settings = deepwarren_server::Settings::default();
        settings.listen = "127.0.0.1:0".parse().unwrap();
        let server = runtime.block_on(deepwarren_server::start(settings)).unwrap();
        let address = server.url().parse().unwrap();
        let connection = runtime.block_on(Connection::open(&address, Hello::new())).unwrap();
        let flags = format!("--server {address} --dungeon stage --name Ada --still");
        let mut table =
            Self { flags, game: Game::new(connection.welcome()), connection, server, runtime };
        table.send(&ClientMessage::Practice(serde_json::from_value(practice).unwrap()));
        table.until(|_, game| game.view().map(drop));
        table
    }

    pub fn send(&mut self, message: &ClientMessage) {
        self.runtime.block_on(self.connection.send(message)).unwrap();
    }

    pub fn act(&mut self, action: Action) {
        self.runtime.block_on(self.connection.act(action, None)).unwrap();
    }

    /// Reads messages until `look` finds something in the last one, or in all that is known.
    #[track_caller]
    pub fn until<T>(&mut self, mut look: impl FnMut(&ServerMessage, &Game) -> Option<T>) -> T {
        loop {
            let next = async { tokio::time::timeout(PATIENCE, self.connection.next()).await };
            let Ok(message) = self.runtime.block_on(next) else {
                panic!("gave up waiting, with this in view: {:?}", self.game.view());
            };
            let message = message.unwrap();
            assert!(!matches!(message, ServerMessage::Error(_)), "{message:?}");
            self.game.learn(&message);
            if let Some(found) = look(&message, &self.game) {
                return found;
            }
        }
    }

    /// Waits to see the window's hero on a cell.
    #[track_caller]
    pub fn await_hero(&mut self, x: i32, y: i32) {
        let is_there = |ally: &Actor| (ally.x, ally.y) == (x, y);
        self.until(|_, game| game.view()?.allies().any(is_there).then_some(()));
    }

    pub fn stop_server(self) {
        self.runtime.block_on(self.server.stop());
    }
}
