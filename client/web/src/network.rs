//! Connections to the page's server, each with the token that this browser keeps for its name.

use std::time::Duration;

use deepwarren_core::{Link, Network};
use deepwarren_sdk::protocol::{ErrorCode, Hello, name_key};
use deepwarren_sdk::{Address, Connection, Error, new_token};

use crate::host::Host;

/// Kept, so that each visit of a spectator does not use up one of its address's new names.
const GUEST: &str = "token";

pub struct Sockets(pub Host);

fn entry_for(name: &str) -> String {
    format!("token {}", name_key(name))
}

impl Network for Sockets {
    fn connect(&mut self, server: &Address, hello: Hello) -> Link {
        let host = self.0.clone();
        let opening = open(host.clone(), server.clone(), hello);
        let opening = async {
            let mut connection = opening.await?;
            // A phone may sleep through any length of time, and must still come back.
            connection.set_patience(Duration::MAX);
            Ok(connection)
        };
        let (link, task) = Link::open(opening, move || host.wake());
        wasm_bindgen_futures::spawn_local(task);
        link
    }

    fn token(&self, _: &Address, name: &str) -> Option<String> {
        self.0.get(&entry_for(name))
    }
}

async fn open(host: Host, server: Address, mut hello: Hello) -> Result<Connection, Error> {
    match (&hello.name, &hello.token) {
        (None, None) => return open_as_guest(&host, &server, hello).await,
        // A new one is kept before it is sent, so that no drop can lose the name.
        (Some(name), None) => {
            let token = host.get(&entry_for(name)).unwrap_or_else(new_token);
            host.set(&entry_for(name), Some(&token));
            (hello.token, hello.claim) = (Some(token), true);
        }
        (_, Some(_)) => {}
    }
    let claimed = hello.name.clone().filter(|_| hello.claim);
    let opened = Connection::open(&server, hello).await;
    match (&opened, claimed) {
        (Ok(it), _) => host.set(&entry_for(&it.welcome().name), Some(&it.welcome().token)),
        // It would be offered as that name's code.
        (Err(Error::Refused(why)), Some(name)) if why.code == ErrorCode::NameTaken => {
            host.set(&entry_for(&name), None);
        }
        (Err(_), _) => {}
    }
    opened
}

async fn open_as_guest(host: &Host, server: &Address, hello: Hello) -> Result<Connection, Error> {
    let mut again = hello.clone();
    again.token = host.get(GUEST);
    let connection = match Connection::open(server, again).await {
        Err(Error::Refused(why)) if why.code == ErrorCode::BadToken => {
            Connection::open(server, hello).await
        }
        opened => opened,
    }?;
    host.set(GUEST, Some(&connection.welcome().token));
    Ok(connection)
}
