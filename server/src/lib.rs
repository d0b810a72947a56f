//! The authoritative server of Deepwarren, a co-op roguelike.
//!
//! It does not re-export the sim, so a program that embeds it learns no more than any player.
//!
//! ```
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut settings = deepwarren_server::Settings::default();
//! settings.listen = "127.0.0.1:0".parse()?;
//! let server = deepwarren_server::start(settings).await?;
//! assert!(server.url().starts_with("ws://127.0.0.1:"));
//! server.stop().await;
//! # Ok(()) }
//! ```

mod admin;
mod archive;
mod ban;
mod cli;
mod cluster;
mod connection;
mod host;
mod journal;
mod keeper;
mod listener;
mod lobby;
mod metrics;
mod outbox;
mod peer;
mod quotas;
mod roll;
mod rules_file;
mod secret;
mod server;
mod settings;
mod shared;
mod stop;
mod storage;
mod sync;
mod text;
mod text_file;
mod tls;
mod upkeep;
mod web;

#[doc(hidden)]
pub use cli::run_command_line;
pub use server::{Server, StartError, running_on, start};
pub use settings::Settings;
