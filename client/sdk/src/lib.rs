//! Connect to a Deepwarren server, learn its map, find paths and explore.
//!
//! ```no_run
//! use deepwarren_sdk::protocol::{Action, ClientMessage, Hello, Practice, ServerMessage};
//! use deepwarren_sdk::{Connection, Game};
//!
//! # async fn explore() -> Result<(), Box<dyn std::error::Error>> {
//! let mut connection = Connection::open(&"localhost".parse()?, Hello::new()).await?;
//! let mut game = Game::new(connection.welcome());
//! connection.send(&ClientMessage::Practice(Practice::default())).await?;
//! while game.ended().is_none() {
//!     let message = connection.next().await?;
//!     game.learn(&message);
//!     if let ServerMessage::View(view) = message {
//!         let Some(dir) = game.explore().and_then(|path| path.first_step()) else { break };
//!         connection.act(Action::Move { dir }, Some(view.round)).await?;
//!     }
//! }
//! # Ok(()) }
//! ```

mod address;
mod connection;
mod error;
mod game;
mod invitation;
mod map;
mod new_token;
mod path;
mod text;
#[cfg(not(target_family = "wasm"))]
mod tokens;

pub use address::{Address, AddressError};
pub use connection::Connection;
pub use deepwarren_protocol as protocol;
pub use error::Error;
pub use game::Game;
pub use invitation::{Invitation, InvitationError};
pub use map::Map;
pub use new_token::new_token;
pub use path::Path;
pub use text::printable;
#[cfg(not(target_family = "wasm"))]
pub use tokens::Tokens;
