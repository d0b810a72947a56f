//! The server inside the game. No other module may name the server's crate.

use anyhow::Context;
use deepwarren_sdk::Address;

/// Starts a server that only this machine can reach. Returns its address, and a future that stops it.
pub async fn start() -> anyhow::Result<(Address, impl Future<Output = ()>)> {
    let mut settings = deepwarren_server::Settings::default();
    settings.listen = ([127, 0, 0, 1], 0).into();
    let server = deepwarren_server::start(settings).await.context("cannot start a local server")?;
    let address = server.url().parse()?;
    Ok((address, async move {
        server.stop().await;
    }))
}
