//! What a hero witnesses.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorId, Card, HazardKind, Kind, Pos, Trait, is_default};

/// Something that happened in a hero's sight. It never names an actor or a cell that the hero could
/// not see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// A blow or a missile reached an actor.
    Attack(Attack),
    /// `actor` died.
    Died { actor: ActorId },
    /// The hero `actor` fell, and an ally can still revive it.
    Downed { actor: ActorId },
    /// The downed hero `actor` stands again.
    Revived { actor: ActorId },
    /// Your action could no longer happen when its turn came, and you waited.
    Fizzled,
    /// An `arrow`, `bomb` or thrown item flew over the cells that you see `from` one `to` another.
    Missile { missile: Kind, from: Pos, to: Pos },
    /// `actor` has marked cells, where `hazard` lands next round.
    WoundUp { actor: ActorId, hazard: HazardKind },
    /// `hazard` came down on these `cells`.
    Landed { hazard: HazardKind, cells: Vec<Pos> },
    /// Fire took `damage` from the health of `actor`.
    Burned { actor: ActorId, damage: i32 },
    /// `actor` gained `amount` of health.
    Healed { actor: ActorId, amount: i32 },
    /// `actor` was given a shield.
    Shielded { actor: ActorId },
    /// The monster `actor` is no longer unaware.
    Noticed { actor: ActorId },
    /// `actor` raised the alarm. Its quarry hears it even out of sight.
    Alarm { actor: ActorId },
    /// The monster `actor` came at a call.
    Summoned { actor: ActorId },
    /// `actor` flew into a rage.
    Enraged { actor: ActorId },
    /// `actor` took `count` of `item`.
    PickedUp { actor: ActorId, item: Kind, count: u32 },
    /// `actor` put `item` down.
    Dropped { actor: ActorId, item: Kind },
    /// `actor` took up or put on `item`.
    Equipped { actor: ActorId, item: Kind },
    /// `actor` drank or read `item`.
    Used { actor: ActorId, item: Kind },
    /// The hero `actor` took the stairs.
    Descended { actor: ActorId },
    /// The party reached experience `level`, and you earned a draw.
    Levelled { level: u32 },
    /// You drew `cards` cards.
    Drew { cards: usize },
    /// You placed `card`, which added `gain` to what its stack `raises`; `run` if that was a lot.
    Placed { card: Card, raises: Trait, gain: i32, run: bool },
    /// `cause`, the id of a monster, item, card or status, took `damage` from `actor` with no blow.
    Hurt { actor: ActorId, damage: i32, cause: Kind },
    /// `actor` gained `status`.
    Afflicted { actor: ActorId, status: Kind },
    /// `actor` handed one `item` `to` an ally.
    Gave {
        actor: ActorId,
        // On the wire, an event's `to` is a cell.
        #[serde(rename = "target")]
        to: ActorId,
        item: Kind,
    },
    /// The hero `actor` used `ability`.
    Performed { actor: ActorId, ability: Kind },
    /// `actor` was pushed or pulled.
    Pushed { actor: ActorId },
    /// `actor` was knocked against something, or something against it.
    Collided { actor: ActorId },
    /// The rule of your card `card_id` took effect.
    Triggered { card_id: Kind },
    /// A placement buried your card `card_id`, whose rule holds no more.
    Buried { card_id: Kind },
    /// What `actor` has just done, as a sentence in the pack's words.
    Narrated { actor: ActorId, text: String },
    /// `actor` set off `trap`, which has marked the floor.
    Sprung { actor: ActorId, trap: Kind },
    /// The monster `actor` took one `item` from you. It drops that when it dies.
    Stole { actor: ActorId, item: Kind },
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// A blow or a missile that reached an actor in sight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Attack {
    /// Who struck, if you see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attacker: Option<ActorId>,
    /// Who was struck.
    pub target: ActorId,
    /// How it went.
    pub result: AttackResult,
    /// The damage that got through. It may be more than the health that the target had left.
    #[serde(default)]
    pub damage: i32,
    /// What a shield took instead.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub absorbed: i32,
    /// Whether the blow caught the target unaware.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub ambush: bool,
    /// Whether armour, or what the target holds that way, turned much of it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[new(default)]
    pub blocked: bool,
}

/// How an attack went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AttackResult {
    /// It hit.
    Hit,
    /// It hit for half as much again.
    Crit,
    /// It did no damage.
    Dodged,
    /// One that is newer than this library.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
