//! A client that speaks bare JSON, so that it can say anything and shares no code with the server.

use std::net::TcpStream;

use deepwarren_sdk::Game;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::HeaderValue;
use tokio_tungstenite::tungstenite::{self, HandshakeError, Message, WebSocket};

use crate::process::{Home, Server};

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// Null until it is welcomed.
    pub welcome: Value,
    seq: u64,
}

/// Heroes die of their own firebomb, on dry floors with no monster near.
const FRAIL: &str = "hero.health = 1\nsupplies.firebomb.kit = 1\ntribe.empty_rooms = 100\n\
    [levels]\nflooded.weight = [0, 0, 0, 0, 0, 0]\noverworld.weight = [0, 0, 0, 0, 0, 0]";
pub const FRAIL_FLAGS: &str = "--rules frail.toml";

impl Server {
    pub fn frail() -> Self {
        let home = Home::new();
        home.write("frail.toml", FRAIL);
        home.serve(FRAIL_FLAGS)
    }

    /// Fails with the HTTP status.
    pub fn connect_with(&self, headers: &[(&'static str, &str)]) -> Result<Client, u16> {
        let mut request = self.url.as_str().into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().append(name, HeaderValue::from_str(value).unwrap());
        }
        match tungstenite::client(request, self.socket()) {
            Ok((socket, _)) => Ok(Client::on(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(it))) => Err(it.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    pub fn connect(&self) -> Client {
        self.connect_with(&[]).unwrap()
    }

    /// As a reverse proxy would, for a client at that address.
    pub fn connect_for(&self, address: &str) -> Client {
        self.connect_with(&[("x-forwarded-for", address)]).unwrap()
    }

    pub fn guest(&self) -> Client {
        self.connect().welcomed(json!({}))
    }

    pub fn player(&self, name: &str) -> Client {
        self.connect().welcomed(json!({"name": name}))
    }

    /// Another connection of the same player.
    pub fn again(&self, player: &Client) -> Client {
        self.connect().welcomed(json!({"token": player.welcome["token"]}))
    }
}

impl Client {
    pub fn on(socket: WebSocket<TcpStream>) -> Self {
        Self { socket, welcome: Value::Null, seq: 0 }
    }

    pub fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    /// Fails with the close code, or 1006 if the socket ended with none.
    pub fn next(&mut self) -> Result<Value, u16> {
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => return Ok(serde_json::from_str(&text).unwrap()),
                Ok(Message::Close(frame)) => return Err(frame.map_or(1005, |it| it.code.into())),
                Ok(_) => {}
                Err(tungstenite::Error::Io(it)) if it.kind() == std::io::ErrorKind::WouldBlock => {
                    panic!("the server fell silent")
                }
                Err(_) => return Err(1006),
            }
        }
    }

    /// The next message that is wanted, or else that is an error.
    #[track_caller]
    pub fn find(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.next().expect("it was closed");
            if is_wanted(&message) || message["type"] == "error" {
                return message;
            }
        }
    }

    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        let message = self.find(|it| it["type"] == kind);
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    pub fn close_code(&mut self) -> u16 {
        std::iter::repeat_with(|| self.next()).find_map(Result::err).unwrap()
    }

    /// Sends a message of that type, and returns the error code that it must get.
    #[track_caller]
    pub fn refused(&mut self, kind: &str, fields: Value) -> Value {
        self.request(kind, fields);
        let answers = ["welcome", "floor", "left", "ended"];
        let answer = self.find(|it| answers.iter().any(|&answer| it["type"] == answer));
        assert_eq!(answer["type"], "error", "{answer}");
        answer["code"].clone()
    }

    pub fn request(&mut self, kind: &str, mut fields: Value) {
        fields["type"] = kind.into();
        if kind == "hello" && fields["protocol"].is_null() {
            fields["protocol"] = 1.into();
        }
        self.send(fields);
    }

    #[track_caller]
    pub fn welcomed(mut self, fields: Value) -> Self {
        self.request("hello", fields);
        self.welcome = self.expect("welcome");
        self
    }

    /// Sends a `join` or `practice`, and returns the `floor` and the first view.
    #[track_caller]
    pub fn enter(&mut self, kind: &str, fields: Value) -> (Value, Value) {
        self.request(kind, fields);
        (self.expect("floor"), self.expect("view"))
    }

    #[track_caller]
    pub fn join(&mut self, dungeon: &str) -> Value {
        self.enter("join", json!({"dungeon": dungeon})).1
    }

    pub fn choose(&mut self, action: Value) -> u64 {
        self.seq += 1;
        self.send(json!({"type": "act", "seq": self.seq, "action": action}));
        self.seq
    }

    #[track_caller]
    pub fn answer_to(&mut self, seq: u64) -> Value {
        self.find(|it| it["ack"] == seq || it["seq"] == seq)
    }

    /// Returns the view that must answer it.
    #[track_caller]
    pub fn act(&mut self, action: Value) -> Value {
        let seq = self.choose(action);
        let answer = self.answer_to(seq);
        assert_eq!(answer["type"], "view", "{answer}");
        answer
    }

    #[track_caller]
    pub fn wait(&mut self) -> Value {
        self.act(json!({"kind": "wait"}))
    }

    /// Leaves, and keeps the hero.
    pub fn log_off(&mut self) {
        self.request("leave", json!({}));
        self.expect("left");
    }

    /// Returns the `ended`.
    pub fn give_up(&mut self) -> Value {
        self.request("leave", json!({"abandon": true}));
        self.expect("ended")
    }

    /// Sets itself alight, which under `FRAIL` rules is the end of it. Returns the view of its fall.
    #[track_caller]
    pub fn burn(&mut self, view: &Value) -> Value {
        let (x, y) = (view["you"]["x"].as_i64().unwrap(), view["you"]["y"].as_i64().unwrap());
        let mut throws = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().map(|(dx, dy)| {
            let at = json!({"x": x + dx, "y": y + dy});
            let seq = self.choose(json!({"kind": "throw", "item": "firebomb", "at": at}));
            self.answer_to(seq)
        });
        let fall = throws.find(|answer| answer["type"] == "view").unwrap();
        assert_eq!(fall["you"]["health"], 0, "{fall}");
        fall
    }

    /// The names of the open dungeons, in their order.
    pub fn list(&mut self) -> Vec<Value> {
        self.request("list", json!({}));
        let answer = self.expect("dungeons");
        answer["dungeons"].as_array().unwrap().iter().map(|it| it["dungeon"].clone()).collect()
    }
}

/// What a view shows, without what belongs to its moment.
pub fn scene(view: &Value) -> Value {
    let mut scene = view.clone();
    (scene["ack"], scene["events"]) = (json!(0), json!([]));
    scene
}

/// What a welcomed client knows before it enters a dungeon.
pub fn blank_game(client: &Client) -> Game {
    Game::new(&serde_json::from_value(client.welcome.clone()).unwrap())
}
