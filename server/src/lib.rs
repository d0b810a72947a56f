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

// Each uses only those above it.
mod primitives;

mod config;

mod storage;

mod game;

mod cluster;

mod replay;

mod dungeons;

mod net;

mod admin;

mod web;

mod app;

mod cli;

pub use app::{Server, StartError, running_on, start};
#[doc(hidden)]
pub use cli::run_command_line;
pub use config::Settings;
