//! Locks a saved run that nobody is playing, by entering it for a moment as its hero.

use anyhow::bail;
use deepwarren_sdk::protocol::{ClientMessage, ErrorCode, Hello, Join, Lead, Leave, ServerMessage};
use deepwarren_sdk::{Address, Connection, Tokens, printable};

/// Returns whether it is now locked. One that is being played, or is over, is left as it is.
pub async fn lock(
    address: &Address,
    tokens: &Tokens,
    dungeon: &str,
    name: &str,
) -> anyhow::Result<bool> {
    let mut hello = Hello::new();
    hello.name = Some(name.to_owned());
    let mut connection = Connection::open_with_tokens(address, hello, tokens).await?;
    let mut join = Join::new(Some(dungeon.to_owned()));
    join.resume = true;
    let mut lead = Lead::default();
    lead.locked = Some(true);
    connection.send(&ClientMessage::List).await?;
    let is_locked = loop {
        let answer = match connection.next().await? {
            // Entering would take the hero from the window that plays it.
            ServerMessage::Dungeons(list)
                if list.dungeons.iter().any(|it| it.dungeon == dungeon) =>
            {
                break false;
            }
            ServerMessage::Dungeons(_) => ClientMessage::Join(join.clone()),
            ServerMessage::Terms(terms) if terms.locked => ClientMessage::Leave(Leave::new(false)),
            ServerMessage::Terms(_) => ClientMessage::Lead(lead.clone()),
            ServerMessage::Left => break true,
            ServerMessage::Ended(_) => break false,
            ServerMessage::Error(error) => match error.code {
                ErrorCode::NoHero | ErrorCode::NotFound | ErrorCode::BadKey => break false,
                _ => bail!("{}", printable(&error.message)),
            },
            _ => continue,
        };
        connection.send(&answer).await?;
    };
    connection.close().await;
    Ok(is_locked)
}
