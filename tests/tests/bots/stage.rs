//! A server, and small practice maps to put bots on.

use std::time::Duration;

use deepwarren_bot::{Bot, Run, Strategy};
use deepwarren_sdk::protocol::{
    Action, ClientMessage, Event, Hello, MonsterState, Practice, PracticeMonster, ServerMessage,
};
use deepwarren_sdk::{Connection, Game};
use deepwarren_server::{Server, Settings};
use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio_tungstenite::tungstenite::Message;

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Letters that stand for monsters on a map. A capital is asleep.
const MONSTERS: [(char, &str); 7] = [
    ('g', "goblin"),
    ('a', "archer"),
    ('s', "scout"),
    ('b', "brute"),
    ('e', "eel"),
    ('c', "chief"),
    ('k', "king"),
];

/// Nobody dodges and no sleeper wakes by chance, so that a test turns on decisions and not on dice.
const PLAIN_RULES: &str = "
hero = { attack = 4, dodge = 0, crit = 0 }
tribe = { wake = 0 }
monsters.goblin = { dodge = 0 }
monsters.archer = { health = 8, dodge = 0 }
monsters.scout = { dodge = 0 }
supplies.knife = { kit = 0 }
supplies.healing_draught = { kit = 0 }
";

pub struct Stage(Server);

impl Stage {
    pub async fn with(change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        settings.listen = "127.0.0.1:0".parse().unwrap();
        // No deadline passes, however slow the machine.
        settings.round_time = 10 * PATIENCE;
        change(&mut settings);
        Self(deepwarren_server::start(settings).await.unwrap())
    }

    /// A server with the plain rules, and `more` of them.
    pub async fn plain(more: &str) -> Self {
        let rules = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&rules, format!("{PLAIN_RULES}{more}")).unwrap();
        Self::with(|settings| settings.rules = Some(rules.path().into())).await
    }

    pub fn url(&self) -> String {
        self.0.url()
    }

    pub async fn connect(&self) -> Connection {
        Connection::open(&self.url().parse().unwrap(), Hello::new()).await.unwrap()
    }

    /// A connection to which the server looks like one from before automatic actions.
    pub async fn connect_as_to_an_older_server(&self) -> Connection {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (mut server, _) = tokio_tungstenite::connect_async(self.url()).await.unwrap();
        tokio::spawn(async move {
            let (socket, _) = listener.accept().await.unwrap();
            let mut client = tokio_tungstenite::accept_async(socket).await.unwrap();
            loop {
                let _ = tokio::select! {
                    Some(Ok(it)) = client.next() => server.send(as_of_old(it)).await,
                    Some(Ok(it)) = server.next() => client.send(as_of_old(it)).await,
                    else => break,
                };
            }
        });
        Connection::open(&address.parse().unwrap(), Hello::new()).await.unwrap()
    }

    pub async fn run(&self, strategy: Strategy, entry: ClientMessage) -> Run {
        Run::enter(self.connect().await, &entry, Bot::new(strategy)).await.unwrap()
    }

    pub async fn seat(&self, entry: ClientMessage) -> Seat {
        let mut connection = self.connect().await;
        connection.send(&entry).await.unwrap();
        let game = Game::new(connection.welcome());
        let mut seat = Seat { connection, game, events: Vec::new() };
        seat.listen_until(|game| game.view().is_some()).await;
        seat
    }
}

fn as_of_old(message: Message) -> Message {
    let Message::Text(text) = &message else { return message };
    let mut fields: Value = serde_json::from_str(text).unwrap();
    match fields["type"].as_str() {
        Some("welcome") => fields["features"] = Value::Array(Vec::new()),
        Some("act") => fields["auto"] = false.into(),
        Some("choices") => fields["type"] = "unheard_of".into(),
        _ => {}
    }
    fields.to_string().into()
}

/// A practice dungeon on `rows`, closed by a wall.
pub fn map(rows: &[&str], items: &[&'static str]) -> Practice {
    let mut practice = Practice::default();
    let wall = "#".repeat(rows[0].len() + 2);
    let mut tiles = vec![wall.clone()];
    for (row, y) in rows.iter().zip(1..) {
        let cells = row.chars().zip(1..).map(|(glyph, x)| {
            let found = MONSTERS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&glyph));
            let Some(&(_, kind)) = found else { return glyph };
            let mut monster = PracticeMonster::new(kind, x, y);
            monster.state = glyph.is_uppercase().then_some(MonsterState::Asleep);
            practice.monsters.push(monster);
            if kind == "eel" { '=' } else { '.' }
        });
        tiles.push(format!("#{}#", cells.collect::<String>()));
    }
    tiles.push(wall);
    (practice.map, practice.seed) = (Some(tiles), Some("stage".into()));
    practice.items = items.iter().map(|&item| item.into()).collect();
    practice
}

/// A hero that the test moves itself, or by asking a bot.
pub struct Seat {
    pub connection: Connection,
    pub game: Game,
    pub events: Vec<Event>,
}

impl Seat {
    pub async fn listen_until(&mut self, is_done: impl Fn(&Game) -> bool) {
        while !is_done(&self.game) {
            let message = tokio::time::timeout(PATIENCE, self.connection.next()).await;
            let message = message.expect("the server fell silent").unwrap();
            match &message {
                ServerMessage::View(view) => self.events.extend_from_slice(&view.events),
                ServerMessage::Rejected(_) | ServerMessage::Error(_) => panic!("{message:?}"),
                _ => {}
            }
            self.game.learn(&message);
        }
    }

    pub async fn act(&mut self, action: Action) {
        let seq = self.connection.act(action, None).await.unwrap();
        self.listen_until(|game| game.view().is_some_and(|view| view.ack == seq)).await;
    }

    /// Lets a bot play until `is_done`, and returns what it did.
    pub async fn play(
        &mut self,
        strategy: Strategy,
        is_done: impl Fn(&Game) -> bool,
    ) -> Vec<Action> {
        self.play_as(Bot::new(strategy), is_done).await
    }

    pub async fn play_as(&mut self, mut bot: Bot, is_done: impl Fn(&Game) -> bool) -> Vec<Action> {
        let mut actions = Vec::new();
        while !is_done(&self.game) {
            assert!(actions.len() < 200, "it is stuck: {actions:?}");
            let action = bot.choose(&self.game).unwrap_or_else(|| panic!("it fell: {actions:?}"));
            actions.push(action.clone());
            self.act(action).await;
        }
        actions
    }
}
