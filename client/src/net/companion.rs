//! A bot that follows the player, on a connection of its own.

use deepwarren_bot::{Bot, Error, Strategy};
use deepwarren_sdk::protocol::{ClientMessage, Hello, Join, Leave, ServerMessage};
use deepwarren_sdk::{Address, Connection, Tokens};
use tokio::sync::oneshot;

pub struct Companion {
    pub name: &'static str,
    pub address: Address,
    pub tokens: Tokens,
    pub join: Join,
}

impl Companion {
    /// Plays until the run ends or it is recalled. Told so, it gives its run up; merely dropped, it keeps it.
    pub async fn follow(self, leader: String, abandoned: oneshot::Receiver<()>) {
        let outcome = tokio::select! {
            biased;
            abandoned = abandoned => if abandoned.is_ok() { self.give_up().await } else { Ok(()) },
            outcome = self.play(leader) => outcome,
        };
        if let Err(error) = outcome {
            eprintln!("deepwarren: {} has stopped: {error}", self.name);
        }
    }

    async fn play(&self, leader: String) -> Result<(), Error> {
        let entry = ClientMessage::Join(self.join.clone());
        let bot = Bot::new(Strategy::Companion).following(leader);
        deepwarren_bot::play(self.connect().await?, &entry, bot).await.map(drop)
    }

    async fn give_up(&self) -> Result<(), Error> {
        let (mut connection, mut join) = (self.connect().await?, self.join.clone());
        join.resume = true;
        connection.send(&ClientMessage::Join(join)).await?;
        connection.send(&ClientMessage::Leave(Leave::new(true))).await?;
        while !matches!(connection.next().await?, ServerMessage::Ended(_) | ServerMessage::Error(_))
        {
        }
        Ok(())
    }

    async fn connect(&self) -> Result<Connection, Error> {
        let mut hello = Hello::new();
        (hello.name, hello.bot) = (Some(self.name.into()), true);
        Ok(Connection::open_with_tokens(&self.address, hello, &self.tokens).await?)
    }
}
