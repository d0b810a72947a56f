//! The wire types, grid geometry and limits of Deepwarren, a co-op roguelike.
//!
//! Everything here may be known to a client. Structs and enums are `#[non_exhaustive]`, because the
//! protocol grows: build them with `new`, and give every `match` a last arm.

mod action;
mod cards;
mod catalog;
mod client;
pub mod close;
mod event;
mod geometry;
mod hero;
pub mod limits;
mod lobby;
mod name;
mod party;
mod preview;
mod rule;
mod schema;
mod senses;
mod server;
mod sound;
mod tiles;
mod view;

pub use action::Action;
pub use cards::{Card, CardTable, Stack, Suit, Trait};
pub use catalog::{Catalog, CatalogRequest, Entries, Entry, Phrases, Rung};
pub use client::{
    Act, ClientMessage, Hello, Join, Leave, Ping, Placed, Practice, PracticeMonster, ReplayRequest,
    Say, Watch,
};
pub use event::{Attack, AttackResult, Event};
pub use geometry::{Dir, Grid, Pos, Rect, flight};
pub use hero::{Ability, Aim, Carried, Companion, HeroSheet, Party, Slot, Stats, Status, Usage};
pub use lobby::{Board, Boards, BoardsRequest, Dungeons, Finish, Listing, Replay, Runs};
pub use name::name_key;
pub use party::{Choice, Choices, Lead, Mapped, Member, Terms};
pub use preview::{Caught, Preview, PreviewRequest};
pub use rule::{Effect, Rule};
pub use schema::json_schema;
pub use senses::{Echo, EchoKind, Ground};
pub use server::{
    Chat, Ended, ErrorCode, ErrorReply, FloorInfo, Notice, NoticeKind, Outcome, Redirect,
    RejectCode, Rejected, ServerMessage, Waiting, Welcome,
};
pub use sound::{CUES, SoundLayer, Wave};
pub use tiles::{Legend, TileInfo, Tiles};
pub use view::{Actor, ActorId, Hazard, HazardKind, Loot, MonsterState, View};

/// The version that `hello` and `welcome` name. Additions do not change it.
pub const PROTOCOL_VERSION: u32 = 1;

/// The pack of a dungeon for which none was asked, and of any on a server that names none.
pub const DEFAULT_PACK: &str = "classic";

/// The name of a kind of monster, item or level. It is text so that a client can show a kind that
/// is newer than itself.
pub type Kind = std::borrow::Cow<'static, str>;

/// Keeps zeros, empty lists and `false` off the wire.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
