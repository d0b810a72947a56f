//! A node of a make-believe cluster. It stands before a real server, and moves only when told to.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, accept_async, connect_async};

use crate::stage::{PATIENCE, Stage};

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Node {
    pub url: String,
    listener: TcpListener,
    server: String,
}

/// One welcomed client.
pub struct Visit {
    /// The one that was passed on.
    pub request: Value,
    client: Socket,
    server: Socket,
}

impl Node {
    pub async fn before(stage: &Stage) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("ws://{}/ws", listener.local_addr().unwrap());
        Self { url, listener, server: stage.url() }
    }

    pub fn redirect(&self) -> Value {
        json!({"type": "redirect", "url": self.url})
    }

    /// Drops the next client, as a dead node would.
    pub async fn hang_up(&self) {
        self.accept().await;
    }

    pub async fn visit(&self) -> Visit {
        let mut client = accept_async(MaybeTlsStream::Plain(self.accept().await)).await.unwrap();
        let (mut server, _) = connect_async(&self.server).await.unwrap();
        say(&mut server, &hear(&mut client).await).await;
        let mut welcome = hear(&mut server).await;
        welcome["features"].as_array_mut().expect("a welcome").push("cluster".into());
        say(&mut client, &welcome).await;
        Visit { request: Value::Null, client, server }
    }

    async fn accept(&self) -> TcpStream {
        timeout(PATIENCE, self.listener.accept()).await.expect("nobody came").unwrap().0
    }
}

impl Visit {
    /// Answers the next request itself.
    pub async fn answer(mut self, answer: Value) -> Self {
        hear(&mut self.client).await;
        say(&mut self.client, &answer).await;
        self
    }

    /// Reads nothing for that long after the next request, not even a ping, and then answers it.
    pub async fn hold(mut self, time: Duration, answer: Value) -> Self {
        hear(&mut self.client).await;
        sleep(time).await;
        say(&mut self.client, &answer).await;
        self
    }

    /// Passes the next request on, and its answer back as far as the view.
    pub async fn admit(mut self) -> Self {
        self.request = hear(&mut self.client).await;
        say(&mut self.server, &self.request).await;
        loop {
            let message = hear(&mut self.server).await;
            say(&mut self.client, &message).await;
            if message["type"] == "view" {
                return self;
            }
        }
    }

    pub async fn close(mut self, code: u16) {
        // The client may have left already.
        let _ = self.client.close(Some(CloseFrame { code: code.into(), reason: "".into() })).await;
    }
}

async fn hear(socket: &mut Socket) -> Value {
    loop {
        let frame = timeout(PATIENCE, socket.next()).await.expect("it fell silent");
        if let Message::Text(text) = frame.unwrap().unwrap() {
            return serde_json::from_str(&text).unwrap();
        }
    }
}

async fn say(socket: &mut Socket, message: &Value) {
    socket.send(Message::text(message.to_string())).await.unwrap();
}
