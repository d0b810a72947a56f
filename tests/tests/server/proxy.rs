//! A link between the SDK and a server that breaks where it is told to.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use deepwarren_sdk::Address;
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Notify;
use tokio_tungstenite::{accept_async, client_async};

/// Where one connection breaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Break {
    BeforeUpgrade,
    /// In place of passing on the first message of this type, in either direction.
    At(&'static str),
}

#[derive(Default)]
struct Plan {
    server: Option<SocketAddr>,
    /// One for each of the next connections.
    breaks: VecDeque<Break>,
    /// The break that the newest connection is heading for.
    current: Option<Break>,
    connections: usize,
}

#[derive(Clone)]
pub struct Proxy {
    pub address: Address,
    plan: Arc<Mutex<Plan>>,
    cut: Arc<Notify>,
}

impl Proxy {
    pub async fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string().parse().unwrap();
        let proxy = Self { address, plan: Arc::default(), cut: Arc::default() };
        proxy.lead_to(Some(server));
        let relay = proxy.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay.clone().carry(client));
            }
        });
        proxy
    }

    pub fn lead_to(&self, server: Option<SocketAddr>) {
        self.plan.lock().unwrap().server = server;
    }

    pub fn break_next(&self, breaks: &[Break]) {
        self.plan.lock().unwrap().breaks.extend(breaks);
    }

    pub fn break_current(&self, at: &'static str) {
        self.plan.lock().unwrap().current = Some(Break::At(at));
    }

    pub fn break_now(&self) {
        self.cut.notify_one();
    }

    pub fn connections(&self) -> usize {
        self.plan.lock().unwrap().connections
    }

    async fn carry(self, client: TcpStream) -> Option<()> {
        let server = {
            let mut plan = self.plan.lock().unwrap();
            (plan.current, plan.connections) = (plan.breaks.pop_front(), plan.connections + 1);
            plan.server.filter(|_| plan.current != Some(Break::BeforeUpgrade))?
        };
        let socket = TcpStream::connect(server).await.ok()?;
        let (mut server, _) = client_async(format!("ws://{server}/ws"), socket).await.ok()?;
        let mut client = accept_async(client).await.ok()?;
        loop {
            let (frame, onward) = tokio::select! {
                biased;
                () = self.cut.notified() => return None,
                frame = client.next() => (frame?.ok()?, &mut server),
                frame = server.next() => (frame?.ok()?, &mut client),
            };
            let current = self.plan.lock().unwrap().current;
            if let Some(Break::At(kind)) = current
                && frame.to_string().starts_with(&format!(r#"{{"type":"{kind}""#))
            {
                return None;
            }
            onward.send(frame).await.ok()?;
        }
    }
}
