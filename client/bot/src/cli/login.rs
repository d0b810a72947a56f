//! Which server to connect to, and as whom.

use anyhow::anyhow;
use deepwarren_sdk::protocol::Hello;
use deepwarren_sdk::{Address, Connection, Error, Invitation, Tokens};

#[derive(Debug, clap::Args)]
pub struct Login {
    /// The server: host, host:port, ws://…, its web page, or an invitation link to a dungeon
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7777")]
    // Parsed later, since clap would print a broken link with its code.
    server: String,
    /// The server's password, if it has one
    #[arg(long, env = "DEEPWARREN_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

impl Login {
    pub fn invitation(&self) -> Option<Invitation> {
        self.server.parse().ok()
    }

    fn address(&self) -> anyhow::Result<Address> {
        Ok(self.invitation().map_or_else(|| self.server.parse(), |it| Ok(it.address))?)
    }

    /// Connects as a bot of that name, or as a guest. A server limits new guests, so one with a
    /// `token` comes back as itself.
    pub async fn connect(
        &self,
        name: Option<String>,
        token: Option<String>,
    ) -> anyhow::Result<Connection> {
        let mut hello = Hello::new();
        (hello.name, hello.password, hello.bot) = (name, self.password.clone(), true);
        hello.token = token;
        let server = self.address()?;
        let opened = match Tokens::for_this_user() {
            Some(tokens) => Connection::open_with_tokens(&server, hello, &tokens).await,
            None => Connection::open(&server, hello).await,
        };
        opened.map_err(explain)
    }
}

/// Adds what to do about it.
pub fn explain(error: Error) -> anyhow::Error {
    match error {
        Error::Unreachable { .. } => {
            anyhow!(
                "{error}\nCheck that deepwarren-server runs there, or name another with --server."
            )
        }
        other => other.into(),
    }
}
