//! Bots that play Deepwarren through its public protocol, knowing only what their hero has seen.
//!
//! [`play`] plays a whole run on a connection. [`Run`] does so one message at a time, and [`Bot`]
//! only decides, for a caller with a loop of its own.
//!
//! ```no_run
//! use deepwarren_bot::{Bot, Strategy, play};
//! use deepwarren_sdk::Connection;
//! use deepwarren_sdk::protocol::{ClientMessage, Hello, Join};
//!
//! # async fn help() -> Result<(), Box<dyn std::error::Error>> {
//! let mut hello = Hello::new();
//! hello.bot = true;
//! let connection = Connection::open(&"localhost".parse()?, hello).await?;
//! let entry = ClientMessage::Join(Join::new(Some("friday".into())));
//! let ended = play(connection, &entry, Bot::new(Strategy::Companion).following("Ada")).await?;
//! println!("{:?} on floor {}", ended.outcome, ended.depth);
//! # Ok(()) }
//! ```

mod bot;
mod bump;
mod cards;
mod catalog;
mod chase;
mod kit;
mod novice;
mod planner;
mod props;
mod run;
mod situation;
mod skill;
mod stalemate;
mod strategy;
mod tactician;
mod walker;

pub use bot::Bot;
pub use run::{Error, Run, play};
pub use skill::{Skill, UnknownSkill};
pub use strategy::{Strategy, UnknownStrategy};
